//! The places that a search never enters.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashSet;

/// A set of places, which the many searches of one question share without copying it.
///
/// ```
/// let avoided = breadth_core::Avoided::from_iter([3, 5]);
/// assert!(avoided.contains(&5) && !avoided.contains(&4));
/// ```
#[derive(Clone, Debug)]
pub struct Avoided<P>(Option<Arc<HashSet<P>>>);

impl<P: Hash + Eq> Avoided<P> {
    /// Whether `place` is avoided.
    #[inline(always)]
    pub fn contains(&self, place: &P) -> bool {
        self.0.as_ref().is_some_and(|places| places.contains(place))
    }

    /// Whether nothing is.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The places, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = &P> {
        self.0.iter().flat_map(|places| places.iter())
    }
}

impl<P> Default for Avoided<P> {
    fn default() -> Self {
        Self(None)
    }
}

impl<P: Hash + Eq> FromIterator<P> for Avoided<P> {
    fn from_iter<I: IntoIterator<Item = P>>(places: I) -> Self {
        let places = HashSet::from_iter(places);
        Self(if places.is_empty() { None } else { Some(Arc::new(places)) })
    }
}

impl<P: Hash + Eq + Copy, L: AsRef<[P]> + ?Sized> From<&L> for Avoided<P> {
    fn from(places: &L) -> Self {
        places.as_ref().iter().copied().collect()
    }
}
