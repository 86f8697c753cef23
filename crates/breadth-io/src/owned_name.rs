//! What a caller can give as the name of a vertex.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use breadth_core::grid::Point;
use compact_str::{CompactString, ToCompactString};

use crate::name::Name;

/// A [`Name`] that does not borrow from a world.
///
/// ```
/// use breadth_io::{AsName, Name, OwnedName};
///
/// assert_eq!(OwnedName::from("ash").as_name(), Name::Text("ash"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OwnedName {
    /// A plain whole number.
    Number(u32),
    /// A name as it is typed.
    Text(CompactString),
    /// A cell of a grid.
    Cell(Box<Point>),
}

impl<N: AsName + ?Sized> From<&N> for OwnedName {
    #[inline]
    fn from(name: &N) -> Self {
        name.as_name().into()
    }
}

impl From<Name<'_>> for OwnedName {
    #[inline]
    fn from(name: Name) -> Self {
        match name {
            Name::Number(number) => Self::Number(number),
            Name::Text(text) => Self::Text(text.into()),
            Name::Cell(cell) => Self::Cell(Box::new(cell)),
            Name::Square { .. } => Self::Text(name.to_compact_string()),
        }
    }
}

impl From<String> for OwnedName {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<u32> for OwnedName {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl fmt::Display for OwnedName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_name().fmt(f)
    }
}

/// Something that names a vertex: a text as it is typed, a number, or a name from a result.
pub trait AsName {
    /// The name.
    fn as_name(&self) -> Name<'_>;
}

impl AsName for Name<'_> {
    #[inline]
    fn as_name(&self) -> Name<'_> {
        *self
    }
}

impl AsName for OwnedName {
    #[inline]
    fn as_name(&self) -> Name<'_> {
        match self {
            Self::Number(number) => Name::Number(*number),
            Self::Text(text) => Name::Text(text),
            Self::Cell(cell) => Name::Cell(**cell),
        }
    }
}

impl AsName for u32 {
    #[inline]
    fn as_name(&self) -> Name<'_> {
        Name::Number(*self)
    }
}

impl<N: AsName + ?Sized> AsName for &N {
    #[inline]
    fn as_name(&self) -> Name<'_> {
        (**self).as_name()
    }
}

macro_rules! texts_are_names {
    ($($text:ty),*) => {$(
        impl AsName for $text {
            #[inline]
            fn as_name(&self) -> Name<'_> {
                Name::Text(self)
            }
        }
    )*};
}

texts_are_names!(str, String, Box<str>, Cow<'_, str>, Rc<str>, Arc<str>);
