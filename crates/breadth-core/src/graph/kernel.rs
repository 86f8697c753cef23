//! The graph kernel: a direction-optimizing search, after Beamer, Asanović and Patterson (2012).
//!
//! A graph of high diameter takes every step top-down over its fixed rows. For any other, the cost
//! model picks a step for each level. That choice depends only on the graph and the query, never
//! on threads, vectors or layout, so the tree is reproducible.
//!
//! The kernel's vertices are slots: its caller applies the layout's numbering.

use fearless_simd::dispatch;

use super::adjacency::Adjacency;
use super::claim::Claim;
use super::cost::{self, CostModel, Step};
use super::fixed_rows::{CHAIN_WIDTH, FixedRows};
use super::numbering::Slot;
use super::rows::{JUST_AHEAD, Rows};
use super::search_state::{Frontier, SearchState};
use super::{bottom_up, top_down};
use crate::levels::{Advance, Kernel};
use crate::simd::Isa;
use crate::{Depth, Direction, Limits, Stop, bitmap};

/// The most levels between two looks at the limits, or at the other end of the search.
const LONGEST_STRIDE: Depth = 256;

pub(super) struct GraphKernel<'a> {
    adjacency: &'a Adjacency,
    direction: Direction,
    /// Those of `direction`.
    rows: &'a Rows,
    /// Present for a graph of high diameter, which needs no cost model.
    fixed_rows: Option<&'a FixedRows>,
    state: &'a mut SearchState,
    isa: Isa,
    costs: CostModel,
    /// The levels that the last advance took.
    stride: Depth,
}

/// What reading the frontier's rows showed about the next level.
enum Scan {
    /// This is its first vertex to pass the test.
    Found(Claim),
    /// None of its vertices passes.
    Absent,
    /// The rows were not all read.
    Unknown,
}

impl<'a> GraphKernel<'a> {
    /// Continues `state`, which holds the sources. The cost model samples `sample_size` vertices.
    pub(super) fn new(
        adjacency: &'a Adjacency,
        direction: Direction,
        fixed_rows: Option<&'a FixedRows>,
        state: &'a mut SearchState,
        isa: Isa,
        sample_size: u64,
    ) -> Self {
        let rows = adjacency.rows(direction);
        let mut costs = CostModel::new(rows, sample_size);
        if fixed_rows.is_none() {
            costs.sample_frontier(rows, state);
        }
        Self { adjacency, direction, rows, fixed_rows, state, isa, costs, stride: 1 }
    }

