//! Building on first need, inside a pool of threads.

use std::sync::OnceLock;

/// As [`OnceLock::get_or_init`], but holds no lock while `build` runs. A rayon worker that waits
/// inside `build` may pick up another search of the same graph, which would then deadlock.
pub(super) fn get_or_build<T>(cell: &OnceLock<T>, build: impl FnOnce() -> T) -> &T {
    if let Some(value) = cell.get() {
        return value;
    }
    let value = build();
    cell.get_or_init(|| value)
}

/// One cell for each [`crate::Direction`], indexed by its discriminant.
pub(super) type PerDirection<T> = [OnceLock<T>; crate::Direction::ALL.len()];
