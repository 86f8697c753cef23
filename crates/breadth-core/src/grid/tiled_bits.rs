//! A set of cells, one bit each, laid out so that a block and its margin load as eight vectors.
//!
//! The grid is cut into *blocks* of 48 x 48 cells. A *window* is a block with a margin of 8, which
//! makes it 64 x 64. A *strip* is a column of blocks, and a word holds one row of a strip, in bits
//! 8 to 55.
//!
//! A strip is stored as eight *runs* of words: row `y` is in run `y % 8`. Vector `j` of a window is
//! eight consecutive words of run `j`. It therefore holds the window's rows `j`, `j + 8`, ..., and
//! the row below each of them is in the same lane of vector `j + 1`.
//!
//! A border of zeros surrounds the grid: a strip on each side, and a word at each end of a run. So
//! every window lies inside the array. Bits that stand for no cell are always zero.

use fearless_simd::{prelude::*, u64x8};
use rayon::prelude::*;

use super::coordinates::{Cell, Size};
use crate::memory::zeroed;

/// The cells by which a window exceeds its block on each side.
pub(super) const MARGIN: usize = 8;
/// The side of a block. With both margins, a row fills a word.
pub(super) const SIDE: usize = 64 - 2 * MARGIN;
/// The bits of a word that hold the block's own cells.
pub(super) const OWN_BITS: u64 = ((1 << SIDE) - 1) << MARGIN;
/// The vectors of a window, and so the runs of a strip.
pub(super) const VECTORS: usize = 8;
/// The words of a vector. The first and the last hold the margins above and below the block.
pub(super) const LANES: usize = 8;
const LANES_PER_BLOCK: usize = SIDE / VECTORS;
/// The strips or words that the border adds to a length: one at each end.
const BORDER: usize = 2;
/// Fewer words than this are not worth another thread.
const WORDS_PER_TASK: usize = 1 << 15;
/// Strips that are packed side by side, because they share the cache lines of a row of the input.
const STRIPS_PER_GROUP: usize = 8;

/// A column and a row of blocks.
pub(super) type Block = [usize; 2];
/// A window in registers.
pub(super) type Window<S> = [u64x8<S>; VECTORS];
/// A window in memory.
pub(super) type WindowWords = [[u64; LANES]; VECTORS];
/// The index of a bit among all the words.
pub(super) type Position = usize;

/// A position in the border, which no set contains.
pub(super) const OUTSIDE: Position = 0;

/// The array of `$vector` for each vector `$j` of a window. A loop might not be unrolled, and the
/// vectors would then leave the registers.
macro_rules! each_vector {
    ($j:ident => $vector:expr) => { each_vector!($j => $vector; 0 1 2 3 4 5 6 7) };
    ($j:ident => $vector:expr; $($at:literal)*) => { [$({ let $j: usize = $at; $vector }),*] };
}
pub(super) use each_vector;

/// The number of blocks across and down.
pub(super) fn block_counts(size: Size) -> [usize; 2] {
    size.map(|length| (length as usize).div_ceil(SIDE))
}

/// One row of the block in `window`, with its leftmost cell in bit 0.
#[inline(always)]
pub(super) fn block_row(window: &WindowWords, row: usize) -> u64 {
    window[row % VECTORS][row / VECTORS + 1] >> MARGIN
}

#[inline(always)]
pub(super) fn is_set(words: &[u64], position: Position) -> bool {
    words[position / 64] >> (position % 64) & 1 != 0
}

#[inline(always)]
pub(super) fn clear(words: &mut [u64], position: Position) {
    words[position / 64] &= !(1 << (position % 64));
}

#[derive(Clone)]
pub(super) struct TiledBits {
    words: Vec<u64>,
    run_length: usize,
}

impl TiledBits {
    /// The memory of one set, with a table of the positions of its columns and rows.
    pub(super) fn bytes(size: Size) -> u64 {
        let [across, _] = block_counts(size);
        let words = ((across + BORDER) * VECTORS) as u64 * run_length(size) as u64;
        let positions = u64::from(size[0]) + u64::from(size[1]);
        (words + positions) * size_of::<u64>() as u64
    }

    /// The set of all cells.
    pub(super) fn full(size: Size) -> Self {
        Self::from_fn(size, |_, _, count| (1 << count) - 1)
    }

    /// The set of the `cells`, in row order, that are `true`.
    pub(super) fn from_cells(size: Size, cells: &[bool]) -> Self {
        let width = size[0] as usize;
        Self::from_fn(size, |x, y, count| pack(&cells[y * width + x..][..count]))
    }

