//! One bit a cell, laid out so that a block and its surroundings load as eight vectors.
//!
//! The grid is cut into blocks of 48 x 48 cells. A *window* is a block with a margin of 8, which
//! makes it 64 x 64. A word holds one row of a vertical strip of blocks, in bits 8 to 55. Within a
//! strip, rows are dealt out to eight runs. Vector `j` of a window therefore holds its rows `j`,
//! `j + 8`, ..., and the row below each of them is in the same lane of vector `j + 1`.
//! A ring of walls surrounds the grid.

use fearless_simd::{prelude::*, u64x8};
use rayon::prelude::*;

use crate::memory::zeroed;

pub(super) const MARGIN: usize = 8;
pub(super) const SIDE: usize = 48;
/// The bits of a word that hold cells.
pub(super) const OWN_BITS: u64 = ((1 << SIDE) - 1) << MARGIN;
const LANES_PER_BLOCK: usize = SIDE / 8;
/// A grid of fewer words than this is packed on one thread.
const TASK: usize = 1 << 15;

/// A column and a row of the grid.
pub(super) type Cell = [u32; 2];
/// A column and a row of blocks.
pub(super) type Block = [usize; 2];
/// A window in memory.
pub(super) type Words = [[u64; 8]; 8];

/// Builds the eight vectors of a window. Written out, they stay in registers.
macro_rules! window {
    ($j:ident => $vector:expr) => { window!($j => $vector; 0 1 2 3 4 5 6 7) };
    ($j:ident => $vector:expr; $($at:literal)*) => { [$({ let $j: usize = $at; $vector }),*] };
}
pub(super) use window;

#[derive(Clone)]
pub(super) struct Strips {
    pub(super) words: Vec<u64>,
    /// The length of a run.
    run: usize,
}

/// The number of blocks across and down.
pub(super) fn blocks(size: Cell) -> Block {
    size.map(|length| (length as usize).div_ceil(SIDE))
}

impl Strips {
    pub(super) fn bytes(size: Cell) -> u64 {
        let [across, down] = blocks(size).map(|count| count as u64);
        (across + 2) * 8 * (down * LANES_PER_BLOCK as u64 + 2) * 8
            + 8 * (u64::from(size[0]) + u64::from(size[1]))
    }

    /// `row(x, y, count)` gives the bits of `count` cells from `x` on.
    fn new(size: Cell, row: impl Fn(usize, usize, usize) -> u64 + Sync) -> Self {
        /// Strips packed side by side, which share the cache lines of a row of the input.
        const TOGETHER: usize = 8;
        let ([across, down], [width, height]) = (blocks(size), size.map(|length| length as usize));
        let run = down * LANES_PER_BLOCK + 2;
        let mut words = zeroed((across + 2) * 8 * run);
        let groups = words[8 * run..][..across * 8 * run].par_chunks_mut(TOGETHER * 8 * run);
        groups.with_min_len(TASK / (TOGETHER * 8 * run)).enumerate().for_each(|(group, strips)| {
            for y in 0..height {
                for (x, strip) in
                    (group * TOGETHER * SIDE..).step_by(SIDE).zip(strips.chunks_exact_mut(8 * run))
                {
                    strip[y % 8 * run + y / 8 + 1] = row(x, y, SIDE.min(width - x)) << MARGIN;
                }
            }
        });
        Self { words, run }
    }

    /// Unpacks the cells from `[x, y]` on to the right.
    pub(super) fn read_row(&self, [mut x, y]: Cell, mut cells: &mut [bool]) {
        while !cells.is_empty() {
            let position = self.column_position(x) + self.row_position(y);
            let (word, run) =
                (self.words[position / 64] >> (position % 64), SIDE - x as usize % SIDE);
            let part = cells.split_off_mut(..run.min(cells.len())).unwrap_or_default();
            (0..).zip(&mut *part).for_each(|(bit, cell): (u32, _)| *cell = word >> bit & 1 != 0);
            x += part.len() as u32;
        }
    }

    pub(super) fn full(size: Cell) -> Self {
        Self::new(size, |_, _, count| (1 << count) - 1)
    }

    pub(super) fn from_cells(size: Cell, cells: &[bool]) -> Self {
        // The product gathers the low bits of eight bytes in the top one.
        let pack = |eight: &[bool; 8]| {
            u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        Self::new(size, |x, y, count| {
            let (eights, rest) = cells[y * size[0] as usize + x..][..count].as_chunks::<8>();
            let last = rest.iter().rfold(0, |bits, &open| bits << 1 | u64::from(open));
            eights.iter().rfold(last, |bits, eight| bits << 8 | pack(eight))
        })
    }

    /// The position of a cell's bit is the sum of one for its column and one for its row.
    #[inline(always)]
    pub(super) fn column_position(&self, x: u32) -> usize {
        (x as usize / SIDE + 1) * 8 * self.run * 64 + MARGIN + x as usize % SIDE
    }

    #[inline(always)]
    pub(super) fn row_position(&self, y: u32) -> usize {
        (y as usize % 8 * self.run + y as usize / 8 + 1) * 64
    }

    #[inline(always)]
    pub(super) fn contains(&self, [x, y]: Cell) -> bool {
        let position = self.column_position(x) + self.row_position(y);
        self.words[position / 64] >> (position % 64) & 1 != 0
    }

    pub(super) fn remove(&mut self, [x, y]: Cell) {
        let position = self.column_position(x) + self.row_position(y);
        self.words[position / 64] &= !(1 << (position % 64));
    }

    pub(super) fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Where vector `j` of a block's window starts in its own strip.
    #[inline(always)]
    fn start(&self, [x, y]: Block, j: usize) -> usize {
        ((x + 1) * 8 + j) * self.run + y * LANES_PER_BLOCK
    }

    /// Vector `j` of a window, without the margins to the left and right.
    #[inline(always)]
    pub(super) fn middle<S: Simd>(&self, simd: S, block: Block, j: usize) -> u64x8<S> {
        u64x8::from_slice(simd, &self.words[self.start(block, j)..][..8])
    }

    #[inline(always)]
    pub(super) fn window<S: Simd>(&self, simd: S, block: Block) -> [u64x8<S>; 8] {
        let (run, strip) = (self.run, 8 * self.run);
        let words = &self.words[self.start(block, 0) - strip..][..23 * run + 8];
        window!(j => {
            let left = u64x8::from_slice(simd, &words[j * run..][..8]);
            let middle = u64x8::from_slice(simd, &words[strip + j * run..][..8]);
            let right = u64x8::from_slice(simd, &words[2 * strip + j * run..][..8]);
            left >> SIDE as u32 | middle | right << SIDE as u32
        })
    }

    /// Removes `cells`, which all lie in the block itself.
    #[inline(always)]
    pub(super) fn remove_all<S: Simd>(&mut self, simd: S, block: Block, cells: &Words) {
        for (j, cells) in cells.iter().enumerate() {
            let (start, kept) = (
                self.start(block, j),
                self.middle(simd, block, j) & !u64x8::from_slice(simd, cells),
            );
            kept.store_slice(&mut self.words[start..][..8]);
        }
    }
}
