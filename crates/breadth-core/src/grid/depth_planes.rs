//! Records when each cell of a block was reached, at one XOR a step.
//!
//! A *plane* is a window that holds one bit of a number for each cell. Step `t` XORs all cells
//! reached so far into plane `t.trailing_zeros()`, which is the bit in which the Gray codes of
//! `t - 1` and `t` differ. After `T` steps, a cell first reached at step `s` holds
//! `gray(T) ^ gray(s - 1)` across the planes.

use fearless_simd::{mask8x64, mask32x16, prelude::*, u8x64, u32x16, u64x8};

use super::tiled_bits::{Block, MARGIN, SIDE, VECTORS, Window, WindowWords, block_row};
use crate::Depth;

/// With this many, a cell's number fits a byte, and a row's numbers fit one vector.
const PLANES: usize = 8;
const DEPTHS_PER_VECTOR: usize = 16;

#[derive(Default)]
#[repr(align(64))]
pub(super) struct DepthPlanes {
    /// A plane holds anything until the step that first uses it.
    planes: [WindowWords; PLANES],
    /// The cells of the block that were reached in these steps.
    gained: WindowWords,
    /// The depth before the first step.
    base: Depth,
    steps: u32,
}

impl DepthPlanes {
    #[inline(always)]
    pub(super) fn restart(&mut self, base: Depth) {
        self.base = base;
        self.steps = 0;
        self.gained = WindowWords::default();
    }

    #[inline(always)]
    pub(super) fn has_room_for(&self, steps: u32) -> bool {
        self.steps + steps < 1 << PLANES
    }

    /// Records a step, after which the cells of `reached` have been reached.
    #[inline(always)]
    pub(super) fn record<S: Simd>(&mut self, reached: &Window<S>) {
        self.steps += 1;
        // The remainder only spares a bounds check.
        let plane = &mut self.planes[self.steps.trailing_zeros() as usize % PLANES];
        if self.steps.is_power_of_two() {
            *plane = WindowWords::default();
        }
        for (words, reached) in plane.iter_mut().zip(reached) {
            (*reached ^ u64x8::from_slice(reached.simd, words)).store_slice(words);
        }
    }

    /// Adds `cells`, of vector `j`, to those whose depths will be written.
    #[inline(always)]
    pub(super) fn add_gained<S: Simd>(&mut self, j: usize, cells: u64x8<S>) {
        (cells | u64x8::from_slice(cells.simd, &self.gained[j])).store_slice(&mut self.gained[j]);
    }

    /// Writes the depths of the gained cells to `distances`, which has rows of `width` and
    /// [`SIDE`] entries to spare. The planes must be restarted before they record again.
    #[inline(always)]
    pub(super) fn write<S: Simd>(
        &mut self,
        simd: S,
        [block_x, block_y]: Block,
        distances: &mut [Depth],
        width: usize,
    ) {
        let used = (u32::BITS - self.steps.leading_zeros()) as usize;
        self.decode(simd, used);
        for row in 0..SIDE {
            let gained = block_row(&self.gained, row);
            if gained == 0 {
                continue;
            }
            let (low, high) = self.numbers_in_row(simd, used, row).widen();
            let (first, second) = low.widen();
            let (third, _) = high.widen();
            let start = (block_y * SIDE + row) * width + block_x * SIDE;
            let (thirds, _) = distances[start..][..SIDE].as_chunks_mut::<DEPTHS_PER_VECTOR>();
            for (at, (depths, numbers)) in thirds.iter_mut().zip([first, second, third]).enumerate()
            {
                let is_gained = mask32x16::from_bitmask(simd, gained >> (at * DEPTHS_PER_VECTOR));
                let old = u32x16::from_slice(simd, depths);
                is_gained.select(numbers + (self.base + 1), old).store_slice(depths);
            }
        }
    }

    /// Leaves `s - 1`, in binary, for a cell first reached at step `s`. It also shifts the margin
    /// out, so that a row starts at bit 0.
    #[inline(always)]
    fn decode<S: Simd>(&mut self, simd: S, used: usize) {
        let gray = self.steps ^ self.steps >> 1;
        for j in 0..VECTORS {
            // A binary digit is the XOR of the Gray digits from the top down to it.
            let mut binary = u64x8::splat(simd, 0);
            for (bit, plane) in self.planes[..used].iter_mut().enumerate().rev() {
                let gray_digit_everywhere = u64::from(gray >> bit & 1).wrapping_neg();
                binary ^= u64x8::from_slice(simd, &plane[j]) ^ gray_digit_everywhere;
                (binary >> MARGIN as u32).store_slice(&mut plane[j]);
            }
        }
    }

    /// The numbers that the decoded planes hold for one row of the block, a byte for each cell.
    #[inline(always)]
    fn numbers_in_row<S: Simd>(&self, simd: S, used: usize, row: usize) -> u8x64<S> {
        let mut numbers = u8x64::splat(simd, 0);
        for plane in self.planes[..used].iter().rev() {
            let digits = mask8x64::from_bitmask(simd, plane[row % VECTORS][row / VECTORS + 1]);
            numbers += numbers;
            numbers = digits.select(numbers + 1, numbers);
        }
        numbers
    }
}
