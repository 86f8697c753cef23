//! How few steps, and which way? Breadth-first search on graph files, boards and mazes.
//!
//! A [`World`] answers questions by vertex name, as the `breadth` command does:
//!
//! ```
//! use breadth::{Query, ReadOptions, World};
//!
//! let edges = "from,to\nash,birch\nbirch,cedar\n";
//! let world = World::read("trees.csv", edges.as_bytes(), &ReadOptions::default())?;
//! let path = world.path("ash", "cedar", &Query::default())?.expect("they are connected");
//! assert_eq!(path.map(|name| name.to_string()).collect::<Vec<_>>(), ["ash", "birch", "cedar"]);
//! # Ok::<(), breadth::Error>(())
//! ```
//!
//! For numbered vertices and repeated searches, use [`graph`] or [`grid`] directly.

mod board;
mod error;
pub mod knight;
mod name;
mod names;
mod network;
mod read;
mod tree;
mod world;
pub mod write;

pub use board::Board;
pub use breadth_core::{
    Depth, Direction, Limits, NONE, Progress, Space, Stop, Vectors, graph, grid, textbook,
};
pub use error::{Error, Printable};
pub use name::Name;
pub use network::Network;
pub use read::{Column, Delimiter, InputFormat, ReadOptions};
pub use tree::Tree;
pub use world::{Path, Query, World};
