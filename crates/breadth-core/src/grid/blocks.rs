//! The step for wide frontiers: it schedules the blocks that the frontier is in.
//!
//! A *round* takes the same few levels in every *active* block, by [`super::stencil`]. All windows
//! are read before any block is written, so the order of the blocks changes nothing. A block keeps
//! its depths in planes while it is active, and writes them as distances when it retires.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::coordinates::{Cell, Size};
use super::depth_planes::DepthPlanes;
use super::move_table::{Move, specialised};
use super::state::GridState;
use super::stencil::{NEIGHBOURHOOD_SIDE, Neighbourhood, Outcome, expand_block};
use super::tiled_bits::{Block, MARGIN, SIDE, block_counts, block_row};
use crate::Depth;
use crate::bitmap::ones;

/// The number of a round, from 1 up.
type Round = u32;

/// Marks a block in which nothing is left to reach. No round is later, so none schedules it.
const FINISHED: Round = Round::MAX;
/// A piece that moves one cell at a time crosses the margin in this many steps.
const MOST_STEPS_PER_ROUND: u32 = MARGIN as u32;

struct ActiveBlock {
    block: Block,
    planes: Box<DepthPlanes>,
}

/// A block's *slot* is its index in row order, with a border of finished blocks round the grid.
pub(super) struct Blocks {
    slots_per_row: usize,
    /// For each slot, the last round that it was scheduled for.
    scheduled_for: Vec<Round>,
    /// For each slot, whether its block is in `active`.
    is_active: Vec<bool>,
    round: Round,
    active: Vec<ActiveBlock>,
    /// The blocks that become active in the next round.
    pending: Vec<Block>,
    /// The first `outcome_count` are those of the last round.
    outcomes: Vec<Outcome>,
    outcome_count: usize,
    spare_planes: Vec<Box<DepthPlanes>>,
}

impl Blocks {
    pub(super) fn new(size: Size) -> Self {
        let [across, down] = block_counts(size);
        let slots_per_row = across + 2;
        let slots = slots_per_row * (down + 2);
        let mut scheduled_for = vec![FINISHED; slots];
        for row in scheduled_for.chunks_mut(slots_per_row).skip(1).take(down) {
            row[1..=across].fill(0);
        }
        Self {
            slots_per_row,
            scheduled_for,
            is_active: vec![false; slots],
            round: 0,
            active: Vec::new(),
            pending: Vec::new(),
            outcomes: Vec::new(),
            outcome_count: 0,
            spare_planes: Vec::new(),
        }
    }

    /// The number of blocks in the next round.
    pub(super) fn scheduled_count(&self) -> usize {
        self.active.len() + self.pending.len()
    }

    #[inline(always)]
    fn slot(&self, [x, y]: Block) -> usize {
        (y + 1) * self.slots_per_row + x + 1
    }

    /// Plans a round for the blocks near `frontier`. No block may be active.
    pub(super) fn schedule_near(&mut self, frontier: &[Cell]) {
        self.round += 1;
        self.pending.clear();
        for cell in frontier {
            let [x, y] = cell.map(|part| part as usize);
            let columns = blocks_near(x);
            let rows = ones(blocks_near(y).into());
            let near = rows.map(|row| columns << (NEIGHBOURHOOD_SIDE as u32 * row)).sum();
            self.schedule([x / SIDE, y / SIDE], near);
        }
    }

    /// Adds the blocks of a neighbourhood of `[x, y]` to the round that is being planned.
    #[inline(always)]
    fn schedule(&mut self, [x, y]: Block, neighbourhood: Neighbourhood) {
        for bit in ones(neighbourhood.into()) {
            // These count the border too.
            let column = x + bit as usize % NEIGHBOURHOOD_SIDE;
            let row = y + bit as usize / NEIGHBOURHOOD_SIDE;
            let slot = row * self.slots_per_row + column;
            if self.scheduled_for[slot] < self.round {
                self.scheduled_for[slot] = self.round;
                if !self.is_active[slot] {
                    self.pending.push([column - 1, row - 1]);
                }
            }
        }
    }

