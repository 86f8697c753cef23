//! Pools of threads, each lent to one call at a time, so that a long call holds up no other.
//!
//! Nothing uses rayon's global pool, whose threads a forked child would lack.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};
use std::{io, mem, process};

use breadth::{Progress, Unit};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::memory;
use crate::reserve::POOLS_RESERVE;
use crate::watch::Watch;

struct Pool {
    threads: ThreadPool,
    watch: &'static Watch,
}

impl Pool {
    /// A `size` of 0 is rayon's default.
    fn start(size: usize) -> PyResult<Self> {
        let watch: &Watch = Box::leak(Box::default());
        let builder = ThreadPoolBuilder::new().num_threads(size);
        match builder.spawn_handler(|worker| start_thread(worker, watch)).build() {
            Ok(threads) => Ok(Self { threads, watch }),
            Err(_) if watch.is_out_of_memory.load(Relaxed) => Err(memory::exhausted()),
            Err(error) => {
                Err(PyRuntimeError::new_err(format!("cannot start the threads: {error}")))
            }
        }
    }
}

fn start_thread(worker: ThreadBuilder, watch: &'static Watch) -> io::Result<()> {
    let started = breadth_cli::spawn::spawn(move || {
        watch.set_for_this_thread();
        worker.run();
    });
    // Rayon's error hides the kind of this one.
    if started.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::OutOfMemory) {
        watch.is_out_of_memory.store(true, Relaxed);
    }
    started
}

#[derive(Default)]
struct Slot {
    is_lent: bool,
    idle: Option<Pool>,
}

/// The pools of one process. A call takes the first slot that is not lent.
struct Pools {
    process: u32,
    /// The threads of the first pool, or 0 before it has started.
    full_size: usize,
    slots: Vec<Slot>,
}

impl Pools {
    /// The GIL keeps a fork from finding the lock taken.
    fn lock(_: Python) -> MutexGuard<'static, Self> {
        static POOLS: Mutex<Pools> =
            Mutex::new(Pools { process: 0, full_size: 0, slots: Vec::new() });
        let mut pools = POOLS.lock().expect("nothing panics with it");
        let process = process::id();
        if pools.process != process {
            // Dropping the parent's pools would signal threads that this process lacks.
            mem::forget(mem::replace(
                &mut *pools,
                Self { process, full_size: 0, slots: Vec::new() },
            ));
        }
        pools
    }

    /// The first two pools have a thread for each core. The next have a half, a third and so on,
    /// or many callers on a large machine would start thousands.
    fn size_of(&self, slot: usize) -> usize {
        self.full_size.div_ceil(slot.max(1))
    }
}

/// A pool, for the length of one call.
pub struct Lease<'py> {
    py: Python<'py>,
    process: u32,
    slot: usize,
    /// Absent only while the lease is dropped.
    pool: Option<Pool>,
}

impl<'py> Lease<'py> {
    pub fn new(py: Python<'py>) -> PyResult<Self> {
        // Without it, work that runs out of memory stalls instead of winding down.
        POOLS_RESERVE.restore();
        let mut pools = Pools::lock(py);
        let slot = pools.slots.iter().position(|slot| !slot.is_lent).unwrap_or(pools.slots.len());
        if slot == pools.slots.len() {
            pools.slots.push(Slot::default());
        }
        let pool = match pools.slots[slot].idle.take() {
            Some(pool) if !pool.watch.cancel.load(Relaxed) => pool,
            // Cancelled work may still be running. Its pool is dropped, and ends after it.
            _ => Pool::start(pools.size_of(slot))?,
        };
        pools.full_size = pools.full_size.max(pool.threads.current_num_threads());
        pools.slots[slot].is_lent = true;
        pool.watch.report(Progress::new(Unit::Steps, 0, None));
        Ok(Self { py, process: pools.process, slot, pool: Some(pool) })
    }

    pub fn threads(&self) -> &ThreadPool {
        &self.pool().threads
    }

    pub fn watch(&self) -> &'static Watch {
        self.pool().watch
    }

    fn pool(&self) -> &Pool {
        self.pool.as_ref().expect("a lease has its pool")
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let mut pools = Pools::lock(self.py);
        let pool = self.pool.take();
        if pools.process != self.process {
            mem::forget(pool);
            return;
        }
        pools.slots[self.slot] = Slot { is_lent: false, idle: pool };
    }
}
