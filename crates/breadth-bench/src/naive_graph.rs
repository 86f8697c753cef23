//! Adjacency lists and a plain queue, which timed answers about graphs are checked against.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use breadth::graph::{Graph, Vertex};
use breadth::{Depth, Direction, NONE};
use rayon::prelude::*;

use crate::generate::Edges;
use crate::path_check::check_path;

pub struct NaiveGraph {
    /// The neighbours of each vertex, ascending.
    rows: Vec<Vec<Vertex>>,
}

impl NaiveGraph {
    pub fn undirected(edges: &Edges) -> Self {
        let mut rows = vec![Vec::new(); edges.vertices];
        for &[from, to] in &edges.edges {
            if from != to {
                rows[from as usize].push(to);
                rows[to as usize].push(from);
            }
        }
        rows.par_iter_mut().for_each(|row| {
            row.sort_unstable();
            row.dedup();
        });
        Self { rows }
    }

    pub fn copy_of(graph: &Graph) -> Self {
        let row = |vertex| graph.neighbours(vertex as Vertex, Direction::Out).to_vec();
        Self { rows: Vec::from_fn(graph.vertex_count(), row) }
    }

    pub fn vertex_count(&self) -> usize {
        self.rows.len()
    }

    /// The distance of each vertex from `source`, or [`NONE`].
    pub fn distances(&self, source: Vertex) -> Vec<Depth> {
        let mut distances = vec![NONE; self.rows.len()];
        distances[source as usize] = 0;
        let mut queue = VecDeque::from([source]);
        while let Some(vertex) = queue.pop_front() {
            for &next in &self.rows[vertex as usize] {
                if distances[next as usize] == NONE {
                    distances[next as usize] = distances[vertex as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// Checks that `graph` has these vertices and edges, and no others.
    pub fn check_rows(&self, graph: &Graph) -> Result<()> {
        ensure!(graph.vertex_count() == self.rows.len(), "the number of vertices is wrong");
        for (vertex, row) in (0..).zip(&self.rows) {
            let neighbours = graph.neighbours(vertex, Direction::Out);
            ensure!(neighbours == row, "the neighbours of {vertex} are wrong");
        }
        Ok(())
    }

    /// Checks that `parents` is a tree of shortest paths, given the true `distances`.
    pub fn check_parents(&self, distances: &[Depth], parents: &[Vertex]) -> Result<()> {
        ensure!(parents.len() == self.rows.len(), "the number of parents is wrong");
        for (vertex, (&distance, &parent)) in (0..).zip(distances.iter().zip(parents)) {
            let is_right = if distance == 0 || distance == NONE {
                parent == NONE
            } else {
                self.has_edge(parent, vertex) && distances[parent as usize] == distance - 1
            };
            ensure!(is_right, "the parent of {vertex} is wrong");
        }
        Ok(())
    }

    /// Checks that `path` is a shortest one from `from` to `to`.
    pub fn check_path(&self, [from, to]: [Vertex; 2], path: &[Vertex]) -> Result<()> {
        let distance = self.distances(from)[to as usize];
        check_path(path, [from, to], distance as usize, |&a, &b| self.has_edge(a, b))
    }

    fn has_edge(&self, from: Vertex, to: Vertex) -> bool {
        self.rows.get(from as usize).is_some_and(|row| row.binary_search(&to).is_ok())
    }
}
