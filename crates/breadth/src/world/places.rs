//! The places that one name stands for.

use std::ops::Deref;

/// Nearly every name has one place, which then takes no allocation. A maze's letter may have many.
pub(crate) enum Places<'w, P> {
    One(P),
    Many(&'w [P]),
}

impl<P> Deref for Places<'_, P> {
    type Target = [P];

    #[inline]
    fn deref(&self) -> &[P] {
        match self {
            Self::One(place) => std::slice::from_ref(place),
            Self::Many(places) => places,
        }
    }
}
