//! Records when each cell of a block was reached, at one XOR a step.
//!
//! Step `t` XORs all cells reached so far into plane `t.trailing_zeros()`, which is the bit in
//! which the Gray codes of `t - 1` and `t` differ. After `T` steps, a cell first reached at step
//! `s` holds `gray(T) ^ gray(s - 1)` across the planes.

use fearless_simd::{mask8x64, mask32x16, prelude::*, u8x64, u32x16, u64x8};

use super::strips::{Block, MARGIN, SIDE, Words};
use crate::Depth;

const PLANES: usize = 8;

#[derive(Default)]
#[repr(align(64))]
pub(super) struct Sheet {
    /// A plane holds anything until the step that first uses it.
    planes: [Words; PLANES],
    /// The cells of the block that were reached in these steps.
    pub(super) gained: Words,
    /// The depth before the first step.
    base: Depth,
    steps: u32,
}

impl Sheet {
    #[inline(always)]
    pub(super) fn restart(&mut self, base: Depth) {
        (self.base, self.steps, self.gained) = (base, 0, Words::default());
    }

    #[inline(always)]
    pub(super) fn has_room_for(&self, steps: u32) -> bool {
        self.steps + steps < 1 << PLANES
    }

    #[inline(always)]
    pub(super) fn record<S: Simd>(&mut self, reached: &[u64x8<S>; 8]) {
        self.steps += 1;
        let plane = &mut self.planes[self.steps.trailing_zeros() as usize % PLANES];
        if self.steps.is_power_of_two() {
            *plane = Words::default();
        }
        for (words, reached) in plane.iter_mut().zip(reached) {
            (*reached ^ u64x8::from_slice(reached.simd, words)).store_slice(words);
        }
    }

    /// Writes the depths of the gained cells to `field`, which has [`SIDE`] entries to spare.
    #[inline(always)]
    pub(super) fn write<S: Simd>(
        &mut self,
        simd: S,
        block: Block,
        field: &mut [Depth],
        width: usize,
    ) {
        let used = (u32::BITS - self.steps.leading_zeros()) as usize;
        let gray = self.steps ^ self.steps >> 1;
        for j in 0..8 {
            let mut binary = u64x8::splat(simd, 0);
            for (bit, plane) in self.planes[..used].iter_mut().enumerate().rev() {
                binary ^=
                    u64x8::from_slice(simd, &plane[j]) ^ u64::from(gray >> bit & 1).wrapping_neg();
                (binary >> MARGIN as u32).store_slice(&mut plane[j]);
            }
        }
        for row in MARGIN..MARGIN + SIDE {
            let gained = self.gained[row % 8][row / 8] >> MARGIN;
            if gained == 0 {
                continue;
            }
            let mut steps = u8x64::splat(simd, 0);
            for plane in self.planes[..used].iter().rev() {
                steps += steps;
                steps =
                    mask8x64::from_bitmask(simd, plane[row % 8][row / 8]).select(steps + 1, steps);
            }
            let (low, high) = steps.widen();
            let ((first, second), (third, _)) = (low.widen(), high.widen());
            let depths =
                &mut field[(block[1] * SIDE + row - MARGIN) * width + block[0] * SIDE..][..SIDE];
            for (at, (depths, steps)) in
                depths.as_chunks_mut::<16>().0.iter_mut().zip([first, second, third]).enumerate()
            {
                mask32x16::from_bitmask(simd, gained >> (at * 16))
                    .select(steps + (self.base + 1), u32x16::from_slice(simd, depths))
                    .store_slice(depths);
            }
        }
    }
}
