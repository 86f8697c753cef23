//! The cost model, which picks the kind of step for each level.
//!
//! Costs are counted in arcs followed top-down. Each kind of step has its own rule for parents, so
//! the model reads only the graph and the search so far: never threads, vectors or a clock. A
//! change to any constant here changes which of several shortest paths a search finds.

use super::adjacency::Adjacency;
use super::bottom_up::ROW_LANES;
use super::hub_neighbours::{HUBS, HubNeighbours};
use super::rows::Rows;
use super::search_state::{Frontier, SearchState};
use super::vertex::Vertex;
use crate::{Direction, bitmap};

/// The degrees of about this many vertices stand for those of a whole level.
pub(super) const SAMPLE_FROM_ONE_END: u64 = 512;
/// A search from both ends is over before it could repay so many.
pub(super) const SAMPLE_FROM_BOTH_ENDS: u64 = 24;

/// A level with fewer arcs than this is over before a second thread has woken.
const FEWEST_PARALLEL_ARCS: u64 = 1 << 15;
/// A dense top-down step passes over whole bitmaps. One arc repays that for this many vertices.
const VERTICES_PER_DENSE_ARC: u64 = 32;

/// Opening a row, which misses the cache.
const ROW_COST: u64 = 6;
/// Starting a bottom-up step, however small the graph.
const BOTTOM_UP_START_COST: u64 = 1 << 11;
/// Passing over this many vertices bottom-up, visited or not, costs 1.
const VERTICES_PER_COST: u64 = 24;
/// Trying the hub neighbours of an unvisited vertex.
const HUBS_COST: u64 = 1;
/// Each further round in a row, which tests [`ROW_LANES`] neighbours.
const ROUND_COST: u64 = 4;
/// Bottom-up is not considered until top-down costs one part in this many of the unfollowed arcs.
const BOTTOM_UP_SHARE: u64 = 48;

/// The unvisited vertices that are tried, to judge a bottom-up step.
const TRIED_VERTICES: usize = 32;
/// No more of a row is read in such a trial.
const TRIED_NEIGHBOURS: usize = 256;
/// Each word is entered this many bits further on, because a file's order may repeat with the word
/// size. It is odd, so every bit has its turn.
const TRIAL_ROTATION: u32 = 37;

/// Looking for a goal before a step may read one arc for this many vertices, or a small level.
const VERTICES_PER_SCANNED_ARC: usize = 8;

pub(super) enum Step {
    SparseTopDown,
    DenseTopDown,
    BottomUp,
}

/// Estimates of the work that is left in one search.
pub(super) struct CostModel {
    /// The vertices of a level whose degrees are looked at.
    sample_size: u64,
    /// The arcs that leave the frontier.
    frontier_arcs: u64,
    /// The arcs that leave unvisited vertices.
    unvisited_arcs: u64,
}

impl CostModel {
    pub(super) fn new(rows: &Rows, sample_size: u64) -> Self {
        Self { sample_size, frontier_arcs: 0, unvisited_arcs: rows.arcs() }
    }

    #[inline(always)]
    pub(super) fn frontier_arcs(&self) -> u64 {
        self.frontier_arcs
    }

    /// Takes note of a new frontier, from the degrees of a sample of it.
    #[inline(always)]
    pub(super) fn sample_frontier(&mut self, rows: &Rows, state: &SearchState) {
        let width = state.frontier_width();
        // Odd, so that it does not fall in with an order that repeats at a power of two.
        let spacing = (width / self.sample_size) as usize | 1;
        let mut sampled = 0;
        let mut arcs = 0u64;
        let mut add = |vertex| {
            sampled += 1;
            arcs += rows.degree(vertex) as u64;
        };
        match state.frontier() {
            Frontier::Sparse(claims) => {
                for claim in claims.iter().step_by(spacing) {
                    add(claim.vertex);
                }
            }
            Frontier::Dense(words) => {
                for word in words.iter().enumerate().step_by(spacing) {
                    for vertex in bitmap::members_of_word(word) {
                        add(vertex);
                    }
                }
            }
        }
        self.frontier_arcs = arcs.saturating_mul(width).checked_div(sampled).unwrap_or(width);
        self.unvisited_arcs = self.unvisited_arcs.saturating_sub(self.frontier_arcs);
    }

