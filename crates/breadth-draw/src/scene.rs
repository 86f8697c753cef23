//! A board with a result on it, ready to be drawn.

use std::ops::Range;

use breadth::grid::Point;
use breadth::{Board, Depth, Error, Name, Query, Tree};

/// No drawing holds more cells than this.
pub const MOST_CELLS: usize = 1 << 22;

/// A board, its obstacles, and numbers on some of its cells.
pub struct Scene<'b> {
    pub(crate) board: &'b Board,
    obstacles: Vec<Point>,
    numbers: Vec<(Point, Depth)>,
    /// Whether the numbers are the steps of one route.
    pub(crate) is_route: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Open,
    Wall,
    Obstacle,
    Number(Depth),
}

/// The part of a scene that is shown, in row order.
pub(crate) struct View {
    pub(crate) columns: Range<i128>,
    pub(crate) rows: Range<i128>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) highest: Depth,
}

impl<'b> Scene<'b> {
    /// The board with the obstacles that `query` places.
    pub fn new(board: &'b Board, query: &Query) -> Result<Self, Error> {
        Ok(Self {
            board,
            obstacles: board.all_cells(&query.avoid)?,
            numbers: Vec::new(),
            is_route: false,
        })
    }

    /// Numbers each reached cell with its distance.
    pub fn distances(self, tree: &Tree) -> Result<Self, Error> {
        self.numbered(tree.rows().map(|(name, distance, _)| (name, distance)), false)
    }

    /// Numbers the cells of a route with their steps.
    pub fn route<'w>(self, route: impl Iterator<Item = Name<'w>>) -> Result<Self, Error> {
        self.numbered(route.zip(0..), true)
    }

    fn numbered<'w>(
        self,
        numbers: impl Iterator<Item = (Name<'w>, Depth)>,
        is_route: bool,
    ) -> Result<Self, Error> {
        let placed = numbers.filter_map(|(name, number)| Some((self.board.point(name)?, number)));
        let numbers: Vec<_> = placed.take(MOST_CELLS + 1).collect();
        if numbers.len() > MOST_CELLS {
            Err(too_large())
        } else {
            Ok(Self { numbers, is_route, ..self })
        }
    }

    /// The whole board if no side is longer than `whole`, and otherwise the part with the numbers.
    pub(crate) fn view(&self, whole: u32) -> Result<View, Error> {
        let size = self.board.grid().size();
        let span = |axis: usize| {
            let places = || self.numbers.iter().map(|(point, _)| point[axis]);
            let around = places().min().unwrap_or(0) - 1..places().max().unwrap_or(0) + 2;
            match size {
                Some(size) if size[0].max(size[1]) <= whole => 0..size[axis].into(),
                Some(size) => around.start.max(0)..around.end.min(size[axis].into()),
                None => around,
            }
        };
        let (columns, rows) = (span(0), span(1));
        let width = columns.end - columns.start;
        if width.saturating_mul(rows.end - rows.start) > MOST_CELLS as i128 {
            return Err(too_large());
        }
        let terrain =
            |point| if self.board.grid().is_open(point) { Mark::Open } else { Mark::Wall };
        let mut marks: Vec<_> =
            rows.clone().flat_map(|y| columns.clone().map(move |x| terrain([x, y]))).collect();
        let obstacles = self.obstacles.iter().map(|&point| (point, Mark::Obstacle));
        for ([x, y], mark) in obstacles
            .chain(self.numbers.iter().rev().map(|&(point, number)| (point, Mark::Number(number))))
        {
            if columns.contains(&x) && rows.contains(&y) {
                marks[((y - rows.start) * width + x - columns.start) as usize] = mark;
            }
        }
        let highest = self.numbers.iter().map(|&(_, number)| number).max().unwrap_or(0);
        Ok(View { columns, rows, marks, highest })
    }
}

impl View {
    pub(crate) fn width(&self) -> usize {
        (self.columns.end - self.columns.start) as usize
    }
}

fn too_large() -> Error {
    Error::BadQuery("the result is too large to draw; narrow it with --max-depth".to_owned())
}
