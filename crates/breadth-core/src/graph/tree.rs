//! What a full search of a graph found, as arrays in the caller's numbering.
//!
//! Dense levels are written from their bitmaps, a vector at a time. Sparse levels are scattered
//! from the queue by all threads, through atomics only because the compiler cannot know that the
//! queue holds each vertex once.

use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};

use fearless_simd::{dispatch, mask32x16, prelude::*, u32x16};
use rayon::prelude::*;

use super::hub_neighbours::Group;
use super::numbering::{Numbering, Slot};
use super::search_state::SearchState;
use super::vertex::Vertex;
use crate::bitmap::WORD_BITS;
use crate::memory::{prefetch, zeroed};
use crate::simd::Isa;
use crate::{Depth, NONE};

/// Fewer vertices than this do not repay handing them to another thread.
const VERTICES_PER_TASK: usize = 1 << 16;
const WORDS_PER_TASK: usize = VERTICES_PER_TASK / WORD_BITS;
/// How many entries of the queue ahead to prefetch the place of a distance.
const PREFETCH_AHEAD: usize = 16;
/// The entries that one vector holds.
const LANES: usize = 16;

/// The result of [`super::Searcher::search`]: a shortest path from a source to every vertex reached.
///
/// ```
/// use breadth_core::NONE;
/// use breadth_core::graph::{Graph, Searcher};
///
/// let graph = Graph::undirected(5, [[0, 1], [0, 2], [2, 3]]);
/// let mut searcher = Searcher::new(&graph);
/// let tree = searcher.search(&[0])?;
/// assert_eq!(tree.widths(), [1, 2, 1]);
/// assert_eq!(tree.distances(), [0, 1, 1, 2, NONE]);
/// assert_eq!(tree.into_parents(), [NONE, 0, 0, 2, NONE]);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Tree<'s> {
    state: &'s mut SearchState,
    /// The identity if there is any dense level.
    numbering: &'s Numbering,
    vertices: usize,
    isa: Isa,
}

impl<'s> Tree<'s> {
    pub(super) fn new(
        state: &'s mut SearchState,
        numbering: &'s Numbering,
        vertices: usize,
        isa: Isa,
    ) -> Self {
        Self { state, numbering, vertices, isa }
    }

    /// The number of vertices at each distance, from 0 up.
    pub fn widths(&self) -> Vec<u64> {
        self.state.widths()
    }

    /// The distance of each vertex from the nearest source, or [`NONE`].
    pub fn distances(&self) -> Vec<Depth> {
        let mut distances = zeroed(self.vertices);
        self.write_distances(&mut distances);
        distances
    }

    /// As [`Self::distances`], in an array that has an entry for each vertex.
    pub fn write_distances(&self, distances: &mut [Depth]) {
        if distances.len() <= VERTICES_PER_TASK {
            distances.fill(NONE);
            self.for_each(|vertex, depth| distances[vertex as usize] = depth);
        } else {
            self.write_dense_distances(distances);
            self.write_sparse_distances(distances);
        }
    }

