//! The kernel for a finite grid: bit-parallel blocks on wide frontiers, and a queue in corridors.
//!
//! One of the two steps holds the frontier at a time. Both write the same distances to one
//! [`GridState`], and parents follow from those, so the choice changes nothing but the time.
//! Costs are counted in cells taken by the queue.

use std::borrow::Cow;

use fearless_simd::Level;

use super::blocks::Blocks;
use super::coordinates::{Cell, Size, cell_count};
use super::field::Field;
use super::move_table::{self, Move};
use super::queue::Queue;
use super::state::GridState;
use super::tiled_bits::{MARGIN, SIDE, TiledBits};
use crate::levels::Advance;
use crate::{Depth, Limits, NONE, Stop};

/// The cost of a round in one block.
const ROUND_COST: u64 = 24;
/// What the blocks may lose against the queue, beyond one round, before the kernel changes over.
/// Changing has a cost too, so a short corridor is not worth it.
const TOLERATED_LOSS: u64 = 400;

/// The step that holds the frontier.
#[derive(Clone, Copy)]
enum Step {
    Queue,
    Blocks {
        /// What the last rounds have cost beyond the cells that they reached.
        loss: u64,
    },
}

pub(super) struct GridKernel<'g, 'm> {
    state: GridState<'g>,
    moves: &'m [Move],
    /// This is 0 for a piece that leaps over the margin, which so never leaves the queue.
    levels_per_round: u32,
    queue: Queue,
    blocks: Blocks,
    step: Step,
    depth: Depth,
    /// The levels that the last advance took.
    stride: Depth,
    reached: u64,
    isa: Level,
}

impl<'g, 'm> GridKernel<'g, 'm> {
    /// The memory that a search takes: the distances, the open cells and the unvisited ones.
    pub(super) fn bytes(size: Size) -> u64 {
        size_of::<Depth>() as u64 * cell_count(size) + 2 * TiledBits::bytes(size)
    }

    pub(super) fn new(
        size: Size,
        open: Cow<'g, TiledBits>,
        moves: &'m [Move],
        mut sources: Vec<Cell>,
        isa: Level,
    ) -> Self {
        let mut state = GridState::new(size, open);
        sources.retain(|&source| state.add_source(source));
        Self {
            moves,
            levels_per_round: MARGIN as u32 / move_table::reach(moves),
            reached: sources.len() as u64,
            queue: Queue::new(&state, sources),
            blocks: Blocks::new(size),
            state,
            step: Step::Queue,
            depth: 0,
            stride: 0,
            isa,
        }
    }

    pub(super) fn has_reached(&self, cell: Cell) -> bool {
        self.state.has_reached(cell)
    }

    /// The distances of all that has been reached.
    pub(super) fn into_field(mut self) -> Field<'g> {
        self.blocks.retire_all(&mut self.state, self.isa);
        let GridState { size, open, mut distances, .. } = self.state;
        distances.truncate(distances.len() - SIDE);
        Field::new(size, open, move_table::reversed(self.moves), distances)
    }

    fn next_round_cost(&self) -> u64 {
        self.blocks.scheduled_count() as u64 * ROUND_COST
    }

    fn advance_blocks(&mut self, loss: u64, max_depth: Depth) -> u64 {
        let cost = self.next_round_cost();
        self.stride = self.levels_per_round.min(max_depth - self.depth);
        let gained =
            self.blocks.advance(&mut self.state, self.moves, self.depth, self.stride, self.isa);
        let loss = (loss + cost).saturating_sub(gained);
        if loss <= TOLERATED_LOSS + cost {
            self.step = Step::Blocks { loss };
        } else {
            self.blocks.retire_all(&mut self.state, self.isa);
            self.queue.set_frontier(self.blocks.frontier());
            self.step = Step::Queue;
        }
        gained
    }

    fn advance_queue(&mut self, max_depth: Depth) -> u64 {
        let advanced = self.queue.advance(&mut self.state, self.moves, self.depth, max_depth);
        self.stride = advanced.depth - self.depth;
        let frontier = self.queue.frontier();
        let likely_gain = frontier.len() as u64 * u64::from(self.levels_per_round);
        // A round has one block at least, so a smaller gain is not worth counting them.
        if likely_gain > ROUND_COST {
            self.blocks.schedule_near(frontier);
            if likely_gain > self.next_round_cost() {
                self.step = Step::Blocks { loss: 0 };
            }
        }
        advanced.gained
    }
}

impl Advance for GridKernel<'_, '_> {
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        let max_depth = limits.max_depth.unwrap_or(NONE);
        let gained = match self.step {
            Step::Blocks { loss } => self.advance_blocks(loss, max_depth),
            Step::Queue => self.advance_queue(max_depth),
        };
        self.depth += self.stride;
        self.reached += gained;
        Ok(gained)
    }

    fn held(&self) -> u64 {
        self.reached
    }

    fn stride(&self) -> Depth {
        self.stride
    }
}
