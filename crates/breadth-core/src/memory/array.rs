//! A read-only array that does not care who owns its memory.
#![allow(unsafe_code)]

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use bytemuck::Pod;

/// An array that is owned, or lies in memory that something else keeps alive, such as a mapped file.
///
/// ```
/// let array = breadth_core::memory::Array::from(vec![1, 2, 3]);
/// assert_eq!(array[1..], [2, 3]);
/// ```
pub struct Array<T> {
    /// The first of `len` items, which `_owner` keeps alive and in place.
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

impl<T> fmt::Debug for Array<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Array").field("len", &self.len).finish_non_exhaustive()
    }
}
