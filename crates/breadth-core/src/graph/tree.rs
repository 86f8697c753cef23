//! What a full search of a graph found, as arrays in the caller's numbering.

use std::sync::atomic::{AtomicU32, Ordering};

use fearless_simd::{Level, dispatch, mask32x16, prelude::*, u32x16};
use rayon::prelude::*;

use super::Vertex;
use super::road::Numbering;
use super::trail::Trail;
use crate::memory::{prefetch, zeroed};
use crate::{Depth, NONE};

/// Fewer vertices than this do not repay handing them to another thread.
const TASK: usize = 1 << 16;

/// The result of [`super::Searcher::search`]: a shortest path from a source to every vertex reached.
pub struct Tree<'s> {
    pub(super) numbering: &'s Numbering,
    pub(super) vertices: usize,
    pub(super) level: Level,
    pub(super) trail: &'s mut Trail,
}

impl Tree<'_> {
    /// The number of vertices at each distance, from 0 up.
    pub fn widths(&self) -> Vec<u64> {
        self.trail.widths()
    }

    /// The distance of each vertex from the nearest source, or [`NONE`].
    pub fn distances(&self) -> Vec<Depth> {
        let mut distances = zeroed(self.vertices);
        self.write_distances(&mut distances);
        distances
    }

    /// As [`Self::distances`], in an array that has an entry for each vertex.
    pub fn write_distances(&self, distances: &mut [Depth]) {
        if distances.len() <= TASK {
            distances.fill(NONE);
            return self.for_each(|vertex, depth| distances[vertex as usize] = depth);
        }
        distances.par_chunks_mut(TASK).enumerate().for_each(|(task, part)| {
            part.fill(NONE);
            for (depth, members) in self.trail.wide_levels() {
                dispatch!(self.level, simd => set_members(simd, part, members[task * TASK / 64..].iter().copied(), depth));
            }
        });
        let distances = &*AtomicU32::from_mut_slice(distances);
        let queue = self.trail.queued();
        queue.par_chunks(TASK).enumerate().for_each(|(task, run)| {
            const AHEAD: usize = 16;
            let mut depth = self.trail.depth_at(task * TASK);
            for (at, found) in (task * TASK..).zip(run) {
                while at >= self.trail.run(depth).end {
                    depth += 1;
                }
                if let Some(soon) = queue.get(at + AHEAD) {
                    prefetch(distances, self.numbering.vertex(soon.vertex) as usize);
                }
                distances[self.numbering.vertex(found.vertex) as usize]
                    .store(depth, Ordering::Relaxed);
            }
        });
    }

    /// Calls `visit` with each vertex reached and its distance, nearest first.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Vertex, Depth)) {
        let numbering = self.numbering;
        for depth in 0..=self.trail.depth() {
            self.trail.members(depth).for_each(|slot| visit(numbering.vertex(slot), depth));
        }
    }

    /// The parent of each vertex. Sources and unreached vertices have [`NONE`].
    pub fn parents(&mut self) -> &[Vertex] {
        let (numbering, trail) = (self.numbering, &mut *self.trail);
        trail.allocate_parents();
        let mut groups = std::mem::take(&mut trail.parents);
        let level = self.level;
        groups.par_chunks_mut(TASK / 64).zip(trail.closed.par_chunks(TASK / 64)).for_each(
            |(groups, closed)| {
                if numbering.is_identity() {
                    dispatch!(level, simd => set_members(simd, groups.as_flattened_mut(), closed.iter().map(|word| !word), NONE));
                } else {
                    groups.as_flattened_mut().fill(NONE);
                }
            },
        );
        let parents = &*AtomicU32::from_mut_slice(groups.as_flattened_mut());
        let set = |slot, parent| {
            AtomicU32::store(
                &parents[numbering.vertex(slot) as usize],
                numbering.vertex(parent),
                Ordering::Relaxed,
            )
        };
        trail.avoided.iter().for_each(|&slot| set(slot, NONE));
        trail
            .queued()
            .par_chunks(TASK)
            .for_each(|run| run.iter().for_each(|found| set(found.vertex, found.parent)));
        trail.parents = groups;
        &trail.parents.as_flattened()[..self.vertices]
    }

    /// As [`Self::parents`], without a copy.
    pub fn into_parents(mut self) -> Vec<Vertex> {
        self.parents();
        let mut parents = std::mem::take(&mut self.trail.parents).into_flattened();
        parents.truncate(self.vertices);
        parents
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
    for (group, word) in entries.chunks_mut(64).zip(words).filter(|&(_, word)| word != 0) {
        let (quarters, rest) = group.as_chunks_mut::<16>();
        for (at, entry) in (16 * quarters.len()..).zip(rest) {
            *entry = if word >> at & 1 == 1 { value } else { *entry };
        }
        for (quarter, entries) in quarters.iter_mut().enumerate() {
            mask32x16::from_bitmask(simd, word >> (quarter * 16))
                .select(u32x16::splat(simd, value), u32x16::from_slice(simd, entries))
                .store_slice(entries);
        }
    }
}
