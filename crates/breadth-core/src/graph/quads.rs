//! Rows of fixed width four, and the queue step over them, for road-like graphs.
//!
//! There a vertex has two to four neighbours, and a loop over its row would mispredict its end
//! nearly every time. A short row is padded with its own vertex, which is closed by the time the
//! row is read. A long row keeps three neighbours, and in fourth place the index of a further quad.
#![allow(unsafe_code)]

use rayon::prelude::*;

use super::Vertex;
use super::road::Numbering;
use super::rows::Rows;
use super::top_down::claim;
use super::trail::Trail;
use crate::memory::{prefetch, reserve, zeroed};

/// How many queue entries ahead a row is prefetched.
const AHEAD: usize = 16;

/// Every entry is below `vertices`, except a link in fourth place.
pub(super) struct Quads {
    /// One quad for each vertex, then the further quads of long rows.
    quads: Vec<[Vertex; 4]>,
    vertices: usize,
}

impl Quads {
    /// Whether a link to any further quad fits in an entry.
    pub(super) fn can_hold(rows: &Rows) -> bool {
        rows.len() as u64 + rows.arcs() < u64::from(Vertex::MAX)
    }

    /// Rows keep their order under any numbering, so a search finds the same parents.
    pub(super) fn new(rows: &Rows, numbering: &Numbering) -> Self {
        let vertices = rows.len();
        let pad = |own: usize, row: &[Vertex]| -> [Vertex; 4] {
            std::array::from_fn(|at| row.get(at).map_or(own as Vertex, |&to| numbering.slot(to)))
        };
        let row_of = |slot: usize| rows.row(numbering.vertex(slot as Vertex));
        let mut quads = zeroed::<[Vertex; 4]>(vertices);
        let fill = |(slot, quad): (usize, &mut [Vertex; 4])| {
            let row = row_of(slot);
            *quad = pad(slot, row);
            (row.len() > 4).then_some(slot)
        };
        let long: Vec<usize> =
            quads.par_iter_mut().with_min_len(1 << 12).enumerate().filter_map(fill).collect();
        for slot in long {
            let (mut last, mut rest) = (slot, row_of(slot));
            while rest.len() > 4 {
                rest = &rest[3..];
                quads[last][3] = quads.len() as Vertex;
                last = quads.len();
                reserve(&mut quads, 1);
                quads.push(pad(slot, rest));
            }
        }
        Self { quads, vertices }
    }

    /// Adds the next level to `trail`, and returns its width.
    #[inline(always)]
    pub(super) fn step(&self, trail: &mut Trail) -> u64 {
        let run = trail.run(trail.depth());
        let (closed, queue) = (&mut trail.closed[..], &mut trail.queue[..]);
        assert!(closed.len() * 64 >= self.vertices && queue.len() > self.vertices);
        let mut end = run.end;
        for at in run {
            if let Some(soon) = queue.get(at + AHEAD) {
                prefetch(&self.quads, soon.vertex as usize);
            }
            let vertex = queue[at].vertex;
            let mut quad = self.quads[vertex as usize];
            // SAFETY: no link is claimed, so `closed` covers every entry. The queue is longer than
            // the number of vertices and holds closed ones only, each once.
            unsafe {
                while quad[3] as usize >= self.vertices {
                    end = claim(&quad[..3], vertex, (closed, 0), queue, end);
                    quad = self.quads[quad[3] as usize];
                }
                end = claim(&quad, vertex, (closed, 0), queue, end);
            }
        }
        trail.push_thin(end)
    }
}
