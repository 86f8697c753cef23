//! Graphs from Python's collections of edges.

mod arrays;
mod build;
mod objects;
mod tables;

pub use arrays::of_integers;
pub use objects::{of_adjacency, of_pairs};
pub use tables::{choose_columns, of_arrow, of_texts};
