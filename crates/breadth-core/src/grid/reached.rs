//! Everything that a search of a grid has reached, in a dense or a sparse form.

use super::coordinates::Point;
use super::field::Field;
use crate::Depth;

/// The result of [`super::Searcher::search`].
///
/// ```
/// use breadth_core::Limits;
/// use breadth_core::grid::{Grid, Moves, Reached, Searcher, Visit};
///
/// let plane = Grid::infinite();
/// let one_move = Limits { max_depth: Some(1), ..Limits::default() };
/// let reached = Searcher::new(&plane, Moves::FOUR).limits(one_move).search(&[[0, 0]])?;
/// let Reached::Points(visits) = reached else { panic!("an infinite grid has no field") };
/// assert_eq!(visits[1], Visit { point: [0, -1], distance: 1, parent: Some([0, 0]) });
/// # Ok::<(), breadth_core::Stop>(())
/// ```
#[derive(Debug)]
pub enum Reached<'g> {
    /// A distance for every cell.
    Field(Field<'g>),
    /// Only what was reached, nearest first.
    Points(Vec<Visit>),
}

/// A point that a search has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// Where it is.
    pub point: Point,
    /// The number of moves from the nearest source.
    pub distance: Depth,
    /// The point before it on a shortest path. A source has none.
    pub parent: Option<Point>,
}
