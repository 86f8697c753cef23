//! The pieces: how each moves, and what it is called.

use std::fmt;
use std::str::FromStr;

use super::coordinates::Point;
use super::move_table::{self, Move};
use crate::Direction;

/// The moves of a piece.
///
/// ```
/// use breadth_core::grid::Moves;
///
/// assert_eq!("knight".parse(), Ok(Moves::KNIGHT));
/// assert_eq!(Moves::FOUR.to_string(), "4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves(Piece);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece {
    Leaper { short: i32, long: i32 },
    Eight,
    King,
    Horse,
}

impl Moves {
    /// Up, right, down and left.
    pub const FOUR: Self = Self(Piece::Leaper { short: 0, long: 1 });
    /// Also diagonally, where both cells beside the diagonal are open.
    pub const EIGHT: Self = Self(Piece::Eight);
    /// Also diagonally, whatever is beside the diagonal.
    pub const KING: Self = Self(Piece::King);
    /// The knight of chess.
    pub const KNIGHT: Self = Self(Piece::Leaper { short: 1, long: 2 });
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
        Some(Self(Piece::Leaper { short: a.min(b) as i32, long }))
    }

    /// Whether a move may be possible while its reverse is not.
    pub fn is_one_way(self) -> bool {
        self == Self::HORSE
    }

    /// The moves that a search in `direction` makes, in order.
    pub(super) fn table(self, direction: Direction) -> Vec<Move> {
        let forwards = match self.0 {
            Piece::Leaper { short, long } => move_table::leaper(short, long),
            Piece::Eight => move_table::EIGHT.to_vec(),
            Piece::King => move_table::KING.to_vec(),
            Piece::Horse => move_table::horse(),
        };
        if !self.is_one_way() {
            return forwards;
        }
        let backwards = move_table::reversed(&forwards);
        match direction {
            Direction::Out => forwards,
            Direction::In => backwards,
            Direction::Both => [forwards, backwards].concat(),
        }
    }

    /// Whether any number of moves on an empty, infinite board leads from one point to another.
    pub(super) fn can_link(self, from: Point, to: Point) -> bool {
        let Piece::Leaper { short, long } = self.0 else { return true };
        // A leaper stays on a lattice with this spacing.
        let spacing = greatest_common_divisor(long, short);
        let keeps_colour = (short / spacing) % 2 == (long / spacing) % 2;
        let spacing = i128::from(spacing);
        let dx = to[0] - from[0];
        let dy = to[1] - from[1];
        if dx % spacing != 0 || dy % spacing != 0 {
            return false;
        }
        let has_same_colour = (dx + dy) / spacing % 2 == 0;
        has_same_colour || !keeps_colour
    }
}

fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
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
        for (name, moves) in NAMED {
            if name.eq_ignore_ascii_case(text.trim()) {
                return Ok(moves);
            }
        }
        parse_leaper(text).ok_or("the moves are 4, 8, king, knight, horse, or a leap such as 1,3")
    }
}

fn parse_leaper(text: &str) -> Option<Moves> {
    let (a, b) = text.split_once(',')?;
    Moves::leaper(a.trim().parse().ok()?, b.trim().parse().ok()?)
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(_, moves)| moves == self) {
            return f.write_str(name);
        }
        let Piece::Leaper { short, long } = self.0 else {
            unreachable!("every other piece has a name");
        };
        write!(f, "{short},{long}")
    }
}
