//! Ways to find a state's position in the list of those discovered.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use crate::index::Index;
use crate::memory::{prefetch, zeroed};

/// Maps states to positions, which are handed out in order from 0.
pub trait Lookup<S> {
    /// A number that is worked out once for a state, and then stands for it in the other calls.
    fn code(&self, state: &S) -> u64;

    fn prefetch(&self, code: u64);

    /// Without a branch, a position that is very likely the state's, or [`crate::NONE`].
    fn guess(&self, code: u64) -> u32;

    fn find(&self, code: u64, state: &S, list: &[S]) -> Option<u32>;

    /// Gives `state` the position after `list` if it has none, and says whether it did.
    fn add(&mut self, code: u64, state: &S, list: &[S]) -> bool;
}

/// By hash and comparison.
#[derive(Default)]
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
    fn guess(&self, code: u64) -> u32 {
        self.index.guess(code)
    }

    #[inline(always)]
    fn find(&self, code: u64, state: &S, list: &[S]) -> Option<u32> {
        self.index.find(code, |position| list[position as usize] == *state)
    }

    #[inline(always)]
    fn add(&mut self, code: u64, state: &S, list: &[S]) -> bool {
        self.index.find_or_add(code, |position| list[position as usize] == *state).is_none()
    }
}

/// By a number that the caller gives each state.
pub struct Dense<I> {
    index_of: I,
    /// For each index, its position plus one.
    places: Vec<u32>,
}

impl<I> Dense<I> {
    pub(super) fn new(size: usize, index_of: I) -> Self {
        Self { index_of, places: zeroed(size) }
    }
}

impl<S, I: Fn(&S) -> usize> Lookup<S> for Dense<I> {
    #[inline(always)]
    fn code(&self, state: &S) -> u64 {
        let (index, size) = ((self.index_of)(state), self.places.len());
        assert!(index < size, "a state has index {index}, which is not below {size}");
        index as u64
    }

    #[inline(always)]
    fn prefetch(&self, code: u64) {
        prefetch(&self.places, code as usize);
    }

    #[inline(always)]
    fn guess(&self, code: u64) -> u32 {
        self.places[code as usize].wrapping_sub(1)
    }

    #[inline(always)]
    fn find(&self, code: u64, _: &S, _: &[S]) -> Option<u32> {
        self.places[code as usize].checked_sub(1)
    }

    #[inline(always)]
    fn add(&mut self, code: u64, _: &S, list: &[S]) -> bool {
        let place = &mut self.places[code as usize];
        let is_new = *place == 0;
        if is_new {
            *place = list.len() as u32 + 1;
        }
        is_new
    }
}
