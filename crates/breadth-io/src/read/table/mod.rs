//! Tables in any delimiter: edge tables, adjacency lists and matrices, and lists of vertices.
//!
//! The [`rules`] settle a [`plan`] from a table's first rows, [`rows`] parses the others by it, and
//! [`whole`] applies the rules that need them all.

pub(super) mod adjacency;
mod edges;
mod head;
#[cfg(feature = "parquet")]
mod in_memory;
pub(super) mod lists;
pub(super) mod parts;
mod plan;
mod preamble;
mod rows;
mod rules;
mod sample;
mod split;
mod whole;
mod words;

pub(super) use edges::read;
#[cfg(feature = "parquet")]
pub(super) use in_memory::columns_of;
pub(super) use whole::Totals;
#[cfg(feature = "parquet")]
pub(super) use words::edge_type;
