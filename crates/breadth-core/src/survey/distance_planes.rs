//! The distances of a multi-source pass, in a few bits each.
//!
//! During the pass, *plane* `k` of a vertex is the set of sources for which bit `k` of the distance
//! plus one is set. Zero so stands for unreached. A vertex's planes are adjacent.
//!
//! After the pass, each *block* of 64 vertices is transposed in place. A word then holds one plane
//! of one source for the whole block, and a source's planes are adjacent.

use fearless_simd::{Level, dispatch, mask32x16, prelude::*, u32x16};
use rayon::prelude::*;

use super::multi_source::{Accumulator, MultiSource};
use super::source_set::{SOURCES_PER_PASS, SourceIndex, SourceSet, WORDS};
use crate::bitmap::ones;
use crate::graph::Vertex;
use crate::memory::{filled, prefetch};
use crate::{Depth, Limits, NONE, Stop};

/// Most graphs that are worth a pass need only the few. Both counts divide [`WORDS`], so that a
/// source's planes never straddle two cache lines.
const FEW_PLANES: usize = 4;
const MANY_PLANES: usize = 8;
/// The longest distance that planes can hold.
pub(super) const MAX_DEPTH: Depth = max_depth(MANY_PLANES);
/// The vertices of a block: one for each bit of a word.
const BLOCK: usize = 64;
/// A megabyte, which repays a hand-over to another thread.
const SETS_PER_CLEARING_TASK: usize = 1 << 14;
/// A row reads one cache line a block, too far apart for the processor to fetch them unasked.
const PREFETCH_BLOCKS: usize = 8;
const DEPTHS_PER_VECTOR: usize = 16;

const fn max_depth(planes: usize) -> Depth {
    (1 << planes) - 2
}

/// Writes each distance plus one in binary, a digit to a plane.
struct BinaryDigits {
    planes: usize,
}

impl Accumulator for BinaryDigits {
    type Item = SourceSet;

    fn items_per_vertex(&self) -> usize {
        self.planes
    }

    #[inline(always)]
    fn record(&self, planes: &mut [SourceSet], sources: &SourceSet, depth: Depth) {
        // The level that shows a pass to be too deep has no digits that fit.
        for plane in ones(u64::from(depth + 1) % (1 << self.planes)) {
            planes[plane as usize].add_all(sources);
        }
    }
}

pub(super) struct DistancePlanes {
    /// The number for each vertex.
    planes: usize,
    sets: Vec<SourceSet>,
    isa: Level,
}

impl DistancePlanes {
    pub(super) fn new(isa: Level) -> Self {
        Self { planes: 0, sets: Vec::new(), isa }
    }

    /// Searches from `sources`. False means that the distances are too long for planes.
    pub(super) fn fill(
        &mut self,
        kernel: &mut MultiSource,
        sources: &[Vertex],
        limits: &Limits,
    ) -> Result<bool, Stop> {
        // Once a pass has needed many planes, the next probably will.
        if self.planes <= FEW_PLANES && self.fill_with(FEW_PLANES, kernel, sources, limits)? {
            return Ok(true);
        }
        self.fill_with(MANY_PLANES, kernel, sources, limits)
    }

    /// As [`Self::fill`], with this many planes.
    fn fill_with(
        &mut self,
        planes: usize,
        kernel: &mut MultiSource,
        sources: &[Vertex],
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let vertices = kernel.vertex_count();
        self.reset(planes, vertices, limits)?;
        let too_deep = max_depth(planes) + 1;
        let max_depth = limits.max_depth.unwrap_or(NONE).min(too_deep);
        let limits = Limits { max_depth: Some(max_depth), ..*limits };
        let sets = &mut self.sets[..vertices * planes];
        let levels = kernel.pass(sources, &BinaryDigits { planes }, sets, &limits)?;
        if levels.len() > too_deep as usize {
            return Ok(false);
        }
        self.transpose();
        Ok(true)
    }

    /// Leaves `planes` empty planes for each vertex.
    fn reset(&mut self, planes: usize, vertices: usize, limits: &Limits) -> Result<(), Stop> {
        if planes == self.planes {
            let tasks = self.sets.par_chunks_mut(SETS_PER_CLEARING_TASK);
            tasks.for_each(|sets| sets.fill(SourceSet::default()));
            return Ok(());
        }
        // The old planes are freed first, to make room.
        self.planes = 0;
        self.sets = Vec::new();
        limits.afford((vertices * planes * size_of::<SourceSet>()) as u64)?;
        self.sets = filled(vertices.next_multiple_of(BLOCK) * planes, SourceSet::default());
        self.planes = planes;
        Ok(())
    }

