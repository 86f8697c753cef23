//! Questions about a graph.

use std::{fmt, thread};

use super::cost::{SAMPLE_FROM_BOTH_ENDS, SAMPLE_FROM_ONE_END};
use super::csr_graph::Graph;
use super::high_diameter::Layout;
use super::kernel::GraphKernel;
use super::numbering::Numbering;
use super::search_state::{BoxedStates, SearchState, StatePair};
use super::tree::Tree;
use super::vertex::Vertex;
use crate::levels::{self, TwoEnds};
use crate::{Depth, Direction, Limits, Routes, Stop, Vectors};

/// Searches one graph, reusing its memory from one search to the next.
///
/// Its methods panic when given a vertex that is not in the graph.
///
/// ```
/// use breadth_core::graph::{Graph, Searcher};
/// use breadth_core::{Direction, NONE};
///
/// let graph = Graph::directed(4, [[0, 1], [1, 3], [2, 3]]);
/// let mut searcher = Searcher::new(&graph).direction(Direction::In).avoid(&[2]);
/// let mut tree = searcher.search(&[3])?;
/// assert_eq!(tree.distances(), [2, 1, NONE, 0]);
/// assert_eq!(tree.parents(), [1, 3, NONE, NONE]);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Searcher<'a> {
    settings: Settings<'a>,
    /// Absent until the first search.
    states: Option<BoxedStates>,
}

/// All that a search reads. It is apart from the states so that both can be borrowed at once.
struct Settings<'a> {
    graph: &'a Graph,
    direction: Direction,
    avoid: Vec<Vertex>,
    limits: Limits<'a>,
    vectors: Vectors,
    /// For a graph of high diameter, the layout of the latest search.
    layout: Option<&'a Layout>,
}

impl<'a> Searcher<'a> {
    /// A searcher that follows edges forwards, without limits.
    pub fn new(graph: &'a Graph) -> Self {
        let settings = Settings {
            graph,
            direction: Direction::Out,
            avoid: Vec::new(),
            limits: Limits::default(),
            vectors: Vectors::default(),
            layout: None,
        };
        Self { settings, states: None }
    }

