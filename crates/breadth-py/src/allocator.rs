//! The last resort for an allocation that cannot fail, where Rust would abort.
//!
//! An allocator may not unwind, so it has to find the memory or never return. It frees a reserve,
//! which lasts until the call can raise `MemoryError`. A thread of a pool that needs more waits for
//! it, while its caller raises. A caller's thread cannot wait, so there anything larger than the
//! reserve has to go through [`crate::memory`].

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use breadth_cli::allocator::{Allocator, exit_out_of_memory};

use crate::interpreter;
use crate::reserve::{CALLERS_RESERVE, POOLS_RESERVE};
use crate::watch::Watch;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { on_refusal };

static IS_COMMAND: AtomicBool = AtomicBool::new(false);

/// From now on a refusal ends the process, as it does in the command's own program.
pub fn serve_command() {
    IS_COMMAND.store(true, Relaxed);
    CALLERS_RESERVE.release();
}

/// Returns whether the allocation should be tried again.
extern "C" fn on_refusal() -> bool {
    const RETRY: Duration = Duration::from_millis(100);
    if IS_COMMAND.load(Relaxed) {
        return exit_out_of_memory();
    }
    if breadth_core::memory::is_fallible() {
        return false;
    }
    let Some(watch) = Watch::of_this_thread() else {
        interpreter::poll_on_next_turn();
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
