//! Names for the numbers that a result is indexed by.

use breadth_core::graph::Vertex;
use breadth_core::grid::Point;
use breadth_core::memory::afford;

use crate::board::position;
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

    /// The inverse of [`Self::name`].
    pub(crate) fn number(&self, name: Name) -> Option<Vertex> {
        match self {
            Self::Vertices(names) => names.find(&name.text()),
            Self::Cells(board, width) => {
                let [x, y] = board.point(name).filter(|&point| board.grid().contains(point))?;
                Some(y as u32 * width + x as u32)
            }
            Self::Points(board, points) => Some(position(points, board.point(name)?)? as Vertex),
        }
    }

    /// The position of `number` among all vertices, or among all cells of a finite grid.
    #[inline]
    pub(crate) fn place(&self, number: Vertex) -> usize {
        let Self::Points(board, points) = self else { return number as usize };
        let ([x, y], [width, _]) =
            (points[number as usize], board.grid().size().unwrap_or_default());
        (y * i128::from(width) + x) as usize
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
    pub(crate) fn of_names(names: &'w Names) -> Self {
        Self { labels: Labels::Vertices(names), numbers: (0..names.len() as Vertex).collect() }
    }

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
        afford((4 + bytes) * board.places()?)?;
        let [width, height] = board.grid().size().unwrap_or_default();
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
