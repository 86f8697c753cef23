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
//! A [`Search`] needs only a start and a closure:
//!
//! ```
//! let path = breadth::Search::new([1], |&n| [n + 1, n * 2]).path_to(&10)?;
//! assert_eq!(path, Some(vec![1, 2, 4, 5, 10]));
//! # Ok::<(), breadth::Stop>(())
//! ```
//!
//! For numbered vertices and repeated searches, use [`graph`] or [`grid`] directly.

mod board;
mod census;
mod error;
pub mod knight;
mod labels;
mod matrix;
mod name;
mod names;
mod network;
mod pairs;
mod read;
mod routes;
mod saved;
mod tour;
mod trace;
mod tree;
mod world;
pub mod write;

pub use board::Board;
#[doc(hidden)]
pub use breadth_core::memory::{self, afford, zeroed};
pub use breadth_core::{
    BigUint, Depth, Direction, Limits, NONE, Progress, Search, Space, Stop, Vectors, graph, grid,
    states, survey,
};
pub use census::{Census, Stats};
pub use error::{Error, Printable};
pub use matrix::Matrix;
pub use name::Name;
pub use network::Network;
pub use pairs::{Answers, Pairs};
#[cfg(feature = "parquet")]
pub use read::table_ends;
pub use read::{Column, Delimiter, InputFormat, ReadOptions, parts_of, share};
pub use routes::Routes;
pub use saved::check_save_target;
pub use tour::Tour;
pub use trace::{Step, Trace, Visit};
pub use tree::Tree;
pub use world::{Path, Query, World};

/// The Rust examples of the manual run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/states.md")]
struct Manual;
