//! The names of all vertices, held as numbers where they can be.

use std::borrow::Cow;
use std::fmt::{self, NumBuffer};

use breadth_core::graph::Vertex;

use super::interner::Interner;
use super::near;
use super::position::position_of;
use super::texts::Texts;
use crate::name::{Name, plain_number};

/// The distinct names of a graph's vertices, in vertex order.
///
/// ```
/// use breadth_io::{Name, Names};
///
/// let names = Names::of_texts(["ash", "birch"]).expect("they differ");
/// assert_eq!(names.find(Name::Text("birch")), Some(1));
/// ```
#[non_exhaustive]
pub enum Names {
    /// Ascending.
    #[non_exhaustive]
    Numbers(Vec<u32>),
    /// In any order.
    #[non_exhaustive]
    Texts(Interner),
}

impl fmt::Debug for Names {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Names").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// How [`Names`] lie in memory, and in a saved file.
#[derive(Debug)]
pub enum NameArrays<'n> {
    /// Ascending numbers.
    Numbers(&'n [u32]),
    /// Texts end to end.
    Texts {
        /// All of them.
        text: &'n str,
        /// Where each ends.
        ends: Cow<'n, [u64]>,
    },
}

impl Names {
    /// The names 0 to `count - 1`.
    pub fn numbered(count: usize) -> Self {
        Self::Numbers((0..count as u32).collect())
    }

    /// These names, if none repeats.
    pub fn of_texts<'t>(texts: impl IntoIterator<Item = &'t str, IntoIter: Clone>) -> Option<Self> {
        let texts = texts.into_iter();
        let numbers: Option<Vec<_>> =
            texts.clone().map(|text| plain_number(text.as_bytes())).collect();
        match numbers.filter(|numbers| numbers.is_sorted_by(|a, b| a < b)) {
            Some(numbers) => Some(Self::Numbers(numbers)),
            None => Interner::of_distinct(texts.collect()).ok().map(Self::Texts),
        }
    }

    /// The inverse of [`Self::arrays`], if the arrays are sound.
    pub fn of_arrays(arrays: NameArrays) -> Option<Self> {
        match arrays {
            NameArrays::Numbers(numbers) => {
                numbers.is_sorted_by(|a, b| a < b).then(|| Self::Numbers(numbers.to_vec()))
            }
            NameArrays::Texts { text, ends } => {
                Interner::of_distinct(Texts::of_parts(text, &ends)?).ok().map(Self::Texts)
            }
        }
    }

    /// The names as plain arrays.
    pub fn arrays(&self) -> NameArrays<'_> {
        match self {
            Self::Numbers(numbers) => NameArrays::Numbers(numbers),
            Self::Texts(interner) => {
                let (text, ends) = interner.texts.parts();
                NameArrays::Texts { text, ends: ends.into() }
            }
        }
    }

    /// Their number.
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(interner) => interner.texts.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name of `vertex`.
    #[inline(always)]
    pub fn get(&self, vertex: Vertex) -> Name<'_> {
        match self {
            Self::Numbers(numbers) => Name::Number(numbers[vertex as usize]),
            Self::Texts(interner) => Name::Text(interner.texts.get(vertex as usize)),
        }
    }

    /// The vertex whose name displays as `name` does.
    #[inline]
    pub fn find(&self, name: Name) -> Option<Vertex> {
        match (self, name) {
            (Self::Numbers(numbers), Name::Number(number)) => position_of(number, numbers),
            (Self::Numbers(numbers), _) => {
                position_of(plain_number(name.text().as_bytes())?, numbers)
            }
            (Self::Texts(interner), Name::Number(number)) => {
                interner.find(number.format_into(&mut NumBuffer::new()))
            }
            (Self::Texts(interner), _) => interner.find(&name.text()),
        }
    }

    /// Whether every name is an integer, written the one plain way.
    pub fn are_integers(&self) -> bool {
        match self {
            Self::Numbers(_) => true,
            Self::Texts(interner) => {
                interner.texts.iter().all(|text| Name::Text(text).is_integer())
            }
        }
    }

    /// Whether some name starts with `mark`, which is no digit.
    pub fn any_starts_with(&self, mark: char) -> bool {
        match self {
            Self::Numbers(_) => false,
            Self::Texts(interner) => interner.texts.iter().any(|text| text.starts_with(mark)),
        }
    }

    /// A few names that a person who typed `wanted` may have meant, the likeliest first.
    pub fn near(&self, wanted: &str) -> Vec<Name<'_>> {
        const MOST: usize = 3;
        let wanted = wanted.trim().to_lowercase();
        let mut near = match self {
            Self::Numbers(numbers) => near::numbers(&wanted, numbers),
            Self::Texts(interner) => near::texts(&wanted, &interner.texts),
        };
        near.sort_unstable();
        near.iter().take(MOST).map(|candidate| self.get(candidate.vertex)).collect()
    }
}
