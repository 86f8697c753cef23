//! The part of a board that a drawing shows, with numbers on some of its cells.

use std::ops::Range;

use breadth::grid::Point;
use breadth::{Board, Depth, Error, NONE, Name, Query, Remedy, Setting};
use rayon::prelude::*;

/// No drawing but that of a whole field holds more cells than this.
pub(crate) const MOST_CELLS: usize = 1 << 22;
/// Enough to repay handing them to another thread.
const CELLS_PER_TASK: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Open,
    Wall,
    Obstacle,
    Number(Depth),
}

pub(crate) struct View<'b> {
    pub(crate) board: &'b Board,
    pub(crate) columns: Range<i128>,
    pub(crate) rows: Range<i128>,
    /// In row order, with [`NONE`] for a cell without a number.
    pub(crate) numbers: Vec<Depth>,
    pub(crate) highest: Depth,
    /// Ascending positions in `numbers`.
    pub(crate) obstacles: Vec<usize>,
}

impl<'b> View<'b> {
    /// The whole board if no side is longer than `longest_whole_side`, and otherwise the part with
    /// the numbers. A cell that has several keeps the first.
    fn new(
        board: &'b Board,
        query: &Query,
        numbers: &[(Point, Depth)],
        longest_whole_side: u32,
    ) -> Result<Self, Error> {
        let span = |axis: usize| {
            let coordinates = || numbers.iter().map(|(point, _)| point[axis]);
            let around = coordinates().min().unwrap_or(0) - 1..coordinates().max().unwrap_or(0) + 2;
            match board.grid().size() {
                Some(size) if size[0].max(size[1]) <= longest_whole_side => 0..size[axis].into(),
                Some(size) => around.start.max(0)..around.end.min(size[axis].into()),
                None => around,
            }
        };
        let columns = span(0);
        let rows = span(1);
        let cells = (columns.end - columns.start).saturating_mul(rows.end - rows.start);
        if cells > MOST_CELLS as i128 {
            return Err(too_large());
        }
        let mut view = Self::of_parts(board, query, [columns, rows], vec![NONE; cells as usize])?;
        for &(point, number) in numbers.iter().rev() {
            let at = view.position(point).expect("the view spans the numbers");
            view.numbers[at] = number;
            view.highest = view.highest.max(number);
        }
        Ok(view)
    }

    pub(crate) fn of_names<'w>(
        board: &'b Board,
        query: &Query,
        numbers: impl Iterator<Item = (Name<'w>, Depth)>,
        longest_whole_side: u32,
    ) -> Result<Self, Error> {
        let placed = numbers.filter_map(|(name, number)| Some((board.point(name)?, number)));
        let numbers: Vec<_> = placed.take(MOST_CELLS + 1).collect();
        if numbers.len() > MOST_CELLS {
            return Err(too_large());
        }
        Self::new(board, query, &numbers, longest_whole_side)
    }

    pub(crate) fn of_field(
        board: &'b Board,
        query: &Query,
        distances: Vec<Depth>,
    ) -> Result<Self, Error> {
        let spans = board.grid().size().unwrap_or_default().map(|length| 0..length.into());
        Self::of_parts(board, query, spans, distances)
    }

    fn of_parts(
        board: &'b Board,
        query: &Query,
        [columns, rows]: [Range<i128>; 2],
        numbers: Vec<Depth>,
    ) -> Result<Self, Error> {
        // Read as signed, `NONE` is below every number.
        let highest_of =
            |part: &[Depth]| part.iter().map(|&number| number as i32).fold(0, i32::max);
        let highest =
            numbers.par_chunks(CELLS_PER_TASK).map(highest_of).max().unwrap_or(0) as Depth;
        let view = Self { board, columns, rows, numbers, highest, obstacles: Vec::new() };
        let mut obstacles = Vec::new();
        for name in &query.avoid {
            obstacles
                .extend(board.cells(name)?.into_iter().filter_map(|point| view.position(point)));
        }
        obstacles.sort_unstable();
        Ok(Self { obstacles, ..view })
    }

    pub(crate) fn width(&self) -> usize {
        (self.columns.end - self.columns.start) as usize
    }

    pub(crate) fn height(&self) -> usize {
        (self.rows.end - self.rows.start) as usize
    }

    /// Where `point` is in row order, if it is in view.
    pub(crate) fn position(&self, [x, y]: Point) -> Option<usize> {
        if !self.columns.contains(&x) || !self.rows.contains(&y) {
            return None;
        }
        Some((y - self.rows.start) as usize * self.width() + (x - self.columns.start) as usize)
    }

    /// Whether each cell in one row of the view is open.
    pub(crate) fn open(&self, row: usize) -> Vec<bool> {
        let mut open = vec![false; self.width()];
        self.board
            .grid()
            .open_cells([self.columns.start, self.rows.start + row as i128], &mut open);
        open
    }

    /// The cells of one row of the view.
    pub(crate) fn marks(&self, row: usize) -> Vec<Mark> {
        let mark = |cell| match cell {
            (_, false) => Mark::Wall,
            (at, _) if self.numbers[at] != NONE => Mark::Number(self.numbers[at]),
            (at, _) if self.obstacles.binary_search(&at).is_ok() => Mark::Obstacle,
            _ => Mark::Open,
        };
        (row * self.width()..).zip(self.open(row)).map(mark).collect()
    }
}

pub(crate) fn too_large() -> Error {
    Error::bad_query("the result is too large to draw", narrow_it())
}

pub(crate) fn narrow_it() -> Remedy {
    Remedy::give_when("to narrow it", [Setting::MaxDepth(None)])
}
