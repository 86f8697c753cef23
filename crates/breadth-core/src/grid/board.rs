//! The grid itself: its size, and which of its cells are open.

use std::fmt;

use super::coordinates::{Point, Size, cell_count, to_cell};
use super::tiled_bits::TiledBits;

/// Cells that are open or walls.
///
/// ```
/// use breadth_core::grid::Grid;
///
/// let maze = Grid::from_cells(2, &[true, false, true, true]);
/// assert_eq!(maze.size(), Some([2, 2]));
/// assert_eq!(maze.open_count(), Some(3));
/// assert!(maze.contains([1, 0]) && !maze.is_open([1, 0]));
/// ```
pub struct Grid {
    size: Option<Size>,
    /// Absent where there is no wall, so that an empty board takes no memory.
    open: Option<TiledBits>,
}

impl Grid {
    /// The most cells that a finite grid can have.
    pub const MAX_CELLS: u64 = u32::MAX as u64 - 1;

    /// A board without walls.
    ///
    /// # Panics
    /// If it has no cells, or more than [`Self::MAX_CELLS`].
    pub fn board(width: u32, height: u32) -> Self {
        Self { size: Some(checked_size(width, height)), open: None }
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
        let size = checked_size(width, height);
        Self { size: Some(size), open: Some(TiledBits::from_cells(size, open)) }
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
        self.contains(point) && self.open.as_ref().is_none_or(|open| open.contains(to_cell(point)))
    }

    /// Says of each cell from `first` on to the right whether it is open, much faster than
    /// [`Self::is_open`] would. They must all lie on the grid.
    pub fn open_cells(&self, first: Point, open: &mut [bool]) {
        match &self.open {
            Some(bits) => bits.read_row(to_cell(first), open),
            None => open.fill(true),
        }
    }

    /// The number of open cells, unless the grid is infinite.
    pub fn open_count(&self) -> Option<u64> {
        match &self.open {
            Some(bits) => Some(bits.count()),
            None => self.size.map(cell_count),
        }
    }

    /// The open cells, unless the grid was made without walls.
    pub(super) fn open_bits(&self) -> Option<&TiledBits> {
        self.open.as_ref()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Grid").field("size", &self.size).finish_non_exhaustive()
    }
}

fn checked_size(width: u32, height: u32) -> Size {
    let size = [width, height];
    assert!((1..=Grid::MAX_CELLS).contains(&cell_count(size)), "a grid of {width} x {height}");
    size
}
