//! How a search stores its states. A stored state is called a key.

use std::borrow::Cow;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::dedup::{BucketTable, Dedup, HashSetDedup};
use super::failure::Outcome;
use super::lookup::{Dense, Hashed, Lookup};
use super::space::Space;

/// How a search stores its states: [`Plain`], [`Packed`] or [`Indexed`].
pub trait Encoding<S: Clone> {
    /// What is stored for a state.
    type Key: Hash + Eq + Clone;
    #[doc(hidden)]
    type Lookup: Lookup<Self::Key>;
    #[doc(hidden)]
    type Dedup: Dedup<Self::Key>;

    #[doc(hidden)]
    fn encode(&self, state: S) -> Self::Key;

    #[doc(hidden)]
    fn decode<'k>(&self, key: &'k Self::Key) -> Cow<'k, S>;

    /// Calls `read` with the states of `keys`.
    #[doc(hidden)]
    fn with_decoded<T>(&self, keys: &[Self::Key], read: impl FnOnce(&[S]) -> T) -> T;

    #[doc(hidden)]
    fn new_lookup(&self) -> Self::Lookup;
}

/// States as they are, in a hash table.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

impl<S: Hash + Eq + Clone> Encoding<S> for Plain {
    type Key = S;
    type Lookup = Hashed;
    type Dedup = HashSetDedup;

    #[inline(always)]
    fn encode(&self, state: S) -> S {
        state
    }

    #[inline(always)]
    fn decode<'k>(&self, key: &'k S) -> Cow<'k, S> {
        Cow::Borrowed(key)
    }

    #[inline(always)]
    fn with_decoded<T>(&self, keys: &[S], read: impl FnOnce(&[S]) -> T) -> T {
        read(keys)
    }

    fn new_lookup(&self) -> Hashed {
        Hashed::default()
    }
}

/// States as integers, by the two functions given to [`packed`](super::BudgetedSearch::packed).
pub struct Packed<P, U> {
    pub(super) pack: P,
    pub(super) unpack: U,
}

impl<S: Clone, P: Fn(&S) -> u64, U: Fn(u64) -> S> Encoding<S> for Packed<P, U> {
    type Key = u64;
    type Lookup = Hashed;
    type Dedup = BucketTable;

    #[inline(always)]
    fn encode(&self, state: S) -> u64 {
        (self.pack)(&state)
    }

    #[inline(always)]
    fn decode<'k>(&self, key: &'k u64) -> Cow<'k, S> {
        Cow::Owned((self.unpack)(*key))
    }

    #[inline(always)]
    fn with_decoded<T>(&self, keys: &[u64], read: impl FnOnce(&[S]) -> T) -> T {
        // The usual batch is one state, which must not cost an allocation.
        if let [key] = keys {
            return read(&[(self.unpack)(*key)]);
        }
        let states: Vec<S> = keys.iter().map(|&key| (self.unpack)(key)).collect();
        read(&states)
    }

    fn new_lookup(&self) -> Hashed {
        Hashed::default()
    }
}

impl<P, U> fmt::Debug for Packed<P, U> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Packed").finish_non_exhaustive()
    }
}

/// States as they are, found in an array by the function given to
/// [`indexed`](super::BudgetedSearch::indexed).
pub struct Indexed<I> {
    pub(super) size: usize,
    pub(super) index_of: I,
}

impl<S: Hash + Eq + Clone, I: Fn(&S) -> usize + Clone> Encoding<S> for Indexed<I> {
    type Key = S;
    type Lookup = Dense<I>;
    type Dedup = HashSetDedup;

    #[inline(always)]
    fn encode(&self, state: S) -> S {
        state
    }

    #[inline(always)]
    fn decode<'k>(&self, key: &'k S) -> Cow<'k, S> {
        Cow::Borrowed(key)
    }

    #[inline(always)]
    fn with_decoded<T>(&self, keys: &[S], read: impl FnOnce(&[S]) -> T) -> T {
        read(keys)
    }

    fn new_lookup(&self) -> Dense<I> {
        Dense::new(self.size, self.index_of.clone())
    }
}

impl<I> fmt::Debug for Indexed<I> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Indexed").field("size", &self.size).finish_non_exhaustive()
    }
}

/// A space of states `S`, seen as a space of their keys.
pub(super) struct KeySpace<'e, S, X, F> {
    space: X,
    encoding: &'e F,
    state: PhantomData<fn(S)>,
}

impl<'e, S, X, F> KeySpace<'e, S, X, F> {
    pub(super) fn new(space: X, encoding: &'e F) -> Self {
        Self { space, encoding, state: PhantomData }
    }
}

impl<S, X, F, R> Space<F::Key, R> for KeySpace<'_, S, X, F>
where
    S: Clone,
    X: Space<S, R>,
    F: Encoding<S>,
    R: Outcome,
{
    fn successors(&mut self, key: &F::Key, mut visit: impl FnMut(F::Key)) -> R {
        self.successors_of_batch(std::slice::from_ref(key), |_, successor| visit(successor))
    }

    #[inline(always)]
    fn batch_size(&self) -> usize {
        self.space.batch_size()
    }

    #[inline(always)]
    fn successors_of_batch(&mut self, keys: &[F::Key], mut visit: impl FnMut(usize, F::Key)) -> R {
        let encoding = self.encoding;
        encoding.with_decoded(
            keys,
            #[inline(always)]
            |states| {
                self.space.successors_of_batch(states, |position, successor| {
                    visit(position, encoding.encode(successor));
                })
            },
        )
    }
}
