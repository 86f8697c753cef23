//! The bit-parallel step, which takes several levels at once in each block that the frontier is in.
//!
//! A block is loaded with a margin of 8 cells, and the reached cells of that window grow by one
//! move a step, in registers. What lies outside the window is wrong, but the error creeps in no
//! faster than the piece moves, so the block itself is exact for `8 / reach` steps. Stencil codes
//! call this overlapped tiling.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::kernel::Ground;
use super::moves::{self, Move, Offset, specialised};
use super::sheet::Sheet;
use super::strips::{self, Block, Cell, MARGIN, OWN_BITS, SIDE, Words, window};
use crate::Depth;
use crate::bitmap::ones;

type Window<S> = [u64x8<S>; 8];

/// The stamp of a block in which nothing is left to reach.
const FINISHED: u32 = u32::MAX;

/// What one round found in one block.
#[derive(Default)]
#[repr(C, align(64))]
struct Outcome {
    gained: Words,
    /// Those that were gained in the last step.
    frontier: Words,
    block: Block,
    /// Bit `3 * row + column` stands for each of the nine blocks that the frontier can enter next.
    wakes: u32,
    finished: bool,
}

pub(super) struct Blocks {
    /// The number of blocks across, with one more on each side.
    pitch: usize,
    /// For each block, the last round that it was woken for.
    stamps: Vec<u32>,
    round: u32,
    /// The blocks of this round. One that stays awake keeps its sheet.
    awake: Vec<(Block, Box<Sheet>)>,
    woken: Vec<Block>,
    /// Whether each block is in `awake`.
    has_sheet: Vec<bool>,
    /// The first `concluded` are those of the last round.
    outcomes: Vec<Outcome>,
    concluded: usize,
    spare_sheets: Vec<Box<Sheet>>,
}

impl Blocks {
    pub(super) fn new(size: Cell) -> Self {
        let [across, down] = strips::blocks(size);
        let pitch = across + 2;
        let mut stamps = vec![FINISHED; pitch * (down + 2)];
        stamps.chunks_mut(pitch).skip(1).take(down).for_each(|row| row[1..=across].fill(0));
        let (awake, woken, outcomes, spare_sheets) = Default::default();
        Self {
            pitch,
            has_sheet: vec![false; stamps.len()],
            stamps,
            round: 0,
            awake,
            woken,
            outcomes,
            concluded: 0,
            spare_sheets,
        }
    }

    /// The number of blocks in the next round.
    pub(super) fn len(&self) -> usize {
        self.awake.len() + self.woken.len()
    }

    #[inline(always)]
    fn slot(&self, [x, y]: Block) -> usize {
        (y + 1) * self.pitch + x + 1
    }

    /// Plans a round for the blocks near `frontier`. No block may be awake.
    pub(super) fn wake_near(&mut self, frontier: &[Cell]) {
        self.round += 1;
        self.woken.clear();
        for cell in frontier {
            let [x, y] = cell.map(|part| part as usize);
            let sides = |at: usize| {
                u32::from(at % SIDE < MARGIN) | 2 | u32::from(at % SIDE >= SIDE - MARGIN) << 2
            };
            self.wake(
                [x / SIDE, y / SIDE],
                ones(sides(y).into()).map(|row| sides(x) << (3 * row)).sum(),
            );
        }
    }

    #[inline(always)]
    fn wake(&mut self, [x, y]: Block, around: u32) {
        for bit in ones(around.into()) {
            let (column, row) = (x + bit as usize % 3, y + bit as usize / 3);
            let slot = row * self.pitch + column;
            if self.stamps[slot] < self.round {
                self.stamps[slot] = self.round;
                if !self.has_sheet[slot] {
                    self.woken.push([column - 1, row - 1]);
                }
            }
        }
    }

    /// Takes `steps` steps from `depth`, and returns the number of cells reached.
    pub(super) fn advance(
        &mut self,
        ground: &mut Ground,
        moves: &[Move],
        depth: Depth,
        steps: u32,
        level: Level,
    ) -> u64 {
        while let Some(block) = self.woken.pop() {
            let (slot, mut sheet) = (self.slot(block), self.spare_sheets.pop().unwrap_or_default());
            sheet.restart(depth);
            self.has_sheet[slot] = true;
            self.awake.push((block, sheet));
        }
        self.outcomes.resize_with(self.outcomes.len().max(self.awake.len()), Outcome::default);
        // Every window is read before any block is written.
        let gained = specialised!(moves => dispatch!(level, simd => {
            let mut gained = u64x8::splat(simd, 0);
            for ((block, sheet), outcome) in self.awake.iter_mut().zip(&mut self.outcomes) {
                gained += spread(simd, ground, moves(), *block, steps, sheet, outcome);
            }
            gained.reduce_sum()
        }));
        dispatch!(level, simd => self.conclude(simd, ground, depth + steps));
        gained
    }