    /// Calls `visit` with each vertex reached and its distance, nearest first.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Vertex, Depth)) {
        let numbering = self.numbering;
        for depth in 0..=self.state.depth() {
            self.state.level(depth).for_each(|slot| visit(numbering.vertex(slot), depth));
        }
    }

    /// The parent of each vertex. Sources and unreached vertices have [`NONE`].
    pub fn parents(&mut self) -> &[Vertex] {
        let parents = self.take_all_parents();
        &self.state.restore_parents(parents)[..self.vertices]
    }

    /// As [`Self::parents`], without a copy.
    pub fn into_parents(mut self) -> Vec<Vertex> {
        let mut parents = self.take_all_parents().into_flattened();
        parents.truncate(self.vertices);
        parents
    }

    /// Writes the distances of the dense levels, and [`NONE`] everywhere else.
    fn write_dense_distances(&self, distances: &mut [Depth]) {
        distances.par_chunks_mut(VERTICES_PER_TASK).enumerate().for_each(|(task, part)| {
            part.fill(NONE);
            for (depth, members) in self.state.dense_levels() {
                let words = members[task * WORDS_PER_TASK..].iter().copied();
                dispatch!(self.isa, simd => set_members(simd, part, words, depth));
            }
        });
    }

    fn write_sparse_distances(&self, distances: &mut [Depth]) {
        let distances = &*AtomicU32::from_mut_slice(distances);
        let queue = self.state.queued();
        queue.par_chunks(VERTICES_PER_TASK).enumerate().for_each(|(task, claims)| {
            let start = task * VERTICES_PER_TASK;
            let mut depth = self.state.depth_at(start);
            for (index, claim) in (start..).zip(claims) {
                while index >= self.state.queue_range(depth).end {
                    depth += 1;
                }
                if let Some(soon) = queue.get(index + PREFETCH_AHEAD) {
                    prefetch(distances, self.numbering.vertex(soon.vertex) as usize);
                }
                let vertex = self.numbering.vertex(claim.vertex);
                distances[vertex as usize].store(depth, Ordering::Relaxed);
            }
        });
    }

    /// Takes the array that holds the parents of the dense levels, and fills in the rest.
    fn take_all_parents(&mut self) -> Vec<Group> {
        let mut parents = self.state.take_parents();
        self.clear_unvisited_parents(&mut parents);
        self.write_sparse_parents(parents.as_flattened_mut());
        parents
    }

    fn clear_unvisited_parents(&self, parents: &mut [Group]) {
        let visited = self.state.visited().par_chunks(WORDS_PER_TASK);
        parents.par_chunks_mut(WORDS_PER_TASK).zip(visited).for_each(|(parents, visited)| {
            let parents = parents.as_flattened_mut();
            if self.numbering.is_identity() {
                let unvisited = visited.iter().map(|word| !word);
                dispatch!(self.isa, simd => set_members(simd, parents, unvisited, NONE));
            } else {
                // The visited set is by slot, and there is no dense level to keep.
                parents.fill(NONE);
            }
        });
    }

    /// Writes the parents of the queued vertices, and [`NONE`] for the avoided ones.
    fn write_sparse_parents(&self, parents: &mut [Vertex]) {
        let numbering = self.numbering;
        let parents = &*AtomicU32::from_mut_slice(parents);
        let set = |slot: Slot, parent: Slot| {
            let entry = &parents[numbering.vertex(slot) as usize];
            entry.store(numbering.vertex(parent), Ordering::Relaxed);
        };
        for &slot in self.state.avoided() {
            set(slot, NONE);
        }
        self.state.queued().par_chunks(VERTICES_PER_TASK).for_each(|claims| {
            for claim in claims {
                set(claim.vertex, claim.parent);
            }
        });
    }
}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tree")
            .field("vertices", &self.vertices)
            .field("reached", &self.state.reached())
            .field("depth", &self.state.depth())
            .finish_non_exhaustive()
    }
}

/// Sets each of `entries` whose bit is in `words` to `value`.
#[inline(always)]
fn set_members<S: Simd>(
    simd: S,
    entries: &mut [u32],
    words: impl Iterator<Item = u64>,
    value: u32,
) {
    for (group, word) in entries.chunks_mut(WORD_BITS).zip(words) {
        if word == 0 {
            continue;
        }
        let (vectors, rest) = group.as_chunks_mut::<LANES>();
        for (bit, entry) in (LANES * vectors.len()..).zip(rest) {
            *entry = if (word >> bit) & 1 == 1 { value } else { *entry };
        }
        for (index, vector) in vectors.iter_mut().enumerate() {
            mask32x16::from_bitmask(simd, word >> (index * LANES))
                .select(u32x16::splat(simd, value), u32x16::from_slice(simd, vector))
                .store_slice(vector);
        }
    }
}
