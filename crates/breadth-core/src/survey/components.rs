//! Connected components, with direction ignored.

use std::cmp::Reverse;
use std::fmt;

use rayon::prelude::*;

use super::settings::Survey;
use crate::graph::{Graph, Vertex};
use crate::memory::filled;
use crate::{Direction, Meter, NONE, Stop};

/// Fewer vertices than this are not worth another thread.
const VERTICES_PER_TASK: usize = 1 << 12;

/// The number of a component.
type Label = u32;

/// The result of [`Survey::components`].
///
/// ```
/// # use breadth_core::{graph::Graph, survey::Survey};
/// let graph = Graph::undirected(3, [[1, 2]]);
/// let components = Survey::new(&graph).components()?;
/// assert_eq!(components.labels, [1, 0, 0]);
/// assert_eq!(components.sizes, [2, 1]);
/// assert!(components.bipartite);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Components {
    /// The component of each vertex.
    pub labels: Vec<u32>,
    /// The number of vertices in each component, descending. Of two as large, the one with the
    /// first vertex leads.
    pub sizes: Vec<u32>,
    /// Whether two colours suffice for the ends of every edge to differ.
    pub bipartite: bool,
}

impl Components {
    /// The vertices by component, and within one in ascending order.
    pub(super) fn members(&self) -> Vec<Vertex> {
        let mut next_free = Vec::with_capacity(self.sizes.len());
        let mut start = 0;
        for &size in &self.sizes {
            next_free.push(start);
            start += size;
        }
        let mut members = vec![0; self.labels.len()];
        for (vertex, &label) in (0..).zip(&self.labels) {
            members[next_free[label as usize] as usize] = vertex;
            next_free[label as usize] += 1;
        }
        members
    }

    /// Renumbers the components, so that the largest comes first.
    fn sort_by_size(&mut self) {
        let mut order: Vec<Label> = (0..self.sizes.len() as Label).collect();
        order.sort_by_key(|&label| Reverse(self.sizes[label as usize]));
        let mut new_labels = vec![0; order.len()];
        for (new, &old) in (0..).zip(&order) {
            new_labels[old as usize] = new;
        }
        for label in &mut self.labels {
            *label = new_labels[*label as usize];
        }
        self.sizes = order.iter().map(|&label| self.sizes[label as usize]).collect();
    }
}

impl fmt::Debug for Components {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Components")
            .field("count", &self.sizes.len())
            .field("largest", &self.sizes.first())
            .field("bipartite", &self.bipartite)
            .finish_non_exhaustive()
    }
}

impl Survey<'_> {
    /// The components, in linear time.
    pub fn components(&self) -> Result<Components, Stop> {
        let vertices = self.graph.vertex_count();
        let mut labels = filled(vertices, NONE);
        let mut has_odd_depth = vec![false; vertices];
        // Entering the pool once spares each search a hand-over to it.
        let sizes = rayon::scope(|_| self.label_components(&mut labels, &mut has_odd_depth))?;
        let bipartite = is_proper_colouring(self.graph, &has_odd_depth);
        let mut components = Components { labels, sizes, bipartite };
        components.sort_by_size();
        Ok(components)
    }

    /// Searches from each vertex that has no label yet, and returns the sizes in that order.
    fn label_components(
        &self,
        labels: &mut [Label],
        has_odd_depth: &mut [bool],
    ) -> Result<Vec<u32>, Stop> {
        let meter = Meter::new(self.limits, labels.len());
        let mut searcher = self.in_direction(Direction::Both).searcher();
        let mut sizes = Vec::new();
        for first in 0..labels.len() as Vertex {
            if labels[first as usize] != NONE {
                continue;
            }
            let label = sizes.len() as Label;
            let mut size = 0;
            searcher.search(&[first])?.for_each(|vertex, depth| {
                labels[vertex as usize] = label;
                has_odd_depth[vertex as usize] = depth % 2 == 1;
                size += 1;
            });
            sizes.push(size);
            meter.add(size as usize)?;
        }
        Ok(sizes)
    }
}

/// Whether the ends of every edge differ in colour.
fn is_proper_colouring(graph: &Graph, colours: &[bool]) -> bool {
    (0..colours.len()).into_par_iter().with_min_len(VERTICES_PER_TASK).all(|vertex| {
        let neighbours = graph.neighbours(vertex as Vertex, Direction::Out);
        neighbours.iter().all(|&other| colours[other as usize] != colours[vertex])
    })
}
