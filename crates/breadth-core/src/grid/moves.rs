//! How a piece moves.

use std::fmt;
use std::str::FromStr;

use super::Point;
use crate::Direction;

/// Columns, then rows.
pub(super) type Offset = [i32; 2];

/// A step, and the cells that must be open for it. All are measured from where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) step: Offset,
    /// They lie within the box that the step spans.
    pub(super) via: [Option<Offset>; 2],
}

const fn leap(x: i32, y: i32) -> Move {
    Move { step: [x, y], via: [None; 2] }
}

const fn round_no_corner(x: i32, y: i32) -> Move {
    Move { step: [x, y], via: [Some([x, 0]), Some([0, y])] }
}

/// Each table goes clockwise from the top.
pub(super) const FOUR: [Move; 4] = [leap(0, -1), leap(1, 0), leap(0, 1), leap(-1, 0)];
pub(super) const KING: [Move; 8] =
    with_diagonals([leap(1, -1), leap(1, 1), leap(-1, 1), leap(-1, -1)]);
pub(super) const EIGHT: [Move; 8] = with_diagonals([
    round_no_corner(1, -1),
    round_no_corner(1, 1),
    round_no_corner(-1, 1),
    round_no_corner(-1, -1),
]);
pub(super) const KNIGHT: [Move; 8] = leaps(1, 2);

const fn with_diagonals([a, b, c, d]: [Move; 4]) -> [Move; 8] {
    [FOUR[0], a, FOUR[1], b, FOUR[2], c, FOUR[3], d]
}

const fn leaps(a: i32, b: i32) -> [Move; 8] {
    [
        leap(a, -b),
        leap(b, -a),
        leap(b, a),
        leap(a, b),
        leap(-a, b),
        leap(-b, a),
        leap(-b, -a),
        leap(-a, -b),
    ]
}

impl Move {
    /// The move that undoes this one, past the same cells.
    pub(super) fn reversed(self) -> Self {
        let [x, y] = self.step;
        Self { step: [-x, -y], via: self.via.map(|via| via.map(|[a, b]| [a - x, b - y])) }
    }

    /// Where the move leads from `point`, if `is_open` lets it.
    #[inline(always)]
    pub(super) fn from(self, [x, y]: Point, is_open: impl Fn(Point) -> bool) -> Option<Point> {
        let at = |[dx, dy]: Offset| [x + i128::from(dx), y + i128::from(dy)];
        (is_open(at(self.step)) && self.via.into_iter().flatten().all(|via| is_open(at(via))))
            .then(|| at(self.step))
    }
}

/// Calls `visit` with each move and its position. Written out, the calls for a constant table
/// become straight code.
#[inline(always)]
pub(super) fn each(moves: &[Move], mut visit: impl FnMut(usize, Move)) {
    macro_rules! written_out {
        ($($at:literal)*) => { $(if let Some(&one) = moves.get($at) { visit($at, one) })* };
    }
    written_out!(0 1 2 3 4 5 6 7);
    for (at, &one) in moves.iter().enumerate().skip(8) {
        visit(at, one);
    }
}

/// Evaluates `$body` with `$moves` as a constant if it is one of the common tables.
macro_rules! specialised {
    ($moves:ident => $body:expr) => {
        specialised!($moves => $body; FOUR KNIGHT EIGHT KING)
    };
    ($moves:ident => $body:expr; $($table:ident)*) => {
        $(if $moves == super::moves::$table {
            let $moves = || &super::moves::$table[..];
            $body
        } else)* {
            let $moves = || $moves;
            $body
        }
    };
}
pub(super) use specialised;

/// The moves of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves(Piece);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece {
    /// The shorter leg, then the longer.
    Leaper(i32, i32),
    Eight,
    King,
    Horse,
}

