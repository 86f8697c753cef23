//! Large arrays: room for them, huge pages and prefetching.
#![allow(unsafe_code)]

mod allocate;
mod array;
mod free;
mod prefetch;
mod refusal;
mod stack;

pub use allocate::{filled, reserve, zeroed};
pub use array::Array;
pub use free::{afford, is_addressable};
pub use prefetch::prefetch;
pub use refusal::{catch_refusals, is_fallible, refusal, try_reserve};
pub use stack::spawn;
