//! The layouts of graphs of high diameter, such as roads, whose frontiers are always sparse.
//!
//! Their search waits on memory unless neighbours have nearby numbers. Renumbering costs a few
//! searches, so it happens only once that many have been made, or when asked for.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::adjacency::Adjacency;
use super::fixed_rows::FixedRows;
use super::lazy::{PerDirection, get_or_build};
use super::numbering::Numbering;
use super::rows::Rows;
use super::vertex::Vertex;
use crate::Direction;

/// A graph counts as having a high diameter if none of `PROBES` searches reaches `PROBE_VERTICES`
/// vertices within `PROBE_DEPTH` steps. A plane mesh reaches 200 to 400, and a binary tree 2,000.
const PROBES: usize = 8;
const PROBE_DEPTH: usize = 10;
const PROBE_VERTICES: usize = 600;
/// Above this mean degree, most rows would overflow their fixed width several times.
const HIGHEST_MEAN_DEGREE: u64 = 10;
/// Renumber once searches have reached this many times the number of vertices.
const SEARCHES_TO_REPAY: u64 = 2;
/// A graph with fewer vertices than this fits in the cache under any numbering.
const CACHED_VERTICES: usize = 1 << 15;

/// A numbering, and the fixed rows of each direction under it.
#[derive(Default)]
pub(super) struct Layout {
    numbering: Numbering,
    fixed_rows: PerDirection<FixedRows>,
}

impl Layout {
    pub(super) fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    pub(super) fn fixed_rows(&self, adjacency: &Adjacency, direction: Direction) -> &FixedRows {
        let cell = &self.fixed_rows[adjacency.canonical(direction) as usize];
        get_or_build(cell, || FixedRows::new(adjacency.rows(direction), &self.numbering))
    }
}

/// The two layouts of one graph, and when to change from the first to the second.
#[derive(Default)]
pub(super) struct HighDiameter {
    /// In the caller's numbering.
    plain: Layout,
    renumbered: OnceLock<Layout>,
    /// The vertices that searches have reached in the plain layout.
    reached: AtomicU64,
}

impl HighDiameter {
    /// Decides whether `rows` have a high diameter. A wrong guess costs only speed.
    pub(super) fn detect(rows: &Rows) -> Option<Self> {
        if rows.arcs() > HIGHEST_MEAN_DEGREE * rows.len() as u64 || !FixedRows::can_hold(rows) {
            return None;
        }
        for probe in 0..PROBES {
            let mut candidates = (rows.len() * probe / PROBES) as Vertex..rows.len() as Vertex;
            if let Some(source) = candidates.find(|&vertex| rows.degree(vertex) > 0)
                && !grows_slowly(rows, source)
            {
                return None;
            }
        }
        Some(Self::default())
    }

    /// The layout for the next search.
    pub(super) fn layout(&self, adjacency: &Adjacency) -> &Layout {
        let rows = adjacency.forward();
        if self.reached.load(Ordering::Relaxed) >= SEARCHES_TO_REPAY * rows.len() as u64 {
            self.renumber(rows);
        }
        self.renumbered.get().unwrap_or(&self.plain)
    }

    /// Notes that a search has reached this many vertices.
    pub(super) fn count_work(&self, reached: u64) {
        if self.renumbered.get().is_none() {
            self.reached.fetch_add(reached, Ordering::Relaxed);
        }
    }

    pub(super) fn prepare(&self, adjacency: &Adjacency, direction: Direction) {
        self.renumber(adjacency.forward());
        self.layout(adjacency).fixed_rows(adjacency, direction);
    }

    fn renumber(&self, rows: &Rows) {
        if rows.len() >= CACHED_VERTICES {
            get_or_build(&self.renumbered, || Layout {
                numbering: Numbering::by_balls(rows),
                fixed_rows: PerDirection::default(),
            });
        }
    }
}

/// Whether fewer than [`PROBE_VERTICES`] vertices lie within [`PROBE_DEPTH`] steps of `source`.
fn grows_slowly(rows: &Rows, source: Vertex) -> bool {
    let mut visited = HashSet::from([source]);
    let mut frontier = vec![source];
    for _ in 0..PROBE_DEPTH {
        let mut next = Vec::new();
        for &neighbour in frontier.iter().flat_map(|&vertex| rows.row(vertex)) {
            if visited.insert(neighbour) {
                next.push(neighbour);
            }
            if visited.len() >= PROBE_VERTICES {
                return false;
            }
        }
        frontier = next;
    }
    true
}
