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
//! A [`Graph`] is made from a program's own values:
//!
//! ```
//! let graph = breadth::Graph::from_edges([(10, 20), (20, 30)]);
//! assert_eq!(graph.path(&10, &30)?, Some(vec![10, 20, 30]));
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
#![forbid(unsafe_code)]

mod error;
mod open;
mod own_graph;
mod query;
mod saved;
mod search;
mod verbs;
mod world;

pub use breadth_core::{
    BigUint, Control, Depth, Direction, Limits, NONE, Progress, Space, Stop, Unit, Vectors, graph,
    grid, survey,
};
#[cfg(feature = "parquet")]
pub use breadth_io::read::table_ends;
pub use breadth_io::read::{
    Column, Delimiter, EdgeList, InputFormat, Orientation, ReadError, ReadOptions,
};
pub use breadth_io::{
    AsName, Name, OwnedName, Printable, Problem, Remedy, Setting, Spelling, write,
};
pub use error::{Error, Hint, within_depth};
pub use own_graph::{Graph, VertexMap};
pub use query::Query;
pub use saved::check_save_target;
pub use search::Search;
pub use verbs::{
    Answers, Census, Matrix, Pairs, Path, Routes, Row, Stats, Step, Tour, Trace, Tree, Visit,
    knight,
};
pub use world::{Board, Network, VertexList, World};

/// State spaces: graphs that exist only as a rule for what follows a state.
pub mod states {
    pub use breadth_core::states::*;

    pub use crate::search::{FreeMemory, Search};
}

/// The Rust examples of the manual run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/states.md")]
struct Manual;
