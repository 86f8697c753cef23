//! Everything that a search of a state space reached.

use std::borrow::Cow;

use super::discovered::Discovered;
use super::form::{Form, Plain};
use crate::Depth;

/// The result of [`super::Search::tree`]. States are borrowed, unless they had to be unpacked.
pub struct Tree<S: Clone, F: Form<S> = Plain> {
    pub(super) found: Discovered<F::Key, F::Lookup>,
    pub(super) form: F,
}

impl<S: Clone, F: Form<S>> Tree<S, F> {
    /// The number of states.
    pub fn count(&self) -> usize {
        self.found.states.len()
    }

    /// Each state with its depth and its parent, nearest first.
    pub fn iter(&self) -> impl Iterator<Item = (Cow<'_, S>, Depth, Option<Cow<'_, S>>)> {
        let state = |key| self.form.state(key);
        self.found.iter().map(move |(key, depth, parent)| (state(key), depth, parent.map(state)))
    }

    /// The number of steps from the nearest start to `state`, if it was reached.
    pub fn depth(&self, state: &S) -> Option<Depth> {
        self.found.distance(&self.form.key(state.clone()))
    }

    /// A shortest path from a start to `state`, if it was reached.
    pub fn path(&self, state: &S) -> Option<Vec<S>> {
        let keys = self.found.path(&self.form.key(state.clone()))?;
        Some(keys.into_iter().map(|key| self.form.state(key).into_owned()).collect())
    }
}
