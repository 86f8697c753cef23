//! The step for corridors: a queue of cells, which takes many levels in one call.

use super::kernel::Ground;
use super::moves::{self, Move, Offset, specialised};
use super::strips::Cell;
use crate::Depth;
use crate::bitmap::ones;

/// The cells to take in one call, beyond a few frontiers. Between calls the kernel sees whether
/// the bit-parallel step would do better.
const BURST: usize = 48;
const LONGEST_BURST: usize = 1 << 12;

pub(super) struct Queue {
    /// Between calls, the frontier.
    pub(super) cells: Vec<Cell>,
    /// The positions of each column and row in the strips.
    columns: Vec<usize>,
    rows: Vec<usize>,
    burst: usize,
}

impl Queue {
    pub(super) fn new(ground: &Ground, cells: Vec<Cell>) -> Self {
        let columns = (0..ground.size[0]).map(|x| ground.free.column_position(x)).collect();
        let rows = (0..ground.size[1]).map(|y| ground.free.row_position(y)).collect();
        Self { cells, columns, rows, burst: BURST }
    }

    /// Goes on from `depth`, to `last` at most. Returns the new depth and the cells reached.
    pub(super) fn advance(
        &mut self,
        ground: &mut Ground,
        moves: &[Move],
        depth: Depth,
        last: Depth,
    ) -> (Depth, u64) {
        let start = self.cells.len();
        let enough = 4 * start + self.burst;
        self.burst = LONGEST_BURST.min(self.burst * 2);
        let (depth, head, walked) =
            specialised!(moves => self.run(ground, moves, depth, last, enough));
        let gained = self.cells.len() - start + walked;
        self.cells.drain(..head);
        (depth, gained as u64)
    }

    /// Returns the depth of the frontier, where it starts in the queue, and the cells that
    /// were reached without the queue.
    #[inline(never)]
    fn run<'m>(
        &mut self,
        ground: &mut Ground,
        moves: impl Fn() -> &'m [Move],
        mut depth: Depth,
        last: Depth,
        enough: usize,
    ) -> (Depth, usize, usize) {
        let (columns, rows, moves) = (&self.columns[..], &self.rows[..], moves());
        let (open, free) = (&ground.open.words[..], &mut ground.free.words[..]);
        let (field, width) = (&mut ground.field[..], ground.size[0] as usize);
        let (mut cells, mut head) = (std::mem::take(&mut self.cells), 0);
        // Position 0 is in the ring of walls.
        let locate = |[x, y]: Cell, [dx, dy]: Offset| {
            let cell = [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)];
            match (columns.get(cell[0] as usize), rows.get(cell[1] as usize)) {
                (Some(column), Some(row)) => (cell, column + row),
                _ => (cell, 0),
            }
        };
        let has = |words: &[u64], position: usize| words[position / 64] >> (position % 64) & 1 != 0;
        let allows = |free: &[u64], from: Cell, one: Move| {
            let passes = |via: Option<Offset>| via.is_none_or(|via| has(open, locate(from, via).1));
            has(free, locate(from, one.step).1) & passes(one.via[0]) & passes(one.via[1])
        };
        let choices = |free: &[u64], from: Cell| {
            let mut allowed = 0;
            moves::each(
                moves,
                #[inline(always)]
                |at, one| allowed |= u64::from(allows(free, from, one)) << at,
            );
            allowed
        };
        let mut walked = 0;
        while head < cells.len() && head + walked < enough && depth < last {
            if let [here] = &mut cells[head..] {
                // A lone cell follows its corridor without the queue. While that runs straight on,
                // the next cell is known before the tests of this one are done.
                let (mut cell, mut way, mut step) = (*here, u64::MAX, [0; 2]);
                while depth + 1 < last && walked < enough {
                    let allowed = choices(free, cell);
                    if allowed != way {
                        if !allowed.is_power_of_two() {
                            break;
                        }
                        (way, step) = (allowed, moves[allowed.ilog2() as usize].step);
                    }
                    let position;
                    (cell, position) = locate(cell, step);
                    (depth, walked) = (depth + 1, walked + 1);
                    free[position / 64] &= !(1 << (position % 64));
                    field[cell[1] as usize * width + cell[0] as usize] = depth;
                }
                *here = cell;
            }
            depth += 1;
            let level = head..cells.len();
            head = level.end;
            let is_lone = level.len() <= 2;
            for at in level {
                let from = cells[at];
                let mut take = |free: &mut [u64], one: Move| {
                    let (cell, position) = locate(from, one.step);
                    free[position / 64] &= !(1 << (position % 64));
                    field[cell[1] as usize * width + cell[0] as usize] = depth;
                    cells.push(cell);
                };
                if is_lone {
                    // With no other cell to work on, only a guessed branch keeps the processor busy.
                    moves::each(
                        moves,
                        #[inline(always)]
                        |_, one| {
                            if allows(free, from, one) {
                                take(free, one)
                            }
                        },
                    );
                } else {
                    // Two moves may have one step, so each is tried again.
                    for one in ones(choices(free, from)).map(|at| moves[at as usize]) {
                        if moves.len() <= 8 || allows(free, from, one) {
                            take(free, one);
                        }
                    }
                }
            }
        }
        self.cells = cells;
        (depth, head, walked)
    }
}
