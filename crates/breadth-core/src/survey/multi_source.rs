//! The bit-parallel kernel, which searches from 512 sources in one *pass*.
//!
//! After Then and others, "The More the Merrier: Efficient Multi-Source Graph Traversal" (2014).
//!
//! Each vertex has a cache line with a bit for each source. After level `d`, it holds the sources
//! within `d` steps of the vertex. A level ORs the sets of neighbours into a second array, and the
//! two then swap. The bits of older levels go along, and change nothing.
//!
//! A narrow level *pushes* from the frontier, top-down. A wide one *pulls* into every vertex,
//! bottom-up, on all threads. Costs are counted in arcs pulled along.

use fearless_simd::{Level, dispatch, prelude::*};
use rayon::prelude::*;

use super::source_set::{SourceSet, any};
use crate::graph::{Graph, PADDING, Vertex};
use crate::levels::{self, Advance};
use crate::memory::{filled, prefetch};
use crate::{Depth, Direction, Limits, Stop};

/// The vertices that a thread takes at a time in a level that pulls.
const VERTICES_PER_TASK: usize = 1 << 11;
/// Clearing a vertex is far less work, so its tasks are longer.
const VERTICES_PER_CLEARING_TASK: usize = 8 * VERTICES_PER_TASK;
/// Loading, comparing and storing a vertex's own set costs as much as this many arcs.
const VERTEX_COST: u64 = 4;
/// Pushing, on one thread, costs this many times as much as pulling.
const PUSH_FACTOR: u64 = 6;
/// Neighbours between two looks at whether a vertex still lacks a source.
const ARCS_PER_CHECK: usize = 8;
/// How many arcs ahead a neighbour's set is fetched. The rows are padded for no more.
const PREFETCH_DISTANCE: usize = PADDING;

/// The cost of one level that pulls.
pub(super) fn pull_cost(graph: &Graph, direction: Direction) -> u64 {
    graph.arcs(direction) + VERTEX_COST * graph.vertex_count() as u64
}

/// Turns what a pass finds into a result for each vertex.
pub(super) trait Accumulator: Sync {
    type Item: Send;

    fn items_per_vertex(&self) -> usize;

    /// Records, in the items of a vertex, that `sources` first reach it at `depth`.
    fn record(&self, items: &mut [Self::Item], sources: &SourceSet, depth: Depth);
}

/// Keeps nothing, for a pass that is run for its [`LevelStats`].
pub(super) struct Discard;

impl Accumulator for Discard {
    type Item = ();

    fn items_per_vertex(&self) -> usize {
        1
    }

    fn record(&self, _: &mut [()], _: &SourceSet, _: Depth) {}
}

/// What one level of a pass reached.
#[derive(Default)]
pub(super) struct LevelStats {
    /// The sources that reached something.
    pub(super) active: SourceSet,
    /// The pairs of a source and a vertex at this distance.
    pub(super) pairs: u64,
    /// The arcs that leave the vertices that were reached.
    arcs: u64,
}

impl LevelStats {
    /// Counts a vertex that `sources` have reached.
    #[inline(always)]
    fn add_vertex(&mut self, sources: &SourceSet, degree: usize) {
        self.active.add_all(sources);
        self.pairs += sources.count();
        self.arcs += degree as u64;
    }

    fn merge(&mut self, part: &Self) {
        self.active.add_all(&part.active);
        self.pairs += part.pairs;
        self.arcs += part.arcs;
    }
}

/// Arrays that one pass after another uses.
pub(super) struct MultiSource<'g> {
    graph: &'g Graph,
    direction: Direction,
    /// For each vertex, the sources that have reached it.
    seen: Vec<SourceSet>,
    /// Becomes the next `seen`. Between levels it equals `seen`, except that it is one level
    /// behind at the vertices of `frontier`.
    next_seen: Vec<SourceSet>,
    /// The vertices that gained a source in the last level.
    frontier: Vec<Vertex>,
    isa: Level,
}

impl<'g> MultiSource<'g> {
    pub(super) fn new(
        graph: &'g Graph,
        direction: Direction,
        isa: Level,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let vertices = graph.vertex_count();
        let array_bytes = (vertices * size_of::<SourceSet>()) as u64;
        limits.afford(2 * array_bytes)?;
        let seen = filled(vertices, SourceSet::default());
        let next_seen = filled(vertices, SourceSet::default());
        Ok(Self { graph, direction, seen, next_seen, frontier: Vec::new(), isa })
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.seen.len()
    }

    /// Searches from each of `sources`, and returns the levels from depth 0 on.
    pub(super) fn pass<A: Accumulator>(
        &mut self,
        sources: &[Vertex],
        accumulator: &A,
        items: &mut [A::Item],
        limits: &Limits,
    ) -> Result<Vec<LevelStats>, Stop> {
        self.clear();
        let stride = accumulator.items_per_vertex();
        let mut first = LevelStats::default();
        for (index, &source) in sources.iter().enumerate() {
            let itself = SourceSet::only(index);
            self.seen[source as usize].add_all(&itself);
            accumulator.record(&mut items[source as usize * stride..][..stride], &itself, 0);
            first.add_vertex(&itself, self.graph.neighbours(source, self.direction).len());
        }
        self.frontier = sources.to_vec();
        let mut pass = Pass { kernel: self, accumulator, items, levels: vec![first] };
        // Entering the pool once spares each level a hand-over to it.
        rayon::scope(|_| levels::exhaust(&mut pass, limits))?;
        Ok(pass.levels)
    }

    fn clear(&mut self) {
        let both = (&mut self.seen, &mut self.next_seen).into_par_iter();
        both.with_min_len(VERTICES_PER_CLEARING_TASK).for_each(|(seen, next_seen)| {
            *seen = SourceSet::default();
            *next_seen = SourceSet::default();
        });
    }
}

