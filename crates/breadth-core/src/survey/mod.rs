//! Many searches of one graph at once. Every answer is exact, and the same at any thread count.
//!
//! ```
//! use breadth_core::graph::Graph;
//! use breadth_core::survey::Survey;
//!
//! let graph = Graph::undirected(4, [[0, 1], [1, 2]]);
//! let survey = Survey::new(&graph);
//! assert_eq!(survey.distances(&[[0, 2], [0, 3]])?, [2, breadth_core::NONE]);
//! assert_eq!(survey.diameter()?, 2);
//! assert_eq!(survey.components()?.sizes, [3, 1]);
//! # Ok::<(), breadth_core::Stop>(())
//! ```

mod all_pairs;
mod bounds;
mod components;
mod flood;
mod matrix;
mod pairs;
mod planes;

use std::sync::atomic::{AtomicU64, Ordering};

pub use all_pairs::Centrality;
pub use components::Components;
pub use matrix::Matrix;

use crate::graph::{Graph, Searcher, Vertex};
use crate::{Depth, Direction, Limits, Stop, Vectors};

/// Puts questions that take many searches to one graph.
///
/// Its methods panic when given a vertex that is not in the graph.
pub struct Survey<'a> {
    graph: &'a Graph,
    direction: Direction,
    avoid: Vec<Vertex>,
    limits: Limits<'a>,
    vectors: Vectors,
}

impl<'a> Survey<'a> {
    /// A survey that follows edges forwards, without limits.
    pub fn new(graph: &'a Graph) -> Self {
        Self::with(graph, Direction::Out, Limits::default())
    }

    /// A survey in `direction`. The depth limit applies to pairs and matrices.
    pub fn with(graph: &'a Graph, direction: Direction, limits: Limits<'a>) -> Self {
        let limits = Limits { max_states: None, progress: None, ..limits };
        Self { graph, direction, avoid: Vec::new(), limits, vectors: Vectors::default() }
    }

    /// Has pairs and matrices go round these vertices.
    pub fn avoid(self, vertices: &[Vertex]) -> Self {
        Self { avoid: vertices.to_vec(), ..self }
    }

    /// Sets the widest vector instructions to use.
    pub fn vectors(self, vectors: Vectors) -> Self {
        Self { vectors, ..self }
    }

    /// This survey without its depth limit and avoided vertices, in `direction`.
    fn of_whole(&self, direction: Direction) -> Self {
        Self::with(self.graph, direction, Limits { max_depth: None, ..self.limits })
            .vectors(self.vectors)
    }

    fn searcher(&self) -> Searcher<'a> {
        Searcher::new(self.graph)
            .direction(self.direction)
            .avoid(&self.avoid)
            .limits(self.limits)
            .vectors(self.vectors)
    }

    /// Whether one bit-parallel pass beats a search for each of `sources` vertices.
    fn floods(&self, sources: usize) -> Result<bool, Stop> {
        const FEWEST: usize = 16;
        if sources < FEWEST || !self.avoid.is_empty() {
            return Ok(false);
        }
        let (vertices, arcs) = (self.graph.vertex_count() as u64, self.graph.arcs(self.direction));
        let hub = (0..vertices as Vertex)
            .max_by_key(|&vertex| self.graph.neighbours(vertex, self.direction).len());
        let widths = self.searcher().search(hub.as_slice())?.widths();
        // A pass reads every arc on each level. A search reads what it reaches, and few of those arcs.
        let (pass, reached) =
            (widths.len() as u64 * (arcs + 4 * vertices), widths.iter().sum::<u64>());
        let search = 3 * reached + (arcs as f64 * reached as f64 / vertices as f64 / 8.0) as u64;
        Ok(pass < sources.min(flood::SOURCES) as u64 * search
            && widths.len() < planes::DEEPEST as usize)
    }
}

/// Counts the steps of a long job for [`Limits::done`], on any thread.
pub struct Meter<'a> {
    limits: Limits<'a>,
    done: AtomicU64,
    total: u64,
}

impl<'a> Meter<'a> {
    /// A job of `total` steps.
    pub fn new(limits: Limits<'a>, total: usize) -> Self {
        Self { limits, done: AtomicU64::new(0), total: total as u64 }
    }

    /// Reports more steps, and says whether the job was cancelled.
    pub fn add(&self, steps: usize) -> Result<(), Stop> {
        if let Some(report) = self.limits.done {
            report(self.done.fetch_add(steps as u64, Ordering::Relaxed) + steps as u64, self.total);
        }
        self.limits.allow(0)
    }
}

/// The depth of a search whose levels have these widths.
fn depth_of(widths: &[u64]) -> Depth {
    widths.len().saturating_sub(1) as Depth
}
