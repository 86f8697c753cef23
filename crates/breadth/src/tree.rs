//! The result of a full search, in the order in which it is shown.

use std::io;

use breadth_core::graph::{self, Vertex};
use breadth_core::memory::zeroed;
use breadth_core::{Depth, NONE};

use crate::Name;
use crate::names::Names;
use crate::write::{Cell, Output};

/// The distance and parent of every vertex that a search reached.
pub struct Tree<'w> {
    names: &'w Names,
    /// The reached vertices, by distance and then in vertex order.
    order: Vec<Vertex>,
    distances: Vec<Depth>,
    parents: Vec<Vertex>,
    sources: usize,
}

impl<'w> Tree<'w> {
    pub(crate) fn of_graph(names: &'w Names, mut tree: graph::Tree) -> Self {
        let (widths, distances) = (tree.widths(), tree.distances());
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
        let sources = widths.first().map_or(0, |&width| width as usize);
        Self { names, order, distances, parents: tree.parents().to_vec(), sources }
    }

    /// Each vertex reached with its distance and parent, by distance and then in vertex order.
    pub fn rows(&self) -> impl Iterator<Item = (Name<'w>, Depth, Option<Name<'w>>)> {
        self.order.iter().map(|&vertex| self.row(vertex))
    }

    fn row(&self, vertex: Vertex) -> (Name<'w>, Depth, Option<Name<'w>>) {
        let parent = self.parents[vertex as usize];
        (
            self.names.get(vertex),
            self.distances[vertex as usize],
            (parent != NONE).then(|| self.names.get(parent)),
        )
    }

    /// Writes the table `vertex, distance, parent`. With several sources it also has `source`,
    /// the nearest one. With `unreached`, the other vertices follow, with empty cells.
    pub fn write(&self, output: &mut Output, unreached: bool) -> io::Result<()> {
        let columns =
            &["vertex", "distance", "parent", "source"][..if self.sources > 1 { 4 } else { 3 }];
        let roots = if self.sources > 1 { self.roots() } else { Vec::new() };
        let mut table = output.table(columns)?;
        table.rows(self.order.len(), |at| {
            let (name, distance, parent) = self.row(self.order[at]);
            let root = roots.get(self.order[at] as usize).map(|&root| self.names.get(root));
            Some([Cell::Name(name), Cell::Count(distance.into()), parent.into(), root.into()])
        })?;
        table.rows(if unreached { self.names.len() } else { 0 }, |vertex| {
            (self.distances[vertex] == NONE).then(|| [Cell::Name(self.names.get(vertex as Vertex))])
        })?;
        table.finish()
    }

    /// The source at the top of each reached vertex's chain of parents.
    fn roots(&self) -> Vec<Vertex> {
        let mut roots = zeroed(self.names.len());
        for &vertex in &self.order {
            let parent = self.parents[vertex as usize];
            roots[vertex as usize] = if parent == NONE { vertex } else { roots[parent as usize] };
        }
        roots
    }
}