impl Moves {
    /// Up, right, down and left.
    pub const FOUR: Self = Self(Piece::Leaper(0, 1));
    /// Also diagonally, where both cells beside the diagonal are open.
    pub const EIGHT: Self = Self(Piece::Eight);
    /// Also diagonally, whatever is beside the diagonal.
    pub const KING: Self = Self(Piece::King);
    /// The knight of chess.
    pub const KNIGHT: Self = Self(Piece::Leaper(1, 2));
    /// The horse of xiangqi: a knight whose first step, straight ahead, must be open.
    pub const HORSE: Self = Self(Piece::Horse);

    /// A piece that jumps `a` cells one way and `b` the other. One must be above 0, and both
    /// below 2^31.
    ///
    /// ```
    /// use breadth_core::grid::Moves;
    /// assert_eq!(Moves::leaper(2, 1), Some(Moves::KNIGHT));
    /// ```
    pub fn leaper(a: u32, b: u32) -> Option<Self> {
        let long = i32::try_from(a.max(b)).ok().filter(|&long| long > 0)?;
        Some(Self(Piece::Leaper(a.min(b) as i32, long)))
    }

    /// Whether a move may be possible while its reverse is not.
    pub fn is_one_way(self) -> bool {
        self == Self::HORSE
    }

    /// The moves that a search in `direction` makes, in order.
    pub(super) fn table(self, direction: Direction) -> Vec<Move> {
        let with_leg =
            |Move { step: [x, y], .. }| Move { step: [x, y], via: [Some([x / 2, y / 2]), None] };
        let mut table = match self.0 {
            Piece::Leaper(short, long) => leaps(short, long).to_vec(),
            Piece::Eight => EIGHT.to_vec(),
            Piece::King => KING.to_vec(),
            Piece::Horse => KNIGHT.map(with_leg).to_vec(),
        };
        table.dedup();
        table.truncate(table.len() - usize::from(table.first() == table.last()));
        let reversed: Vec<_> = table.iter().map(|one| one.reversed()).collect();
        match direction {
            Direction::In if self.is_one_way() => reversed,
            Direction::Both if self.is_one_way() => [table, reversed].concat(),
            _ => table,
        }
    }

    /// Whether any number of moves on an empty, infinite board leads from one point to another.
    pub(super) fn can_link(self, from: Point, to: Point) -> bool {
        let Piece::Leaper(short, long) = self.0 else { return true };
        let (mut unit, mut rest) = (long, short);
        while rest > 0 {
            (unit, rest) = (rest, unit % rest);
        }
        let keeps_colour = (short / unit) % 2 == (long / unit) % 2;
        let [x, y] = [to[0] - from[0], to[1] - from[1]];
        let unit = i128::from(unit);
        x % unit == 0 && y % unit == 0 && !(keeps_colour && (x + y) / unit % 2 != 0)
    }
}

const NAMED: [(&str, Moves); 5] = [
    ("4", Moves::FOUR),
    ("8", Moves::EIGHT),
    ("king", Moves::KING),
    ("knight", Moves::KNIGHT),
    ("horse", Moves::HORSE),
];

/// Reads `4`, `8`, `king`, `knight`, `horse`, or a leaper `A,B`.
impl FromStr for Moves {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = NAMED
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
            .map(|&(_, moves)| moves);
        let leaper =
            |(a, b): (&str, &str)| Self::leaper(a.trim().parse().ok()?, b.trim().parse().ok()?);
        named
            .or_else(|| text.split_once(',').and_then(leaper))
            .ok_or("the moves are 4, 8, king, knight, horse, or a leap such as 1,3")
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (NAMED.iter().find(|(_, moves)| moves == self), self.0) {
            (None, Piece::Leaper(short, long)) => write!(f, "{short},{long}"),
            (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

/// The most columns or rows that one of `moves` crosses.
#[inline(always)]
pub(super) fn reach(moves: &[Move]) -> u32 {
    moves.iter().flat_map(|one| one.step).map(i32::unsigned_abs).max().unwrap_or(1)
}
