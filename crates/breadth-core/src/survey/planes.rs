//! The distances of a bit-parallel pass, in a few bits each.
//!
//! Plane `k` of a vertex holds, for each source, bit `k` of the distance plus one. After the pass,
//! each block of 64 vertices is transposed, so that a word holds one source's bits for all of them.

use fearless_simd::{Level, dispatch, mask32x16, prelude::*, u32x16};
use rayon::prelude::*;

use super::flood::{Bits, Flood, Ledger, SOURCES};
use crate::bitmap::ones;
use crate::graph::Vertex;
use crate::memory::{filled, prefetch};
use crate::{Depth, Limits, NONE, Stop, Vectors};

/// Most graphs that are worth a pass need only the first number of planes.
const COUNTS: [usize; 2] = [4, 8];
pub(super) const DEEPEST: Depth = (1 << COUNTS[1]) - 2;

struct Binary(usize);

impl Ledger for Binary {
    type Item = Bits;

    fn stride(&self) -> usize {
        self.0
    }

    #[inline(always)]
    fn note(&self, planes: &mut [Bits], new: &Bits, depth: Depth) {
        ones(u64::from(depth + 1) % (1 << self.0))
            .for_each(|plane| planes[plane as usize].add(new));
    }
}

pub(super) struct Planes {
    count: usize,
    bits: Vec<Bits>,
    level: Level,
}

impl Planes {
    pub(super) fn new(vectors: Vectors) -> Self {
        Self { count: 0, bits: Vec::new(), level: vectors.level() }
    }

    /// Searches from `sources`. False means that the distances are too long for planes.
    pub(super) fn fill(
        &mut self,
        flood: &mut Flood,
        vertices: usize,
        sources: &[Vertex],
        limits: &Limits,
    ) -> Result<bool, Stop> {
        for count in COUNTS.into_iter().skip(usize::from(self.count > COUNTS[0])) {
            if count == self.count {
                self.bits.par_chunks_mut(1 << 14).for_each(|bits| bits.fill(Bits::default()));
            } else {
                // The old planes are freed first, to make room.
                self.count = 0;
                self.bits = Vec::new();
                limits.afford((vertices * count * size_of::<Bits>()) as u64)?;
                self.bits = filled(vertices.next_multiple_of(64) * count, Bits::default());
                self.count = count;
            }
            let too_deep = (1 << count) - 1;
            let limits = Limits {
                max_depth: Some(limits.max_depth.unwrap_or(NONE).min(too_deep)),
                ..*limits
            };
            if flood
                .pass(sources, &Binary(count), &mut self.bits[..vertices * count], &limits)?
                .len()
                <= too_deep as usize
            {
                self.transpose();
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn transpose(&mut self) {
        let count = self.count;
        let by_source = |copy: &mut Vec<Bits>, block: &mut [Bits]| {
            dispatch!(self.level, _simd => {
                copy.copy_from_slice(block);
                for plane in 0..count {
                    // Eight squares of 64 x 64 bits lie side by side, and turn together.
                    let mut rows: [Bits; 64] = std::array::from_fn(|vertex| copy[vertex * count + plane]);
                    for (width, mask) in [32, 16, 8, 4, 2, 1].map(|width| (width, u64::MAX / ((1 << width) + 1))) {
                        for pair in rows.chunks_exact_mut(2 * width) {
                            let (upper, lower) = pair.split_at_mut(width);
                            for (upper, lower) in upper.iter_mut().zip(lower) {
                                let swapped: [u64; 8] = std::array::from_fn(|at| (upper.0[at] >> width ^ lower.0[at]) & mask);
                                upper.0 = std::array::from_fn(|at| upper.0[at] ^ swapped[at] << width);
                                lower.0 = std::array::from_fn(|at| lower.0[at] ^ swapped[at]);
                            }
                        }
                    }
                    for source in 0..SOURCES {
                        let at = source * count + plane;
                        block[at / 8].0[at % 8] = rows[source % 64].0[source / 64];
                    }
                }
            });
        };
        self.bits
            .par_chunks_mut(64 * count)
            .for_each_init(|| vec![Bits::default(); 64 * count], by_source);
    }

    /// The words of one source for one block of vertices.
    #[inline(always)]
    fn words(&self, source: usize, block: usize) -> &[u64] {
        let at = (block * SOURCES + source) * self.count;
        prefetch(&self.bits, (at + 8 * SOURCES * self.count) / 8);
        &self.bits[at / 8].0[at % 8..][..self.count]
    }

    pub(super) fn distance(&self, source: usize, vertex: Vertex) -> Depth {
        let words = self.words(source, vertex as usize / 64);
        words
            .iter()
            .rfold(0, |bits: Depth, word| bits << 1 | (word >> (vertex % 64) & 1) as Depth)
            .wrapping_sub(1)
    }

    /// Writes the distance of every vertex from the source numbered `source`.
    pub(super) fn row(&self, source: usize, distances: &mut [Depth]) {
        let (whole, rest) = distances.as_chunks_mut::<64>();
        dispatch!(self.level, simd => {
            for (block, distances) in whole.iter_mut().enumerate() {
                let words = self.words(source, block);
                for (quarter, distances) in distances.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                    let mut sum = u32x16::splat(simd, NONE);
                    for (plane, word) in words.iter().enumerate() {
                        sum = mask32x16::from_bitmask(simd, word >> (16 * quarter)).select(sum + (1 << plane), sum);
                    }
                    sum.store_slice(distances);
                }
            }
        });
        (whole.len() as Vertex * 64..)
            .zip(rest)
            .for_each(|(vertex, distance)| *distance = self.distance(source, vertex));
    }
}
