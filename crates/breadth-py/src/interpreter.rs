//! What a long loop in Rust owes the interpreter: signals, other threads and `MemoryError`.

use std::cell::Cell;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::{memory, shutdown};

/// So that a poll, which calls into Python, adds next to nothing to a turn of a loop.
const TURNS_BETWEEN_POLLS: u32 = 1 << 10;

/// The items of `iterable`, with a call of [`poll_interpreter`] for each.
pub fn items<'py>(
    iterable: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    let py = iterable.py();
    poll_interpreter(py)?;
    Ok(iterable.try_iter()?.map(move |item| {
        let item = item?;
        poll_interpreter(py)?;
        Ok(item)
    }))
}

thread_local! {
    /// The turns before [`poll_interpreter`] next does anything. All of a thread's loops and calls count
    /// together, since many short ones can make a long one.
    static TURNS_LEFT: Cell<u32> = const { Cell::new(0) };
}

/// Does now and then what the interpreter would: it handles signals, lets other threads run, and
/// raises `MemoryError`. A thread must call it before it first runs any of the user's code.
#[inline]
pub fn poll_interpreter(py: Python) -> PyResult<()> {
    let Some(left) = TURNS_LEFT.get().checked_sub(1) else { return poll_now(py) };
    TURNS_LEFT.set(left);
    Ok(())
}

pub fn poll_on_next_turn() {
    TURNS_LEFT.set(0);
}

#[cold]
fn poll_now(py: Python) -> PyResult<()> {
    shutdown::guard_thread();
    memory::check_headroom()?;
    TURNS_LEFT.set(TURNS_BETWEEN_POLLS);
    checkpoint(py)?.call0().map(drop)
}

/// A function of Python's that does nothing.
pub fn checkpoint(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static CHECKPOINT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    CHECKPOINT.import(py, "breadth._progress", "checkpoint")
}
