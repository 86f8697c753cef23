//! Questions about a graph.

use super::kernel::GraphKernel;
use super::road::{Layout, Numbering};
use super::trail::{Trail, Trails};
use super::{Graph, Tree, Vertex};
use crate::levels::{self, TwoEnds};
use crate::{Depth, Direction, Limits, Routes, Stop, Vectors};

/// The degrees of about this many vertices stand for those of a whole level. A search from both
/// ends is over before it could repay many.
const SAMPLE: u64 = 512;
const SAMPLE_FROM_BOTH_ENDS: u64 = 24;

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
    plan: Plan<'a>,
    limits: Limits<'a>,
    /// Absent until the first search.
    trails: Option<Trails>,
}

impl Drop for Searcher<'_> {
    fn drop(&mut self) {
        // A panic may have left a step half done.
        if let (Some(trails), Ok(mut spare), false) =
            (self.trails.take(), self.plan.graph.spare.try_lock(), std::thread::panicking())
        {
            spare.push(trails);
        }
    }
}

struct Plan<'a> {
    graph: &'a Graph,
    direction: Direction,
    avoid: Vec<Vertex>,
    vectors: Vectors,
    layout: Option<&'a Layout>,
}

impl<'a> Plan<'a> {
    fn numbering(&self) -> &'a Numbering {
        self.layout.map_or(Numbering::IDENTITY, |layout| &layout.numbering)
    }

    fn count_work(&self, reached: u64) {
        self.graph.road().inspect(|road| road.count_work(reached));
    }

    fn kernel<'t>(
        &self,
        trail: &'t mut Trail,
        sources: &[Vertex],
        direction: Direction,
        sample: u64,
    ) -> GraphKernel<'t>
    where
        'a: 't,
    {
        let vertices = self.graph.vertex_count();
        let slot = |&vertex: &Vertex| {
            assert!((vertex as usize) < vertices, "vertex {vertex} is not in the graph");
            self.numbering().slot(vertex)
        };
        trail.restart(vertices, sources.iter().map(slot), self.avoid.iter().map(slot));
        let quads = self.layout.map(|layout| layout.quads(self.graph, direction));
        GraphKernel::new(self.graph, direction, quads, trail, self.vectors.level(), sample)
    }
}

impl<'a> Searcher<'a> {
    /// A searcher that follows edges forwards, without limits.
    pub fn new(graph: &'a Graph) -> Self {
        let (direction, vectors, limits, avoid) = Default::default();
        Self { plan: Plan { graph, direction, avoid, vectors, layout: None }, limits, trails: None }
    }

    /// Sets which way to follow a directed graph's edges.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.plan.direction = direction;
        self
    }

    /// Searches as if these vertices were not in the graph.
    pub fn avoid(mut self, vertices: &[Vertex]) -> Self {
        self.plan.avoid = vertices.to_vec();
        self
    }

    /// Sets the limits of each search.
    pub fn limits(mut self, limits: Limits<'a>) -> Self {
        self.limits = limits;
        self
    }

    /// Sets the widest vector instructions to use.
    pub fn vectors(mut self, vectors: Vectors) -> Self {
        self.plan.vectors = vectors;
        self
    }

    /// Everything that `sources` reach within the depth limit.
    pub fn search(&mut self, sources: &[Vertex]) -> Result<Tree<'_>, Stop> {
        let (plan, limits, [forward, _]) = self.ready();
        let mut search =
            || levels::exhaust(&mut plan.kernel(forward, sources, plan.direction, SAMPLE), limits);
        // A parallel step starts several times faster from inside the pool, so enter it once.
        let sweeps =
            plan.layout.is_none() && limits.max_depth.is_none() && !plan.graph.out.is_small();
        if sweeps { rayon::scope(|_| search()) } else { search() }?;
        plan.count_work(forward.reached);
        Ok(Tree {
            numbering: plan.numbering(),
            vertices: plan.graph.vertex_count(),
            level: plan.vectors.level(),
            trail: forward,
        })
    }

    /// A shortest path with both of its ends, or `None` if there is no path.
    pub fn path(&mut self, from: Vertex, to: Vertex) -> Result<Option<Vec<Vertex>>, Stop> {
        let mut path = self.meet(from, to, |ends, limits| ends.path(limits))?;
        path.iter_mut().flatten().for_each(|slot| *slot = self.plan.numbering().vertex(*slot));
        Ok(path)
    }

    /// The number of edges on a shortest path, or `None` if there is no path.
    pub fn distance(&mut self, from: Vertex, to: Vertex) -> Result<Option<Depth>, Stop> {
        self.meet(from, to, |ends, limits| ends.distance(limits))
    }

    /// Every shortest path, or `None` if there is no path.
    pub fn routes(&mut self, from: Vertex, to: Vertex) -> Result<Option<Routes<'a, Vertex>>, Stop> {
        let Some(distance) = self.distance(from, to)? else { return Ok(None) };
        let (limits, graph, backwards) =
            (self.limits, self.plan.graph, self.plan.direction.reversed());
        self.limits.max_depth = Some(distance.saturating_sub(1));
        let depths = self.search(&[from]).map(|tree| tree.distances());
        self.limits = limits;
        let depths = depths?;
        let before = move |&vertex: &Vertex, depth, found: &mut Vec<Vertex>| {
            found.extend(
                graph
                    .neighbours(vertex, backwards)
                    .iter()
                    .filter(|&&other| depths[other as usize] == depth),
            );
        };
        Ok(Some(Routes { goals: vec![to], distance, before: Box::new(before), limits }))
    }

    /// The vertices that the last search from both ends reached.
    pub(crate) fn reached(&self) -> u64 {
        self.trails.as_ref().map_or(0, |trails| trails[0].reached + trails[1].reached)
    }

    fn meet<T>(
        &mut self,
        from: Vertex,
        to: Vertex,
        ask: impl FnOnce(TwoEnds<GraphKernel, GraphKernel>, &Limits) -> T,
    ) -> T {
        let (plan, limits, [forward, backward]) = self.ready();
        let mut forward = plan.kernel(forward, &[from], plan.direction, SAMPLE_FROM_BOTH_ENDS);
        let mut backward =
            plan.kernel(backward, &[to], plan.direction.reversed(), SAMPLE_FROM_BOTH_ENDS);
        let answer = ask(TwoEnds::new(&mut forward, &mut backward), limits);
        self.plan.count_work(self.reached());
        answer
    }

    /// Chooses the layout, and finds memory. It never waits for the lock, which a forked process
    /// may have inherited closed.
    #[inline]
    fn ready(&mut self) -> (&Plan<'a>, &Limits<'a>, &mut [Trail; 2]) {
        let graph = self.plan.graph;
        self.plan.layout = graph.road().map(|road| road.layout(graph));
        let spare = || graph.spare.try_lock().ok()?.pop();
        (&self.plan, &self.limits, self.trails.get_or_insert_with(|| spare().unwrap_or_default()))
    }
}
