//! Boards and mazes, searched without an edge list.
//!
//! ```
//! use breadth_core::grid::{Grid, Moves, Searcher};
//!
//! let maze = Grid::from_cells(3, &b"..#...".map(|cell| cell == b'.'));
//! let field = Searcher::new(&maze, Moves::FOUR).field(&[[0, 0]])?;
//! assert_eq!(field.distances(), [0, 1, breadth_core::NONE, 1, 2, 3]);
//!
//! let plane = Grid::infinite();
//! let far = Searcher::new(&plane, Moves::KNIGHT).distance(&[[0, 0]], &[[1 << 60, 0]])?;
//! assert_eq!(far, Some(1 << 59));
//! # Ok::<(), breadth_core::Stop>(())
//! ```

mod blocks;
mod field;
mod kernel;
mod knight;
mod moves;
mod queue;
mod searcher;
mod sheet;
mod strips;
mod terrain;

pub use field::Field;
pub use moves::Moves;
pub use searcher::{Reached, Route, Searcher};

use strips::Strips;

/// A column, then a row, counted from the top left. A route between 64-bit coordinates may need
/// more than 64 bits on its way.
pub type Point = [i128; 2];

/// Cells that are open or walls.
pub struct Grid {
    size: Option<[u32; 2]>,
    /// Absent where there is no wall, so that an empty board takes no memory.
    open: Option<Strips>,
}

impl Grid {
    /// The most cells that a finite grid can have.
    pub const MAX_CELLS: u64 = u32::MAX as u64 - 1;

    /// A board without walls.
    ///
    /// # Panics
    /// If it has no cells, or more than [`Self::MAX_CELLS`].
    pub fn board(width: u32, height: u32) -> Self {
        assert!(
            (1..=Self::MAX_CELLS).contains(&(u64::from(width) * u64::from(height))),
            "a grid of {width} x {height}"
        );
        Self { size: Some([width, height]), open: None }
    }

    /// A board without walls or edges.
    pub fn infinite() -> Self {
        Self { size: None, open: None }
    }

    /// A grid from its cells in row order, `true` being open.
    ///
    /// # Panics
    /// As [`Self::board`], or if the last row is not whole.
    pub fn from_cells(width: u32, open: &[bool]) -> Self {
        let height = u32::try_from(open.len() / width as usize).unwrap_or(0);
        assert_eq!(
            open.len(),
            width as usize * height as usize,
            "the cells do not fill rows of {width}"
        );
        Self {
            size: Self::board(width, height).size,
            open: Some(Strips::from_cells([width, height], open)),
        }
    }

    /// The width and the height, unless the grid is infinite.
    pub fn size(&self) -> Option<[u32; 2]> {
        self.size
    }

    /// Whether `point` lies on the grid, be it a wall or not.
    #[inline]
    pub fn contains(&self, [x, y]: Point) -> bool {
        self.size.is_none_or(|[width, height]| {
            (0..width.into()).contains(&x) && (0..height.into()).contains(&y)
        })
    }

    /// Whether `point` lies on the grid and is no wall.
    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.contains(point)
            && self.open.as_ref().is_none_or(|open| open.contains(point.map(|part| part as u32)))
    }

    /// Says of each cell from `[x, y]` on to the right whether it is open, much faster than
    /// [`Self::is_open`] would. They must all lie on the grid.
    pub fn open_cells(&self, [x, y]: Point, open: &mut [bool]) {
        match &self.open {
            Some(strips) => strips.read_row([x as u32, y as u32], open),
            None => open.fill(true),
        }
    }

    /// The number of open cells, unless the grid is infinite.
    pub fn open_count(&self) -> Option<u64> {
        let [width, height] = self.size?;
        Some(self.open.as_ref().map_or(u64::from(width) * u64::from(height), Strips::count))
    }
}
