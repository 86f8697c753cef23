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

pub use all_pairs::Centrality;
pub use components::Components;
pub use matrix::Matrix;

use crate::graph::{Edge, Graph, Searcher, Vertex};
use crate::{Control, Depth, Direction, Limits, Stop, Vectors};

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
        Self {
            graph,
            direction: Direction::Out,
            avoid: Vec::new(),
            limits: Limits::default(),
            vectors: Vectors::default(),
        }
    }

    /// Sets which way to follow a directed graph's edges.
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Puts the survey under `control`, whose progress counts searches.
    pub fn control(self, control: &'a Control) -> Self {
        Self { limits: control.limits(None), ..self }
    }

    /// Has paths go round `avoid`, and be no longer than `max_depth`.
    pub fn bounded(self, avoid: &[Vertex], max_depth: Option<Depth>) -> BoundedSurvey<'a> {
        let limits = Limits { max_depth, ..self.limits };
        BoundedSurvey(Self { avoid: avoid.to_vec(), limits, ..self })
    }

    /// Sets the widest vector instructions to use.
    pub fn vectors(self, vectors: Vectors) -> Self {
        Self { vectors, ..self }
    }

    /// The same survey in `direction`.
    fn in_direction(&self, direction: Direction) -> Self {
        Self { direction, avoid: self.avoid.clone(), ..*self }
    }

    /// The limits of one of its searches, whose levels are not reported.
    fn search_limits(&self) -> Limits<'a> {
        Limits { progress: None, ..self.limits }
    }

    fn searcher(&self) -> Searcher<'a> {
        Searcher::new(self.graph)
            .direction(self.direction)
            .avoid(&self.avoid)
            .limits(self.search_limits())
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

/// A survey of paths that avoid some vertices, or have a longest length. It has none of the
/// questions about the whole graph, which could not honour those.
pub struct BoundedSurvey<'a>(Survey<'a>);

impl<'a> BoundedSurvey<'a> {
    /// As [`Survey::distances`].
    pub fn distances(&self, pairs: &[Edge]) -> Result<Vec<Depth>, Stop> {
        self.0.distances(pairs)
    }

    /// As [`Survey::paths`].
    pub fn paths(&self, pairs: &[Edge]) -> Result<Vec<Option<Vec<Vertex>>>, Stop> {
        self.0.paths(pairs)
    }

    /// As [`Survey::matrix`].
    pub fn matrix(
        self,
        sources: Vec<Vertex>,
        targets: Option<Vec<Vertex>>,
    ) -> Result<Matrix<'a>, Stop> {
        self.0.matrix(sources, targets)
    }
}

/// The depth of a search whose levels have these widths.
fn depth_of(widths: &[u64]) -> Depth {
    widths.len().saturating_sub(1) as Depth
}
