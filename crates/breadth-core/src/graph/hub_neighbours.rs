//! The two best-connected neighbours of each vertex, its *hubs*, in arrays of their own.
//!
//! A search reaches well-connected vertices early, so they are the likeliest parents. With them at
//! hand a bottom-up step settles most vertices from sequential memory, and never opens their rows.
//!
//! Everything is stored by the words of a bitmap of vertices, because that step goes word by word.

use rayon::prelude::*;

use super::rows::Rows;
use super::vertex::Vertex;
use crate::bitmap::{self, WORD_BITS};
use crate::memory::{reserve, zeroed};

/// How many hubs a vertex has at most.
pub(super) const HUBS: usize = 2;

/// Less work than this does not repay a task.
const GRADES_PER_TASK: usize = 1 << 14;
const WORDS_PER_TASK: usize = 32;

/// An entry for each vertex of one word of a bitmap.
pub(super) type Group = [Vertex; WORD_BITS];

/// Word `k` holds the vertices with more than `k` neighbours.
pub(super) type DegreeMasks = [u64; HUBS + 1];

/// Every entry is a vertex of the graph, which the bottom-up step's unchecked gathers rely on.
pub(super) struct HubNeighbours {
    /// First hubs, then second ones: by highest degree, then lowest number. A missing one is 0.
    by_rank: [Vec<Group>; HUBS],
    degree_above: Vec<DegreeMasks>,
    with_neighbours: u64,
}

impl HubNeighbours {
    pub(super) fn new(rows: &Rows) -> Self {
        let mut grades = Vec::new();
        reserve(&mut grades, rows.len());
        (0..rows.len() as Vertex)
            .into_par_iter()
            .with_min_len(GRADES_PER_TASK)
            .map(|vertex| grade(rows.degree(vertex)))
            .collect_into_vec(&mut grades);

        let words = bitmap::words_for(rows.len());
        let mut firsts = zeroed::<Group>(words);
        let mut seconds = zeroed::<Group>(words);
        let mut degree_above = zeroed::<DegreeMasks>(words);
        (&mut firsts, &mut seconds, &mut degree_above)
            .into_par_iter()
            .with_min_len(WORDS_PER_TASK)
            .enumerate()
            .for_each(|(word, (firsts, seconds, masks))| {
                for (bit, vertex) in (word * WORD_BITS..rows.len()).take(WORD_BITS).enumerate() {
                    let row = rows.row(vertex as Vertex);
                    [firsts[bit], seconds[bit]] = best_two(row, &grades);
                    for (degree, mask) in masks.iter_mut().enumerate() {
                        *mask |= u64::from(row.len() > degree) << bit;
                    }
                }
            });
        let with_neighbours =
            degree_above.iter().map(|masks| u64::from(masks[0].count_ones())).sum();
        Self { by_rank: [firsts, seconds], degree_above, with_neighbours }
    }

    /// The first hubs of all vertices, then the second ones.
    #[inline(always)]
    pub(super) fn by_rank(&self) -> &[Vec<Group>; HUBS] {
        &self.by_rank
    }

    #[inline(always)]
    pub(super) fn degree_above(&self, word: usize) -> &DegreeMasks {
        &self.degree_above[word]
    }

    /// The number of vertices that have a neighbour.
    #[inline(always)]
    pub(super) fn with_neighbours(&self) -> u64 {
        self.with_neighbours
    }
}

/// A degree as an 8-bit float, so that the grades of a whole graph stay in the cache.
fn grade(degree: usize) -> u8 {
    /// This leaves five bits for the exponent, which cover every degree.
    const FRACTION_BITS: u32 = 3;
    const F32_FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const F32_EXPONENT_BIAS: u32 = 127;
    let truncated = ((degree + 1) as f32).to_bits() >> (F32_FRACTION_BITS - FRACTION_BITS);
    truncated.saturating_sub(F32_EXPONENT_BIAS << FRACTION_BITS).min(u8::MAX.into()) as u8
}

/// The two best vertices of `row`, with 0 in place of those that it lacks.
///
/// A score is the grade above the complement of the vertex, so comparing two takes no branch.
fn best_two(row: &[Vertex], grades: &[u8]) -> [Vertex; HUBS] {
    /// Below every real score, and stands for vertex 0.
    const NO_SCORE: u64 = Vertex::MAX as u64;
    let mut first = NO_SCORE;
    let mut second = NO_SCORE;
    for &vertex in row {
        let grade = u64::from(grades[vertex as usize]) + 1;
        let score = (grade << Vertex::BITS) | u64::from(!vertex);
        second = second.max(first.min(score));
        first = first.max(score);
    }
    [!(first as Vertex), !(second as Vertex)]
}
