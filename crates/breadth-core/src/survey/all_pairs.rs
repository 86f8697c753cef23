//! What follows from the distances between all pairs, without holding them.

use rayon::prelude::*;

use super::Survey;
use super::flood::{Bits, Flood, Ledger, SOURCES};
use crate::Meter;
use crate::graph::Vertex;
use crate::{Depth, Stop};

/// Reciprocals are added as multiples of 2^-63, so the order of the additions changes nothing.
const ONE: u64 = 1 << 63;

/// The distances from one vertex to the others that it reaches.
#[derive(Clone, Copy, Default)]
pub struct Centrality {
    reciprocals: u128,
    /// Their sum.
    pub total: u64,
    /// Their number.
    pub reached: u32,
    /// The largest.
    pub eccentricity: Depth,
}

impl Centrality {
    /// The closeness of Wasserman and Faust, in a graph of this many vertices.
    pub fn closeness(&self, vertices: usize) -> f64 {
        let reached = f64::from(self.reached);
        if self.reached == 0 {
            0.0
        } else {
            reached / self.total as f64 * (reached / (vertices - 1) as f64)
        }
    }

    /// The sum of the reciprocals.
    pub fn harmonic(&self) -> f64 {
        self.reciprocals as f64 / ONE as f64
    }

    #[inline(always)]
    fn add(&mut self, count: u64, depth: Depth) {
        if depth > 0 {
            self.reciprocals +=
                u128::from(count) * u128::from((ONE + u64::from(depth / 2)) / u64::from(depth));
            self.total += count * u64::from(depth);
            self.reached += count as u32;
            self.eccentricity = self.eccentricity.max(depth);
        }
    }
}

/// A pass against the direction finds the distances from each vertex to the sources. Counting
/// those takes one count of bits, where counting by source would take 512.
struct Inwards;

impl Ledger for Inwards {
    type Item = Centrality;

    fn stride(&self) -> usize {
        1
    }

    #[inline(always)]
    fn note(&self, items: &mut [Centrality], new: &Bits, depth: Depth) {
        items[0].add(new.count(), depth);
    }
}

fn add_widths(mut sum: Vec<u64>, widths: impl IntoIterator<Item = u64>) -> Vec<u64> {
    for (depth, width) in widths.into_iter().enumerate() {
        sum.resize(sum.len().max(depth + 1), 0);
        sum[depth] += width;
    }
    sum
}

impl Survey<'_> {
    /// For each vertex, a summary of its distances to the others.
    pub fn centrality(&self) -> Result<Vec<Centrality>, Stop> {
        Ok(self.all_pairs()?.0)
    }

    /// The number of ordered pairs at each distance, from 0 up.
    pub fn histogram(&self) -> Result<Vec<u64>, Stop> {
        Ok(self.all_pairs()?.1)
    }

    fn all_pairs(&self) -> Result<(Vec<Centrality>, Vec<u64>), Stop> {
        let count = self.graph.vertex_count();
        let (mut summaries, mut histogram, meter) =
            (vec![Centrality::default(); count], Vec::new(), Meter::new(self.limits, count));
        if self.floods(count)?
            && let Ok(mut flood) =
                Flood::new(self.graph, self.direction.reversed(), self.vectors, &self.limits)
        {
            for sources in (0..count as Vertex).collect::<Vec<_>>().chunks(SOURCES) {
                let waves = flood.pass(sources, &Inwards, &mut summaries, &self.search_limits())?;
                histogram = add_widths(histogram, waves.iter().map(|wave| wave.pairs));
                meter.add(sources.len())?;
            }
            return Ok((summaries, histogram));
        }
        const TASK: usize = 16;
        self.prepare_for(count);
        let task = |mut histogram, (task, summaries): (usize, &mut [Centrality])| {
            let mut searcher = self.searcher();
            for (vertex, summary) in ((task * TASK) as Vertex..).zip(&mut *summaries) {
                let widths = searcher.search(&[vertex])?.widths();
                (0..).zip(&widths).for_each(|(depth, &width)| summary.add(width, depth));
                histogram = add_widths(histogram, widths);
            }
            meter.add(summaries.len()).map(|()| histogram)
        };
        let sums = summaries.par_chunks_mut(TASK).enumerate().try_fold(Vec::new, task);
        histogram = sums.try_reduce(Vec::new, |sum, more| Ok(add_widths(sum, more)))?;
        Ok((summaries, histogram))
    }
}
