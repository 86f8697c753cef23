//! The textbook search (Moore 1959; Lee 1961; Cormen, Leiserson, Rivest and Stein).
//!
//! A state is white until it is discovered, gray while it waits in a first-in, first-out queue,
//! and black once its neighbours have been looked at. The queue holds the rest of one level
//! followed by the start of the next, which is why each distance is a shortest one.
//!
//! One list in order of discovery is both the queue and the result: black states lie before
//! `head`, gray ones from there on, and white ones are absent. The successors of a few states are
//! worked out together, on one thread or many, and then join the list in the textbook's order.

use std::fmt;
use std::hash::Hash;

use super::discovered::Discovered;
use super::expand::{Expand, SerialExpander};
use super::failure::{KeepsFailure, Outcome, SPACE_FAILED};
use super::lazy_levels::lazy_levels;
use super::lookup::{Hashed, Lookup};
use super::space::Space;
use crate::levels::{self, Advance, Kernel};
use crate::{Depth, Limits, Stop};

/// How far the search has come with one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Not discovered.
    White,
    /// Discovered, and in the queue.
    Gray,
    /// Finished: none of its neighbours is white.
    Black,
}

/// A textbook search whose states are `S`.
///
/// ```
/// use breadth_core::states::{Colour, Textbook};
///
/// let mut search = Textbook::new([1], |n: &u32| [n * 2 % 11, n * 3 % 11]);
/// assert_eq!(search.colour(&1), Colour::Gray);
/// search.run(&Default::default())?;
/// assert_eq!(search.discovered().distance(&7), Some(3));
/// assert_eq!(search.discovered().path(&7), Some(vec![&1, &2, &6, &7]));
/// assert_eq!(search.colour(&0), Colour::White);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Textbook<S, E, L = Hashed, R: Outcome = ()> {
    found: Discovered<S, L>,
    expander: E,
    /// The position of the first gray state.
    head: usize,
    failure: Option<R::Failure>,
}

impl<S, X, R> Textbook<S, SerialExpander<S, X>, Hashed, R>
where
    S: Hash + Eq + Clone,
    X: Space<S, R>,
    R: Outcome,
{
    /// A search of `space` in which the sources are gray and everything else is white.
    pub fn new(sources: impl IntoIterator<Item = S>, space: X) -> Self {
        Self::with_expander(sources, SerialExpander::new(space), Hashed::default())
    }
}

impl<S: Eq + Clone, E: Expand<S, L, R>, L: Lookup<S>, R: Outcome> Textbook<S, E, L, R> {
    pub(super) fn with_expander(
        sources: impl IntoIterator<Item = S>,
        expander: E,
        lookup: L,
    ) -> Self {
        Self::from_sources(Discovered::new(sources, lookup), expander)
    }

    pub(super) fn from_sources(sources: Discovered<S, L>, expander: E) -> Self {
        Self { found: sources, expander, head: 0, failure: None }
    }

    /// Empties the queue, or goes as far as [`Limits::max_depth`]. The error is a [`Stop`], unless
    /// the space can fail.
    pub fn run(&mut self, limits: &Limits) -> Result<(), R::Error> {
        levels::exhaust(self, limits).map_err(|stop| R::error(stop, self.take_failure()))
    }

    /// The states at each depth, in order of discovery. A level is worked out when it is asked for.
    pub fn into_levels(self, limits: Limits) -> impl Iterator<Item = Result<Vec<S>, R::Error>> {
        lazy_levels(self, limits, |search, _| search.newest_level().to_vec())
    }

    /// The colour of `state` now.
    pub fn colour(&self, state: &S) -> Colour {
        match self.found.position(state) {
            None => Colour::White,
            Some(position) if position as usize >= self.head => Colour::Gray,
            Some(_) => Colour::Black,
        }
    }

    /// The gray and black states.
    pub fn discovered(&self) -> &Discovered<S, L> {
        &self.found
    }

    pub(super) fn into_discovered(self) -> Discovered<S, L> {
        self.found
    }

    pub(super) fn newest_level(&self) -> &[S] {
        self.found.newest_level()
    }
}

impl<S: Eq + Clone, E: Expand<S, L, R>, L: Lookup<S>, R: Outcome> Advance for Textbook<S, E, L, R> {
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        let (width, _) = self.seek(limits, |_| false)?;
        Ok(width)
    }

    fn held(&self) -> u64 {
        self.found.states.len() as u64
    }
}

impl<S: Eq + Clone, E: Expand<S, L, R>, L: Lookup<S>, R: Outcome> Kernel for Textbook<S, E, L, R> {
    type State = S;

    fn effort(&self) -> u64 {
        self.newest_level().len() as u64
    }

    #[inline(always)]
    fn contains(&self, state: &S) -> bool {
        self.found.position(state).is_some()
    }

    fn find(&self, mut test: impl FnMut(&S) -> bool) -> Option<S> {
        self.newest_level().iter().find(|state| test(state)).cloned()
    }

    #[inline(always)]
    fn seek(
        &mut self,
        limits: &Limits,
        mut test: impl FnMut(&S) -> bool,
    ) -> Result<(u64, Option<S>), Stop> {
        let level_end = self.found.states.len();
        self.found.start_level();
        while self.head < level_end {
            let tested = self.found.states.len();
            let expanded = self.expander.expand(&mut self.found, self.head..level_end, limits)?;
            if expanded.failure.is_none() {
                self.head += expanded.taken;
            }
            // A goal that comes before a failure wins, wherever a batch happens to end.
            if let Some(goal) = self.found.states[tested..].iter().find(|state| test(state)) {
                return Ok((self.effort(), Some(goal.clone())));
            }
            if expanded.failure.is_some() {
                self.failure = expanded.failure;
                return Err(SPACE_FAILED);
            }
            limits.allow(self.held())?;
        }
        Ok((self.effort(), None))
    }

    fn parent(&self, state: &S, _: Depth) -> S {
        self.found.parent(state).expect("a reached state beyond the sources has a parent").clone()
    }
}

impl<S, E, L, R: Outcome> KeepsFailure<R> for Textbook<S, E, L, R> {
    fn take_failure(&mut self) -> Option<R::Failure> {
        self.failure.take()
    }
}

impl<S, E, L, R: Outcome> fmt::Debug for Textbook<S, E, L, R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Textbook")
            .field("black", &self.head)
            .field("gray", &(self.found.states.len() - self.head))
            .finish_non_exhaustive()
    }
}
