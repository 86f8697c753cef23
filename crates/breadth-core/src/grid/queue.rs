//! The step for corridors: a first-in, first-out queue of cells, which takes many levels in a call.
//!
//! Between calls the queue holds exactly the frontier. A cell gets its distance, and leaves the
//! unvisited set, when it is added.

use super::coordinates::{Cell, Offset, wrapping_add};
use super::move_table::{self, MOST_MOVES, Move, specialised};
use super::state::GridState;
use super::tiled_bits::{self, OUTSIDE, Position};
use crate::Depth;
use crate::bitmap::ones;

/// Between calls the kernel sees whether the bit-parallel step would do better. That reads the
/// frontier, so a call takes this many frontiers' worth of cells to repay it, and a burst more.
const FRONTIERS_PER_CALL: usize = 4;
/// The burst is short at first, so that an open board soon changes over. It doubles with each call.
const FIRST_BURST: usize = 48;
const LONGEST_BURST: usize = 1 << 12;
/// In a level of no more cells than this, the processor has nothing to overlap a cell's tests with.
const NARROW_LEVEL: usize = 2;

/// Some of the moves of a table, a bit for each.
type MoveSet = u64;

pub(super) struct Queue {
    cells: Vec<Cell>,
    /// The positions of each column and row in the tiled bits, which spare a division.
    columns: Vec<Position>,
    rows: Vec<Position>,
    burst: usize,
}

/// How far one call went.
pub(super) struct Advanced {
    /// The depth of the new frontier.
    pub(super) depth: Depth,
    /// The number of cells reached.
    pub(super) gained: u64,
}

impl Queue {
    pub(super) fn new(state: &GridState, frontier: Vec<Cell>) -> Self {
        let [width, height] = state.size;
        let columns = (0..width).map(|x| state.unvisited.column_position(x)).collect();
        let rows = (0..height).map(|y| state.unvisited.row_position(y)).collect();
        Self { cells: frontier, columns, rows, burst: FIRST_BURST }
    }

    pub(super) fn frontier(&self) -> &[Cell] {
        &self.cells
    }

    pub(super) fn set_frontier(&mut self, cells: impl Iterator<Item = Cell>) {
        self.cells.clear();
        self.cells.extend(cells);
    }

    /// Goes on from `depth`, to `max_depth` at most.
    pub(super) fn advance(
        &mut self,
        state: &mut GridState,
        moves: &[Move],
        depth: Depth,
        max_depth: Depth,
    ) -> Advanced {
        let quota = FRONTIERS_PER_CALL * self.cells.len() + self.burst;
        self.burst = LONGEST_BURST.min(self.burst * 2);
        specialised!(moves, table => self.run(state, table, depth, max_depth, quota))
    }

    /// Takes whole levels until it has expanded `quota` cells. Each `table` gets its own copy.
    #[inline(never)]
    fn run<'m>(
        &mut self,
        state: &mut GridState,
        table: impl Fn() -> &'m [Move],
        mut depth: Depth,
        max_depth: Depth,
        quota: usize,
    ) -> Advanced {
        let mut view = View {
            moves: table(),
            columns: &self.columns,
            rows: &self.rows,
            width: state.width(),
            open: state.open.words(),
            unvisited: state.unvisited.words_mut(),
            distances: &mut state.distances,
        };
        let mut cells = std::mem::take(&mut self.cells);
        let first_frontier = cells.len();
        let mut head = 0;
        // The cells that were reached without the queue.
        let mut walked = 0;
        while head < cells.len() && head + walked < quota && depth < max_depth {
            if let [only] = &mut cells[head..] {
                let mut walk = Walk::at(*only);
                while depth + 1 < max_depth && walked < quota {
                    if !view.follow_corridor(&mut walk, depth + 1) {
                        break;
                    }
                    depth += 1;
                    walked += 1;
                }
                *only = walk.cell;
            }
            depth += 1;
            let level = head..cells.len();
            head = level.end;
            let is_narrow = level.len() <= NARROW_LEVEL;
            for at in level {
                if is_narrow {
                    view.expand_by_branches(cells[at], depth, &mut cells);
                } else {
                    view.expand_by_mask(cells[at], depth, &mut cells);
                }
            }
        }
        let gained = cells.len() - first_frontier + walked;
        self.cells = cells;
        self.cells.drain(..head);
        Advanced { depth, gained: gained as u64 }
    }
}

