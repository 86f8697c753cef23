//! The choice between multi-source passes and single searches. It rests on counts, never on timing.
//!
//! Costs are counted in arcs read by a pass.

use super::distance_planes::MAX_DEPTH;
use super::multi_source::pull_cost;
use super::settings::Survey;
use super::source_set::SOURCES_PER_PASS;
use crate::Stop;
use crate::graph::Vertex;

/// Fewer sources than this repay neither a pass nor the search that probes for one.
const FEWEST_SOURCES: usize = 16;
/// What a single search pays for each vertex that it reaches.
const SEARCH_VERTEX_COST: u64 = 3;
/// Its bottom-up steps skip most arcs, so it pays for about one in this many.
const ARCS_PER_ARC_SEARCHED: f64 = 8.0;
/// More searches than this repay laying the graph out first.
const SEARCHES_TO_REPAY_LAYOUT: usize = 8;

impl Survey<'_> {
    /// Whether one pass beats a search for each of `sources` vertices. One search, from the best
    /// connected vertex, shows how deep they go and how much they reach.
    pub(super) fn multi_source_pays(&self, sources: usize) -> Result<bool, Stop> {
        // A pass cannot avoid vertices.
        if sources < FEWEST_SOURCES || !self.avoid.is_empty() {
            return Ok(false);
        }
        let vertices = self.graph.vertex_count();
        let arcs = self.graph.arcs(self.direction);
        let degree = |&vertex: &Vertex| self.graph.neighbours(vertex, self.direction).len();
        let hub = (0..vertices as Vertex).max_by_key(degree);
        let widths = self.searcher().search(hub.as_slice())?.widths();
        let levels = widths.len();
        let reached: u64 = widths.iter().sum();

        let pass_cost = levels as u64 * pull_cost(self.graph, self.direction);
        let arcs_reached = arcs as f64 * reached as f64 / vertices as f64;
        let search_cost =
            SEARCH_VERTEX_COST * reached + (arcs_reached / ARCS_PER_ARC_SEARCHED) as u64;
        let searches_replaced = sources.min(SOURCES_PER_PASS) as u64;
        Ok(pass_cost < searches_replaced * search_cost && levels < MAX_DEPTH as usize)
    }

    /// Lays the graph out before the threads start, if this many searches will repay that.
    pub(super) fn prepare_for(&self, searches: usize) {
        if searches > SEARCHES_TO_REPAY_LAYOUT && self.limits.max_depth.is_none() {
            self.graph.prepare(self.direction);
        }
    }
}
