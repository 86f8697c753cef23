//! A matrix of distances between named vertices, which streams by rows.

use std::io;

use breadth_core::graph::Vertex;
use breadth_core::grid::{self, Point};
use breadth_core::memory::zeroed;
use breadth_core::survey::{self, Meter};
use breadth_core::{Depth, NONE};
use rayon::prelude::*;

use crate::labels::{Labels, Roll};
use crate::pairs::fan_out;
use crate::write::{Cell, Kind, Output};
use crate::{Board, Error, Name, Network, Query};

/// The result of [`crate::World::matrix`]. Nothing is worked out until its rows are asked for.
pub struct Matrix<'w> {
    rows: Roll<'w>,
    columns: Roll<'w>,
    engine: Engine<'w>,
    next: usize,
}

enum Engine<'w> {
    Graph(Box<survey::Matrix<'w>>),
    Grid(&'w Board, Box<grid::Searcher<'w, 'w>>, Meter<'w>),
}

impl<'w> Matrix<'w> {
    pub(crate) fn of_network(
        network: &'w Network,
        sources: Option<&[String]>,
        targets: Option<&[String]>,
        query: &Query<'w>,
    ) -> Result<Self, Error> {
        let roll = |names: Option<&[String]>| {
            let all = || Ok((0..network.names.len() as Vertex).collect());
            let numbers = names
                .map_or_else(all, |names| names.iter().map(|name| network.vertex(name)).collect());
            numbers.map(|numbers| Roll { labels: Labels::Vertices(&network.names), numbers })
        };
        let (rows, columns) = (roll(sources)?, roll(targets)?);
        let matrix = network
            .survey(query)?
            .matrix(rows.numbers.clone(), targets.map(|_| columns.numbers.clone()))?;
        Ok(Self { rows, columns, engine: Engine::Graph(Box::new(matrix)), next: 0 })
    }

    /// A letter of a maze gives a row or a column for each of its cells.
    pub(crate) fn of_board(
        board: &'w Board,
        sources: Option<&[String]>,
        targets: Option<&[String]>,
        query: &Query<'w>,
    ) -> Result<Self, Error> {
        let roll = |names: Option<&[String]>| match names {
            Some(names) => Ok(Roll::of_points(
                board,
                names.iter().map(|name| board.cells(name)).collect::<Result<Vec<_>, _>>()?.concat(),
            )),
            None => Roll::of_board(board, 100, |point| board.grid().is_open(point)),
        };
        let (rows, columns) = (roll(sources)?, roll(targets)?);
        let engine = Engine::Grid(
            board,
            Box::new(board.searcher(query)?),
            Meter::new(query.limits, rows.len()),
        );
        Ok(Self { rows, columns, engine, next: 0 })
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.rows.len(), self.columns.len()]
    }

    /// Writes the next rows, as many as `cells` holds. Unreachable is [`NONE`].
    ///
    /// # Panics
    /// If fewer rows are left.
    pub fn fill(&mut self, cells: &mut [Depth]) -> Result<(), Error> {
        let (first, width) = (self.next, self.columns.len().max(1));
        self.next += cells.len() / width;
        let (board, searcher, meter) = match &mut self.engine {
            Engine::Graph(matrix) => return Ok(matrix.fill(cells)?),
            Engine::Grid(board, searcher, meter) => (*board, &*searcher, &*meter),
        };
        let goals: Vec<[Point; 1]> =
            (0..self.columns.len()).map(|at| [self.columns.point(at)]).collect();
        cells.par_chunks_mut(width).enumerate().try_for_each(|(row, cells)| {
            let distances = fan_out(
                board,
                searcher,
                &[self.rows.point(first + row)],
                goals.iter().map(|goal| &goal[..]),
            )?;
            for (cell, distance) in cells.iter_mut().zip(distances) {
                let fitting = distance.map_or(Some(NONE), |distance| {
                    Depth::try_from(distance).ok().filter(|&fits| fits != NONE)
                });
                *cell = fitting.ok_or_else(|| {
                    Error::BadQuery(
                        "a distance is too long for a matrix; ask for it with pairs".to_owned(),
                    )
                })?;
            }
            Ok(meter.add(1)?)
        })
    }

    /// Writes a table with a row for each source: its name, then a column for each target.
    /// An error of the search comes wrapped in the [`io::Error`].
    pub fn write(mut self, output: &mut Output) -> io::Result<()> {
        const CELLS_AT_A_TIME: usize = 1 << 22;
        let [height, width] = self.shape();
        let names: Vec<_> = (0..width).map(|at| self.columns.name(at).to_string()).collect();
        let mut corner = "vertex".to_owned();
        while names.contains(&corner) {
            corner.push('_');
        }
        let columns: Vec<_> = [(corner.as_str(), Kind::Name)]
            .into_iter()
            .chain(names.iter().map(|name| (name.as_str(), Kind::Count)))
            .collect();
        let mut table = output.table(&columns)?;
        let most = (CELLS_AT_A_TIME / width.max(1)).max(rayon::current_num_threads()).min(height);
        // The first rows come soon, for a reader that wants no more.
        let (mut cells, mut first) = (zeroed(most * width), 0);
        while first < height {
            let count = (first + 16).min(most).min(height - first);
            self.fill(&mut cells[..count * width]).map_err(io::Error::other)?;
            let cell = |&distance: &Depth| {
                if distance == NONE { Cell::Empty } else { Cell::Count(distance.into()) }
            };
            let name = |row| -> Name { self.rows.name(first + row) };
            table.rows(count, |row| {
                Some(
                    [Cell::Name(name(row))]
                        .into_iter()
                        .chain(cells[row * width..][..width].iter().map(cell)),
                )
            })?;
            first += count;
        }
        table.finish()
    }
}
