//! Where a call runs.
//!
//! Long work goes to a pool, while its caller waits without the GIL and watches for Ctrl-C. The
//! work owns its data, so the caller can leave at once and let it wind down. Short work stays on the
//! caller's thread, and so do loops over Python's objects, which call [`attend`] on every turn.

use std::cell::{Cell, LazyCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{catching, unwound};
use crate::pools::{Lease, Watch};
use crate::{memory, shutdown};

/// Between two looks at signals and progress.
const PULSE: Duration = Duration::from_millis(40);

/// Whether the engine may run on this thread, which for that becomes a pool of one.
pub fn may_run_here() -> bool {
    /// Rayon never frees such a pool, so a program that keeps starting threads must not keep
    /// getting them.
    const MOST: u32 = 1024;
    static MADE: AtomicU32 = AtomicU32::new(0);
    thread_local!(static ALONE: LazyCell<Option<ThreadPool>> = LazyCell::new(|| {
        MADE.try_update(Relaxed, Relaxed, |made| (made < MOST).then_some(made + 1)).ok()?;
        ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok()
    }));
    ALONE.with(|pool| pool.is_some())
}

/// Runs `work` in a pool. `progress` is what the caller gave for that keyword.
pub fn run<T: Send + 'static>(
    py: Python,
    progress: Option<&Bound<PyAny>>,
    work: impl FnOnce(&'static Watch) -> T + Send + 'static,
) -> PyResult<T> {
    attend(py)?;
    let reporter = |given| py.import("breadth._progress")?.call_method1("reporter", (given,));
    let reporter = progress.map(reporter).transpose()?;
    let lease = Lease::new(py)?;
    let watch = lease.watch();
    let (sender, mut receiver) = mpsc::sync_channel(1);
    lease.threads().spawn(move || _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(watch)))));
    loop {
        let waiting = &mut receiver;
        let outcome = py.detach(move || waiting.recv_timeout(PULSE).ok());
        // Waiting for the work to wind down frees its memory before the exception is handled.
        let has_ended = outcome.is_some() || watch.is_stalled.load(Relaxed);
        if has_ended && watch.is_out_of_memory.load(Relaxed) {
            return Err(memory::exhausted());
        }
        let answer = outcome.transpose().map_err(unwound)?;
        pulse(py, watch, reporter.as_ref(), answer.is_some())
            .inspect_err(|_| watch.cancel.store(true, Relaxed))?;
        if let Some(answer) = answer {
            return Ok(answer);
        }
    }
}

/// Looks at signals, and reports progress.
fn pulse(
    py: Python,
    watch: &Watch,
    reporter: Option<&Bound<PyAny>>,
    is_finished: bool,
) -> PyResult<()> {
    py.check_signals()?;
    let Some(reporter) = reporter else { return Ok(()) };
    let (done, total) = watch.progress();
    if is_finished {
        let steps = total.unwrap_or(1).max(done);
        reporter.call1((steps, steps))?;
    } else {
        reporter.call1((done, total))?;
    }
    Ok(())
}

/// Runs `work` here if its `size` is small, and otherwise as [`run`] does.
pub fn run_sized<T: Send + 'static>(
    py: Python,
    size: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    const SMALL: usize = 1 << 13;
    if size < SMALL && may_run_here() { catching(work) } else { run(py, None, |_| work()) }
}

/// Runs `work` in a pool, and waits for it whatever happens, so that it may borrow. It should be
/// brief, and take large arrays only from [`breadth_core::memory`].
pub fn run_borrowed<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    attend(py)?;
    let lease = Lease::new(py)?;
    let threads = lease.threads();
    catching(|| py.detach(|| threads.install(work)))
}

/// The items of `iterable`, with a call of [`attend`] for each.
pub fn items<'py>(
    iterable: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    let py = iterable.py();
    attend(py)?;
    Ok(iterable.try_iter()?.map(move |item| item.and_then(|item| attend(py).map(|()| item))))
}

thread_local! {
    /// The turns before [`attend`] next does anything. All of a thread's loops and calls count
    /// together, since many short ones can make a long one.
    static TURNS_LEFT: Cell<u32> = const { Cell::new(0) };
}

/// Does now and then what the interpreter would: it handles signals, lets other threads run, and
/// raises `MemoryError`. A thread must call it before it first runs any of the user's code.
#[inline]
pub fn attend(py: Python) -> PyResult<()> {
    let Some(left) = TURNS_LEFT.get().checked_sub(1) else { return attend_now(py) };
    TURNS_LEFT.set(left);
    Ok(())
}

pub fn attend_next_turn() {
    TURNS_LEFT.set(0);
}

#[cold]
fn attend_now(py: Python) -> PyResult<()> {
    const TURNS: u32 = 1 << 10;
    shutdown::guard_thread();
    memory::check_headroom()?;
    TURNS_LEFT.set(TURNS);
    checkpoint(py)?.call0().map(drop)
}

/// A function of Python's that does nothing.
pub fn checkpoint(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static CHECKPOINT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    CHECKPOINT.import(py, "breadth._progress", "checkpoint")
}
