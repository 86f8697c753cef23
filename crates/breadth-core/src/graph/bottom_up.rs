//! The bottom-up step: every unvisited vertex looks for a parent in the frontier.
//!
//! From Beamer, Asanović and Patterson, "Direction-Optimizing Breadth-First Search" (2012).
//! A vertex tries its hub neighbours, then its row in order, and takes the first hit. Tasks own
//! disjoint blocks of vertices, so there are no atomics and no result depends on timing.
//!
//! Sets of vertices are bitmaps throughout. A parent is written before it is known to be a hit,
//! which takes no branch: the entry of a vertex that stays unvisited means nothing.
#![allow(unsafe_code)]

use fearless_simd::{dispatch, mask32x16, prelude::*, u32x16};
use rayon::prelude::*;

use super::hub_neighbours::{Group, HUBS, HubNeighbours};
use super::rows::{FAR_AHEAD, Rows};
use super::search_state::{DenseOutput, Frontier, SearchState};
use super::vertex::Vertex;
use crate::bitmap::{self, WORD_BITS, ones};
use crate::simd::{Isa, gather_bits};

/// Words of the bitmap in a block. Its misses are gathered so that their rows can be prefetched.
const BLOCK_WORDS: usize = 64;
/// From this many vertices in a word, testing all 64 with vectors beats picking them out.
const FEWEST_FOR_VECTORS: u32 = 44;
/// Hubs tested at a time.
const HUB_LANES: usize = 16;
/// Neighbours in a row tested at a time. A wider gather mostly tests what lies beyond the first hit.
pub(super) const ROW_LANES: usize = 8;

/// Finds the next level as a bitmap, and returns its width. `rows` lead back towards the sources,
/// and `hubs` are theirs.
pub(super) fn step(rows: &Rows, hubs: &HubNeighbours, state: &mut SearchState, isa: Isa) -> u64 {
    let words = state.visited().len();
    state.push_dense(|frontier, output| {
        let mut converted;
        let frontier = match frontier {
            Frontier::Dense(words) => words,
            Frontier::Sparse(claims) => {
                converted = vec![0; words];
                for claim in claims {
                    bitmap::insert(&mut converted, claim.vertex);
                }
                &converted
            }
        };
        assert!(frontier.len() * WORD_BITS >= rows.len());
        let step = BottomUp { rows, hubs, frontier };
        let search_block = |misses: &mut Vec<Vertex>, mut block: DenseOutput| {
            dispatch!(isa, simd => step.search_block(simd, &mut block, misses))
        };
        let block_words = if rows.is_small() { words } else { BLOCK_WORDS };
        let new_misses = || Vec::with_capacity(BLOCK_WORDS * WORD_BITS);
        output.split(block_words).map_init(new_misses, search_block).sum()
    })
}

struct BottomUp<'a> {
    rows: &'a Rows,
    hubs: &'a HubNeighbours,
    /// Has a bit for every vertex.
    frontier: &'a [u64],
}

