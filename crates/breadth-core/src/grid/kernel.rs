//! The kernel for a finite grid: bit-parallel on wide frontiers, and a queue in corridors.
//!
//! Both steps write the same distances, and parents follow from those, so the choice between them
//! changes nothing but the time.

use std::borrow::Cow;

use fearless_simd::Level;

use super::blocks::Blocks;
use super::moves::{self, Move};
use super::queue::Queue;
use super::strips::{Cell, MARGIN, SIDE, Strips};
use crate::levels::Advance;
use crate::memory::filled;
use crate::{Depth, Limits, NONE, Stop};

/// A round in one block costs as much as this many cells in the queue.
const ROUND_COST: u64 = 24;
/// What the blocks may lose against the queue, in cells, before the kernel changes over.
const PATIENCE: u64 = 400;

/// What both steps read and write.
pub(super) struct Ground<'g> {
    pub(super) size: Cell,
    pub(super) open: Cow<'g, Strips>,
    /// The open cells that have not been reached.
    pub(super) free: Strips,
    /// Distances in row order, with [`SIDE`] entries to spare. Awake blocks have not written theirs.
    pub(super) field: Vec<Depth>,
}

pub(super) struct GridKernel<'g, 'm> {
    ground: Ground<'g>,
    moves: &'m [Move],
    /// The levels that a round takes, which is 0 for a piece that leaps over the margin.
    steps: u32,
    queue: Queue,
    blocks: Blocks,
    /// While the blocks have the frontier: what they have lately lost against the queue.
    debt: Option<u64>,
    depth: Depth,
    stride: Depth,
    reached: u64,
    level: Level,
}

impl<'g, 'm> GridKernel<'g, 'm> {
    pub(super) fn new(
        size: Cell,
        open: Cow<'g, Strips>,
        moves: &'m [Move],
        mut sources: Vec<Cell>,
        level: Level,
    ) -> Self {
        let [width, height] = size.map(|length| length as usize);
        let (mut free, mut field) = (open.as_ref().clone(), filled(width * height + SIDE, NONE));
        sources.retain(|&[x, y]| {
            let is_new = free.contains([x, y]);
            free.remove([x, y]);
            is_new
        });
        sources.iter().for_each(|&[x, y]| field[y as usize * width + x as usize] = 0);
        let ground = Ground { size, open, free, field };
        let (steps, reached) = (MARGIN as u32 / moves::reach(moves), sources.len() as u64);
        let (queue, blocks) = (Queue::new(&ground, sources), Blocks::new(size));
        Self {
            ground,
            moves,
            steps,
            queue,
            blocks,
            debt: None,
            depth: 0,
            stride: 0,
            reached,
            level,
        }
    }

    pub(super) fn has_reached(&self, cell: Cell) -> bool {
        self.ground.open.contains(cell) && !self.ground.free.contains(cell)
    }

    /// The open cells, and the distance of every cell in row order.
    pub(super) fn finish(mut self) -> (Cow<'g, Strips>, Vec<Depth>) {
        self.blocks.settle(&mut self.ground, self.level);
        let Ground { open, mut field, .. } = self.ground;
        field.truncate(field.len() - SIDE);
        (open, field)
    }

    fn advance_blocks(&mut self, debt: u64, last: Depth) -> u64 {
        let cost = self.blocks.len() as u64 * ROUND_COST;
        self.stride = self.steps.min(last - self.depth);
        let gained =
            self.blocks.advance(&mut self.ground, self.moves, self.depth, self.stride, self.level);
        self.debt =
            Some((debt + cost).saturating_sub(gained)).filter(|&debt| debt <= PATIENCE + cost);
        if self.debt.is_none() {
            self.blocks.settle(&mut self.ground, self.level);
            self.queue.cells.clear();
            self.queue.cells.extend(self.blocks.frontier());
        }
        gained
    }

    fn advance_queue(&mut self, last: Depth) -> u64 {
        let (depth, gained) = self.queue.advance(&mut self.ground, self.moves, self.depth, last);
        self.stride = depth - self.depth;
        let per_round = self.queue.cells.len() as u64 * u64::from(self.steps);
        if per_round > ROUND_COST {
            self.blocks.wake_near(&self.queue.cells);
            self.debt = (per_round > self.blocks.len() as u64 * ROUND_COST).then_some(0);
        }
        gained
    }
}

impl Advance for GridKernel<'_, '_> {
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        let last = limits.max_depth.unwrap_or(NONE);
        let gained = match self.debt {
            Some(debt) => self.advance_blocks(debt, last),
            None => self.advance_queue(last),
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
