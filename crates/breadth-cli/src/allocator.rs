//! The system's allocator, except that a refusal ends the process with a message and status 2.
//! Rust would abort. The library checks before its large allocations, and this covers the rest.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

#[global_allocator]
static ALLOCATOR: Frank = Frank;

struct Frank;

#[inline]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        // This allocates nothing.
        _ = io::stderr()
            .write_all(b"error: the job needs more memory than this process may have\n");
        std::process::exit(2);
    }
    memory
}

// SAFETY: every call goes to `System` as it came, and none unwinds.
unsafe impl GlobalAlloc for Frank {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and `memory` came from `System`.
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
