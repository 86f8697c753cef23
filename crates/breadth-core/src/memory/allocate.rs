//! Allocates large vectors: on huge pages, and without an abort if the system refuses.
#![allow(unsafe_code)]

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::refusal::{attempt, try_reserve, unwind};

/// `len` copies of `value`. All threads write a long vector, which shares out its page faults.
///
/// ```
/// assert_eq!(breadth_core::memory::filled(3, 7), [7, 7, 7]);
/// ```
pub fn filled<T: Copy + Send + Sync>(len: usize, value: T) -> Vec<T> {
    /// Fewer bytes than this do not repay handing them to another thread.
    const TASK_BYTES: usize = 4 << 20;
    let mut vector = Vec::new();
    reserve(&mut vector, len);
    if len * size_of::<T>() < 2 * TASK_BYTES {
        vector.resize(len, value);
    } else {
        let items_per_task = TASK_BYTES / size_of::<T>();
        vector.par_extend(rayon::iter::repeat_n(value, len).with_min_len(items_per_task));
    }
    vector
}

/// A vector of zeros. The system supplies its pages when they are first touched.
///
/// ```
/// assert_eq!(breadth_core::memory::zeroed::<u32>(3), [0, 0, 0]);
/// ```
pub fn zeroed<T: Zeroable>(len: usize) -> Vec<T> {
    let vector = match attempt::<T, _>(len, || bytemuck::try_zeroed_vec(len).ok()) {
        Ok(vector) => vector,
        Err(refusal) => unwind(refusal),
    };
    prefer_huge_pages(&vector);
    vector
}

/// Makes room for `more` items, as [`Vec::reserve`] does.
#[inline]
pub fn reserve<T>(vector: &mut Vec<T>, more: usize) {
    if vector.capacity() - vector.len() < more {
        grow(vector, more);
    }
}

#[cold]
fn grow<T>(vector: &mut Vec<T>, more: usize) {
    if let Err(refusal) = try_reserve(vector, more) {
        unwind(refusal);
    }
    prefer_huge_pages(vector);
}

/// Random access to a large array otherwise spends most of its time on address translation.
#[cfg(target_os = "linux")]
fn prefer_huge_pages<T>(vector: &Vec<T>) {
    /// Advice must start at the boundary of an ordinary page.
    const PAGE_BYTES: usize = 4096;
    /// An allocation of this size holds a whole huge page of 2 MB, wherever it starts.
    const FEWEST_BYTES: usize = 4 << 20;
    let bytes = vector.capacity() * size_of::<T>();
    if bytes >= FEWEST_BYTES {
        let start = vector.as_ptr().cast_mut().cast::<libc::c_void>();
        let lead = start.addr() % PAGE_BYTES;
        // SAFETY: this advice leaves the contents and the protection of the pages as they are,
        // and every page of the range overlaps the allocation. A refusal costs only speed.
        unsafe { libc::madvise(start.wrapping_byte_sub(lead), lead + bytes, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &Vec<T>) {}
