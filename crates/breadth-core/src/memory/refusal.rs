//! What happens when the system refuses the memory for a large array.
//!
//! The functions that allocate one cannot fail, which keeps errors out of the kernels' loops. They
//! unwind instead, and the front end may catch that.

use std::any::Any;
use std::cell::Cell;
use std::panic::resume_unwind;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::Stop;

/// Whether the front end has promised to catch refusals.
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Set while this thread is inside [`attempt`].
    static IS_FALLIBLE: Cell<bool> = const { Cell::new(false) };
}

/// From now on a refusal unwinds without a message, and [`refusal`] knows it. Until then it is an
/// ordinary panic.
pub fn catch_refusals() {
    IS_CAUGHT.store(true, Relaxed);
}

/// The refusal that an unwinding carries, if it is one.
pub fn refusal(payload: &(dyn Any + Send)) -> Option<Stop> {
    payload.downcast_ref().copied()
}

/// Whether the global allocator may refuse what this thread is asking of it. Otherwise a refusal
/// would abort the process.
pub fn is_fallible() -> bool {
    IS_FALLIBLE.get()
}

/// Makes room for `more` items, as [`Vec::try_reserve`] does.
pub fn try_reserve<T>(vector: &mut Vec<T>, more: usize) -> Result<(), Stop> {
    // A vector at least doubles.
    let growth = more.max(vector.capacity());
    attempt::<T, _>(growth, || vector.try_reserve(more).ok())
}

/// Runs `allocate`, which asks the allocator for `len` items and for nothing else.
pub(super) fn attempt<T, R>(len: usize, allocate: impl FnOnce() -> Option<R>) -> Result<R, Stop> {
    IS_FALLIBLE.set(true);
    let granted = allocate();
    IS_FALLIBLE.set(false);
    let bytes = (len as u64).saturating_mul(size_of::<T>() as u64);
    granted.ok_or(Stop::Memory(bytes))
}

#[cold]
pub(super) fn unwind(refusal: Stop) -> ! {
    if IS_CAUGHT.load(Relaxed) {
        resume_unwind(Box::new(refusal));
    }
    panic!("{refusal}")
}
