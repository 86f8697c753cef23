//! Everything that a search of a state space reached.

use std::borrow::Cow;
use std::fmt;

use super::discovered::Discovered;
use super::encoding::{Encoding, Plain};
use crate::Depth;

/// The result of [`tree`](super::BudgetedSearch::tree). States are borrowed, unless they had to be
/// unpacked.
///
/// ```
/// let tree = breadth_core::Search::new([0], |&n| [(n + 2) % 6]).tree()?;
/// assert_eq!(tree.count(), 3);
/// assert_eq!(tree.path(&4), Some(vec![0, 2, 4]));
/// assert_eq!(tree.depth(&1), None);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Tree<S: Clone, F: Encoding<S> = Plain> {
    pub(super) found: Discovered<F::Key, F::Lookup>,
    pub(super) encoding: F,
}

impl<S: Clone, F: Encoding<S>> Tree<S, F> {
    /// The number of states.
    pub fn count(&self) -> usize {
        self.found.states.len()
    }

    /// Each state with its depth and its parent, nearest first.
    pub fn iter(&self) -> impl Iterator<Item = (Cow<'_, S>, Depth, Option<Cow<'_, S>>)> {
        let state = |key| self.encoding.decode(key);
        self.found.iter().map(move |(key, depth, parent)| (state(key), depth, parent.map(state)))
    }

    /// The number of steps from the nearest start to `state`, if it was reached.
    pub fn depth(&self, state: &S) -> Option<Depth> {
        self.found.distance(&self.encoding.encode(state.clone()))
    }

    /// A shortest path from a start to `state`, if it was reached.
    pub fn path(&self, state: &S) -> Option<Vec<S>> {
        let keys = self.found.path(&self.encoding.encode(state.clone()))?;
        Some(keys.into_iter().map(|key| self.encoding.decode(key).into_owned()).collect())
    }
}

impl<S: Clone, F: Encoding<S>> fmt::Debug for Tree<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tree").field("states", &self.count()).finish_non_exhaustive()
    }
}
