//! Places and lengths on a grid. Each is a pair, with the horizontal part first.

/// A column, then a row, counted from the top left. A route between 64-bit coordinates may need
/// more than 64 bits on its way.
pub type Point = [i128; 2];

/// A point that lies on a finite grid.
pub(super) type Cell = [u32; 2];

/// Columns to the right, then rows down.
pub(super) type Offset = [i32; 2];

/// The width and the height of a finite grid.
pub(super) type Size = [u32; 2];

/// The cell at `point`, which must lie on a finite grid.
#[inline(always)]
pub(super) fn to_cell([x, y]: Point) -> Cell {
    [x as u32, y as u32]
}

/// The cell at `offset` from a cell. Past the left or the top edge it wraps round, so that one
/// comparison with the size tests both edges of an axis.
#[inline(always)]
pub(super) fn wrapping_add([x, y]: Cell, [dx, dy]: Offset) -> Cell {
    [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)]
}

pub(super) fn cell_count([width, height]: Size) -> u64 {
    u64::from(width) * u64::from(height)
}
