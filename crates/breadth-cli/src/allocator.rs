//! The system's allocator, with a say in what happens when it refuses. Rust would abort.
//! The library checks before its large allocations, and this covers the rest.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

/// A global allocator for a program that runs the command.
#[derive(Debug)]
pub struct Allocator {
    /// Called after each refusal, and says whether to ask again. It must not allocate, and its ABI
    /// keeps it from unwinding.
    pub on_refusal: extern "C" fn() -> bool,
}

/// Ends the process with a message and status 2, which is what the command does on a refusal.
pub extern "C" fn exit_out_of_memory() -> bool {
    // The lock is kept, so that the message appears once however many threads are refused.
    let mut stderr = io::stderr().lock();
    _ = stderr.write_all(b"error: the job needs more memory than this process may have\n");
    std::process::exit(2)
}

impl Allocator {
    #[inline(always)]
    fn ask(&self, allocate: impl Fn() -> *mut u8) -> *mut u8 {
        loop {
            let memory = allocate();
            if !memory.is_null() || !(self.on_refusal)() {
                return memory;
            }
        }
    }
}

// SAFETY: every call goes to `System` as it came, and none unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        self.ask(|| unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        self.ask(|| unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above. `memory` came from `System`, and a refusal leaves it as it was.
        self.ask(|| unsafe { System.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