impl BottomUp<'_> {
    /// Fills in `block`, and returns the number of its vertices that found a parent.
    #[inline(always)]
    fn search_block<S: Simd>(
        &self,
        simd: S,
        block: &mut DenseOutput,
        misses: &mut Vec<Vertex>,
    ) -> u64 {
        self.try_hubs(simd, block, misses);
        self.try_rows(simd, block, misses);
        block.finish()
    }

    /// Tries the hubs of every unvisited vertex. Lists those that missed and have more neighbours.
    #[inline(always)]
    fn try_hubs<S: Simd>(&self, simd: S, block: &mut DenseOutput, misses: &mut Vec<Vertex>) {
        misses.clear();
        for (at, parents) in block.parents.iter_mut().enumerate() {
            let word = block.first_word + at;
            let degree_above = self.hubs.degree_above(word);
            let unvisited = !block.visited.words()[at] & degree_above[0];
            if unvisited == 0 {
                block.next[at] = 0;
                continue;
            }
            let mut found = 0;
            for (hubs, has_hub) in self.hubs.by_rank().iter().zip(degree_above) {
                found |= self.try_group(simd, &hubs[word], unvisited & !found & has_hub, parents);
            }
            block.next[at] = found;
            let missed = unvisited & !found & degree_above[HUBS];
            misses.extend(bitmap::members_of_word((word, &missed)));
        }
    }

    /// Offers each vertex in `asking` its entry of `hubs` as a parent, and returns those whose hub
    /// is in the frontier.
    #[inline(always)]
    fn try_group<S: Simd>(&self, simd: S, hubs: &Group, asking: u64, parents: &mut Group) -> u64 {
        let mut hits = 0;
        if asking.count_ones() < FEWEST_FOR_VECTORS {
            for bit in ones(asking) {
                // The remainder changes nothing, and spares the bounds checks.
                let index = bit as usize % WORD_BITS;
                let hub = hubs[index];
                parents[index] = hub;
                hits |= u64::from(bitmap::contains(self.frontier, hub)) << bit;
            }
            return hits;
        }
        let (hub_vectors, _) = hubs.as_chunks::<HUB_LANES>();
        let (parent_vectors, _) = parents.as_chunks_mut::<HUB_LANES>();
        for (index, (hubs, parents)) in hub_vectors.iter().zip(parent_vectors).enumerate() {
            let first_bit = index * HUB_LANES;
            // SAFETY: hubs are vertices, and `step` checked that the frontier covers them all.
            let in_frontier = unsafe { gather_bits(simd, self.frontier, hubs) };
            hits |= u64::from(in_frontier) << first_bit;
            mask32x16::from_bitmask(simd, asking >> first_bit)
                .select(u32x16::from_slice(simd, hubs), u32x16::from_slice(simd, parents))
                .store_slice(parents);
        }
        hits & asking
    }

    /// Reads the rows of `misses`. Each round tests a few neighbours of every vertex still
    /// waiting, and notes the outcomes as bits, so that no branch and no address depends on a hit.
    #[inline(always)]
    fn try_rows<S: Simd>(&self, simd: S, block: &mut DenseOutput, misses: &mut Vec<Vertex>) {
        let first_vertex = (block.first_word * WORD_BITS) as Vertex;
        let parents = block.parents.as_flattened_mut();
        // The neighbours of each waiting vertex that earlier rounds have tested.
        let mut tested = 0;
        while !misses.is_empty() {
            let mut still_waiting = 0;
            for first in (0..misses.len()).step_by(WORD_BITS) {
                let mut found = 0u64;
                let mut has_more = 0u64;
                for (bit, &vertex) in misses[first..].iter().take(WORD_BITS).enumerate() {
                    if tested == 0 {
                        self.rows.look_ahead(misses, FAR_AHEAD, first + bit, |&vertex| vertex);
                    }
                    let span = self.rows.span(vertex);
                    let untested = span.len() - tested;
                    // These may run on into the next rows. A hit there does not count.
                    let candidates: &[Vertex; ROW_LANES] = self.rows.targets()
                        [span.start + tested..]
                        .first_chunk()
                        .expect("rows are padded");
                    // SAFETY: targets and padding are vertices, which the frontier covers.
                    let hits = unsafe { gather_bits(simd, self.frontier, candidates) };
                    let first_hit = hits.trailing_zeros() as usize;
                    parents[(vertex - first_vertex) as usize] = candidates[first_hit % ROW_LANES];
                    found |= u64::from(first_hit < untested.min(ROW_LANES)) << bit;
                    has_more |= u64::from(untested > ROW_LANES) << bit;
                }
                for bit in ones(found) {
                    bitmap::insert(block.next, misses[first + bit as usize] - first_vertex);
                }
                for bit in ones(has_more & !found) {
                    misses[still_waiting] = misses[first + bit as usize];
                    still_waiting += 1;
                }
            }
            misses.truncate(still_waiting);
            tested += ROW_LANES;
        }
    }
}
