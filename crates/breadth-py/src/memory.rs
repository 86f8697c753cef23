//! Large allocations on a caller's thread, which raise `MemoryError` where Rust would abort.

use breadth::Stop;
use breadth_core::memory::try_reserve;
use breadth_io::memory::{afford, is_addressable};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::reserve::CALLERS_RESERVE;

/// PyO3 panics when Python cannot make a small object, so this many bytes are kept free for them.
const HEADROOM: u64 = 4 << 20;
/// The headroom covers an allocation of fewer bytes than this.
const SMALL: u64 = 1 << 18;

pub fn exhausted() -> PyErr {
    PyMemoryError::new_err("the call needs more memory than this process may have")
}

/// Checks that there is room for the small allocations of the next while.
pub fn check_headroom() -> PyResult<()> {
    if CALLERS_RESERVE.restore() && is_addressable(HEADROOM) { Ok(()) } else { Err(exhausted()) }
}

/// Checks that there is room for `count` things of `size` bytes, before code that cannot fail
/// allocates them.
#[inline]
pub fn check_room(count: usize, size: usize) -> PyResult<()> {
    let bytes = (count as u64).saturating_mul(size as u64);
    if bytes < SMALL { Ok(()) } else { check_large(bytes).map_err(exception) }
}

fn check_large(bytes: u64) -> Result<(), Stop> {
    afford(bytes)?;
    is_addressable(bytes.saturating_add(HEADROOM)).ok_or(Stop::Memory(bytes))
}

/// As [`Vec::push`].
#[inline]
pub fn push<T>(vector: &mut Vec<T>, item: T) -> PyResult<()> {
    if vector.len() == vector.capacity() && size_of_val(&vector[..]) as u64 >= SMALL {
        grow(vector).map_err(exception)?;
    }
    vector.push(item);
    Ok(())
}

#[cold]
fn grow<T>(vector: &mut Vec<T>) -> Result<(), Stop> {
    check_large(size_of_val(&vector[..]) as u64)?;
    try_reserve(vector, 1)
}

/// As [`Iterator::collect`].
#[inline]
pub fn collect<T>(items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    let mut vector = Vec::new();
    for item in items {
        push(&mut vector, item?)?;
    }
    Ok(vector)
}
