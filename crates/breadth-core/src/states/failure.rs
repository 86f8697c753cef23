//! How the failure of a space reaches the caller.
//!
//! The level loop knows only [`Stop`]. So a kernel keeps the failure and ends the loop with
//! [`SPACE_FAILED`], and [`Outcome::error`] then puts the failure in its place.

use crate::Stop;

/// What a kernel tells the level loop when its space has failed. No caller sees it.
pub(super) const SPACE_FAILED: Stop = Stop::Cancelled;

/// Why a search that can fail has no answer.
///
/// ```
/// use breadth_core::states::SearchError;
/// use breadth_core::{Search, Stop};
///
/// let search = || Search::over([200], |n: &u8| n.checked_add(1).map(|n| [n]).ok_or("overflow"));
/// assert_eq!(search().path_to(&0), Err(SearchError::Failed("overflow")));
/// assert_eq!(search().max_depth(9).path_to(&0), Err(SearchError::Stopped(Stop::MaxDepth)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError<E> {
    /// A limit ended the search.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The space or the goal test gave this error.
    #[error(transparent)]
    Failed(E),
}

/// What the methods of a [`Space`](crate::Space) return: `()`, or `Result<(), E>` if it can fail.
pub trait Outcome: Sealed + Sized {
    /// What the space fails with: `!` or `E`.
    type Failure;
    /// The error of a question about the space: [`Stop`] or [`SearchError<E>`].
    type Error;

    #[doc(hidden)]
    const CAN_FAIL: bool;
    #[doc(hidden)]
    const SUCCESS: Self;

    #[doc(hidden)]
    fn is_failure(&self) -> bool;

    #[doc(hidden)]
    fn failure(self) -> Option<Self::Failure>;

    /// The error of a search whose level loop ended with `stop`, and whose kernel kept `failure`.
    #[doc(hidden)]
    fn error(stop: Stop, failure: Option<Self::Failure>) -> Self::Error;
}

pub trait Sealed {}

impl Sealed for () {}

impl<E> Sealed for Result<(), E> {}

impl Outcome for () {
    type Failure = !;
    type Error = Stop;

    const CAN_FAIL: bool = false;
    const SUCCESS: Self = ();

    #[inline(always)]
    fn is_failure(&self) -> bool {
        false
    }

    #[inline(always)]
    fn failure(self) -> Option<!> {
        None
    }

    #[inline(always)]
    fn error(stop: Stop, _: Option<!>) -> Stop {
        stop
    }
}

impl<E> Outcome for Result<(), E> {
    type Failure = E;
    type Error = SearchError<E>;

    const CAN_FAIL: bool = true;
    const SUCCESS: Self = Ok(());

    #[inline(always)]
    fn is_failure(&self) -> bool {
        self.is_err()
    }

    #[inline(always)]
    fn failure(self) -> Option<E> {
        self.err()
    }

    fn error(stop: Stop, failure: Option<E>) -> SearchError<E> {
        match failure {
            Some(failure) => SearchError::Failed(failure),
            None => SearchError::Stopped(stop),
        }
    }
}

/// A kernel that keeps the failure of its space.
pub(super) trait KeepsFailure<R: Outcome> {
    fn take_failure(&mut self) -> Option<R::Failure>;
}
