//! The textbook search (Moore 1959; Lee 1961; Cormen, Leiserson, Rivest and Stein).
//!
//! A state is white until it is discovered, gray while it waits in a first-in, first-out queue,
//! and black once its neighbours have been looked at. The queue holds the rest of one level
//! followed by the start of the next, which is why each distance is a shortest one.
//!
//! One list in order of discovery is both the queue and the result: black states lie before
//! `head`, gray ones from there on, and white ones are absent. The successors of a few states are
//! worked out together, on one thread or many, and then join the list in the textbook's order.

use std::hash::Hash;
use std::ops::Range;

use super::discovered::{Candidate, Discovered};
use super::lookup::{Hashed, Lookup};
use crate::levels::{self, Advance, Kernel};
use crate::{Depth, Limits, Space, Stop};

/// The candidates that one thread gathers before it looks them up.
pub(super) const BATCH: usize = 56;

/// With fewer states than this, batches cost more than they save.
const FEW_STATES: usize = 256;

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

/// Takes states from the head of the queue, and adds their successors in order.
pub trait Expand<S, L> {
    /// Takes at least one of `queue`, which are positions in `found`, and returns how many.
    fn expand(
        &mut self,
        found: &mut Discovered<S, L>,
        queue: Range<usize>,
        limits: &Limits,
    ) -> Result<usize, Stop>;
}

/// Expands states on the caller's thread.
pub struct Alone<S, X> {
    space: X,
    candidates: Vec<Candidate<S>>,
}

impl<S, X> Alone<S, X> {
    pub(super) fn new(space: X) -> Self {
        Self { space, candidates: Vec::new() }
    }
}

impl<S: Eq + Clone, X: Space<S>, L: Lookup<S>> Expand<S, L> for Alone<S, X> {
    #[inline(always)]
    fn expand(
        &mut self,
        found: &mut Discovered<S, L>,
        queue: Range<usize>,
        limits: &Limits,
    ) -> Result<usize, Stop> {
        let mut at = queue.start;
        if found.states.len() < FEW_STATES {
            let state = found.states[at].clone();
            self.space
                .successors(&state, |next| _ = found.add(&mut found.candidate(next, at as u32)));
            return Ok(1);
        }
        while at < queue.end && self.candidates.len() < BATCH {
            self.space.successors(&found.states[at], |next| {
                self.candidates.push(found.candidate(next, at as u32))
            });
            at += 1;
        }
        found.add_all(&mut self.candidates, limits).map(|()| at - queue.start)
    }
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
pub struct Textbook<S, E, L = Hashed> {
    found: Discovered<S, L>,
    expander: E,
    head: usize,
}

impl<S: Hash + Eq + Clone, X: Space<S>> Textbook<S, Alone<S, X>> {
    /// A search of `space` in which the sources are gray and everything else is white.
    pub fn new(sources: impl IntoIterator<Item = S>, space: X) -> Self {
        Self::with(sources, Alone::new(space), Hashed::default())
    }
}

impl<S: Eq + Clone, E: Expand<S, L>, L: Lookup<S>> Textbook<S, E, L> {
    pub(super) fn with(sources: impl IntoIterator<Item = S>, expander: E, lookup: L) -> Self {
        Self::resume(Discovered::new(sources, lookup), expander)
    }

    /// `found` holds the sources.
    pub(super) fn resume(found: Discovered<S, L>, expander: E) -> Self {
        Self { found, expander, head: 0 }
    }

    /// Empties the queue, or goes as far as [`Limits::max_depth`].
    pub fn run(&mut self, limits: &Limits) -> Result<(), Stop> {
        levels::exhaust(self, limits)
    }

    /// The states at each depth, in order of discovery. A level is worked out when it is asked for.
    pub fn into_levels(self, limits: Limits) -> impl Iterator<Item = Result<Vec<S>, Stop>> {
        levels::lazily(self, limits, |search, _| search.newest_level().to_vec())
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
        &self.found.states[self.found.newest_level()]
    }
}

impl<S: Eq + Clone, E: Expand<S, L>, L: Lookup<S>> Advance for Textbook<S, E, L> {
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        Ok(self.seek(limits, |_| false)?.0)
    }

    fn held(&self) -> u64 {
        self.found.states.len() as u64
    }
}

impl<S: Eq + Clone, E: Expand<S, L>, L: Lookup<S>> Kernel for Textbook<S, E, L> {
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
            self.head += self.expander.expand(&mut self.found, self.head..level_end, limits)?;
            if let Some(goal) = self.found.states[tested..].iter().find(|state| test(state)) {
                return Ok((self.effort(), Some(goal.clone())));
            }
            limits.allow(self.held())?;
        }
        Ok((self.effort(), None))
    }

    fn parent(&self, state: &S, _: Depth) -> S {
        self.found.parent(state).expect("a reached state beyond the sources has a parent").clone()
    }
}
