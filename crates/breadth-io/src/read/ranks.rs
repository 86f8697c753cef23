//! Turns the numbers at the ends of edges into vertices.

use breadth_core::graph::{Edge, Vertex};
use breadth_core::memory::zeroed;
use rayon::prelude::*;

/// Ends that one task handles.
const TASK: usize = 1 << 15;

pub(super) fn relabel(edges: &mut [Edge], new: impl Fn(u32) -> Vertex + Sync) {
    let ends = edges.as_flattened_mut();
    ends.par_chunks_mut(TASK).for_each(|ends| ends.iter_mut().for_each(|end| *end = new(*end)));
}

/// Replaces each end by its rank and returns the numbers in order, if they are dense enough for a
/// bitmap of them to be small.
pub(super) fn rank_numbers(edges: &mut [Edge]) -> Option<Vec<u32>> {
    let ends = edges.as_flattened();
    let largest = ends.par_chunks(TASK).filter_map(|ends| ends.iter().copied().max()).max();
    let words = largest.unwrap_or(0) as usize / 64 + 1;
    if words > ends.len() + 1024 {
        return None;
    }
    let mark = |ends: &[u32]| {
        let mut used = zeroed::<u64>(words);
        ends.iter().for_each(|&end| used[end as usize / 64] |= 1 << (end % 64));
        used
    };
    let join = |mut used: Vec<u64>, more: Vec<u64>| {
        used.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
        used
    };
    let share = ends.len().div_ceil(rayon::current_num_threads()).max(TASK).max(words * 8);
    let used = ends.par_chunks(share).map(mark).reduce_with(join).unwrap_or_default();

    let mut numbers = Vec::new();
    let mut ranks = zeroed::<Vertex>(words * 64 * usize::from(words * 64 <= ends.len()));
    let mut before = Vec::with_capacity(words);
    for (first, mut word) in (0..=u32::MAX).step_by(64).zip(used.iter().copied()) {
        before.push(numbers.len() as Vertex);
        while word != 0 {
            numbers.push(first + word.trailing_zeros());
            word &= word - 1;
        }
    }
    if largest.is_some_and(|largest| largest as usize + 1 == numbers.len()) {
        return Some(numbers);
    }
    if ranks.is_empty() {
        relabel(edges, |end| {
            before[end as usize / 64]
                + (used[end as usize / 64] & !(u64::MAX << (end % 64))).count_ones()
        });
    } else {
        (0..).zip(&numbers).for_each(|(rank, &number)| ranks[number as usize] = rank);
        relabel(edges, |end| ranks[end as usize]);
    }
    Some(numbers)
}