    /// `bits_at(x, y, count)` gives the bits of `count` cells from `[x, y]` on to the right.
    fn from_fn(size: Size, bits_at: impl Fn(usize, usize, usize) -> u64 + Sync) -> Self {
        let [width, height] = size.map(|length| length as usize);
        let [across, _] = block_counts(size);
        let run_length = run_length(size);
        let strip_length = VECTORS * run_length;
        let group_length = STRIPS_PER_GROUP * strip_length;
        let fill_group = |(group, strips): (usize, &mut [u64])| {
            for y in 0..height {
                let left_edges = (group * STRIPS_PER_GROUP * SIDE..).step_by(SIDE);
                for (x, strip) in left_edges.zip(strips.chunks_exact_mut(strip_length)) {
                    let bits = bits_at(x, y, SIDE.min(width - x));
                    strip[word_in_strip(y, run_length)] = bits << MARGIN;
                }
            }
        };
        let mut words = zeroed((across + BORDER) * strip_length);
        words[strip_length..][..across * strip_length]
            .par_chunks_mut(group_length)
            .with_min_len(WORDS_PER_TASK / group_length)
            .enumerate()
            .for_each(fill_group);
        Self { words, run_length }
    }

    /// The words, for a loop that keeps positions of its own.
    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The position of a cell is the sum of one for its column and one for its row.
    #[inline(always)]
    fn position(&self, [x, y]: Cell) -> Position {
        self.column_position(x) + self.row_position(y)
    }

    #[inline(always)]
    pub(super) fn column_position(&self, x: u32) -> Position {
        let strip = x as usize / SIDE + 1;
        strip * VECTORS * self.run_length * 64 + MARGIN + x as usize % SIDE
    }

    #[inline(always)]
    pub(super) fn row_position(&self, y: u32) -> Position {
        word_in_strip(y as usize, self.run_length) * 64
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        is_set(&self.words, self.position(cell))
    }

    pub(super) fn remove(&mut self, cell: Cell) {
        let position = self.position(cell);
        clear(&mut self.words, position);
    }

    pub(super) fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Unpacks the cells from `[x, y]` on to the right.
    pub(super) fn read_row(&self, [mut x, y]: Cell, mut cells: &mut [bool]) {
        while !cells.is_empty() {
            let position = self.position([x, y]);
            let word = self.words[position / 64] >> (position % 64);
            let left_in_strip = SIDE - x as usize % SIDE;
            let (part, rest) = cells.split_at_mut(left_in_strip.min(cells.len()));
            for (bit, cell) in (0u32..).zip(&mut *part) {
                *cell = word >> bit & 1 != 0;
            }
            x += part.len() as u32;
            cells = rest;
        }
    }

    /// The word at which vector `j` of a block's window starts in the block's own strip.
    #[inline(always)]
    fn vector_start(&self, [x, y]: Block, j: usize) -> usize {
        ((x + 1) * VECTORS + j) * self.run_length + y * LANES_PER_BLOCK
    }

    /// Vector `j` of a block's window, without the margins to the left and right.
    #[inline(always)]
    pub(super) fn strip_vector<S: Simd>(&self, simd: S, block: Block, j: usize) -> u64x8<S> {
        u64x8::from_slice(simd, &self.words[self.vector_start(block, j)..][..LANES])
    }

    #[inline(always)]
    pub(super) fn window<S: Simd>(&self, simd: S, block: Block) -> Window<S> {
        let run = self.run_length;
        let strip = VECTORS * run;
        // From the first vector of the strip on the left to the last of the strip on the right.
        let start = self.vector_start(block, 0) - strip;
        let words = &self.words[start..][..(3 * VECTORS - 1) * run + LANES];
        each_vector!(j => {
            let left = u64x8::from_slice(simd, &words[j * run..][..LANES]);
            let middle = u64x8::from_slice(simd, &words[strip + j * run..][..LANES]);
            let right = u64x8::from_slice(simd, &words[2 * strip + j * run..][..LANES]);
            left >> SIDE as u32 | middle | right << SIDE as u32
        })
    }

    /// Removes `cells`, which all lie in the block itself.
    #[inline(always)]
    pub(super) fn remove_all<S: Simd>(&mut self, simd: S, block: Block, cells: &WindowWords) {
        for (j, cells) in cells.iter().enumerate() {
            let start = self.vector_start(block, j);
            let kept = self.strip_vector(simd, block, j) & !u64x8::from_slice(simd, cells);
            kept.store_slice(&mut self.words[start..][..LANES]);
        }
    }
}

fn run_length(size: Size) -> usize {
    let [_, down] = block_counts(size);
    down * LANES_PER_BLOCK + BORDER
}

/// The word of a strip that holds row `y`.
#[inline(always)]
fn word_in_strip(y: usize, run_length: usize) -> usize {
    y % VECTORS * run_length + y / VECTORS + 1
}

/// Up to 64 cells as bits, the first being the lowest.
#[inline]
fn pack(cells: &[bool]) -> u64 {
    /// A product with this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let to_byte = |eight: &[bool; 8]| {
        u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(GATHER) >> (u64::BITS - u8::BITS)
    };
    let (eights, rest) = cells.as_chunks::<8>();
    let last = rest.iter().rfold(0, |bits, &open| bits << 1 | u64::from(open));
    eights.iter().rfold(last, |bits, eight| bits << 8 | to_byte(eight))
}