    /// Takes a round of `steps` steps from `depth`, and returns the number of cells reached.
    pub(super) fn advance(
        &mut self,
        state: &mut GridState,
        moves: &[Move],
        depth: Depth,
        steps: u32,
        isa: Level,
    ) -> u64 {
        self.activate_pending(depth);
        let gained = specialised!(moves, table => {
            dispatch!(isa, simd => self.expand(simd, state, table(), steps))
        });
        dispatch!(isa, simd => self.finish_round(simd, state, depth + steps));
        gained
    }

    #[inline(always)]
    fn activate_pending(&mut self, depth: Depth) {
        while let Some(block) = self.pending.pop() {
            let slot = self.slot(block);
            let mut planes = self.spare_planes.pop().unwrap_or_default();
            planes.restart(depth);
            self.is_active[slot] = true;
            self.active.push(ActiveBlock { block, planes });
        }
        if self.outcomes.len() < self.active.len() {
            self.outcomes.resize_with(self.active.len(), Outcome::default);
        }
    }

    /// Works out the outcome of each active block, and returns the number of cells reached.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, state: &GridState, moves: &[Move], steps: u32) -> u64 {
        let mut gained = u64x8::splat(simd, 0);
        for (ActiveBlock { block, planes }, outcome) in
            self.active.iter_mut().zip(&mut self.outcomes)
        {
            gained += expand_block(simd, state, moves, *block, steps, planes, outcome);
        }
        gained.reduce_sum()
    }

    /// Applies the outcomes, plans the next round, and retires the blocks that are not in it.
    #[inline(always)]
    fn finish_round<S: Simd>(&mut self, simd: S, state: &mut GridState, depth: Depth) {
        self.round += 1;
        self.outcome_count = self.active.len();
        for at in 0..self.outcome_count {
            let Outcome { block, next_blocks, finished, .. } = self.outcomes[at];
            let slot = self.slot(block);
            state.unvisited.remove_all(simd, block, &self.outcomes[at].gained);
            if finished {
                self.scheduled_for[slot] = FINISHED;
            }
            self.schedule(block, next_blocks);
        }
        let width = state.width();
        for at in (0..self.active.len()).rev() {
            let slot = self.slot(self.active[at].block);
            let stays = self.scheduled_for[slot] == self.round;
            let ActiveBlock { block, planes } = &mut self.active[at];
            if stays && planes.has_room_for(MOST_STEPS_PER_ROUND) {
                continue;
            }
            planes.write(simd, *block, &mut state.distances, width);
            if stays {
                planes.restart(depth);
            } else {
                self.is_active[slot] = false;
                self.spare_planes.push(self.active.swap_remove(at).planes);
            }
        }
    }

    /// Writes the distances of all active blocks, and leaves none active.
    pub(super) fn retire_all(&mut self, state: &mut GridState, isa: Level) {
        let width = state.width();
        while let Some(ActiveBlock { block, mut planes }) = self.active.pop() {
            dispatch!(isa, simd => planes.write(simd, block, &mut state.distances, width));
            let slot = self.slot(block);
            self.is_active[slot] = false;
            self.spare_planes.push(planes);
        }
    }

    /// The cells of the last step.
    pub(super) fn frontier(&self) -> impl Iterator<Item = Cell> {
        self.outcomes[..self.outcome_count].iter().flat_map(|outcome| {
            let [left, top] = outcome.block.map(|part| (part * SIDE) as u32);
            (0..SIDE).flat_map(move |row| {
                let columns = ones(block_row(&outcome.frontier, row));
                columns.map(move |column| [left + column, top + row as u32])
            })
        })
    }
}

/// Along one axis, the blocks whose windows hold `coordinate`: a bit for the previous block, one
/// for its own, and one for the next.
#[inline(always)]
fn blocks_near(coordinate: usize) -> u32 {
    let previous = u32::from(coordinate % SIDE < MARGIN);
    let next = u32::from(coordinate % SIDE >= SIDE - MARGIN);
    previous | 1 << 1 | next << 2
}