    /// Writes the round's outcomes, plans the next round, and retires the blocks that are not in it.
    #[inline(always)]
    fn conclude<S: Simd>(&mut self, simd: S, ground: &mut Ground, depth: Depth) {
        self.round += 1;
        self.concluded = self.awake.len();
        for at in 0..self.concluded {
            let Outcome { block, wakes, finished, .. } = self.outcomes[at];
            let slot = self.slot(block);
            ground.free.remove_all(simd, block, &self.outcomes[at].gained);
            if finished {
                self.stamps[slot] = FINISHED;
            }
            self.wake(block, wakes);
        }
        for at in (0..self.awake.len()).rev() {
            let slot = self.slot(self.awake[at].0);
            let (stays, (block, sheet)) = (self.stamps[slot] == self.round, &mut self.awake[at]);
            if !stays || !sheet.has_room_for(MARGIN as u32) {
                sheet.write(simd, *block, &mut ground.field, ground.size[0] as usize);
                if stays {
                    sheet.restart(depth);
                } else {
                    self.has_sheet[slot] = false;
                    self.spare_sheets.push(self.awake.swap_remove(at).1);
                }
            }
        }
    }

    /// Writes all depths to the field, and leaves no block awake.
    pub(super) fn settle(&mut self, ground: &mut Ground, level: Level) {
        while let Some((block, mut sheet)) = self.awake.pop() {
            dispatch!(level, simd => sheet.write(simd, block, &mut ground.field, ground.size[0] as usize));
            let slot = self.slot(block);
            self.has_sheet[slot] = false;
            self.spare_sheets.push(sheet);
        }
    }

    /// The cells of the last step.
    pub(super) fn frontier(&self) -> impl Iterator<Item = Cell> {
        self.outcomes[..self.concluded].iter().flat_map(|outcome| {
            let [x, y] = outcome.block.map(|part| (part * SIDE) as u32);
            (0..SIDE).flat_map(move |row| {
                ones(outcome.frontier[row % 8][row / 8 + 1] >> MARGIN)
                    .map(move |bit| [x + bit, y + row as u32])
            })
        })
    }
}

/// Takes `steps` steps in one block. The lanes of the result add up to the cells gained.
#[inline(always)]
fn spread<S: Simd>(
    simd: S,
    ground: &Ground,
    moves: &[Move],
    block: Block,
    steps: u32,
    sheet: &mut Sheet,
    outcome: &mut Outcome,
) -> u64x8<S> {
    let (open, free) = (ground.open.window(simd, block), ground.free.window(simd, block));
    let mut reached = window!(j => open[j] & !free[j]);
    let mut before = reached;
    for _ in 0..steps {
        before = reached;
        reached = grown(&before, &open, moves);
        sheet.record(&reached);
    }

    let own =
        u64x8::load_array(simd, [0, OWN_BITS, OWN_BITS, OWN_BITS, OWN_BITS, OWN_BITS, OWN_BITS, 0]);
    let [mut count, mut rim, mut left] = [u64x8::splat(simd, 0); 3];
    window!(j => {
        let free = ground.free.middle(simd, block, j) & own;
        let (gained, frontier) = (reached[j] & free, reached[j] & !before[j] & own);
        gained.store_slice(&mut outcome.gained[j]);
        frontier.store_slice(&mut outcome.frontier[j]);
        (gained | u64x8::from_slice(simd, &sheet.gained[j])).store_slice(&mut sheet.gained[j]);
        count += gained.count_ones();
        rim |= frontier;
        left |= free & !gained;
    });
    let lanes_with = |vector: u64x8<S>, bits: u64| (vector & bits).simd_ne(0).to_bitmask() as u32;
    // The first and the last lane of the block border on the blocks above and below.
    let rows = |bits| {
        let lanes = lanes_with(rim, bits);
        lanes >> 1 & 1 | u32::from(lanes != 0) << 3 | lanes & 1 << 6
    };
    outcome.wakes = rows(0xff << MARGIN) | rows(OWN_BITS) << 1 | rows(0xff << SIDE) << 2;
    (outcome.block, outcome.finished) = (block, lanes_with(left, OWN_BITS) == 0);
    count
}

/// `reached`, and the open cells one move from it.
#[inline(always)]
fn grown<S: Simd>(reached: &Window<S>, open: &Window<S>, moves: &[Move]) -> Window<S> {
    let mut next = *reached;
    moves::each(
        moves,
        #[inline(always)]
        |_, one| {
            let back = one.reversed();
            let mut arrivals = shifted(reached, back.step);
            if let Some(via) = back.via[0] {
                let clear = shifted(open, via);
                arrivals = window!(j => arrivals[j] & clear[j]);
            }
            if let Some(via) = back.via[1] {
                let clear = shifted(open, via);
                arrivals = window!(j => arrivals[j] & clear[j]);
            }
            next = window!(j => next[j] | arrivals[j]);
        },
    );
    window!(j => next[j] & open[j])
}

/// For each cell, what `window` holds at `offset` from it.
#[inline(always)]
fn shifted<S: Simd>(window: &Window<S>, [dx, dy]: Offset) -> Window<S> {
    window!(j => {
        let row = j as i32 + dy;
        let vector = window[row.rem_euclid(8) as usize];
        let vector = match row {
            ..0 => vector.rotate_elements_right::<1>(),
            0..8 => vector,
            8.. => vector.rotate_elements_left::<1>(),
        };
        if dx < 0 { vector << dx.unsigned_abs() } else { vector >> dx.unsigned_abs() }
    })
}
