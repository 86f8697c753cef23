//! The bottom-up step: every open vertex looks for a parent in the frontier.
//!
//! From Beamer, Asanović and Patterson, "Direction-Optimizing Breadth-First Search" (2012).
//! A vertex tries its leaders, then its row in order, and takes the first hit. Tasks own disjoint
//! ranges of vertices, so there are no atomics and no result depends on timing.
#![allow(unsafe_code)]

use fearless_simd::{Level, dispatch, mask32x16, prelude::*, u32x16};
use rayon::prelude::*;

use super::Vertex;
use super::leaders::{Group, Leaders, RANKS};
use super::rows::{FAR, Rows};
use super::trail::Sweep;
use crate::bitmap::{self, ones};
use crate::simd::gather_bits;

/// Words of the bitmap in a block. Its misses are gathered so that their rows can be prefetched.
const BLOCK: usize = 64;
/// From this many open vertices in a word, testing all 64 with vectors beats picking them out.
const DENSE: u32 = 44;
/// Neighbours tested at a time. A wider gather mostly tests what lies beyond the first hit.
const LANES: usize = 8;

pub(super) struct BottomUp<'a> {
    /// The rows that lead back towards the sources.
    pub(super) rows: &'a Rows,
    pub(super) leaders: &'a Leaders,
    pub(super) frontier: &'a [u64],
}

/// The cost of a step for each open vertex, in the kernel's units, judged by trying a few of them.
///
/// The share of the arcs in the frontier, which is the usual guide, misleads on a graph made of
/// communities: there most vertices read their whole row in vain.
pub(super) fn cost_per_vertex(rows: &Rows, leaders: &Leaders, closed: &[u64]) -> u64 {
    const TRIED: usize = 32;
    const LONGEST_TRIED: usize = 256;
    let is_parent = |&vertex: &Vertex| bitmap::contains(closed, vertex);
    let (mut tried, mut cost) = (0, 0);
    for word in (0..closed.len()).step_by(closed.len().div_ceil(TRIED)) {
        // Each word is entered at another bit, because a file's order may repeat with the word size.
        let turn = word as u32 * 37 % 64;
        let Some(bit) =
            ones((!closed[word] & leaders.more_than[word][0]).rotate_right(turn)).next()
        else {
            continue;
        };
        let bit = (bit + turn) % 64;
        let row = rows.row(word as Vertex * 64 + bit);
        tried += 1;
        if row.len() > RANKS
            && !leaders.ranked.iter().any(|ranked| is_parent(&ranked[word][bit as usize]))
        {
            let read =
                row.iter().take(LONGEST_TRIED).take_while(|vertex| !is_parent(vertex)).count();
            cost += 6 + 4 * (read / LANES) as u64;
        }
    }
    1 + cost / tried.max(1)
}

impl BottomUp<'_> {
    /// Fills `sweep` with the next level, and returns its width.
    pub(super) fn step(&self, sweep: Sweep, level: Level) -> u64 {
        assert!(self.frontier.len() * 64 >= self.rows.len());
        let settle_block = |misses: &mut Vec<Vertex>, mut block: Sweep| {
            dispatch!(level, simd => {
                self.try_leaders(simd, &mut block, misses);
                self.try_rows(simd, &mut block, misses);
                block.close()
            })
        };
        let words = if self.rows.is_small() { self.frontier.len() } else { BLOCK };
        sweep.split(words).map_init(|| Vec::with_capacity(BLOCK * 64), settle_block).sum()
    }

    /// Settles the vertices whose leaders decide the matter, and lists the others.
    #[inline(always)]
    fn try_leaders<S: Simd>(&self, simd: S, block: &mut Sweep, misses: &mut Vec<Vertex>) {
        misses.clear();
        for (at, parents) in block.parents.iter_mut().enumerate() {
            let word = block.first_word + at;
            let more_than = &self.leaders.more_than[word];
            let open = !block.closed[at] & more_than[0];
            let mut found = 0;
            if open == 0 {
                block.next[at] = 0;
                continue;
            }
            for (ranked, has_rank) in self.leaders.ranked.iter().zip(more_than) {
                found |= self.try_group(simd, &ranked[word], open & !found & has_rank, parents);
            }
            block.next[at] = found;
            misses.extend(bitmap::members_of_word((word, &(open & !found & more_than[RANKS]))));
        }
    }

    /// Offers each vertex in `asking` its leader as a parent, and returns those whose leader is in
    /// the frontier. The others are still open, so what their parent entry holds does not matter.
    #[inline(always)]
    fn try_group<S: Simd>(
        &self,
        simd: S,
        leaders: &Group,
        asking: u64,
        parents: &mut Group,
    ) -> u64 {
        let mut hits = 0;
        if asking.count_ones() < DENSE {
            for bit in ones(asking) {
                let leader = leaders[bit as usize % 64];
                parents[bit as usize % 64] = leader;
                hits |= u64::from(bitmap::contains(self.frontier, leader)) << bit;
            }
            return hits;
        }
        let quarters = leaders.as_chunks::<16>().0.iter().zip(parents.as_chunks_mut::<16>().0);
        for (quarter, (leaders, parents)) in quarters.enumerate() {
            // SAFETY: leaders are vertices, and `step` checked that the frontier covers them all.
            hits |=
                u64::from(unsafe { gather_bits(simd, self.frontier, leaders) }) << (quarter * 16);
            mask32x16::from_bitmask(simd, asking >> (quarter * 16))
                .select(u32x16::from_slice(simd, leaders), u32x16::from_slice(simd, parents))
                .store_slice(parents);
        }
        hits & asking
    }

    /// Reads the rows of `misses`. Each round tests a few neighbours of every vertex still
    /// waiting, and notes the outcomes as bits, so that no branch and no address depends on a hit.
    #[inline(always)]
    fn try_rows<S: Simd>(&self, simd: S, block: &mut Sweep, misses: &mut Vec<Vertex>) {
        let first_vertex = block.first_word as Vertex * 64;
        let parents = block.parents.as_flattened_mut();
        let mut skip = 0;
        while !misses.is_empty() {
            let mut waiting = 0;
            for first in (0..misses.len()).step_by(64) {
                let (mut found, mut longer) = (0u64, 0u64);
                for (bit, &vertex) in misses[first..].iter().take(64).enumerate() {
                    if skip == 0 {
                        self.rows.look_ahead(misses, FAR, first + bit, |&vertex| vertex);
                    }
                    let span = self.rows.span(vertex);
                    let left = span.len() - skip;
                    let candidates: &[Vertex; LANES] = self.rows.targets()[span.start + skip..]
                        .first_chunk()
                        .expect("rows are padded");
                    // SAFETY: targets and padding are vertices, which the frontier covers.
                    let hits = unsafe { gather_bits(simd, self.frontier, candidates) };
                    let hit = hits.trailing_zeros() as usize;
                    parents[(vertex - first_vertex) as usize] = candidates[hit % LANES];
                    found |= u64::from(hit < left.min(LANES)) << bit;
                    longer |= u64::from(left > LANES) << bit;
                }
                for bit in ones(found) {
                    bitmap::insert(block.next, misses[first + bit as usize] - first_vertex);
                }
                for bit in ones(longer & !found) {
                    misses[waiting] = misses[first + bit as usize];
                    waiting += 1;
                }
            }
            misses.truncate(waiting);
            skip += LANES;
        }
    }
}