    /// The fixed rows, if the frontier is part of a chain.
    #[inline(always)]
    fn chain(&self) -> Option<&'a FixedRows> {
        self.fixed_rows.filter(|_| self.state.frontier_width() <= CHAIN_WIDTH as u64)
    }

    /// Takes up to `longest` levels at once, and returns as [`Kernel::seek`] does.
    #[inline(always)]
    fn follow_chain(
        &mut self,
        fixed_rows: &FixedRows,
        limits: &Limits,
        longest: Depth,
        test: impl FnMut(&Slot) -> bool,
    ) -> (u64, Option<Slot>) {
        let reached_before = self.state.reached();
        let depth_before = self.state.depth();
        let most = match limits.max_depth {
            Some(max_depth) => longest.min(max_depth - depth_before),
            None => longest,
        };
        let passed = fixed_rows.follow_chain(self.state, most, test);
        self.stride = self.state.depth() - depth_before;
        (self.state.reached() - reached_before, passed)
    }

    /// Takes the step that the cost model picks, and returns the width of the new level.
    fn take_cheapest_step(&mut self) -> u64 {
        let step = self.costs.cheapest_step(self.adjacency, self.direction, self.rows, self.state);
        let width = match step {
            Step::SparseTopDown => top_down::sparse_step(self.rows, self.state, self.isa),
            Step::DenseTopDown => {
                top_down::dense_step(self.rows, self.state, self.costs.frontier_arcs(), self.isa)
            }
            Step::BottomUp => {
                let backwards = self.direction.reversed();
                let rows = self.adjacency.rows(backwards);
                bottom_up::step(rows, self.adjacency.hubs(backwards), self.state, self.isa)
            }
        };
        self.costs.sample_frontier(self.rows, self.state);
        width
    }

    /// Looks for an unvisited neighbour of the frontier that passes `test`, and writes nothing.
    ///
    /// The last level of a search from both ends is by far the largest, and in a graph with hubs
    /// the ends meet early in it. This spares the rest of that level.
    #[inline(always)]
    fn scan(&self, mut test: impl FnMut(&Slot) -> bool) -> Scan {
        if self.fixed_rows.is_some() {
            return Scan::Unknown;
        }
        let Frontier::Sparse(frontier) = self.state.frontier() else {
            return Scan::Unknown;
        };
        let mut budget = cost::scan_budget(self.rows);
        for (at, claim) in frontier.iter().enumerate() {
            self.rows.look_ahead(frontier, JUST_AHEAD, at, |claim| claim.vertex);
            let row = self.rows.row(claim.vertex);
            if let Some(&vertex) = row.iter().find(|vertex| test(vertex) && !self.contains(vertex))
            {
                return Scan::Found(Claim { vertex, parent: claim.vertex });
            }
            if row.len() > budget {
                return Scan::Unknown;
            }
            budget -= row.len();
        }
        Scan::Absent
    }
}

impl Advance for GraphKernel<'_> {
    #[inline(always)]
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        if let Some(fixed_rows) = self.chain() {
            let (width, _) = self.follow_chain(fixed_rows, limits, LONGEST_STRIDE, |_| false);
            return Ok(width);
        }
        self.stride = 1;
        let width = match self.fixed_rows {
            Some(fixed_rows) => dispatch!(self.isa, _simd => fixed_rows.step(self.state)),
            None => self.take_cheapest_step(),
        };
        Ok(width)
    }

    fn held(&self) -> u64 {
        self.state.reached()
    }

    fn stride(&self) -> Depth {
        self.stride
    }
}

impl Kernel for GraphKernel<'_> {
    type State = Slot;

    fn effort(&self) -> u64 {
        match self.fixed_rows {
            Some(_) => self.state.frontier_width(),
            None => self.costs.frontier_arcs(),
        }
    }

    #[inline(always)]
    fn contains(&self, &vertex: &Slot) -> bool {
        bitmap::contains(self.state.visited(), vertex)
    }

    fn find(&self, test: impl FnMut(&Slot) -> bool) -> Option<Slot> {
        match self.state.frontier() {
            Frontier::Sparse(claims) => claims.iter().map(|claim| claim.vertex).find(test),
            Frontier::Dense(words) => bitmap::members(words).find(test),
        }
    }

    #[inline(always)]
    fn seek(
        &mut self,
        limits: &Limits,
        mut test: impl FnMut(&Slot) -> bool,
    ) -> Result<(u64, Option<Slot>), Stop> {
        if let Some(fixed_rows) = self.chain() {
            // Strides start short, so that the other end soon finds out if it leads nowhere.
            let longest = LONGEST_STRIDE.min(self.state.depth() + 1);
            return Ok(self.follow_chain(fixed_rows, limits, longest, test));
        }
        match self.scan(&mut test) {
            Scan::Found(claim) => {
                let width = self.state.push_sparse(|queue| assert!(queue.push(claim)));
                Ok((width, Some(claim.vertex)))
            }
            Scan::Absent => Ok((self.advance(limits)?, None)),
            Scan::Unknown => {
                let width = self.advance(limits)?;
                Ok((width, self.find(test)))
            }
        }
    }

    fn parent(&self, &vertex: &Slot, depth: Depth) -> Slot {
        self.state.parent(vertex, depth)
    }
}
