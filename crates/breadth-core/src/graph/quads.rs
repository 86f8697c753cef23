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
use super::trail::{Found, Trail};
use crate::Depth;
use crate::bitmap::{self, ones};
use crate::memory::{prefetch, reserve, zeroed};

/// The quads of this many vertices have a bit for each entry in one word.
const GROUP: usize = 16;

/// A level of no more vertices than this is part of a chain.
pub(super) const NARROW: usize = 3;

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

    /// Adds up to `most` levels to `trail`, while they are narrow and `test` passes none of their
    /// vertices. Returns how many, and the first vertex that passed.
    ///
    /// Along a chain each step waits for the last, unless the processor guesses its way ahead. So
    /// this is the plain queue with its branches, which finds the parents that [`Self::step`] does.
    #[inline(always)]
    pub(super) fn stride(
        &self,
        trail: &mut Trail,
        most: Depth,
        mut test: impl FnMut(&Vertex) -> bool,
    ) -> (Depth, Option<Vertex>) {
        let (mut passed, depth) = (None, trail.depth());
        let mut level = trail.run(depth);
        trail.push_run(most, |closed, queue| {
            (passed.is_none() && level.len() <= NARROW).then_some(())?;
            let mut end = level.end;
            for at in level.clone() {
                let parent = queue[at].vertex;
                let mut quad = &self.quads[parent as usize];
                loop {
                    let link = Some(quad[3] as usize).filter(|&link| link >= self.vertices);
                    for &vertex in &quad[..4 - usize::from(link.is_some())] {
                        if vertex != parent && !bitmap::contains(closed, vertex) {
                            bitmap::insert(closed, vertex);
                            queue[end] = Found { vertex, parent };
                            end += 1;
                            passed = passed.or_else(|| test(&vertex).then_some(vertex));
                        }
                    }
                    let Some(link) = link else { break };
                    quad = &self.quads[link];
                }
            }
            level = level.end..end;
            (!level.is_empty()).then_some(end)
        });
        (trail.depth() - depth, passed)
    }

    /// Adds the next level to `trail`, and returns its width.
    ///
    /// Most entries of a quad are closed already. Sifting them out for a group of vertices only
    /// reads, so those tests do not wait for each other as claims on one word do.
    #[inline(always)]
    pub(super) fn step(&self, trail: &mut Trail) -> u64 {
        let run = trail.run(trail.depth());
        let (closed, (frontier, next)) = (&mut trail.closed[..], trail.queue.split_at_mut(run.end));
        assert!(closed.len() * 64 >= self.vertices && frontier.len() + next.len() > self.vertices);
        let (mut width, mut copies) = (0, [[0; 4]; GROUP]);
        for group in frontier[run.start..].chunks(GROUP) {
            let mut open = 0u64;
            for (at, (found, copy)) in group.iter().zip(&mut copies).enumerate() {
                *copy = self.quads[found.vertex as usize];
                let is_open = |vertex: Vertex| {
                    closed.get(vertex as usize / 64).map_or(1, |word| !word >> (vertex % 64) & 1)
                };
                open |= (is_open(copy[0])
                    | is_open(copy[1]) << 1
                    | is_open(copy[2]) << 2
                    | is_open(copy[3]) << 3)
                    << (at * 4);
            }
            for bit in ones(open) {
                let (parent, mut entry) =
                    (group[bit as usize / 4].vertex, copies.as_flattened()[bit as usize % 64]);
                // SAFETY: no link is claimed, so `closed` covers every entry. The queue is longer
                // than the number of vertices and holds closed ones only, each once.
                unsafe {
                    while entry as usize >= self.vertices {
                        let quad = &self.quads[entry as usize];
                        width = claim(&quad[..3], parent, (closed, 0), next, width);
                        entry = quad[3];
                    }
                    prefetch(&self.quads, entry as usize);
                    width = claim(&[entry], parent, (closed, 0), next, width);
                }
            }
        }
        trail.push_thin(run.end + width)
    }
}
