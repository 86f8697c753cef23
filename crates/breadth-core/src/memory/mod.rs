//! Large arrays: room for them, huge pages and prefetching.

mod allocate;
mod array;
mod prefetch;
mod refusal;

pub use allocate::{filled, reserve, zeroed};
pub use array::Array;
pub use prefetch::prefetch;
pub use refusal::{catch_refusals, is_fallible, refusal, try_reserve};
