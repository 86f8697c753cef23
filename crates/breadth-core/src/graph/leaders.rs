//! The best-connected neighbours of each vertex, in arrays of their own.
//!
//! A search reaches well-connected vertices early, so they are the likeliest parents. With them at
//! hand a bottom-up step settles most vertices from sequential memory, and never opens their rows.

use rayon::prelude::*;

use super::Vertex;
use super::rows::Rows;
use crate::bitmap;
use crate::memory::{reserve, zeroed};

/// How many leaders a vertex has at most.
pub(super) const RANKS: usize = 2;

/// The leaders of 64 consecutive vertices. Every entry is a vertex of the graph.
pub(super) type Group = [Vertex; 64];

pub(super) struct Leaders {
    /// For each rank, the neighbour of that rank: highest degree first, then lowest number.
    pub(super) ranked: [Vec<Group>; RANKS],
    /// Bitmap `k` holds the vertices with more than `k` neighbours.
    pub(super) more_than: Vec<[u64; RANKS + 1]>,
    /// The number of vertices with a neighbour.
    pub(super) connected: u64,
}

impl Leaders {
    pub(super) fn new(rows: &Rows) -> Self {
        let mut grades = Vec::new();
        reserve(&mut grades, rows.len());
        (0..rows.len() as Vertex)
            .into_par_iter()
            .with_min_len(1 << 14)
            .map(|vertex| grade(rows.degree(vertex)))
            .collect_into_vec(&mut grades);
        let words = bitmap::words_for(rows.len());
        let (mut first, mut second) = (zeroed::<Group>(words), zeroed::<Group>(words));
        let mut more_than = zeroed::<[u64; RANKS + 1]>(words);
        (&mut first, &mut second, &mut more_than)
            .into_par_iter()
            .with_min_len(32)
            .enumerate()
            .for_each(|(word, (first, second, more_than))| {
                for (bit, vertex) in (word * 64..rows.len()).take(64).enumerate() {
                    let row = rows.row(vertex as Vertex);
                    [first[bit], second[bit]] = best_two(row, &grades);
                    for (count, bits) in more_than.iter_mut().enumerate() {
                        *bits |= u64::from(row.len() > count) << bit;
                    }
                }
            });
        let connected = more_than.iter().map(|bits| u64::from(bits[0].count_ones())).sum();
        Self { ranked: [first, second], more_than, connected }
    }
}

/// A degree as an 8-bit float, so that the grades of a whole graph stay in the cache.
fn grade(degree: usize) -> u8 {
    (((degree + 1) as f32).to_bits() >> 20).saturating_sub(127 << 3).min(255) as u8
}

/// The two best vertices of `row`, with 0 in place of those that it lacks.
fn best_two(row: &[Vertex], grades: &[u8]) -> [Vertex; RANKS] {
    let none = u64::from(Vertex::MAX);
    let (mut first, mut second) = (none, none);
    for &vertex in row {
        let merit = (u64::from(grades[vertex as usize]) + 1) << 32 | u64::from(!vertex);
        second = second.max(first.min(merit));
        first = first.max(merit);
    }
    [!(first as Vertex), !(second as Vertex)]
}
