//! Ways to find a state's position in the list of those discovered.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use crate::index::Index;
use crate::memory::{prefetch, zeroed};

/// Where a state stands in the order of discovery, from 0.
pub type Position = u32;

/// Maps states to their positions in `list`.
pub trait Lookup<S> {
    /// A number that is worked out once for a state, and then stands for it in the other calls.
    fn code(&self, state: &S) -> u64;

    fn prefetch(&self, code: u64);

    /// Without a branch, a position that is very likely the state's, or [`crate::NONE`].
    fn guess(&self, code: u64) -> Position;

    fn find(&self, code: u64, state: &S, list: &[S]) -> Option<Position>;

    /// Gives `state` the position after `list` if it has none, and says whether it did.
    fn add(&mut self, code: u64, state: &S, list: &[S]) -> bool;
}

/// By hash and comparison.
#[derive(Debug, Default)]
pub struct Hashed {
    index: Index,
    hasher: RandomState,
}

impl<S: Hash + Eq> Lookup<S> for Hashed {
    #[inline(always)]
    fn code(&self, state: &S) -> u64 {
        self.hasher.hash_one(state)
    }

    #[inline(always)]
    fn prefetch(&self, code: u64) {
        self.index.prefetch(code);
    }

    #[inline(always)]
    fn guess(&self, code: u64) -> Position {
        self.index.guess(code)
    }

    #[inline(always)]
    fn find(&self, code: u64, state: &S, list: &[S]) -> Option<Position> {
        self.index.find(code, |position| list[position as usize] == *state)
    }

    #[inline(always)]
    fn add(&mut self, code: u64, state: &S, list: &[S]) -> bool {
        self.index.find_or_add(code, |position| list[position as usize] == *state).is_none()
    }
}

/// By a number that the caller gives each state.
#[derive(Debug)]
pub struct Dense<I> {
    index_of: I,
    /// For each index, its position plus one. Zero is none, so that unused pages cost no memory.
    slots: Vec<Position>,
}

impl<I> Dense<I> {
    pub(super) fn new(size: usize, index_of: I) -> Self {
        Self { index_of, slots: zeroed(size) }
    }
}

impl<S, I: Fn(&S) -> usize> Lookup<S> for Dense<I> {
    #[inline(always)]
    fn code(&self, state: &S) -> u64 {
        let index = (self.index_of)(state);
        let size = self.slots.len();
        assert!(index < size, "a state has index {index}, which is not below {size}");
        index as u64
    }

    #[inline(always)]
    fn prefetch(&self, code: u64) {
        prefetch(&self.slots, code as usize);
    }

    #[inline(always)]
    fn guess(&self, code: u64) -> Position {
        self.slots[code as usize].wrapping_sub(1)
    }

    #[inline(always)]
    fn find(&self, code: u64, _: &S, _: &[S]) -> Option<Position> {
        self.slots[code as usize].checked_sub(1)
    }

    #[inline(always)]
    fn add(&mut self, code: u64, _: &S, list: &[S]) -> bool {
        let slot = &mut self.slots[code as usize];
        let is_new = *slot == 0;
        if is_new {
            *slot = list.len() as Position + 1;
        }
        is_new
    }
}
