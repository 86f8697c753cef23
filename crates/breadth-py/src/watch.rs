//! The cancellation and progress of the work in one pool.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use breadth::{Control, Progress, Unit};

/// What the work in a pool and its caller tell each other.
#[derive(Default)]
pub struct Watch {
    pub cancel: Arc<AtomicBool>,
    /// An allocation that could not fail was refused, and that cancelled the work.
    pub is_out_of_memory: AtomicBool,
    /// A thread is waiting for memory, so the work may never end.
    pub is_stalled: AtomicBool,
    done: AtomicU64,
    /// Zero where it is not known.
    total: AtomicU64,
}

// The allocator reads this, so it has no destructor, which would take memory to register.
thread_local!(static WATCH: Cell<Option<&'static Watch>> = const { Cell::new(None) });

impl Watch {
    /// The watch of the pool that this thread belongs to.
    pub fn of_this_thread() -> Option<&'static Self> {
        WATCH.get()
    }

    /// Marks this thread as one of the pool that has this watch.
    pub fn set_for_this_thread(&'static self) {
        WATCH.set(Some(self));
    }

    /// The control of work that this watches.
    pub fn control(&'static self) -> Control {
        let progress = Arc::new(|progress| self.report(progress));
        Control { cancel: Some(self.cancel.clone()), progress: Some(progress), memory: None }
    }

    /// The levels of one search have no total, and are not shown.
    pub fn report(&self, progress: Progress) {
        if progress.unit != Unit::Levels {
            self.done.store(progress.done, Relaxed);
            self.total.store(progress.total.unwrap_or(0), Relaxed);
        }
    }

    /// The steps done, and the steps in all if they are known.
    pub fn progress(&self) -> (u64, Option<u64>) {
        let done = self.done.load(Relaxed);
        let total = self.total.load(Relaxed);
        (done, if total > 0 { Some(total) } else { None })
    }
}
