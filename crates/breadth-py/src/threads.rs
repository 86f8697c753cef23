//! Where a call runs.
//!
//! Long work goes to a pool, while its caller waits without the GIL and watches for Ctrl-C. The
//! work owns its data, so the caller can leave at once and let it wind down. Short work stays on the
//! caller's thread, and so do loops over Python's objects, which call [`poll_interpreter`] on
//! every turn.

use std::cell::LazyCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{catching, unwound};
use crate::interpreter::poll_interpreter;
use crate::memory;
use crate::pools::Lease;
use crate::watch::Watch;

/// Between two looks at signals and progress.
const POLL_INTERVAL: Duration = Duration::from_millis(40);

/// Whether the engine may run on this thread, which for that becomes a pool of one.
pub fn may_run_here() -> bool {
    thread_local!(static OWN_POOL: LazyCell<Option<ThreadPool>> = LazyCell::new(pool_of_this_thread));
    OWN_POOL.with(|pool| pool.is_some())
}

fn pool_of_this_thread() -> Option<ThreadPool> {
    /// Rayon never frees such a pool, so a program that keeps starting threads must not keep
    /// getting them.
    const MOST_POOLS: u32 = 1024;
    static POOLS_MADE: AtomicU32 = AtomicU32::new(0);
    let one_more = |made| if made < MOST_POOLS { Some(made + 1) } else { None };
    POOLS_MADE.try_update(Relaxed, Relaxed, one_more).ok()?;
    ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok()
}

/// Runs `work` in a pool. `progress` is what the caller gave for that keyword.
pub fn run<T: Send + 'static>(
    py: Python,
    progress: Option<&Bound<PyAny>>,
    work: impl FnOnce(&'static Watch) -> T + Send + 'static,
) -> PyResult<T> {
    poll_interpreter(py)?;
    let reporter = |given| py.import("breadth._progress")?.call_method1("reporter", (given,));
    let reporter = progress.map(reporter).transpose()?;
    let lease = Lease::new(py)?;
    let watch = lease.watch();
    let (sender, mut receiver) = mpsc::sync_channel(1);
    lease.threads().spawn(move || _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(watch)))));
    loop {
        let waiting = &mut receiver;
        let outcome = py.detach(move || waiting.recv_timeout(POLL_INTERVAL).ok());
        // Waiting for the work to wind down frees its memory before the exception is handled.
        let has_ended = outcome.is_some() || watch.is_stalled.load(Relaxed);
        if has_ended && watch.is_out_of_memory.load(Relaxed) {
            return Err(memory::exhausted());
        }
        let answer = outcome.transpose().map_err(unwound)?;
        let polled = py
            .check_signals()
            .and_then(|()| report_progress(watch, reporter.as_ref(), answer.is_some()));
        if let Err(error) = polled {
            watch.cancel.store(true, Relaxed);
            return Err(error);
        }
        if let Some(answer) = answer {
            return Ok(answer);
        }
    }
}

fn report_progress(
    watch: &Watch,
    reporter: Option<&Bound<PyAny>>,
    is_finished: bool,
) -> PyResult<()> {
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
    /// Work on fewer things than this ends sooner than another thread would wake.
    const SMALL: usize = 1 << 13;
    if size < SMALL && may_run_here() { catching(work) } else { run(py, None, |_| work()) }
}

/// Runs `work` in a pool, and waits for it whatever happens, so that it may borrow. It should be
/// brief, and take large arrays only from [`breadth_core::memory`].
pub fn run_borrowed<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    poll_interpreter(py)?;
    let lease = Lease::new(py)?;
    let threads = lease.threads();
    catching(|| py.detach(|| threads.install(work)))
}
