//! Where a call runs.
//!
//! Long work goes to a pool, while its caller waits without the GIL and watches for Ctrl-C. The
//! work owns its data, so the caller can leave at once and let it wind down. Short work stays on the
//! caller's thread. Nothing uses rayon's global pool, whose threads a forked child would lack.

use std::cell::LazyCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Between two looks at signals and progress.
const PULSE: Duration = Duration::from_millis(40);

/// What long work and its caller tell each other.
#[derive(Default)]
pub struct Watch {
    pub cancel: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Watch {
    /// A total of 0 is unknown.
    pub fn report(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }
}

/// The pool of this process. The GIL keeps a fork from finding the lock taken.
pub fn pool(_: Python) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut slot, process) = (POOL.lock().expect("nothing panics with it"), std::process::id());
    if let Some((_, pool)) = slot.filter(|&(owner, _)| owner == process) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new()
        .build()
        .map_err(|error| PyRuntimeError::new_err(format!("cannot start the threads: {error}")))?;
    Ok(slot.insert((process, Box::leak(Box::new(pool)))).1)
}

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

/// Runs `work` in the pool. `progress` is what the caller gave for that keyword.
pub fn run<T: Send + 'static>(
    py: Python,
    progress: Option<&Bound<PyAny>>,
    work: impl FnOnce(&Arc<Watch>) -> T + Send + 'static,
) -> PyResult<T> {
    let report = |given| py.import("breadth._progress")?.call_method1("reporter", (given,));
    let report = progress.map(report).transpose()?;
    let (watch, (sender, mut receiver)) = (Arc::<Watch>::default(), mpsc::channel());
    let shared = watch.clone();
    pool(py)?.spawn(move || _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(&shared)))));
    loop {
        let waiting = &mut receiver;
        let outcome = py.detach(move || waiting.recv_timeout(PULSE).ok());
        let (done, total) = (watch.done.load(Relaxed), watch.total.load(Relaxed));
        let figures = match outcome {
            Some(_) => (total.max(done).max(1), Some(total.max(done).max(1))),
            None => (done, (total > 0).then_some(total)),
        };
        let tell = || report.iter().try_for_each(|report| report.call1(figures).map(drop));
        py.check_signals()
            .and_then(|()| tell())
            .inspect_err(|_| watch.cancel.store(true, Relaxed))?;
        if let Some(outcome) = outcome {
            return Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic)));
        }
    }
}

/// Runs `work` here if its `size` is small, and otherwise as [`run`] does.
pub fn run_sized<T: Send + 'static>(
    py: Python,
    size: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    const SMALL: usize = 1 << 13;
    if size < SMALL && may_run_here() { Ok(work()) } else { run(py, None, |_| work()) }
}

/// The items of `iterable`, with a look at signals now and then.
pub fn items<'py>(
    iterable: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    let py = iterable.py();
    Ok(iterable.try_iter()?.enumerate().map(move |(at, item)| attend(py, at).and(item)))
}

/// Looks at signals on some turns of a loop that holds the GIL.
#[inline]
pub fn attend(py: Python, turn: usize) -> PyResult<()> {
    if (turn + 1).is_multiple_of(1 << 12) { py.check_signals() } else { Ok(()) }
}