    fn transpose(&mut self) {
        let Self { planes, isa, .. } = *self;
        self.sets.par_chunks_mut(BLOCK * planes).for_each_init(
            || vec![SourceSet::default(); BLOCK * planes],
            // The compiler vectorises the plain loops, for the instructions chosen here.
            |scratch, block| dispatch!(isa, _simd => transpose_block(block, planes, scratch)),
        );
    }

    /// The planes of one source for one block of vertices.
    #[inline(always)]
    fn words(&self, source: SourceIndex, block: usize) -> &[u64] {
        let at = (block * SOURCES_PER_PASS + source) * self.planes;
        let ahead = at + PREFETCH_BLOCKS * SOURCES_PER_PASS * self.planes;
        prefetch(&self.sets, ahead / WORDS);
        &self.sets[at / WORDS].0[at % WORDS..][..self.planes]
    }

    /// The distance of one vertex from `source`, or [`NONE`].
    pub(super) fn distance(&self, source: SourceIndex, vertex: Vertex) -> Depth {
        let words = self.words(source, vertex as usize / BLOCK);
        let digit = |word: &u64| (word >> (vertex as usize % BLOCK) & 1) as Depth;
        let plus_one = words.iter().rfold(0, |digits: Depth, word| digits << 1 | digit(word));
        plus_one.wrapping_sub(1)
    }

    /// Writes the distance of every vertex from `source`.
    pub(super) fn write_row(&self, source: SourceIndex, distances: &mut [Depth]) {
        let (blocks, rest) = distances.as_chunks_mut::<BLOCK>();
        dispatch!(self.isa, simd => self.write_blocks(simd, source, blocks));
        let first_of_rest = (blocks.len() * BLOCK) as Vertex;
        for (vertex, distance) in (first_of_rest..).zip(rest) {
            *distance = self.distance(source, vertex);
        }
    }

    #[inline(always)]
    fn write_blocks<S: Simd>(&self, simd: S, source: SourceIndex, blocks: &mut [[Depth; BLOCK]]) {
        for (block, distances) in blocks.iter_mut().enumerate() {
            let words = self.words(source, block);
            let (quarters, _) = distances.as_chunks_mut::<DEPTHS_PER_VECTOR>();
            for (quarter, distances) in quarters.iter_mut().enumerate() {
                // The sum wraps round, so starting from `NONE` takes the one off.
                let mut sum = u32x16::splat(simd, NONE);
                for (plane, word) in words.iter().enumerate() {
                    let digits =
                        mask32x16::from_bitmask(simd, word >> (DEPTHS_PER_VECTOR * quarter));
                    sum = digits.select(sum + (1 << plane), sum);
                }
                sum.store_slice(distances);
            }
        }
    }
}

/// Turns one block from planes by vertex into planes by source.
#[inline(always)]
fn transpose_block(block: &mut [SourceSet], planes: usize, scratch: &mut [SourceSet]) {
    scratch.copy_from_slice(block);
    for plane in 0..planes {
        let mut rows = std::array::from_fn(|vertex| scratch[vertex * planes + plane]);
        transpose_squares(&mut rows);
        for source in 0..SOURCES_PER_PASS {
            let at = source * planes + plane;
            block[at / WORDS].0[at % WORDS] = rows[source % BLOCK].0[source / BLOCK];
        }
    }
}

/// Transposes the eight squares of 64 x 64 bits that lie side by side in `rows`. It swaps the two
/// quadrants off the diagonal, in ever smaller squares (Warren, "Hacker's Delight", chapter 7).
#[inline(always)]
fn transpose_squares(rows: &mut [SourceSet; BLOCK]) {
    // A mask has the low `width` bits of every `2 * width`.
    let stages = [32, 16, 8, 4, 2, 1].map(|width| (width, u64::MAX / ((1 << width) + 1)));
    for (width, mask) in stages {
        for square in rows.chunks_exact_mut(2 * width) {
            let (upper, lower) = square.split_at_mut(width);
            for (SourceSet(upper), SourceSet(lower)) in upper.iter_mut().zip(lower) {
                let differing: [u64; WORDS] =
                    std::array::from_fn(|at| (upper[at] >> width ^ lower[at]) & mask);
                *upper = std::array::from_fn(|at| upper[at] ^ differing[at] << width);
                *lower = std::array::from_fn(|at| lower[at] ^ differing[at]);
            }
        }
    }
}
