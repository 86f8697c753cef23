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

mod bottom_up;
mod build;
mod kernel;
mod leaders;
mod quads;
mod road;
mod rows;
mod searcher;
mod top_down;
mod trail;
mod tree;

use std::sync::{Mutex, OnceLock};

pub use searcher::Searcher;
pub use tree::Tree;

use crate::Direction;
use crate::memory::Array;
use road::Road;
pub(crate) use rows::PADDING;
use rows::Rows;
use trail::Trails;

/// A vertex, numbered from 0.
pub type Vertex = u32;

/// An edge: from, then to.
pub type Edge = [Vertex; 2];

/// An unweighted graph. Repeated edges count once, and self-loops are dropped.
///
/// What only some searches need, such as the reversed edges, is built on first use.
pub struct Graph {
    directed: bool,
    out: Rows,
    reversed: OnceLock<Rows>,
    both_ways: OnceLock<Rows>,
    road: OnceLock<Option<Road>>,
    /// The memory of searchers that are gone. With it a local search costs only what it visits.
    spare: Mutex<Vec<Trails>>,
}

impl Graph {
    /// The most vertices that a graph can have.
    pub const MAX_VERTICES: usize = u32::MAX as usize - 1;

    /// A graph whose edges go both ways. Edges passed by value are freed as early as possible.
    ///
    /// # Panics
    /// If an end of an edge is not below `vertices`, or that exceeds [`Self::MAX_VERTICES`].
    pub fn undirected(vertices: usize, edges: impl AsRef<[Edge]> + Sync) -> Self {
        Self::from_rows(build::from_edges::<true>(vertices, edges), false)
    }

    /// A graph whose edges go one way.
    ///
    /// # Panics
    /// As [`Self::undirected`].
    pub fn directed(vertices: usize, edges: impl AsRef<[Edge]> + Sync) -> Self {
        Self::from_rows(build::from_edges::<false>(vertices, edges), true)
    }

    /// A graph from what [`Self::arrays`] gave for [`Direction::Out`], and perhaps for
    /// [`Direction::In`]. `None` means that they are not sound.
    #[doc(hidden)]
    pub fn from_arrays(
        directed: bool,
        out: (Array<u64>, Array<Vertex>),
        reversed: Option<(Array<u64>, Array<Vertex>)>,
    ) -> Option<Self> {
        let graph = Self::from_rows(Rows::checked(out.0, out.1)?, directed);
        if let Some((offsets, targets)) = reversed {
            let rows = Rows::checked(offsets, targets)
                .filter(|rows| (rows.len(), rows.arcs()) == (graph.out.len(), graph.out.arcs()))?;
            graph.reversed.set(rows).ok()?;
        }
        Some(graph)
    }

    /// Where each row starts and the last one ends, and then the rows with 16 zeros after them.
    #[doc(hidden)]
    pub fn arrays(&self, direction: Direction) -> (&[u64], &[Vertex]) {
        (&self.rows(direction).offsets, self.rows(direction).targets())
    }

    fn from_rows(out: Rows, directed: bool) -> Self {
        let (reversed, both_ways, road, spare) = Default::default();
        Self { directed, out, reversed, both_ways, road, spare }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.out.len()
    }

    /// The number of distinct edges.
    pub fn edge_count(&self) -> u64 {
        self.out.arcs() / if self.directed { 1 } else { 2 }
    }

    /// Whether edges go one way.
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// The vertices one step from `vertex`, in ascending order.
    pub fn neighbours(&self, vertex: Vertex, direction: Direction) -> &[Vertex] {
        self.rows(direction).row(vertex)
    }

    /// Builds now all that repeated searches in `direction` would build as they go.
    /// It changes their speed and never their results.
    pub fn prepare(&self, direction: Direction) {
        match self.road() {
            Some(road) => road.prepare(self, direction),
            None => _ = self.leaders(direction),
        }
    }

    /// Every direction of an undirected graph is the same one.
    fn distinct(&self, direction: Direction) -> Direction {
        if self.directed { direction } else { Direction::Out }
    }

    pub(crate) fn arcs(&self, direction: Direction) -> u64 {
        self.rows(direction).arcs()
    }

    pub(crate) fn rows(&self, direction: Direction) -> &Rows {
        match self.distinct(direction) {
            Direction::Out => &self.out,
            Direction::In => once(&self.reversed, || build::reversed::<false>(&self.out)),
            Direction::Both => once(&self.both_ways, || build::reversed::<true>(&self.out)),
        }
    }

    /// The rows in which a search in `direction` looks for parents, and their leaders.
    fn leaders(&self, direction: Direction) -> (&Rows, &leaders::Leaders) {
        let behind = self.rows(direction.reversed());
        (behind, once(&behind.leaders, || leaders::Leaders::new(behind)))
    }

    fn road(&self) -> Option<&Road> {
        once(&self.road, || Road::detect(&self.out)).as_ref()
    }
}

/// As [`OnceLock::get_or_init`], but holds no lock while `build` runs. A rayon worker that waits
/// inside `build` may pick up another search of the same graph, which would then deadlock.
fn once<T>(cell: &OnceLock<T>, build: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let built = build();
        cell.get_or_init(|| built)
    })
}
