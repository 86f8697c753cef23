//! Which threads call the space: the caller's, or all of them.

use std::cell::RefCell;

use super::encoding::{Encoding, KeySpace};
use super::expand::{Expand, ParallelExpander, SerialExpander};
use super::failure::Outcome;
use super::space::Space;
use super::workers::{ParallelWorkers, SerialWorker, Workers};

/// Calls the space on the caller's thread.
#[derive(Clone, Copy, Debug)]
pub struct Serial;

/// Calls the space on all threads of the current rayon pool.
#[derive(Clone, Copy, Debug)]
pub struct Parallel;

/// Which threads call the space: [`Serial`] or [`Parallel`].
pub trait Executor {
    /// The space, held so that it can be called through a shared reference.
    #[doc(hidden)]
    type Shared<X>;

    #[doc(hidden)]
    fn share<X>(space: X) -> Self::Shared<X>;
}

/// An executor that can run the space `X`, with outcome `R` and encoding `F`.
///
/// [`Serial`] runs any space. [`Parallel`] needs a shared reference to `X` to be a space, as one to
/// an `Fn` is, and needs the space, the keys and the errors to be safe to pass between threads.
pub trait Runs<S: Clone, X, R: Outcome, F: Encoding<S>>: Executor {
    /// What the textbook kernel runs on.
    #[doc(hidden)]
    fn expander<'s>(
        space: &'s Self::Shared<X>,
        encoding: &'s F,
    ) -> impl Expand<F::Key, F::Lookup, R>;

    /// What the frontier kernel runs on.
    #[doc(hidden)]
    fn workers<'s>(space: &'s Self::Shared<X>, encoding: &'s F) -> impl Workers<F::Key, R>;
}

impl Executor for Serial {
    type Shared<X> = RefCell<X>;

    fn share<X>(space: X) -> RefCell<X> {
        RefCell::new(space)
    }
}

impl<S: Clone, X: Space<S, R>, R: Outcome, F: Encoding<S>> Runs<S, X, R, F> for Serial {
    fn expander<'s>(space: &'s RefCell<X>, encoding: &'s F) -> impl Expand<F::Key, F::Lookup, R> {
        SerialExpander::new(KeySpace::new(BorrowedSpace(space), encoding))
    }

    fn workers<'s>(space: &'s RefCell<X>, encoding: &'s F) -> impl Workers<F::Key, R> {
        SerialWorker { space: KeySpace::new(BorrowedSpace(space), encoding) }
    }
}

impl Executor for Parallel {
    type Shared<X> = X;

    fn share<X>(space: X) -> X {
        space
    }
}

impl<S, X, R, F> Runs<S, X, R, F> for Parallel
where
    S: Clone,
    X: Sync,
    for<'x> &'x X: Space<S, R>,
    R: Outcome<Failure: Send>,
    F: Encoding<S, Key: Send + Sync, Lookup: Sync> + Sync,
{
    fn expander<'s>(space: &'s X, encoding: &'s F) -> impl Expand<F::Key, F::Lookup, R> {
        ParallelExpander::new(move || KeySpace::new(space, encoding))
    }

    fn workers<'s>(space: &'s X, encoding: &'s F) -> impl Workers<F::Key, R> {
        ParallelWorkers { new_space: move || KeySpace::new(space, encoding) }
    }
}

/// Borrows a space for one call at a time, so that the two ends of a search can take turns with it.
struct BorrowedSpace<'s, X>(&'s RefCell<X>);

impl<S, X: Space<S, R>, R: Outcome> Space<S, R> for BorrowedSpace<'_, X> {
    fn successors(&mut self, state: &S, visit: impl FnMut(S)) -> R {
        self.0.borrow_mut().successors(state, visit)
    }

    #[inline(always)]
    fn batch_size(&self) -> usize {
        self.0.borrow().batch_size()
    }

    #[inline(always)]
    fn successors_of_batch(&mut self, states: &[S], visit: impl FnMut(usize, S)) -> R {
        self.0.borrow_mut().successors_of_batch(states, visit)
    }
}