struct Pass<'p, 'g, A: Accumulator> {
    kernel: &'p mut MultiSource<'g>,
    accumulator: &'p A,
    items: &'p mut [A::Item],
    levels: Vec<LevelStats>,
}

impl<A: Accumulator> Advance for Pass<'_, '_, A> {
    fn advance(&mut self, _: &Limits) -> Result<u64, Stop> {
        let MultiSource { graph, direction, isa, .. } = *self.kernel;
        let level = if self.push_cost() < pull_cost(graph, direction) {
            dispatch!(isa, simd => self.push(simd))
        } else {
            self.pull()
        };
        std::mem::swap(&mut self.kernel.seen, &mut self.kernel.next_seen);
        let pairs = level.pairs;
        if pairs > 0 {
            self.levels.push(level);
        }
        Ok(pairs)
    }

    fn held(&self) -> u64 {
        0
    }
}

impl<A: Accumulator> Pass<'_, '_, A> {
    fn last_level(&self) -> &LevelStats {
        self.levels.last().expect("the sources are level 0")
    }

    fn push_cost(&self) -> u64 {
        PUSH_FACTOR * (self.last_level().arcs + VERTEX_COST * self.kernel.frontier.len() as u64)
    }

    /// The frontier hands its sources to its neighbours.
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S) -> LevelStats {
        let MultiSource { graph, direction, seen, next_seen, frontier, .. } = &mut *self.kernel;
        for &vertex in &*frontier {
            next_seen[vertex as usize] = seen[vertex as usize];
        }
        let rows = graph.rows(*direction);
        let mut next_frontier = Vec::new();
        for &vertex in &*frontier {
            let sources = seen[vertex as usize].load(simd);
            for &neighbour in rows.row(vertex) {
                let before = next_seen[neighbour as usize].load(simd);
                if any(sources & !before) {
                    next_seen[neighbour as usize].store(sources | before);
                    let is_first_gain = !any(before ^ seen[neighbour as usize].load(simd));
                    if is_first_gain {
                        next_frontier.push(neighbour);
                    }
                }
            }
        }

        let stride = self.accumulator.items_per_vertex();
        let depth = self.levels.len() as Depth;
        let mut level = LevelStats::default();
        for &vertex in &next_frontier {
            let at = vertex as usize;
            let new = SourceSet::from_vector(next_seen[at].load(simd) & !seen[at].load(simd));
            self.accumulator.record(&mut self.items[at * stride..][..stride], &new, depth);
            level.add_vertex(&new, rows.degree(vertex));
        }
        *frontier = next_frontier;
        level
    }

    /// Every vertex gathers the sources of its predecessors.
    fn pull(&mut self) -> LevelStats {
        let active = self.last_level().active;
        let MultiSource { graph, direction, seen, next_seen, frontier, isa } = &mut *self.kernel;
        // These rows are built on first need, which must be before the threads start.
        graph.rows(direction.reversed());
        let pull = Pull {
            graph,
            direction: *direction,
            seen,
            active,
            accumulator: self.accumulator,
            depth: self.levels.len() as Depth,
        };
        let items_per_task = VERTICES_PER_TASK * self.accumulator.items_per_vertex();
        let parts: Vec<Pulled> = next_seen
            .par_chunks_mut(VERTICES_PER_TASK)
            .zip(self.items.par_chunks_mut(items_per_task))
            .enumerate()
            .map(|(task, (next_seen, items))| {
                let first = (task * VERTICES_PER_TASK) as Vertex;
                dispatch!(*isa, simd => pull.task(simd, first, next_seen, items))
            })
            .collect();

        frontier.clear();
        let mut level = LevelStats::default();
        for part in &parts {
            frontier.extend(&part.reached);
            level.merge(&part.level);
        }
        level
    }
}

/// What the tasks of a level that pulls all read.
struct Pull<'p, A> {
    graph: &'p Graph,
    direction: Direction,
    seen: &'p [SourceSet],
    /// The sources that reached something in the last level. No others can in this one.
    active: SourceSet,
    accumulator: &'p A,
    depth: Depth,
}

/// What one task found.
#[derive(Default)]
struct Pulled {
    level: LevelStats,
    reached: Vec<Vertex>,
}

impl<A: Accumulator> Pull<'_, A> {
    /// Pulls into the vertices from `first` on, whose sets and items are given.
    #[inline(always)]
    fn task<S: Simd>(
        &self,
        simd: S,
        first: Vertex,
        next_seen: &mut [SourceSet],
        items: &mut [A::Item],
    ) -> Pulled {
        let Self { seen, accumulator, depth, .. } = *self;
        let successors = self.graph.rows(self.direction);
        let predecessors = self.graph.rows(self.direction.reversed());
        let targets = predecessors.targets();
        let active = self.active.load(simd);
        let mut pulled = Pulled::default();
        let outputs = next_seen.iter_mut().zip(items.chunks_mut(accumulator.items_per_vertex()));
        for (vertex, (next_seen, items)) in (first..).zip(outputs) {
            let before = seen[vertex as usize].load(simd);
            let mut sources = before;
            let mut arcs = predecessors.span(vertex);
            while !arcs.is_empty() && any(active & !sources) {
                for arc in arcs.by_ref().take(ARCS_PER_CHECK) {
                    prefetch(seen, targets[arc + PREFETCH_DISTANCE] as usize);
                    sources |= seen[targets[arc] as usize].load(simd);
                }
            }
            next_seen.store(sources);
            if any(sources & !before) {
                let new = SourceSet::from_vector(sources & !before);
                accumulator.record(items, &new, depth);
                pulled.level.add_vertex(&new, successors.degree(vertex));
                pulled.reached.push(vertex);
            }
        }
        pulled
    }
}