    /// The cheapest step from the frontier of `state`, in a search that follows `direction`.
    #[inline(always)]
    pub(super) fn cheapest_step(
        &self,
        adjacency: &Adjacency,
        direction: Direction,
        rows: &Rows,
        state: &SearchState,
    ) -> Step {
        if self.bottom_up_is_cheaper(adjacency, direction, state) {
            Step::BottomUp
        } else if self.frontier_arcs >= FEWEST_PARALLEL_ARCS
            && !rows.is_small()
            && self.frontier_arcs * VERTICES_PER_DENSE_ARC >= rows.len() as u64
        {
            Step::DenseTopDown
        } else {
            Step::SparseTopDown
        }
    }

    /// The cheap tests come first, because the later ones may have to build the hub neighbours.
    #[inline(always)]
    fn bottom_up_is_cheaper(
        &self,
        adjacency: &Adjacency,
        direction: Direction,
        state: &SearchState,
    ) -> bool {
        let top_down = self.frontier_arcs + ROW_COST * state.frontier_width();
        let vertices = adjacency.forward().len() as u64;
        let fixed_cost = BOTTOM_UP_START_COST + vertices / VERTICES_PER_COST;
        if top_down <= fixed_cost || top_down * BOTTOM_UP_SHARE < self.unvisited_arcs {
            return false;
        }
        let rows = adjacency.rows(direction.reversed());
        let hubs = adjacency.hubs(direction.reversed());
        let unvisited = hubs.with_neighbours().saturating_sub(state.reached());
        let with_hubs = fixed_cost + unvisited * HUBS_COST;
        if top_down <= with_hubs {
            return false;
        }
        with_hubs + unvisited * mean_row_cost(rows, hubs, state.visited()) < top_down
    }
}

/// The most arcs to read while looking for a goal among the neighbours of the frontier.
pub(super) fn scan_budget(rows: &Rows) -> usize {
    rows.len() / VERTICES_PER_SCANNED_ARC + FEWEST_PARALLEL_ARCS as usize
}

/// What a bottom-up step spends in the row of an unvisited vertex, judged by trying a few of them.
///
/// The share of the arcs in the frontier, which is the usual guide, misleads on a graph made of
/// communities: there most vertices read their whole row in vain.
fn mean_row_cost(rows: &Rows, hubs: &HubNeighbours, visited: &[u64]) -> u64 {
    // A visited neighbour of an unvisited vertex is in the frontier, unless it is avoided.
    let is_parent = |vertex: Vertex| bitmap::contains(visited, vertex);
    let mut tried = 0;
    let mut cost = 0;
    for word in (0..visited.len()).step_by(visited.len().div_ceil(TRIED_VERTICES)) {
        let unvisited = !visited[word] & hubs.degree_above(word)[0];
        if unvisited == 0 {
            continue;
        }
        let rotation = word as u32 * TRIAL_ROTATION % u64::BITS;
        let bit = (unvisited.rotate_right(rotation).trailing_zeros() + rotation) % u64::BITS;
        let row = rows.row(word as Vertex * u64::BITS + bit);
        tried += 1;
        if row.len() <= HUBS
            || hubs.by_rank().iter().any(|hubs| is_parent(hubs[word][bit as usize]))
        {
            continue;
        }
        let neighbours = row.iter().take(TRIED_NEIGHBOURS);
        let misses = neighbours.take_while(|&&vertex| !is_parent(vertex)).count();
        cost += ROW_COST + ROUND_COST * (misses / ROW_LANES) as u64;
    }
    cost / tried.max(1)
}
