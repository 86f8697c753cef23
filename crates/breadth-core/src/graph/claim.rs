//! The inner loop of every top-down step: a parent claims its unvisited neighbours.
//!
//! Whether a neighbour is visited is a coin toss, so nothing branches on it. Every neighbour is
//! written to the end of a list, and the list grows only if it was unvisited.
#![allow(unsafe_code)]

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::vertex::Vertex;
use crate::bitmap::{self, WORD_BITS};
use crate::simd::gather_bits;

/// The neighbours that one gather tests.
const LANES: usize = 16;

/// A vertex, and the one that it was reached from. The alignment lets one store write both.
#[derive(Clone, Copy, Default, Zeroable)]
#[repr(C, align(8))]
pub(super) struct Claim {
    pub(super) vertex: Vertex,
    pub(super) parent: Vertex,
}

/// What claiming writes. It promises nothing: each caller shows that its own bounds hold.
pub(super) struct Claims<'a> {
    /// The vertex of the first bit of `visited`, a multiple of [`WORD_BITS`].
    pub(super) first: Vertex,
    pub(super) visited: &'a mut [u64],
    pub(super) list: &'a mut [Claim],
    /// The number of claims in `list`.
    pub(super) len: usize,
}

impl Claims<'_> {
    /// Marks `neighbours` as visited, and lists those that were not.
    ///
    /// # Safety
    /// `visited` must have a bit for each of `neighbours`, and `list` must have room after `len`
    /// for one more than the unvisited ones.
    #[inline(always)]
    pub(super) unsafe fn claim(&mut self, parent: Vertex, neighbours: &[Vertex]) {
        for &vertex in neighbours {
            let index = (vertex - self.first) as usize / WORD_BITS;
            let bit = vertex % u64::BITS;
            // SAFETY: both indices are in bounds by the caller's promise.
            unsafe {
                let word = self.visited.get_unchecked_mut(index);
                *self.list.get_unchecked_mut(self.len) = Claim { vertex, parent };
                self.len += ((!*word >> bit) & 1) as usize;
                *word |= 1 << bit;
            }
        }
    }

    /// As [`Self::claim`], but passes over the visited vertices of a long row a vector at a time.
    ///
    /// # Safety
    /// As for [`Self::claim`].
    #[inline(always)]
    pub(super) unsafe fn claim_row<S: Simd>(&mut self, simd: S, parent: Vertex, row: &[Vertex]) {
        let first = self.first;
        let (vectors, rest) = row.as_chunks::<LANES>();
        // SAFETY: the caller's promise covers every part of the row.
        unsafe {
            for vector in vectors {
                let bits = vector.map(|vertex| vertex - first);
                let unvisited = !gather_bits(simd, self.visited, &bits) as u16;
                for lane in bitmap::ones(unvisited.into()) {
                    self.claim(parent, &[vector[lane as usize]]);
                }
            }
            self.claim(parent, rest);
        }
    }
}
