//! Graphs in compressed sparse rows, and the tuned search on them.
//!
//! ```
//! use breadth_core::graph::{Graph, Searcher};
//!
//! let graph = Graph::undirected(5, [[0, 1], [1, 2], [2, 3], [0, 2]]);
//! let mut searcher = Searcher::new(&graph);
//! assert_eq!(searcher.path(0, 3)?, Some(vec![0, 2, 3]));
//! assert_eq!(searcher.distance(0, 4)?, None);
//! # Ok::<(), breadth_core::Stop>(())
//! ```

// What is stored.
mod adjacency;
mod build;
mod csr_graph;
mod radix_sort;
mod rows;
mod vertex;

// What is built beside it on first need, for speed.
mod fixed_rows;
mod high_diameter;
mod hub_neighbours;
mod lazy;
mod numbering;

// The search.
mod bottom_up;
mod claim;
mod cost;
mod kernel;
mod queue;
mod search_state;
mod searcher;
mod top_down;
mod tree;

pub use csr_graph::Graph;
pub(crate) use rows::PADDING;
pub use searcher::Searcher;
pub use tree::Tree;
pub use vertex::{Edge, IntoEdge, Vertex};
