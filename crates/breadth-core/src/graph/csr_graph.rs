//! The graph that callers hold: its rows, and what its searches have built and left behind.

use std::fmt;
use std::sync::{Mutex, OnceLock};

use super::adjacency::Adjacency;
use super::build;
use super::high_diameter::HighDiameter;
use super::lazy::get_or_build;
use super::rows::Rows;
use super::search_state::BoxedStates;
use super::vertex::{Edge, IntoEdge, MAX_VERTICES, Vertex};
use crate::Direction;
use crate::memory::{Array, reserve};

/// An unweighted graph. Repeated edges count once, and self-loops are dropped.
///
/// What only some searches need, such as the reversed edges, is built on first use.
///
/// ```
/// use breadth_core::Direction;
/// use breadth_core::graph::Graph;
///
/// let graph = Graph::undirected(4, [[2, 1], [0, 1], [1, 0], [3, 3]]);
/// assert_eq!(graph.vertex_count(), 4);
/// assert_eq!(graph.edge_count(), 2);
/// assert_eq!(graph.neighbours(1, Direction::Out), [0, 2]);
/// ```
pub struct Graph {
    adjacency: Adjacency,
    /// Holds `None` once the graph has been found to be of another kind.
    high_diameter: OnceLock<Option<HighDiameter>>,
    /// The memory of searchers that are gone. With it a local search costs only what it visits.
    /// Nothing waits for this lock, which a forked process may have inherited closed.
    spare_states: Mutex<Vec<BoxedStates>>,
}

impl Graph {
    /// The most vertices that a graph can have.
    pub const MAX_VERTICES: usize = MAX_VERTICES;

    /// A graph whose edges go both ways, with the vertices from 0 to the highest in `edges`.
    ///
    /// It gathers the edges first. [`Self::undirected`] reads a slice in place, and takes the
    /// number of vertices.
    ///
    /// ```
    /// use breadth_core::graph::{Graph, Searcher};
    ///
    /// let ring = Graph::from_edges((0..6).map(|vertex| (vertex, (vertex + 1) % 6)));
    /// assert_eq!(ring.vertex_count(), 6);
    /// assert_eq!(Searcher::new(&ring).path(0, 4)?, Some(vec![0, 5, 4]));
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    ///
    /// # Panics
    /// If a vertex is not below [`Self::MAX_VERTICES`].
    pub fn from_edges(edges: impl IntoIterator<Item: IntoEdge>) -> Self {
        let edges = collect_edges(edges);
        Self::undirected(vertices_spanned(&edges), edges)
    }

    /// As [`Self::from_edges`], with edges that go one way.
    ///
    /// ```
    /// use breadth_core::graph::{Graph, Searcher};
    ///
    /// let graph = Graph::from_directed_edges([(0, 1), (1, 2)]);
    /// assert_eq!(Searcher::new(&graph).distance(0, 2)?, Some(2));
    /// assert_eq!(Searcher::new(&graph).distance(2, 0)?, None);
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    ///
    /// # Panics
    /// As [`Self::from_edges`].
    pub fn from_directed_edges(edges: impl IntoIterator<Item: IntoEdge>) -> Self {
        let edges = collect_edges(edges);
        Self::directed(vertices_spanned(&edges), edges)
    }

    /// A graph whose edges go both ways. Edges passed by value are freed as early as possible.
    ///
    /// # Panics
    /// If an end of an edge is not below `vertices`, or that exceeds [`Self::MAX_VERTICES`].
    pub fn undirected(vertices: usize, edges: impl AsRef<[Edge]> + Sync) -> Self {
        Self::new(Adjacency::new(build::undirected(vertices, edges), false))
    }

    /// A graph whose edges go one way.
    ///
    /// # Panics
    /// As [`Self::undirected`].
    pub fn directed(vertices: usize, edges: impl AsRef<[Edge]> + Sync) -> Self {
        Self::new(Adjacency::new(build::directed(vertices, edges), true))
    }

