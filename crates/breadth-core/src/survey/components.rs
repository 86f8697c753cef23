//! Connected components, with direction ignored.

use rayon::prelude::*;

use super::Survey;
use crate::Meter;
use crate::graph::Vertex;
use crate::memory::filled;
use crate::{Direction, NONE, Stop};

/// The result of [`Survey::components`].
pub struct Components {
    /// The component of each vertex.
    pub labels: Vec<u32>,
    /// The vertices in each component, descending. Of two as large, the one with the first vertex leads.
    pub sizes: Vec<u32>,
    /// Whether two colours suffice for the ends of every edge to differ.
    pub bipartite: bool,
}

impl Components {
    /// The vertices by component, and within one in ascending order.
    pub(super) fn members(&self) -> Vec<Vertex> {
        let start = |before: &mut u32, &size: &u32| Some(std::mem::replace(before, *before + size));
        let mut starts: Vec<_> = self.sizes.iter().scan(0, start).collect();
        let mut members = vec![0; self.labels.len()];
        for (vertex, &label) in (0..).zip(&self.labels) {
            members[starts[label as usize] as usize] = vertex;
            starts[label as usize] += 1;
        }
        members
    }
}

impl Survey<'_> {
    /// The components, in linear time.
    pub fn components(&self) -> Result<Components, Stop> {
        let (graph, count) = (self.graph, self.graph.vertex_count());
        let (mut labels, mut is_odd, mut sizes) =
            (filled(count, NONE), vec![false; count], Vec::new());
        let (survey, meter) = (self.in_direction(Direction::Both), Meter::new(self.limits, count));
        let mut label_all = || {
            let mut searcher = survey.searcher();
            for first in 0..count as Vertex {
                if labels[first as usize] == NONE {
                    let (label, mut size) = (sizes.len() as u32, 0);
                    searcher.search(&[first])?.for_each(|vertex, depth| {
                        (labels[vertex as usize], is_odd[vertex as usize]) =
                            (label, depth % 2 == 1);
                        size += 1;
                    });
                    sizes.push(size);
                    meter.add(size as usize)?;
                }
            }
            Ok(())
        };
        rayon::scope(|_| label_all())?;
        let alternates = |vertex: usize| {
            graph
                .neighbours(vertex as Vertex, Direction::Out)
                .iter()
                .all(|&other| is_odd[other as usize] != is_odd[vertex])
        };
        let bipartite = (0..count).into_par_iter().with_min_len(1 << 12).all(alternates);

        let mut order: Vec<u32> = (0..sizes.len() as u32).collect();
        order.sort_by_key(|&label| std::cmp::Reverse(sizes[label as usize]));
        let mut ranks = vec![0; order.len()];
        (0..).zip(&order).for_each(|(rank, &label)| ranks[label as usize] = rank);
        labels.iter_mut().for_each(|label| *label = ranks[*label as usize]);
        Ok(Components {
            labels,
            sizes: order.iter().map(|&label| sizes[label as usize]).collect(),
            bipartite,
        })
    }
}
