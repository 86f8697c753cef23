//! The last resort for an allocation that cannot fail, where Rust would abort.
//!
//! An allocator may not unwind, so it has to find the memory or never return. It frees a reserve,
//! which lasts until the call can raise `MemoryError`. A thread of a pool that needs more waits for
//! it, while its caller raises. A caller's thread cannot wait, so there anything larger than the
//! reserve has to go through [`crate::memory`].
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::time::Duration;

use breadth_cli::allocator::{Allocator, exit_out_of_memory};

use crate::pools::Watch;
use crate::threads;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { on_refusal };

static IS_COMMAND: AtomicBool = AtomicBool::new(false);

pub static CALLERS_RESERVE: Reserve = Reserve::new();
/// It is apart from the callers', so that a pool cannot use up what it takes to raise an exception.
pub static POOLS_RESERVE: Reserve = Reserve::new();

/// From now on a refusal ends the process, as it does in the command's own program.
pub fn serve_command() {
    IS_COMMAND.store(true, Relaxed);
    CALLERS_RESERVE.release();
}

extern "C" fn on_refusal() -> bool {
    const RETRY: Duration = Duration::from_millis(100);
    if IS_COMMAND.load(Relaxed) {
        return exit_out_of_memory();
    }
    if breadth_core::memory::is_fallible() {
        return false;
    }
    let Some(watch) = Watch::of_this_thread() else {
        threads::attend_next_turn();
        return CALLERS_RESERVE.release();
    };
    watch.is_out_of_memory.store(true, Relaxed);
    watch.cancel.store(true, Relaxed);
    if !POOLS_RESERVE.release() {
        watch.is_stalled.store(true, Relaxed);
        std::thread::sleep(RETRY);
    }
    true
}

/// Memory that is allocated and never touched, so it takes only address space. It has no lock, which
/// a forked child could find taken.
pub struct Reserve(AtomicPtr<u8>);

impl Reserve {
    /// Several times what the largest question that stays on its caller's thread takes.
    const LAYOUT: Layout = Layout::new::<[u8; 16 << 20]>();

    const fn new() -> Self {
        Self(AtomicPtr::new(null_mut()))
    }

    /// Takes the memory unless it is held, and says whether it now is.
    pub fn restore(&self) -> bool {
        if !self.0.load(Relaxed).is_null() {
            return true;
        }
        // SAFETY: the size is not zero.
        let memory = unsafe { System.alloc(Self::LAYOUT) };
        self.replace(memory);
        !memory.is_null()
    }

    /// Frees the memory, and says whether it was held.
    fn release(&self) -> bool {
        self.replace(null_mut())
    }

    fn replace(&self, memory: *mut u8) -> bool {
        let held = self.0.swap(memory, AcqRel);
        if !held.is_null() {
            // SAFETY: it came from `restore`, and the swap gave it to this thread alone.
            unsafe { System.dealloc(held, Self::LAYOUT) };
        }
        !held.is_null()
    }
}
