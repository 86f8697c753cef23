//! Rows of fixed width four, and the top-down steps over them, for graphs of high diameter.
//!
//! There a vertex has two to four neighbours, and a loop over its row would mispredict its end
//! nearly every time. A short row is padded with its own vertex, which is visited by the time the
//! row is read. A long row keeps three neighbours, and in last place a *link*: the index of an
//! overflow row, which holds the rest in the same way.
#![allow(unsafe_code)]

use std::array;

use rayon::prelude::*;

use super::claim::Claim;
use super::numbering::{Numbering, Slot};
use super::queue::{Appender, Queue};
use super::rows::Rows;
use super::search_state::SearchState;
use super::vertex::Vertex;
use crate::Depth;
use crate::bitmap::{WORD_BITS, ones};
use crate::memory::{prefetch, reserve, zeroed};

/// The entries in a row.
const WIDTH: usize = 4;
/// The entry that may be a link.
const LAST: usize = WIDTH - 1;
/// This many rows have a bit for each entry in one word.
const ROWS_PER_WORD: usize = WORD_BITS / WIDTH;
/// Fewer rows than this do not repay a task.
const ROWS_PER_TASK: usize = 1 << 12;

/// A level of no more vertices than this is part of a chain.
pub(super) const CHAIN_WIDTH: usize = 3;

type Row = [Slot; WIDTH];

/// Every entry is below `vertices`, except a link in last place.
pub(super) struct FixedRows {
    /// One row for each slot, then the overflow rows.
    rows: Vec<Row>,
    vertices: usize,
}

impl FixedRows {
    /// Whether a link to any overflow row fits in an entry.
    pub(super) fn can_hold(rows: &Rows) -> bool {
        rows.len() as u64 + rows.arcs() < u64::from(Slot::MAX)
    }

    /// Rows keep their order under any numbering, so a search finds the same parents.
    pub(super) fn new(sparse_rows: &Rows, numbering: &Numbering) -> Self {
        let neighbours_of = |slot: usize| sparse_rows.row(numbering.vertex(slot as Slot));
        let padded = |slot: usize, neighbours: &[Vertex]| -> Row {
            array::from_fn(|at| match neighbours.get(at) {
                Some(&neighbour) => numbering.slot(neighbour),
                None => slot as Slot,
            })
        };
        let vertices = sparse_rows.len();
        let mut rows = zeroed::<Row>(vertices);
        // One pass fills every row and lists those that are too short for their neighbours.
        let fill = |(slot, row): (usize, &mut Row)| {
            let neighbours = neighbours_of(slot);
            *row = padded(slot, neighbours);
            if neighbours.len() > WIDTH { Some(slot) } else { None }
        };
        let overflowing: Vec<usize> =
            rows.par_iter_mut().with_min_len(ROWS_PER_TASK).enumerate().filter_map(fill).collect();
        for slot in overflowing {
            let mut current = slot;
            let mut neighbours = neighbours_of(slot);
            while neighbours.len() > WIDTH {
                neighbours = &neighbours[LAST..];
                let overflow = rows.len();
                rows[current][LAST] = overflow as Slot;
                reserve(&mut rows, 1);
                rows.push(padded(slot, neighbours));
                current = overflow;
            }
        }
        Self { rows, vertices }
    }

    #[inline(always)]
    fn is_link(&self, entry: Slot) -> bool {
        entry as usize >= self.vertices
    }

    /// Adds up to `most` levels to `state`, while they are part of a chain and `test` passes none
    /// of their vertices. Returns the first vertex that passed.
    ///
    /// Along a chain each step waits for the last, unless the processor guesses its way ahead. So
    /// this is the plain queue with its branches, which finds the parents that [`Self::step`] does.
    #[inline(always)]
    pub(super) fn follow_chain(
        &self,
        state: &mut SearchState,
        most: Depth,
        mut test: impl FnMut(&Slot) -> bool,
    ) -> Option<Slot> {
        let mut passed = None;
        state.push_sparse_levels(most, |level, queue| {
            if passed.is_some() || level.len() > CHAIN_WIDTH {
                return;
            }
            for index in level {
                let parent = queue.vertex(index);
                let mut row = &self.rows[parent as usize];
                loop {
                    let has_link = self.is_link(row[LAST]);
                    for &vertex in &row[..WIDTH - usize::from(has_link)] {
                        let is_new = vertex != parent && queue.push(Claim { vertex, parent });
                        if is_new && passed.is_none() && test(&vertex) {
                            passed = Some(vertex);
                        }
                    }
                    if !has_link {
                        break;
                    }
                    row = &self.rows[row[LAST] as usize];
                }
            }
        });
        passed
    }

    /// Adds the next level to `state`, and returns its width.
    #[inline(always)]
    pub(super) fn step(&self, state: &mut SearchState) -> u64 {
        let start = state.queue_range(state.depth()).start;
        state.push_sparse(
            #[inline(always)]
            |queue| self.expand(queue, start),
        )
    }

    /// Queues the unvisited neighbours of the queue's entries from `start` on.
    ///
    /// Most entries of a row are visited already. Filtering them out for a group of rows only
    /// reads, so those tests do not wait for each other as claims on one word do.
    #[inline(always)]
    fn expand(&self, queue: &mut Queue, start: usize) {
        assert!(queue.covers(self.vertices));
        let (entries, mut appender) = queue.entries_and_appender();
        let mut copies = [[0; WIDTH]; ROWS_PER_WORD];
        for group in entries[start..].chunks(ROWS_PER_WORD) {
            let mut candidates = 0u64;
            for (at, (claim, copy)) in group.iter().zip(&mut copies).enumerate() {
                *copy = self.rows[claim.vertex as usize];
                candidates |= unvisited_or_links(copy, appender.visited()) << (at * WIDTH);
            }
            for bit in ones(candidates) {
                let parent = group[bit as usize / WIDTH].vertex;
                let entry = copies.as_flattened()[bit as usize % WORD_BITS];
                // SAFETY: the queue covers every vertex, as was asserted.
                unsafe { self.claim_entry(&mut appender, parent, entry) };
            }
        }
        appender.finish();
    }

    /// Claims `entry`, or if it is a link, all that it leads to.
    ///
    /// # Safety
    /// The queue must cover `self.vertices`.
    #[inline(always)]
    unsafe fn claim_entry(&self, queue: &mut Appender, parent: Slot, mut entry: Slot) {
        while self.is_link(entry) {
            let overflow = &self.rows[entry as usize];
            // SAFETY: only the last entry of a row can be a link, so these are vertices.
            unsafe { queue.claim(parent, &overflow[..LAST]) };
            entry = overflow[LAST];
        }
        prefetch(&self.rows, entry as usize);
        // SAFETY: it is no link, and so a vertex.
        unsafe { queue.claim(parent, &[entry]) };
    }
}

/// A bit for each entry of `row` that is not a visited vertex. The bit of a link is either beyond
/// the bitmap or never set.
#[inline(always)]
fn unvisited_or_links(row: &Row, visited: &[u64]) -> u64 {
    let bit = |entry: Slot| match visited.get(entry as usize / WORD_BITS) {
        Some(word) => (!word >> (entry % u64::BITS)) & 1,
        None => 1,
    };
    bit(row[0]) | (bit(row[1]) << 1) | (bit(row[2]) << 2) | (bit(row[3]) << 3)
}
