//! Distances, and the mark for what a search did not reach.

/// A number of steps from the nearest source.
pub type Depth = u32;

/// Stands for "unreached" in an array of depths, and for "no parent" in an array of parents.
/// Read as a signed integer it is -1.
pub const NONE: u32 = u32::MAX;
