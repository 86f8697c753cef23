//! Names for the numbers that a result is indexed by.

use breadth_core::graph::Vertex;
use breadth_core::grid::Point;
use breadth_core::memory::afford;

use crate::names::Names;
use crate::{Board, Error, Name};

/// What numbers stand for.
pub(crate) enum Labels<'w> {
    Vertices(&'w Names),
    /// Every cell of a grid of this width, walls too.
    Cells(&'w Board, u32),
    /// Some cells.
    Points(&'w Board, Vec<Point>),
}

impl<'w> Labels<'w> {
    #[inline(always)]
    pub(crate) fn name(&self, number: Vertex) -> Name<'w> {
        match self {
            Self::Vertices(names) => names.get(number),
            Self::Cells(board, _) | Self::Points(board, _) => board.name(self.point(number)),
        }
    }

    /// Meaningful only for cells.
    #[inline(always)]
    fn point(&self, number: Vertex) -> Point {
        match self {
            Self::Vertices(_) => Point::default(),
            Self::Cells(_, width) => [number % width, number / width].map(i128::from),
            Self::Points(_, points) => points[number as usize],
        }
    }
}

/// Some vertices in order, such as the rows of a table.
pub(crate) struct Roll<'w> {
    pub(crate) labels: Labels<'w>,
    pub(crate) numbers: Vec<Vertex>,
}

impl<'w> Roll<'w> {
    pub(crate) fn of_points(board: &'w Board, points: Vec<Point>) -> Self {
        Self {
            numbers: (0..points.len() as Vertex).collect(),
            labels: Labels::Points(board, points),
        }
    }

    /// The cells that pass `keep`, in row order. `bytes` is what the caller needs for each cell.
    pub(crate) fn of_board(
        board: &'w Board,
        bytes: u64,
        keep: impl Fn(Point) -> bool,
    ) -> Result<Self, Error> {
        let endless = || {
            Error::BadQuery(
                "this needs every cell, and the infinite board has no end of them".to_owned(),
            )
        };
        let [width, height] = board.grid().size().ok_or_else(endless)?;
        afford((4 + bytes) * u64::from(width) * u64::from(height))?;
        let labels = Labels::Cells(board, width);
        Ok(Self {
            numbers: (0..width * height).filter(|&index| keep(labels.point(index))).collect(),
            labels,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline(always)]
    pub(crate) fn name(&self, at: usize) -> Name<'w> {
        self.labels.name(self.numbers[at])
    }

    #[inline(always)]
    pub(crate) fn point(&self, at: usize) -> Point {
        self.labels.point(self.numbers[at])
    }
}
