//! Single moves, and the tables of them that the kernels loop over.
//!
//! Each table goes clockwise from the top. That order decides a cell's parent.

use super::coordinates::{Offset, Point};

/// The most moves that a piece has. A table is longer only for a one-way piece followed both ways.
pub(super) const MOST_MOVES: usize = 8;

pub(super) const FOUR: [Move; 4] = [leap(0, -1), leap(1, 0), leap(0, 1), leap(-1, 0)];
pub(super) const KING: [Move; 8] =
    with_diagonals([leap(1, -1), leap(1, 1), leap(-1, 1), leap(-1, -1)]);
pub(super) const EIGHT: [Move; 8] = with_diagonals([
    without_cutting_corners(1, -1),
    without_cutting_corners(1, 1),
    without_cutting_corners(-1, 1),
    without_cutting_corners(-1, -1),
]);
pub(super) const KNIGHT: [Move; 8] = leaps(1, 2);

/// A step, and the cells that must be open for it. All are measured from where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) step: Offset,
    /// They lie within the box that the step spans.
    pub(super) via: [Option<Offset>; 2],
}

impl Move {
    /// The move that undoes this one, past the same cells.
    pub(super) fn reversed(self) -> Self {
        let [dx, dy] = self.step;
        let from_the_end = |[x, y]: Offset| [x - dx, y - dy];
        Self { step: [-dx, -dy], via: self.via.map(|via| via.map(from_the_end)) }
    }

    /// Where the move leads from `[x, y]`, if `is_open` lets it.
    #[inline(always)]
    pub(super) fn target(self, [x, y]: Point, is_open: impl Fn(Point) -> bool) -> Option<Point> {
        let at = |[dx, dy]: Offset| [x + i128::from(dx), y + i128::from(dy)];
        let target = at(self.step);
        if is_open(target) && self.via.into_iter().flatten().all(|via| is_open(at(via))) {
            Some(target)
        } else {
            None
        }
    }
}

const fn leap(dx: i32, dy: i32) -> Move {
    Move { step: [dx, dy], via: [None; 2] }
}

const fn without_cutting_corners(dx: i32, dy: i32) -> Move {
    Move { step: [dx, dy], via: [Some([dx, 0]), Some([0, dy])] }
}

const fn with_diagonals([up_right, down_right, down_left, up_left]: [Move; 4]) -> [Move; 8] {
    let [up, right, down, left] = FOUR;
    [up, up_right, right, down_right, down, down_left, left, up_left]
}

const fn leaps(short: i32, long: i32) -> [Move; 8] {
    [
        leap(short, -long),
        leap(long, -short),
        leap(long, short),
        leap(short, long),
        leap(-short, long),
        leap(-long, short),
        leap(-long, -short),
        leap(-short, -long),
    ]
}

/// The table of a leaper, with each move once.
pub(super) fn leaper(short: i32, long: i32) -> Vec<Move> {
    // Straight and diagonal leaps come twice, next to each other on the circle.
    let mut table = leaps(short, long).to_vec();
    table.dedup();
    if table.first() == table.last() {
        table.pop();
    }
    table
}

/// The table of the horse: the knight's, with an open cell straight ahead.
pub(super) fn horse() -> Vec<Move> {
    let past_one_cell =
        |Move { step: [dx, dy], .. }| Move { step: [dx, dy], via: [Some([dx / 2, dy / 2]), None] };
    KNIGHT.map(past_one_cell).to_vec()
}

/// The reverse of each of `moves`.
pub(super) fn reversed(moves: &[Move]) -> Vec<Move> {
    moves.iter().copied().map(Move::reversed).collect()
}

/// The most columns or rows that one of `moves` crosses.
#[inline(always)]
pub(super) fn reach(moves: &[Move]) -> u32 {
    moves.iter().flat_map(|each| each.step).map(i32::unsigned_abs).max().unwrap_or(1)
}

/// Calls `visit` with each move and its index. The first [`MOST_MOVES`] calls are written out, so
/// that a constant table becomes straight code.
#[inline(always)]
pub(super) fn for_each_unrolled(moves: &[Move], mut visit: impl FnMut(usize, Move)) {
    macro_rules! unrolled {
        ($($at:literal)*) => { $(if let Some(&each) = moves.get($at) { visit($at, each) })* };
    }
    unrolled!(0 1 2 3 4 5 6 7);
    for (at, &each) in moves.iter().enumerate().skip(MOST_MOVES) {
        visit(at, each);
    }
}

/// Evaluates `$body` with a closure `$table` that returns `$moves`. The body is compiled once for
/// each common table, where the closure returns a constant, and once for all others.
macro_rules! specialised {
    ($moves:ident, $table:ident => $body:expr) => {
        specialised!($moves, $table => $body; FOUR KNIGHT EIGHT KING)
    };
    ($moves:ident, $table:ident => $body:expr; $($common:ident)*) => {
        $(if $moves == $crate::grid::move_table::$common {
            let $table = || &$crate::grid::move_table::$common[..];
            $body
        } else)* {
            let $table = || $moves;
            $body
        }
    };
}
pub(super) use specialised;
