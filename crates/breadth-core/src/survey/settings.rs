//! A survey's graph and settings. Each question adds its methods in a file of its own.

use std::fmt;

use super::multi_source::MultiSource;
use crate::graph::{Graph, Searcher, Vertex};
use crate::{Control, Direction, Limits, Vectors};

/// Puts questions that take many searches to one graph.
///
/// Its methods panic when given a vertex that is not in the graph.
///
/// ```
/// use breadth_core::Direction;
/// use breadth_core::graph::Graph;
/// use breadth_core::survey::Survey;
///
/// let chain = Graph::directed(3, [[0, 1], [1, 2]]);
/// assert_eq!(Survey::new(&chain).eccentricities()?, [2, 1, 0]);
/// assert_eq!(Survey::new(&chain).direction(Direction::In).eccentricities()?, [0, 1, 2]);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Survey<'a> {
    pub(super) graph: &'a Graph,
    pub(super) direction: Direction,
    /// Only a bounded survey has any of these, or a depth limit.
    pub(super) avoid: Vec<Vertex>,
    pub(super) limits: Limits<'a>,
    pub(super) vectors: Vectors,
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

    /// Sets the widest vector instructions to use.
    pub fn vectors(self, vectors: Vectors) -> Self {
        Self { vectors, ..self }
    }

    /// The same survey in `direction`.
    pub(super) fn in_direction(&self, direction: Direction) -> Self {
        Self { direction, avoid: self.avoid.clone(), ..*self }
    }

    /// The limits of one of its searches, whose levels are not reported.
    pub(super) fn search_limits(&self) -> Limits<'a> {
        Limits { progress: None, ..self.limits }
    }

    pub(super) fn searcher(&self) -> Searcher<'a> {
        Searcher::new(self.graph)
            .direction(self.direction)
            .avoid(&self.avoid)
            .limits(self.search_limits())
            .vectors(self.vectors)
    }

    /// The multi-source kernel, unless the budget refuses its memory. Single searches then give
    /// the same answer.
    pub(super) fn multi_source(&self, direction: Direction) -> Option<MultiSource<'a>> {
        MultiSource::new(self.graph, direction, self.vectors.isa(), &self.limits).ok()
    }
}

impl fmt::Debug for Survey<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Survey")
            .field("vertices", &self.graph.vertex_count())
            .field("direction", &self.direction)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
