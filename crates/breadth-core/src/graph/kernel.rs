//! The graph kernel, which picks the cheapest kind of step for each level.
//!
//! Each kind of step has its own rule for parents. The choice among them depends only on the graph
//! and the query, never on threads, vectors or layout, so the tree is reproducible.

use fearless_simd::{Level, dispatch};

use super::bottom_up::{self, BottomUp};
use super::quads::{NARROW, Quads};
use super::rows::{Rows, SOON};
use super::trail::{Found, Members, Trail};
use super::{Graph, Vertex, top_down};
use crate::levels::{Advance, Kernel};
use crate::{Depth, Direction, Limits, Stop, bitmap};

/// A level with fewer arcs than this is over before a second thread has woken.
const WIDE_ARCS: u64 = 1 << 15;
/// A wide step passes over whole bitmaps, which takes an arc for this many vertices to repay.
const VERTICES_PER_WIDE_ARC: u64 = 32;
/// Costs are counted in arcs followed top-down. Opening a row costs this many,
const ROW_COST: u64 = 6;
/// and so does passing over this many vertices bottom-up.
const VERTICES_PER_COST: u64 = 24;
/// Below this share of the arcs not yet followed, a frontier is not worth trying bottom-up.
const BOTTOM_UP_SHARE: u64 = 48;
/// The most levels between two looks at the limits, or at the other end of the search.
const LONGEST_STRIDE: Depth = 256;

pub(super) struct GraphKernel<'a> {
    graph: &'a Graph,
    direction: Direction,
    rows: &'a Rows,
    /// Present for a road-like graph, whose every step is thin.
    quads: Option<&'a Quads>,
    trail: &'a mut Trail,
    level: Level,
    /// The vertices of a level whose degrees are looked at.
    sample: u64,
    /// Estimates of the arcs that leave the newest level, and of those that leave open vertices.
    frontier_arcs: u64,
    open_arcs: u64,
    /// The levels that the last advance took.
    stride: Depth,
}

impl<'a> GraphKernel<'a> {
    /// Continues `trail`, which holds the sources.
    pub(super) fn new(
        graph: &'a Graph,
        direction: Direction,
        quads: Option<&'a Quads>,
        trail: &'a mut Trail,
        level: Level,
        sample: u64,
    ) -> Self {
        let rows = graph.rows(direction);
        let mut kernel = Self {
            graph,
            direction,
            rows,
            quads,
            trail,
            level,
            sample,
            frontier_arcs: 0,
            open_arcs: rows.arcs(),
            stride: 1,
        };
        kernel.weigh_frontier();
        kernel
    }

    #[inline(always)]
    fn weigh_frontier(&mut self) {
        let depth = self.trail.depth();
        let width = self.trail.width(depth);
        if self.quads.is_some() {
            self.frontier_arcs = width;
            return;
        }
        let stride = (width / self.sample) as usize | 1;
        let tally = |(count, arcs), vertex| (count + 1, arcs + self.rows.degree(vertex) as u64);
        let (count, arcs): (u64, u64) = match self.trail.members(depth) {
            Members::Thin(run) => {
                run.iter().step_by(stride).map(|found| found.vertex).fold((0, 0), tally)
            }
            Members::Wide(words) => words
                .iter()
                .enumerate()
                .step_by(stride)
                .flat_map(bitmap::members_of_word)
                .fold((0, 0), tally),
        };
        self.frontier_arcs = arcs.saturating_mul(width).checked_div(count).unwrap_or(width);
        self.open_arcs = self.open_arcs.saturating_sub(self.frontier_arcs);
    }

    /// Takes many levels at once if the search is in a chain, and returns as [`Kernel::seek`] does.
    #[inline(always)]
    fn along_chain(
        &mut self,
        limits: &Limits,
        longest: Depth,
        test: impl FnMut(&Vertex) -> bool,
    ) -> Option<(u64, Option<Vertex>)> {
        self.stride = 1;
        let quads = self.quads.filter(|_| self.frontier_arcs <= NARROW as u64)?;
        let (before, depth) = (self.trail.reached, self.trail.depth());
        let most = limits.max_depth.map_or(longest, |most| longest.min(most - depth));
        let (stride, passed) = quads.stride(self.trail, most, test);
        self.stride = stride;
        self.weigh_frontier();
        Some((self.trail.reached - before, passed))
    }

    fn step_by_weight(&mut self) -> u64 {
        let arcs = self.frontier_arcs;
        if self.bottom_up_is_cheaper() {
            self.bottom_up()
        } else if arcs >= WIDE_ARCS
            && !self.rows.is_small()
            && arcs * VERTICES_PER_WIDE_ARC >= self.rows.len() as u64
        {
            self.wide_top_down()
        } else {
            self.thin_top_down()
        }
    }

