//! Large arrays: room for them, huge pages and prefetching.
#![allow(unsafe_code)]

mod free;
mod refusal;
mod stack;

use std::ops::{Deref, Range};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

pub use free::{afford, is_addressable};
use refusal::{attempt, unwind};
pub use refusal::{catch_refusals, is_fallible, refusal, try_reserve};
pub use stack::spawn;

/// `len` copies of `value`. All threads write a long vector, which shares out its page faults.
pub fn filled<T: Copy + Send + Sync>(len: usize, value: T) -> Vec<T> {
    const TASK_BYTES: usize = 4 << 20;
    let mut vector = Vec::new();
    reserve(&mut vector, len);
    if len * size_of::<T>() < 2 * TASK_BYTES {
        vector.resize(len, value);
    } else {
        vector.par_extend(
            rayon::iter::repeat_n(value, len).with_min_len(TASK_BYTES / size_of::<T>()),
        );
    }
    vector
}

/// A vector of zeros. The system supplies its pages when they are first touched.
pub fn zeroed<T: Zeroable>(len: usize) -> Vec<T> {
    let vector = attempt::<T, _>(len, || bytemuck::try_zeroed_vec(len).ok());
    let vector = vector.unwrap_or_else(|refusal| unwind(refusal));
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
    try_reserve(vector, more).unwrap_or_else(|refusal| unwind(refusal));
    prefer_huge_pages(vector);
}

/// Random access to a large array otherwise spends most of its time on address translation.
#[cfg(target_os = "linux")]
fn prefer_huge_pages<T>(vector: &Vec<T>) {
    const PAGE: usize = 4096;
    const WORTHWHILE: usize = 4 << 20;
    let bytes = vector.capacity() * size_of::<T>();
    if bytes >= WORTHWHILE {
        let start = vector.as_ptr().cast_mut().cast::<libc::c_void>();
        let lead = start.addr() % PAGE;
        // SAFETY: this advice leaves the contents and the protection of the pages as they are,
        // and every page of the range overlaps the allocation. A refusal costs only speed.
        unsafe { libc::madvise(start.wrapping_byte_sub(lead), lead + bytes, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &Vec<T>) {}

/// Starts loading `slice[index]` into the cache. The index may be out of bounds.
#[inline(always)]
pub fn prefetch<T>(slice: &[T], index: usize) {
    let address = slice.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, readonly));
    }
    let _ = address;
}

/// An array that is owned, or lies in memory that something else keeps alive, such as a mapped file.
pub struct Array<T> {
    start: *const T,
    len: usize,
    _owner: Arc<dyn Send + Sync>,
}

// SAFETY: the array is never written, and its owner may be sent and shared.
unsafe impl<T: Sync> Send for Array<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Array<T> {}

impl<T: Pod> Array<T> {
    /// The bytes of `owner` in `range`, if they are there and are aligned.
    pub fn within(owner: Arc<dyn AsRef<[u8]> + Send + Sync>, range: Range<usize>) -> Option<Self> {
        let owner = Arc::new(owner);
        let items: &[T] = bytemuck::try_cast_slice((**owner).as_ref().get(range)?).ok()?;
        Some(Self { start: items.as_ptr(), len: items.len(), _owner: owner })
    }
}

impl<T: Send + Sync + 'static> From<Vec<T>> for Array<T> {
    fn from(items: Vec<T>) -> Self {
        let owner = Arc::new(items);
        Self { start: owner.as_ptr(), len: owner.len(), _owner: owner }
    }
}

impl<T> Deref for Array<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: this is a shared borrow from the owner, which is alive, has not moved, and is
        // never borrowed exclusively.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}