/// A frontier of one cell, which follows its corridor without the queue.
struct Walk {
    cell: Cell,
    /// The one move that was allowed from the cell before, and its step.
    heading: MoveSet,
    step: Offset,
}

impl Walk {
    #[inline(always)]
    fn at(cell: Cell) -> Self {
        // No cell allows this many moves, so the first one sets the heading.
        Self { cell, heading: MoveSet::MAX, step: [0, 0] }
    }
}

/// The state as plain slices. Every method is inlined, so that these stay in registers and a
/// constant table of moves becomes straight code.
struct View<'a> {
    moves: &'a [Move],
    columns: &'a [Position],
    rows: &'a [Position],
    width: usize,
    open: &'a [u64],
    unvisited: &'a mut [u64],
    distances: &'a mut [Depth],
}

impl View<'_> {
    #[inline(always)]
    fn position(&self, [x, y]: Cell) -> Position {
        match (self.columns.get(x as usize), self.rows.get(y as usize)) {
            (Some(column), Some(row)) => column + row,
            _ => OUTSIDE,
        }
    }

    #[inline(always)]
    fn can_pass(&self, from: Cell, via: Option<Offset>) -> bool {
        match via {
            Some(via) => tiled_bits::is_set(self.open, self.position(wrapping_add(from, via))),
            None => true,
        }
    }

    /// Whether a move is possible and leads to an unvisited cell. `&` keeps it free of branches.
    #[inline(always)]
    fn allows(&self, from: Cell, Move { step, via }: Move) -> bool {
        let is_new = tiled_bits::is_set(self.unvisited, self.position(wrapping_add(from, step)));
        is_new & self.can_pass(from, via[0]) & self.can_pass(from, via[1])
    }

    #[inline(always)]
    fn allowed_moves(&self, from: Cell) -> MoveSet {
        let mut allowed = 0;
        move_table::for_each_unrolled(
            self.moves,
            #[inline(always)]
            |at, candidate| allowed |= MoveSet::from(self.allows(from, candidate)) << at,
        );
        allowed
    }

    /// Reaches the cell at `step` from a cell, and returns it.
    #[inline(always)]
    fn visit(&mut self, from: Cell, step: Offset, depth: Depth) -> Cell {
        let [x, y] = wrapping_add(from, step);
        let position = self.position([x, y]);
        tiled_bits::clear(self.unvisited, position);
        self.distances[y as usize * self.width + x as usize] = depth;
        [x, y]
    }

    /// Moves on to the next cell, at `depth`. False means that the corridor ends or forks.
    #[inline(always)]
    fn follow_corridor(&mut self, walk: &mut Walk, depth: Depth) -> bool {
        let allowed = self.allowed_moves(walk.cell);
        // While the corridor runs straight on, the processor guesses this branch, and so knows the
        // next cell before the tests of this one are done.
        if allowed != walk.heading {
            if !allowed.is_power_of_two() {
                return false;
            }
            walk.heading = allowed;
            walk.step = self.moves[allowed.ilog2() as usize].step;
        }
        walk.cell = self.visit(walk.cell, walk.step, depth);
        true
    }

    /// With no other cell to work on, only a guessed branch keeps the processor busy.
    #[inline(always)]
    fn expand_by_branches(&mut self, from: Cell, depth: Depth, queue: &mut Vec<Cell>) {
        move_table::for_each_unrolled(
            self.moves,
            #[inline(always)]
            |_, candidate| {
                if self.allows(from, candidate) {
                    queue.push(self.visit(from, candidate.step, depth));
                }
            },
        );
    }

    /// Tests all moves first, which leaves fewer branches to guess wrong.
    #[inline(always)]
    fn expand_by_mask(&mut self, from: Cell, depth: Depth, queue: &mut Vec<Cell>) {
        // In a longer table two moves may have one step, so each is tried again.
        let steps_differ = self.moves.len() <= MOST_MOVES;
        for at in ones(self.allowed_moves(from)) {
            let candidate = self.moves[at as usize];
            if steps_differ || self.allows(from, candidate) {
                queue.push(self.visit(from, candidate.step, depth));
            }
        }
    }
}
