//! The layout of road-like graphs: long, thin ones, whose levels are too narrow to sweep.
//!
//! Their search waits on memory unless neighbours have nearby numbers. Renumbering costs a few
//! searches, so it happens only once that many have been made, or when asked for.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::quads::Quads;
use super::rows::Rows;
use super::{Graph, Vertex, once};
use crate::memory::{prefetch, zeroed};
use crate::{Direction, bitmap};

/// A graph is road-like if none of `PROBES` searches reaches `PROBE_VERTICES` vertices within
/// `PROBE_DEPTH` steps. A plane mesh reaches 200 to 400, and a binary tree 2,000.
const PROBES: usize = 8;
const PROBE_DEPTH: usize = 10;
const PROBE_VERTICES: usize = 600;
/// The vertices of a ball get consecutive slots. Their closed bits fill one cache line.
const BALL: usize = 512;
/// Renumber once searches have reached this many times the number of vertices.
const SEARCHES_TO_REPAY: u64 = 2;
/// A graph with fewer vertices than this fits in the cache under any numbering.
const CACHED_VERTICES: usize = 1 << 15;

/// Where each vertex is stored: its *slot*. Empty tables mean that the slot is the vertex.
#[derive(Default)]
pub(super) struct Numbering {
    slots: Vec<Vertex>,
    vertices: Vec<Vertex>,
}

impl Numbering {
    pub(super) const IDENTITY: &'static Self = &Self { slots: Vec::new(), vertices: Vec::new() };

    #[inline(always)]
    pub(super) fn slot(&self, vertex: Vertex) -> Vertex {
        self.slots.get(vertex as usize).copied().unwrap_or(vertex)
    }

    /// The inverse of [`Self::slot`]. It leaves [`crate::NONE`] as it is.
    #[inline(always)]
    pub(super) fn vertex(&self, slot: Vertex) -> Vertex {
        self.vertices.get(slot as usize).copied().unwrap_or(slot)
    }

    pub(super) fn is_identity(&self) -> bool {
        self.slots.is_empty()
    }

    /// Cuts the graph into small breadth-first balls, each grown from the rim of an earlier one.
    fn by_balls(rows: &Rows) -> Self {
        let count = rows.len();
        let mut taken = zeroed::<u64>(bitmap::words_for(count));
        let mut vertices = zeroed::<Vertex>(count + 1);
        let (mut rim, mut unseen) = (Vec::new(), 0..count as Vertex);
        let (mut head, mut end) = (0, 0);
        while let Some(seed) = rim.pop().or_else(|| unseen.next()) {
            let full = end + BALL;
            vertices[end] = seed;
            end += usize::from(bitmap::insert(&mut taken, seed));
            while head < end {
                // Row lookups miss the cache twice. Doing each half for a whole level overlaps them.
                let level = head..end;
                level
                    .clone()
                    .for_each(|at| prefetch(rows.targets(), rows.span(vertices[at]).start));
                for at in level {
                    for &next in rows.row(vertices[at]) {
                        if end < full {
                            vertices[end] = next;
                            end += usize::from(bitmap::insert(&mut taken, next));
                        } else if !bitmap::contains(&taken, next) {
                            rim.push(next);
                        }
                    }
                    head += 1;
                }
            }
        }
        vertices.truncate(count);
        if vertices.is_sorted() {
            return Self::default();
        }
        let mut slots = zeroed(count);
        (0..).zip(&vertices).for_each(|(slot, &vertex)| slots[vertex as usize] = slot);
        Self { slots, vertices }
    }
}

/// A numbering, and the quads of each direction under it.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) numbering: Numbering,
    quads: [OnceLock<Quads>; 3],
}

impl Layout {
    pub(super) fn quads(&self, graph: &Graph, direction: Direction) -> &Quads {
        let cell = &self.quads[graph.distinct(direction) as usize];
        once(cell, || Quads::new(graph.rows(direction), &self.numbering))
    }
}

#[derive(Default)]
pub(super) struct Road {
    plain: Layout,
    renumbered: OnceLock<Layout>,
    /// The vertices that searches have reached in the plain layout.
    work: AtomicU64,
}

impl Road {
    /// Decides whether `rows` are road-like. A wrong guess costs only speed.
    pub(super) fn detect(rows: &Rows) -> Option<Self> {
        let filled = |from: usize| {
            (from as Vertex..rows.len() as Vertex).find(|&vertex| rows.degree(vertex) > 0)
        };
        let mut seeds = (0..PROBES).filter_map(|probe| filled(rows.len() * probe / PROBES));
        let sparse = rows.arcs() <= 10 * rows.len() as u64;
        (sparse && Quads::can_hold(rows) && seeds.all(|seed| grows_slowly(rows, seed)))
            .then(Self::default)
    }

    /// The layout for the next search.
    pub(super) fn layout(&self, graph: &Graph) -> &Layout {
        if self.work.load(Ordering::Relaxed) >= SEARCHES_TO_REPAY * graph.vertex_count() as u64 {
            self.renumber(graph);
        }
        self.renumbered.get().unwrap_or(&self.plain)
    }

    /// Notes that a search has reached this many vertices.
    pub(super) fn count_work(&self, reached: u64) {
        if self.renumbered.get().is_none() {
            self.work.fetch_add(reached, Ordering::Relaxed);
        }
    }

    pub(super) fn prepare(&self, graph: &Graph, direction: Direction) {
        self.renumber(graph);
        self.layout(graph).quads(graph, direction);
    }

    fn renumber(&self, graph: &Graph) {
        if graph.vertex_count() >= CACHED_VERTICES {
            once(&self.renumbered, || Layout {
                numbering: Numbering::by_balls(&graph.out),
                ..Layout::default()
            });
        }
    }
}

fn grows_slowly(rows: &Rows, seed: Vertex) -> bool {
    let (mut seen, mut level) = (HashSet::from([seed]), vec![seed]);
    for _ in 0..PROBE_DEPTH {
        let neighbours = level.iter().flat_map(|&vertex| rows.row(vertex)).copied();
        level = neighbours.filter(|&next| seen.insert(next)).take(PROBE_VERTICES).collect();
    }
    seen.len() < PROBE_VERTICES
}