    /// Sets which way to follow a directed graph's edges.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.settings.direction = direction;
        self
    }

    /// Searches as if these vertices were not in the graph.
    pub fn avoid(mut self, vertices: &[Vertex]) -> Self {
        self.settings.avoid = vertices.to_vec();
        self
    }

    /// Sets the limits of each search.
    pub fn limits(mut self, limits: Limits<'a>) -> Self {
        self.settings.limits = limits;
        self
    }

    /// Sets the widest vector instructions to use.
    pub fn vectors(mut self, vectors: Vectors) -> Self {
        self.settings.vectors = vectors;
        self
    }

    /// Everything that `sources` reach within the depth limit.
    pub fn search(&mut self, sources: &[Vertex]) -> Result<Tree<'_>, Stop> {
        let (settings, states) = self.begin();
        let state = &mut states.forward;
        let mut search = || {
            let mut kernel =
                settings.kernel(state, sources, settings.direction, SAMPLE_FROM_ONE_END);
            levels::exhaust(&mut kernel, &settings.limits)
        };
        if settings.expects_parallel_steps() {
            // A parallel step starts several times faster from inside the pool, so enter it once.
            rayon::scope(|_| search())?;
        } else {
            search()?;
        }
        settings.count_work(state.reached());
        let vertices = settings.graph.vertex_count();
        Ok(Tree::new(state, settings.numbering(), vertices, settings.vectors.isa()))
    }

    /// A shortest path with both of its ends, or `None` if there is no path.
    pub fn path(&mut self, from: Vertex, to: Vertex) -> Result<Option<Vec<Vertex>>, Stop> {
        let Some(mut path) = self.meet(from, to, |ends, limits| ends.path(limits))? else {
            return Ok(None);
        };
        let numbering = self.settings.numbering();
        for slot in &mut path {
            *slot = numbering.vertex(*slot);
        }
        Ok(Some(path))
    }

    /// The number of edges on a shortest path, or `None` if there is no path.
    pub fn distance(&mut self, from: Vertex, to: Vertex) -> Result<Option<Depth>, Stop> {
        self.meet(from, to, |ends, limits| ends.distance(limits))
    }

    /// Every shortest path, or `None` if there is no path.
    pub fn routes(&mut self, from: Vertex, to: Vertex) -> Result<Option<Routes<'a, Vertex>>, Stop> {
        let Some(distance) = self.distance(from, to)? else {
            return Ok(None);
        };
        // The walk back starts at `to`, so it needs nothing else of the last level.
        let depths = self.distances_within(from, distance.saturating_sub(1))?;
        let Settings { graph, direction, limits, .. } = self.settings;
        let before = move |&vertex: &Vertex, depth, predecessors: &mut Vec<Vertex>| {
            for &neighbour in graph.neighbours(vertex, direction.reversed()) {
                if depths[neighbour as usize] == depth {
                    predecessors.push(neighbour);
                }
            }
        };
        Ok(Some(Routes { goals: vec![to], distance, before: Box::new(before), limits }))
    }

    /// The vertices that the last search from both ends reached.
    pub(crate) fn reached(&self) -> u64 {
        match &self.states {
            Some(states) => states.forward.reached() + states.backward.reached(),
            None => 0,
        }
    }

    fn distances_within(&mut self, source: Vertex, depth: Depth) -> Result<Vec<Depth>, Stop> {
        let own_limit = self.settings.limits.max_depth.replace(depth);
        let distances = self.search(&[source]).map(|tree| tree.distances());
        self.settings.limits.max_depth = own_limit;
        distances
    }

    /// Sets up a search from both ends, and has `run` run it.
    fn meet<T>(
        &mut self,
        from: Vertex,
        to: Vertex,
        run: impl FnOnce(TwoEnds<GraphKernel, GraphKernel>, &Limits) -> T,
    ) -> T {
        let (settings, states) = self.begin();
        let direction = settings.direction;
        let sample_size = SAMPLE_FROM_BOTH_ENDS;
        let mut forward = settings.kernel(&mut states.forward, &[from], direction, sample_size);
        let mut backward =
            settings.kernel(&mut states.backward, &[to], direction.reversed(), sample_size);
        let answer = run(TwoEnds::new(&mut forward, &mut backward), &settings.limits);
        self.settings.count_work(self.reached());
        answer
    }

    /// Chooses the layout of the next search, and finds its memory.
    #[inline]
    fn begin(&mut self) -> (&Settings<'a>, &mut StatePair) {
        let graph = self.settings.graph;
        if let Some(high_diameter) = graph.high_diameter() {
            self.settings.layout = Some(high_diameter.layout(graph.adjacency()));
        }
        let states = self.states.get_or_insert_with(|| graph.take_states());
        (&self.settings, states)
    }
}

impl Drop for Searcher<'_> {
    fn drop(&mut self) {
        // A panic may have left a step half done.
        if let Some(states) = self.states.take()
            && !thread::panicking()
        {
            self.settings.graph.return_states(states);
        }
    }
}

impl fmt::Debug for Searcher<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("graph", self.settings.graph)
            .field("direction", &self.settings.direction)
            .field("avoided", &self.settings.avoid.len())
            .field("limits", &self.settings.limits)
            .finish_non_exhaustive()
    }
}

impl<'a> Settings<'a> {
    fn numbering(&self) -> &'a Numbering {
        self.layout.map_or(Numbering::IDENTITY, Layout::numbering)
    }

    fn expects_parallel_steps(&self) -> bool {
        self.layout.is_none()
            && self.limits.max_depth.is_none()
            && !self.graph.adjacency().forward().is_small()
    }

    fn count_work(&self, reached: u64) {
        if let Some(high_diameter) = self.graph.high_diameter() {
            high_diameter.count_work(reached);
        }
    }

    /// Restarts `state` from `sources`, and returns the kernel that continues it.
    fn kernel<'s>(
        &'s self,
        state: &'s mut SearchState,
        sources: &[Vertex],
        direction: Direction,
        sample_size: u64,
    ) -> GraphKernel<'s> {
        let vertices = self.graph.vertex_count();
        let slot = |&vertex: &Vertex| {
            assert!((vertex as usize) < vertices, "vertex {vertex} is not in the graph");
            self.numbering().slot(vertex)
        };
        state.restart(vertices, sources.iter().map(slot), self.avoid.iter().map(slot));
        let adjacency = self.graph.adjacency();
        let fixed_rows = self.layout.map(|layout| layout.fixed_rows(adjacency, direction));
        GraphKernel::new(adjacency, direction, fixed_rows, state, self.vectors.isa(), sample_size)
    }
}
