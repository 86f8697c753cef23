//! A matrix of distances, worked out a few rows at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::Survey;
use super::flood::{Flood, SOURCES};
use super::planes::Planes;
use crate::Meter;
use crate::graph::Vertex;
use crate::memory::zeroed;
use crate::{Depth, Stop};

/// A matrix with far fewer columns than rows is worked out by columns, and so all at once, if it has
/// no more than this many columns or cells.
const FEW_COLUMNS: usize = 128;
const FEW_CELLS: usize = 1 << 24;

/// The result of [`Survey::matrix`]. Its memory does not grow with the number of rows.
pub struct Matrix<'a> {
    survey: Survey<'a>,
    sources: Vec<Vertex>,
    targets: Option<Vec<Vertex>>,
    next: usize,
    method: Method<'a>,
    meter: Meter<'a>,
}

enum Method<'a> {
    /// One search a thread.
    Searches,
    /// With the rows that the planes hold.
    Floods(Flood<'a>, Planes, Range<usize>),
    /// All distances, column by column.
    Columns(Vec<Depth>),
}

impl<'a> Survey<'a> {
    /// The distances from each of `sources` to each of `targets`, or else to every vertex.
    ///
    /// ```
    /// # use breadth_core::{graph::Graph, survey::Survey};
    /// let (graph, mut rows) = (Graph::undirected(3, [[0, 1], [1, 2]]), [0; 6]);
    /// Survey::new(&graph).matrix(vec![2, 1], None)?.fill(&mut rows)?;
    /// assert_eq!(rows, [2, 1, 0, 1, 0, 1]);
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn matrix(
        self,
        sources: Vec<Vertex>,
        targets: Option<Vec<Vertex>>,
    ) -> Result<Matrix<'a>, Stop> {
        let is_narrow = |targets: &&Vec<Vertex>| {
            2 * targets.len() < sources.len()
                && (targets.len() <= FEW_COLUMNS || targets.len() * sources.len() <= FEW_CELLS)
        };
        let method = if let Some(targets) = targets.as_ref().filter(is_narrow) {
            let mut columns = zeroed(targets.len() * sources.len());
            let backwards = self.in_direction(self.direction.reversed());
            backwards.matrix(targets.clone(), Some(sources.clone()))?.fill(&mut columns)?;
            Method::Columns(columns)
        } else if self.floods(sources.len())?
            && let Ok(flood) = Flood::new(self.graph, self.direction, self.vectors, &self.limits)
        {
            Method::Floods(flood, Planes::new(self.vectors), 0..0)
        } else {
            self.prepare_for(sources.len());
            Method::Searches
        };
        Ok(Matrix {
            meter: Meter::new(self.limits, sources.len()),
            survey: self,
            sources,
            targets,
            next: 0,
            method,
        })
    }

    /// Lays the graph out before the threads start, if this many searches will repay that.
    pub(super) fn prepare_for(&self, searches: usize) {
        if searches > 8 && self.limits.max_depth.is_none() {
            self.graph.prepare(self.direction);
        }
    }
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
        let (width, vertices) = (self.width(), self.survey.graph.vertex_count());
        while !cells.is_empty() {
            let mut rows = self.next..self.next + cells.len() / width;
            assert!(
                rows.end <= self.sources.len() && !rows.is_empty(),
                "the cells are not whole rows of the matrix"
            );
            if let Method::Floods(flood, planes, held) = &mut self.method {
                if !held.contains(&self.next) {
                    *held = self.next..self.sources.len().min(self.next + SOURCES);
                    match planes.fill(
                        flood,
                        vertices,
                        &self.sources[held.clone()],
                        &self.survey.search_limits(),
                    ) {
                        Ok(false) | Err(Stop::Memory(_)) => {
                            self.method = Method::Searches;
                            continue;
                        }
                        outcome => outcome?,
                    };
                }
                rows.end = rows.end.min(held.end);
            }
            let part = cells.split_off_mut(..rows.len() * width).expect("they fit");
            self.next = rows.end;
            part.par_chunks_mut(width)
                .zip(rows)
                .try_for_each_init(Vec::new, |spare, (cells, row)| self.row(row, cells, spare))?;
        }
        Ok(())
    }

    fn row(&self, row: usize, cells: &mut [Depth], spare: &mut Vec<Depth>) -> Result<(), Stop> {
        match (&self.method, &self.targets) {
            (Method::Columns(columns), _) => {
                cells
                    .iter_mut()
                    .zip(columns[row..].iter().step_by(self.sources.len()))
                    .for_each(|(cell, &distance)| *cell = distance);
                return Ok(());
            }
            (Method::Floods(_, planes, held), None) => planes.row(row - held.start, cells),
            (Method::Floods(_, planes, held), Some(targets)) => {
                cells
                    .iter_mut()
                    .zip(targets)
                    .for_each(|(cell, &target)| *cell = planes.distance(row - held.start, target));
            }
            (Method::Searches, None) => {
                self.survey.searcher().search(&[self.sources[row]])?.write_distances(cells)
            }
            (Method::Searches, Some(targets)) => {
                spare.resize(self.survey.graph.vertex_count(), 0);
                self.survey.searcher().search(&[self.sources[row]])?.write_distances(spare);
                cells
                    .iter_mut()
                    .zip(targets)
                    .for_each(|(cell, &target)| *cell = spare[target as usize]);
            }
        }
        self.meter.add(1)
    }
}
