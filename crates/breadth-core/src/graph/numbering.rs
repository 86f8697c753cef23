//! A second numbering of the vertices, under which neighbours lie close together in memory.

use super::rows::Rows;
use super::vertex::Vertex;
use crate::bitmap;
use crate::memory::{prefetch, zeroed};

/// The vertices of a ball get consecutive slots. Their visited bits fill one cache line.
const BALL_VERTICES: usize = 512;

/// Where a vertex is stored. A search runs on slots, and its results are turned back into vertices.
pub(super) type Slot = Vertex;

/// A permutation and its inverse. Empty tables mean that the slot is the vertex.
#[derive(Default)]
pub(super) struct Numbering {
    slots: Vec<Slot>,
    vertices: Vec<Vertex>,
}

impl Numbering {
    pub(super) const IDENTITY: &'static Self = &Self { slots: Vec::new(), vertices: Vec::new() };

    /// Cuts the graph into small breadth-first balls, each grown from the rim of an earlier one.
    pub(super) fn by_balls(rows: &Rows) -> Self {
        let vertices = order_by_balls(rows);
        if vertices.is_sorted() {
            return Self::default();
        }
        let mut slots = zeroed(rows.len());
        for (slot, &vertex) in (0..).zip(&vertices) {
            slots[vertex as usize] = slot;
        }
        Self { slots, vertices }
    }

    #[inline(always)]
    pub(super) fn slot(&self, vertex: Vertex) -> Slot {
        self.slots.get(vertex as usize).copied().unwrap_or(vertex)
    }

    /// The inverse of [`Self::slot`]. It leaves [`crate::NONE`] as it is.
    #[inline(always)]
    pub(super) fn vertex(&self, slot: Slot) -> Vertex {
        self.vertices.get(slot as usize).copied().unwrap_or(slot)
    }

    pub(super) fn is_identity(&self) -> bool {
        self.slots.is_empty()
    }
}

/// Every vertex once, ball after ball.
fn order_by_balls(rows: &Rows) -> Vec<Vertex> {
    let mut taken = zeroed::<u64>(bitmap::words_for(rows.len()));
    // The order is also the queue, from `head` to `end`. A vertex is written at `end` before it
    // is known to be new, which takes no branch and one spare entry.
    let mut order = zeroed::<Vertex>(rows.len() + 1);
    let mut head = 0;
    let mut end = 0;
    let mut rim = Vec::new();
    let mut untried = 0..rows.len() as Vertex;
    while let Some(centre) = rim.pop().or_else(|| untried.next()) {
        let end_when_full = end + BALL_VERTICES;
        order[end] = centre;
        end += usize::from(bitmap::insert(&mut taken, centre));
        while head < end {
            let level = head..end;
            head = end;
            // Row lookups miss the cache twice. Doing each half for a whole level overlaps them.
            for &vertex in &order[level.clone()] {
                prefetch(rows.targets(), rows.span(vertex).start);
            }
            for at in level {
                for &neighbour in rows.row(order[at]) {
                    if end < end_when_full {
                        order[end] = neighbour;
                        end += usize::from(bitmap::insert(&mut taken, neighbour));
                    } else if !bitmap::contains(&taken, neighbour) {
                        rim.push(neighbour);
                    }
                }
            }
        }
    }
    order.truncate(rows.len());
    order
}
