//! Memory that is set aside, so that there is some to free when the system refuses more.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

pub static CALLERS_RESERVE: Reserve = Reserve::new();
/// It is apart from the callers', so that a pool cannot use up what it takes to raise an exception.
pub static POOLS_RESERVE: Reserve = Reserve::new();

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
    pub fn release(&self) -> bool {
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
