//! The result of a full search, in the order in which it is shown.

use std::io;

use breadth_core::graph::{self, Vertex};
use breadth_core::grid::{Point, Reached};
use breadth_core::memory::{afford, zeroed};
use breadth_core::{Depth, NONE};
use rayon::prelude::*;

use crate::board::{position, row_order};
use crate::labels::Labels;
use crate::names::Names;
use crate::write::{Cell, Kind, Output};
use crate::{Board, Error, Name};

/// The distance and parent of every vertex that a search reached.
pub struct Tree<'w> {
    /// They ascend in vertex order.
    labels: Labels<'w>,
    /// The reached vertices, by distance and then in vertex order.
    order: Vec<Vertex>,
    distances: Vec<Depth>,
    parents: Vec<Vertex>,
    sources: usize,
}

/// The number of cells at each distance.
pub(crate) fn widths(reached: &Reached) -> Vec<u64> {
    match reached {
        Reached::Field(field) => field.widths(),
        Reached::Points(rows) => {
            rows.chunk_by(|a, b| a.1 == b.1).map(|level| level.len() as u64).collect()
        }
    }
}

impl<'w> Tree<'w> {
    pub(crate) fn of_graph(names: &'w Names, mut tree: graph::Tree) -> Self {
        Self::new(
            Labels::Vertices(names),
            &tree.widths(),
            tree.distances(),
            tree.parents().to_vec(),
        )
    }

    /// Checks that the tree of a whole board fits in memory, before the search spends any.
    pub(crate) fn afford(board: &Board) -> Result<(), Error> {
        let [width, height] = board.grid().size().unwrap_or_default();
        Ok(afford(13 * u64::from(width) * u64::from(height))?)
    }

    pub(crate) fn of_board(board: &'w Board, reached: Reached) -> Result<Self, Error> {
        let widths = widths(&reached);
        Ok(match reached {
            Reached::Field(field) => {
                let cells = field.distances().len() as u32;
                afford(8 * u64::from(cells))?;
                let mut parents = zeroed(cells as usize);
                let entries = parents.par_iter_mut().with_min_len(1 << 15).enumerate();
                entries.for_each(|(index, parent)| {
                    *parent = field.parent(index as u32).unwrap_or(NONE)
                });
                let [width, _] = board.grid().size().unwrap_or_default();
                Self::new(Labels::Cells(board, width), &widths, field.into_distances(), parents)
            }
            Reached::Points(mut rows) => {
                rows.par_sort_unstable_by_key(|&(point, ..)| row_order(point));
                let points: Vec<_> = rows.iter().map(|&(point, ..)| point).collect();
                let number = |parent: Option<Point>| Some(position(&points, parent?)? as Vertex);
                let (distances, parents) = rows
                    .par_iter()
                    .map(|&(_, distance, parent)| (distance, number(parent).unwrap_or(NONE)))
                    .unzip();
                Self::new(Labels::Points(board, points), &widths, distances, parents)
            }
        })
    }

    fn new(
        labels: Labels<'w>,
        widths: &[u64],
        distances: Vec<Depth>,
        parents: Vec<Vertex>,
    ) -> Self {
        let mut reached = 0;
        let mut starts: Vec<usize> = widths
            .iter()
            .map(|&width| {
                reached += width as usize;
                reached - width as usize
            })
            .collect();
        let mut order = zeroed(reached);
        for (vertex, &distance) in (0..).zip(&distances) {
            if let Some(start) = starts.get_mut(distance as usize) {
                order[*start] = vertex;
                *start += 1;
            }
        }
        Self {
            labels,
            order,
            distances,
            parents,
            sources: widths.first().map_or(0, |&width| width as usize),
        }
    }

    /// Each vertex reached with its distance and parent, by distance and then in vertex order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (Name<'w>, Depth, Option<Name<'w>>)> {
        self.order.iter().map(|&vertex| self.row(vertex))
    }

    #[inline(always)]
    fn row(&self, vertex: Vertex) -> (Name<'w>, Depth, Option<Name<'w>>) {
        let parent = self.parents[vertex as usize];
        (
            self.labels.name(vertex),
            self.distances[vertex as usize],
            (parent != NONE).then(|| self.labels.name(parent)),
        )
    }

    /// Writes the table `vertex, distance, parent`. With several sources it also has `source`,
    /// the nearest one. With `unreached`, the other vertices of a finite world follow, with empty
    /// cells.
    pub fn write(&self, output: &mut Output, unreached: bool) -> io::Result<()> {
        let columns = &[
            ("vertex", Kind::Name),
            ("distance", Kind::Count),
            ("parent", Kind::Name),
            ("source", Kind::Name),
        ][..if self.sources > 1 { 4 } else { 3 }];
        let roots = if self.sources > 1 { self.roots() } else { Vec::new() };
        let mut table = output.table(columns)?;
        table.rows(self.order.len(), |at| {
            let (name, distance, parent) = self.row(self.order[at]);
            let root = roots.get(self.order[at] as usize).map(|&root| self.labels.name(root));
            Some([Cell::Name(name), Cell::Count(distance.into()), parent.into(), root.into()])
        })?;
        let places = match &self.labels {
            _ if !unreached => 0,
            Labels::Points(board, _) => {
                board.grid().size().map_or(0, |[width, height]| width as usize * height as usize)
            }
            _ => self.distances.len(),
        };
        table
            .rows(places, |place| self.unreached(place as Vertex).map(|name| [Cell::Name(name)]))?;
        table.finish()
    }

    /// The name of the vertex or cell at `place` in vertex order, if it is one that was not reached.
    fn unreached(&self, place: Vertex) -> Option<Name<'w>> {
        let (Labels::Cells(board, _) | Labels::Points(board, _)) = &self.labels else {
            return (self.distances[place as usize] == NONE).then(|| self.labels.name(place));
        };
        let [width, _] = board.grid().size()?;
        let point = [place % width, place / width].map(i128::from);
        let reached = match &self.labels {
            Labels::Points(_, points) => position(points, point).is_some(),
            _ => self.distances[place as usize] != NONE,
        };
        (!reached && board.grid().is_open(point)).then(|| board.name(point))
    }

    /// The source at the top of each reached vertex's chain of parents.
    fn roots(&self) -> Vec<Vertex> {
        let mut roots = zeroed(self.parents.len());
        for &vertex in &self.order {
            let parent = self.parents[vertex as usize];
            roots[vertex as usize] = if parent == NONE { vertex } else { roots[parent as usize] };
        }
        roots
    }
}
