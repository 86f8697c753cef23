//! A matrix of distances, worked out a few rows at a time.

use std::fmt;
use std::ops::Range;

use rayon::prelude::*;

use super::distance_planes::DistancePlanes;
use super::multi_source::MultiSource;
use super::settings::Survey;
use super::source_set::SOURCES_PER_PASS;
use crate::graph::Vertex;
use crate::memory::zeroed;
use crate::{Depth, Meter, Stop};

/// With more than this many rows to a column, searches backwards from the columns cost less.
const ROWS_PER_COLUMN: usize = 2;
/// Those need the whole matrix in memory, so it may have no more than this many columns or cells.
const FEW_COLUMNS: usize = 128;
const FEW_CELLS: usize = 1 << 24;

/// The result of [`Survey::matrix`]. Its memory does not grow with the number of rows.
pub struct Matrix<'a> {
    survey: Survey<'a>,
    sources: Vec<Vertex>,
    targets: Option<Vec<Vertex>>,
    next_row: usize,
    method: Method<'a>,
    meter: Meter<'a>,
}

enum Method<'a> {
    /// One search a thread.
    Searches,
    /// One multi-source pass for many rows.
    Passes {
        kernel: MultiSource<'a>,
        planes: DistancePlanes,
        /// The rows that the planes hold.
        rows: Range<usize>,
    },
    /// All distances, column by column.
    Columns(Vec<Depth>),
}

impl<'a> Survey<'a> {
    /// The distances from each of `sources` to each of `targets`, or else to every vertex.
    ///
    /// ```
    /// # use breadth_core::{graph::Graph, survey::Survey};
    /// let graph = Graph::undirected(3, [[0, 1], [1, 2]]);
    /// let mut rows = [0; 6];
    /// Survey::new(&graph).matrix(vec![2, 1], None)?.fill(&mut rows)?;
    /// assert_eq!(rows, [2, 1, 0, 1, 0, 1]);
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn matrix(
        self,
        sources: Vec<Vertex>,
        targets: Option<Vec<Vertex>>,
    ) -> Result<Matrix<'a>, Stop> {
        let method = self.matrix_method(&sources, targets.as_deref())?;
        let meter = Meter::new(self.limits, sources.len());
        Ok(Matrix { survey: self, sources, targets, next_row: 0, method, meter })
    }

    fn matrix_method(
        &self,
        sources: &[Vertex],
        targets: Option<&[Vertex]>,
    ) -> Result<Method<'a>, Stop> {
        if let Some(targets) = targets
            && is_narrow(sources.len(), targets.len())
        {
            let mut columns = zeroed(targets.len() * sources.len());
            let backwards = self.in_direction(self.direction.reversed());
            backwards.matrix(targets.to_vec(), Some(sources.to_vec()))?.fill(&mut columns)?;
            return Ok(Method::Columns(columns));
        }
        if self.multi_source_pays(sources.len())?
            && let Some(kernel) = self.multi_source(self.direction)
        {
            let planes = DistancePlanes::new(self.vectors.isa());
            return Ok(Method::Passes { kernel, planes, rows: 0..0 });
        }
        self.prepare_for(sources.len());
        Ok(Method::Searches)
    }
}

/// Whether a matrix of this shape is best worked out by columns, all at once.
fn is_narrow(rows: usize, columns: usize) -> bool {
    rows > ROWS_PER_COLUMN * columns && (columns <= FEW_COLUMNS || columns * rows <= FEW_CELLS)
}

impl Matrix<'_> {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.targets.as_ref().map_or(self.survey.graph.vertex_count(), Vec::len)
    }

    /// Writes the next rows, as many as `cells` holds. Unreachable is [`crate::NONE`].
    ///
    /// # Panics
    /// If fewer rows are left.
    pub fn fill(&mut self, mut cells: &mut [Depth]) -> Result<(), Stop> {
        let width = self.width();
        while !cells.is_empty() {
            let wanted_end = self.next_row + cells.len() / width;
            assert!(
                self.next_row < wanted_end && wanted_end <= self.sources.len(),
                "the cells are not whole rows of the matrix"
            );
            let ready_end = self.prepare_next_row()?;
            let rows = self.next_row..wanted_end.min(ready_end);
            let (part, rest) = cells.split_at_mut(rows.len() * width);
            self.next_row = rows.end;
            part.par_chunks_mut(width)
                .zip(rows)
                .try_for_each_init(Vec::new, |scratch, (cells, row)| {
                    self.write_row(row, cells, scratch)
                })?;
            cells = rest;
        }
        Ok(())
    }

    /// Runs a pass if the next row needs one. Returns the end of the rows that can then be written.
    fn prepare_next_row(&mut self) -> Result<usize, Stop> {
        let height = self.sources.len();
        let Method::Passes { kernel, planes, rows } = &mut self.method else {
            return Ok(height);
        };
        if rows.contains(&self.next_row) {
            return Ok(rows.end);
        }
        *rows = self.next_row..height.min(self.next_row + SOURCES_PER_PASS);
        match planes.fill(kernel, &self.sources[rows.clone()], &self.survey.search_limits()) {
            Ok(true) => Ok(rows.end),
            Ok(false) | Err(Stop::Memory(_)) => {
                self.method = Method::Searches;
                Ok(height)
            }
            Err(stop) => Err(stop),
        }
    }

    fn write_row(
        &self,
        row: usize,
        cells: &mut [Depth],
        scratch: &mut Vec<Depth>,
    ) -> Result<(), Stop> {
        match (&self.method, &self.targets) {
            (Method::Columns(columns), _) => {
                let distances = columns[row..].iter().step_by(self.sources.len());
                for (cell, &distance) in cells.iter_mut().zip(distances) {
                    *cell = distance;
                }
                // The searches from the columns have reported their own progress.
                return Ok(());
            }
            (Method::Passes { planes, rows, .. }, None) => {
                planes.write_row(row - rows.start, cells)
            }
            (Method::Passes { planes, rows, .. }, Some(targets)) => {
                for (cell, &target) in cells.iter_mut().zip(targets) {
                    *cell = planes.distance(row - rows.start, target);
                }
            }
            (Method::Searches, None) => self.search_row(row, cells)?,
            (Method::Searches, Some(targets)) => {
                scratch.resize(self.survey.graph.vertex_count(), 0);
                self.search_row(row, scratch)?;
                for (cell, &target) in cells.iter_mut().zip(targets) {
                    *cell = scratch[target as usize];
                }
            }
        }
        self.meter.add(1)
    }

    /// Writes the distance of every vertex from the source of `row`.
    fn search_row(&self, row: usize, distances: &mut [Depth]) -> Result<(), Stop> {
        self.survey.searcher().search(&[self.sources[row]])?.write_distances(distances);
        Ok(())
    }
}

impl fmt::Debug for Matrix<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Matrix")
            .field("rows", &self.sources.len())
            .field("columns", &self.width())
            .field("next_row", &self.next_row)
            .finish_non_exhaustive()
    }
}