    #[inline(always)]
    fn bottom_up_is_cheaper(&self) -> bool {
        let top_down = self.frontier_arcs + ROW_COST * self.trail.width(self.trail.depth());
        let sweep = WIDE_ARCS / 16 + self.rows.len() as u64 / VERTICES_PER_COST;
        if top_down <= sweep || top_down * BOTTOM_UP_SHARE < self.open_arcs {
            return false;
        }
        let (rows, leaders) = self.graph.leaders(self.direction);
        let open = leaders.connected.saturating_sub(self.trail.reached);
        sweep + open < top_down
            && sweep + open * bottom_up::cost_per_vertex(rows, leaders, &self.trail.closed)
                < top_down
    }

    fn thin_top_down(&mut self) -> u64 {
        let (trail, rows) = (&mut *self.trail, self.rows);
        let mut run = trail.run(trail.depth());
        let queued = run.end;
        // A wide frontier borrows the queue, which does not hold its vertices yet.
        if let Members::Wide(words) = trail.members(trail.depth()) {
            let frontier: Vec<_> =
                bitmap::members(words).map(|vertex| Found { vertex, parent: 0 }).collect();
            run.end += frontier.len();
            trail.queue[run.clone()].copy_from_slice(&frontier);
        }
        let (closed, queue) = (&mut trail.closed, &mut trail.queue);
        let end = dispatch!(self.level, simd => top_down::thin(simd, rows, closed, queue, run.start, run.end));
        if run.end != queued {
            trail.queue.copy_within(run.end..end, queued);
        }
        trail.push_thin(queued + end - run.end)
    }

    fn wide_top_down(&mut self) -> u64 {
        self.trail.push_wide(|members, sweep| {
            let mut frontier = Vec::new();
            members.for_each(|vertex| frontier.push(vertex));
            top_down::wide(self.rows, &frontier, self.frontier_arcs, sweep, self.level)
        })
    }

    fn bottom_up(&mut self) -> u64 {
        let (rows, leaders) = self.graph.leaders(self.direction);
        self.trail.push_wide(|members, sweep| {
            let mut marked;
            let frontier = match members {
                Members::Wide(words) => words,
                Members::Thin(_) => {
                    marked = vec![0; sweep.closed.len()];
                    members.for_each(|vertex| _ = bitmap::insert(&mut marked, vertex));
                    &marked
                }
            };
            BottomUp { rows, leaders, frontier }.step(sweep, self.level)
        })
    }
}

impl Advance for GraphKernel<'_> {
    #[inline(always)]
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        if let Some((width, _)) = self.along_chain(limits, LONGEST_STRIDE, |_| false) {
            return Ok(width);
        }
        let width = match self.quads {
            Some(quads) => dispatch!(self.level, _simd => quads.step(self.trail)),
            None => self.step_by_weight(),
        };
        self.weigh_frontier();
        Ok(width)
    }

    fn held(&self) -> u64 {
        self.trail.reached
    }

    fn stride(&self) -> Depth {
        self.stride
    }
}

impl Kernel for GraphKernel<'_> {
    type State = Vertex;

    fn effort(&self) -> u64 {
        self.frontier_arcs
    }

    #[inline(always)]
    fn contains(&self, &vertex: &Vertex) -> bool {
        bitmap::contains(&self.trail.closed, vertex)
    }

    fn find(&self, test: impl FnMut(&Vertex) -> bool) -> Option<Vertex> {
        match self.trail.members(self.trail.depth()) {
            Members::Thin(run) => run.iter().map(|found| found.vertex).find(test),
            Members::Wide(words) => bitmap::members(words).find(test),
        }
    }

    /// The last level of a search from both ends is by far the largest, and in a graph with hubs
    /// the ends meet early in it. So the rows are first only read, until a vertex passes.
    #[inline(always)]
    fn seek(
        &mut self,
        limits: &Limits,
        mut test: impl FnMut(&Vertex) -> bool,
    ) -> Result<(u64, Option<Vertex>), Stop> {
        // Strides start short, so that the other end soon finds out if it leads nowhere.
        let longest = LONGEST_STRIDE.min(self.trail.depth() + 1);
        if let Some(found) = self.along_chain(limits, longest, &mut test) {
            return Ok(found);
        }
        if let (None, Members::Thin(frontier)) =
            (self.quads, self.trail.members(self.trail.depth()))
        {
            let mut budget = self.rows.len() / 8 + WIDE_ARCS as usize;
            for (at, &Found { vertex: parent, .. }) in frontier.iter().enumerate() {
                self.rows.look_ahead(frontier, SOON, at, |found| found.vertex);
                let row = self.rows.row(parent);
                if let Some(&vertex) =
                    row.iter().find(|vertex| test(vertex) && !self.contains(vertex))
                {
                    return Ok((self.trail.push_one(Found { vertex, parent }), Some(vertex)));
                }
                let Some(left) = budget.checked_sub(row.len()) else {
                    return Ok((self.advance(limits)?, self.find(test)));
                };
                budget = left;
            }
            return Ok((self.advance(limits)?, None));
        }
        Ok((self.advance(limits)?, self.find(test)))
    }

    fn parent(&self, &vertex: &Vertex, depth: Depth) -> Vertex {
        self.trail.parent(vertex, depth)
    }
}
