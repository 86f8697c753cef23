//! What follows from the distances between all pairs, without holding them.

use rayon::prelude::*;

use super::centrality::Centrality;
use super::multi_source::{Accumulator, MultiSource};
use super::settings::Survey;
use super::source_set::{SOURCES_PER_PASS, SourceSet};
use crate::graph::Vertex;
use crate::{Depth, Meter, Stop};

/// The single searches that a thread takes at a time, which share a searcher.
const SEARCHES_PER_TASK: usize = 16;

/// The number of ordered pairs at each distance, from 0 up.
type Histogram = Vec<u64>;

struct AllPairs {
    centrality: Vec<Centrality>,
    histogram: Histogram,
}

/// A pass against the direction finds the distances from each vertex to the sources. Counting
/// those takes one count of bits, where counting by source would take 512.
struct DistancesToSources;

impl Accumulator for DistancesToSources {
    type Item = Centrality;

    fn items_per_vertex(&self) -> usize {
        1
    }

    #[inline(always)]
    fn record(&self, items: &mut [Centrality], sources: &SourceSet, depth: Depth) {
        items[0].add(sources.count(), depth);
    }
}

impl Survey<'_> {
    /// For each vertex, a summary of its distances to the others.
    pub fn centrality(&self) -> Result<Vec<Centrality>, Stop> {
        Ok(self.all_pairs()?.centrality)
    }

    /// The number of ordered pairs at each distance, from 0 up.
    ///
    /// ```
    /// # use breadth_core::{graph::Graph, survey::Survey};
    /// let chain = Graph::undirected(3, [[0, 1], [1, 2]]);
    /// assert_eq!(Survey::new(&chain).histogram()?, [3, 4, 2]);
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn histogram(&self) -> Result<Vec<u64>, Stop> {
        Ok(self.all_pairs()?.histogram)
    }

    fn all_pairs(&self) -> Result<AllPairs, Stop> {
        let vertices = self.graph.vertex_count();
        let mut centrality = vec![Centrality::default(); vertices];
        let meter = Meter::new(self.limits, vertices);
        let histogram = if self.multi_source_pays(vertices)?
            && let Some(backwards) = self.multi_source(self.direction.reversed())
        {
            self.all_pairs_by_passes(backwards, &mut centrality, &meter)?
        } else {
            self.all_pairs_by_searches(&mut centrality, &meter)?
        };
        Ok(AllPairs { centrality, histogram })
    }

    fn all_pairs_by_passes(
        &self,
        mut backwards: MultiSource,
        centrality: &mut [Centrality],
        meter: &Meter,
    ) -> Result<Histogram, Stop> {
        let vertices: Vec<Vertex> = (0..centrality.len() as Vertex).collect();
        let limits = self.search_limits();
        let mut histogram = Histogram::new();
        for sources in vertices.chunks(SOURCES_PER_PASS) {
            let levels = backwards.pass(sources, &DistancesToSources, centrality, &limits)?;
            histogram = add_widths(histogram, levels.iter().map(|level| level.pairs));
            meter.add(sources.len())?;
        }
        Ok(histogram)
    }

    fn all_pairs_by_searches(
        &self,
        centrality: &mut [Centrality],
        meter: &Meter,
    ) -> Result<Histogram, Stop> {
        self.prepare_for(centrality.len());
        let run_task = |mut histogram, (task, summaries): (usize, &mut [Centrality])| {
            let mut searcher = self.searcher();
            let first = (task * SEARCHES_PER_TASK) as Vertex;
            for (vertex, summary) in (first..).zip(&mut *summaries) {
                let widths = searcher.search(&[vertex])?.widths();
                for (depth, &width) in (0..).zip(&widths) {
                    summary.add(width, depth);
                }
                histogram = add_widths(histogram, widths);
            }
            meter.add(summaries.len())?;
            Ok(histogram)
        };
        centrality
            .par_chunks_mut(SEARCHES_PER_TASK)
            .enumerate()
            .try_fold(Histogram::new, run_task)
            .try_reduce(Histogram::new, |sum, more| Ok(add_widths(sum, more)))
    }
}

fn add_widths(mut histogram: Histogram, widths: impl IntoIterator<Item = u64>) -> Histogram {
    for (depth, width) in widths.into_iter().enumerate() {
        if depth == histogram.len() {
            histogram.push(0);
        }
        histogram[depth] += width;
    }
    histogram
}
