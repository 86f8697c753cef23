//! The result of a full search, in the order in which it is shown.

use std::io;
use std::sync::OnceLock;

use breadth_core::graph::{self, Vertex};
use breadth_core::grid::{Point, Reached};
use breadth_core::memory::{afford, filled, zeroed};
use breadth_core::{Depth, NONE};
use rayon::prelude::*;

use crate::board::{position, row_order};
use crate::labels::Labels;
use crate::names::Names;
use crate::write::{Cell, Output};
use crate::{Board, Error, Name};

/// The distance and parent of every vertex that a search reached.
pub struct Tree<'w> {
    /// They ascend in vertex order.
    labels: Labels<'w>,
    /// The reached vertices, by distance and then in vertex order.
    order: OnceLock<Vec<Vertex>>,
    distances: Vec<Depth>,
    parents: Vec<Vertex>,
    widths: Vec<u64>,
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
    pub(crate) fn of_graph(names: &'w Names, tree: graph::Tree) -> Self {
        Self::new(Labels::Vertices(names), tree.widths(), tree.distances(), tree.into_parents())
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
                Self::new(Labels::Cells(board, width), widths, field.into_distances(), parents)
            }
            Reached::Points(mut rows) => {
                rows.par_sort_unstable_by_key(|&(point, ..)| row_order(point));
                let points: Vec<_> = rows.iter().map(|&(point, ..)| point).collect();
                let number = |parent: Option<Point>| Some(position(&points, parent?)? as Vertex);
                let (distances, parents) = rows
                    .par_iter()
                    .map(|&(_, distance, parent)| (distance, number(parent).unwrap_or(NONE)))
                    .unzip();
                Self::new(Labels::Points(board, points), widths, distances, parents)
            }
        })
    }

    fn new(
        labels: Labels<'w>,
        widths: Vec<u64>,
        distances: Vec<Depth>,
        parents: Vec<Vertex>,
    ) -> Self {
        Self { labels, order: OnceLock::new(), distances, parents, widths }
    }

    fn order(&self) -> &[Vertex] {
        self.order.get_or_init(|| {
            let mut reached = 0;
            let start = |&width: &u64| {
                reached += width as usize;
                reached - width as usize
            };
            let mut starts: Vec<usize> = self.widths.iter().map(start).collect();
            let mut order = zeroed(reached);
            for (vertex, &distance) in (0..).zip(&self.distances) {
                if let Some(start) = starts.get_mut(distance as usize) {
                    order[*start] = vertex;
                    *start += 1;
                }
            }
            order
        })
    }

    /// The number of vertices at each distance, from 0 up.
    pub fn widths(&self) -> &[u64] {
        &self.widths
    }

    /// Each vertex reached with its distance and parent, by distance and then in vertex order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (Name<'w>, Depth, Option<Name<'w>>)> {
        self.order().iter().map(|&vertex| self.row(vertex))
    }

    /// The vertices of [`Self::rows`] alone.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Name<'w>> {
        self.order().iter().map(|&vertex| self.labels.name(vertex))
    }

    /// For each of [`Self::rows`], the number of its parent's row.
    pub fn parent_rows(&self) -> impl Iterator<Item = Option<u32>> {
        let mut rows = zeroed(self.parents.len());
        (0..).zip(self.order()).for_each(|(row, &vertex)| rows[vertex as usize] = row);
        self.order()
            .iter()
            .map(move |&vertex| rows.get(self.parents[vertex as usize] as usize).copied())
    }

    /// The path from the nearest source to `name`, if that was reached.
    pub fn path(&self, name: Name) -> Option<Vec<Name<'w>>> {
        let end = self.labels.number(name).filter(|&end| self.distances[end as usize] != NONE)?;
        let parent =
            |&at: &Vertex| Some(self.parents[at as usize]).filter(|&parent| parent != NONE);
        let mut path: Vec<_> =
            std::iter::successors(Some(end), parent).map(|at| self.labels.name(at)).collect();
        path.reverse();
        Some(path)
    }

    /// The distance of each of [`crate::World::places`], or [`NONE`].
    pub fn distances(&self) -> Result<Vec<Depth>, Error> {
        self.by_place(|at| self.distances[at])
    }

    /// For each of [`crate::World::places`], its parent's position in vertex order, or [`NONE`].
    pub fn parents(&self) -> Result<Vec<Vertex>, Error> {
        let (Labels::Cells(board, _) | Labels::Points(board, _)) = &self.labels else {
            return self.by_place(|at| self.parents[at]);
        };
        let (mut open, [width, height]) = (0, board.grid().size().unwrap_or_default());
        afford(4 * board.places()?)?;
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| [x, y].map(i128::from)));
        let count = |point| {
            open += u32::from(board.grid().is_open(point));
            open.wrapping_sub(1)
        };
        let positions: Vec<_> = cells.map(count).collect();
        self.by_place(|at| match self.parents[at] {
            NONE => NONE,
            parent => positions[self.labels.place(parent)],
        })
    }

    /// `value` is given a position in the tree's own arrays.
    fn by_place(&self, value: impl Fn(usize) -> u32 + Sync) -> Result<Vec<u32>, Error> {
        let Labels::Points(board, points) = &self.labels else {
            const TASK: usize = 1 << 16;
            let mut values = zeroed(self.distances.len());
            values.par_chunks_mut(TASK).enumerate().for_each(|(task, part)| {
                (task * TASK..).zip(part).for_each(|(at, entry)| *entry = value(at));
            });
            return Ok(values);
        };
        afford(4 * board.places()?)?;
        let mut values = filled(board.places()? as usize, NONE);
        (0..points.len()).for_each(|at| values[self.labels.place(at as Vertex)] = value(at));
        Ok(values)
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
        let (order, several) = (self.order(), self.widths.first() > Some(&1));
        let roots = if several { self.roots() } else { Vec::new() };
        let mut table = output.tree(several)?;
        table.rows(
            order.len(),
            #[inline(always)]
            |at| {
                let (name, distance, parent) = self.row(order[at]);
                let root = roots.get(order[at] as usize).map(|&root| self.labels.name(root));
                Some([Cell::Name(name), Cell::Count(distance.into()), parent.into(), root.into()])
            },
        )?;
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
        for &vertex in self.order() {
            let parent = self.parents[vertex as usize];
            roots[vertex as usize] = if parent == NONE { vertex } else { roots[parent as usize] };
        }
        roots
    }
}
