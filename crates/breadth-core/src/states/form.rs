//! The form in which a search stores its states.

use std::borrow::Cow;
use std::hash::Hash;

use super::lookup::{Dense, Hashed, Lookup};
use super::sieve::{Flat, General, Sieve};

/// Turns states into the keys that are stored, and back.
pub trait Form<S: Clone> {
    type Key: Hash + Eq + Clone;
    type Lookup: Lookup<Self::Key>;
    type Sieve: Sieve<Self::Key>;

    fn key(&self, state: S) -> Self::Key;

    fn state<'k>(&self, key: &'k Self::Key) -> Cow<'k, S>;

    fn lookup(&self) -> Self::Lookup;
}

/// States as they are, in a hash table.
pub struct Plain;

impl<S: Hash + Eq + Clone> Form<S> for Plain {
    type Key = S;
    type Lookup = Hashed;
    type Sieve = General;

    #[inline(always)]
    fn key(&self, state: S) -> S {
        state
    }

    #[inline(always)]
    fn state<'k>(&self, key: &'k S) -> Cow<'k, S> {
        Cow::Borrowed(key)
    }

    fn lookup(&self) -> Hashed {
        Hashed::default()
    }
}

/// States as integers. See [`super::Search::packed`].
pub struct Packed<P, U>(pub(super) P, pub(super) U);

impl<S: Clone, P: Fn(&S) -> u64, U: Fn(u64) -> S> Form<S> for Packed<P, U> {
    type Key = u64;
    type Lookup = Hashed;
    type Sieve = Flat;

    #[inline(always)]
    fn key(&self, state: S) -> u64 {
        self.0(&state)
    }

    #[inline(always)]
    fn state<'k>(&self, key: &'k u64) -> Cow<'k, S> {
        Cow::Owned(self.1(*key))
    }

    fn lookup(&self) -> Hashed {
        Hashed::default()
    }
}

/// States as they are, in an array. See [`super::Search::indexed`].
pub struct Indexed<I>(pub(super) usize, pub(super) I);

impl<S: Hash + Eq + Clone, I: Fn(&S) -> usize + Clone> Form<S> for Indexed<I> {
    type Key = S;
    type Lookup = Dense<I>;
    type Sieve = General;

    #[inline(always)]
    fn key(&self, state: S) -> S {
        state
    }

    #[inline(always)]
    fn state<'k>(&self, key: &'k S) -> Cow<'k, S> {
        Cow::Borrowed(key)
    }

    fn lookup(&self) -> Dense<I> {
        Dense::new(self.0, self.1.clone())
    }
}