    /// A graph from what [`Self::arrays`] gave for [`Direction::Out`], and perhaps for
    /// [`Direction::In`]. `None` means that they are not sound.
    #[doc(hidden)]
    pub fn from_arrays(
        directed: bool,
        out: (Array<u64>, Array<Vertex>),
        reversed: Option<(Array<u64>, Array<Vertex>)>,
    ) -> Option<Self> {
        let (offsets, targets) = out;
        let mut adjacency = Adjacency::new(Rows::checked(offsets, targets)?, directed);
        if let Some((offsets, targets)) = reversed {
            adjacency = adjacency.with_reversed(Rows::checked(offsets, targets)?)?;
        }
        Some(Self::new(adjacency))
    }

    /// Where each row starts and the last one ends, and then the rows with 16 zeros after them.
    #[doc(hidden)]
    pub fn arrays(&self, direction: Direction) -> (&[u64], &[Vertex]) {
        let rows = self.rows(direction);
        (rows.offsets(), rows.targets())
    }

    fn new(adjacency: Adjacency) -> Self {
        Self { adjacency, high_diameter: OnceLock::new(), spare_states: Mutex::default() }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.adjacency.forward().len()
    }

    /// The number of distinct edges.
    pub fn edge_count(&self) -> u64 {
        let arcs = self.adjacency.forward().arcs();
        if self.is_directed() { arcs } else { arcs / 2 }
    }

    /// Whether edges go one way.
    pub fn is_directed(&self) -> bool {
        self.adjacency.is_directed()
    }

    /// The vertices one step from `vertex`, in ascending order.
    pub fn neighbours(&self, vertex: Vertex, direction: Direction) -> &[Vertex] {
        self.rows(direction).row(vertex)
    }

    /// Builds now all that repeated searches in `direction` would build as they go.
    /// It changes their speed and never their results.
    pub fn prepare(&self, direction: Direction) {
        if let Some(high_diameter) = self.high_diameter() {
            high_diameter.prepare(&self.adjacency, direction);
        } else {
            // A bottom-up step looks for parents against the direction of the search.
            self.adjacency.hubs(direction.reversed());
        }
    }

    pub(crate) fn arcs(&self, direction: Direction) -> u64 {
        self.rows(direction).arcs()
    }

    pub(crate) fn rows(&self, direction: Direction) -> &Rows {
        self.adjacency.rows(direction)
    }

    pub(super) fn adjacency(&self) -> &Adjacency {
        &self.adjacency
    }

    /// The layouts for a graph of high diameter, if this is one.
    pub(super) fn high_diameter(&self) -> Option<&HighDiameter> {
        let detect = || HighDiameter::detect(self.adjacency.forward());
        get_or_build(&self.high_diameter, detect).as_ref()
    }

    /// The memory of an earlier searcher, or else new and empty states.
    pub(super) fn take_states(&self) -> BoxedStates {
        if let Ok(mut spare_states) = self.spare_states.try_lock()
            && let Some(states) = spare_states.pop()
        {
            return states;
        }
        Box::default()
    }

    /// Keeps `states` for a later searcher.
    pub(super) fn return_states(&self, states: BoxedStates) {
        if let Ok(mut spare_states) = self.spare_states.try_lock() {
            spare_states.push(states);
        }
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Graph")
            .field("vertices", &self.vertex_count())
            .field("edges", &self.edge_count())
            .field("directed", &self.is_directed())
            .finish_non_exhaustive()
    }
}

/// As `collect`, but in a large array of [`crate::memory`], which does not abort if it is refused.
fn collect_edges(edges: impl IntoIterator<Item: IntoEdge>) -> Vec<Edge> {
    let edges = edges.into_iter();
    let (at_least, _) = edges.size_hint();
    let mut collected = Vec::new();
    reserve(&mut collected, at_least);
    for edge in edges {
        reserve(&mut collected, 1);
        collected.push(edge.into_edge());
    }
    collected
}

/// The number of vertices from 0 to the highest end of `edges`.
fn vertices_spanned(edges: &[Edge]) -> usize {
    match edges.as_flattened().iter().copied().max() {
        Some(highest) => (highest as usize).saturating_add(1),
        None => 0,
    }
}
