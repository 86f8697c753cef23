//! Turns the numbers at the ends of edges into vertices.

use breadth_core::graph::{Edge, Vertex};
use breadth_core::memory::zeroed;
use rayon::prelude::*;

/// Ends that one task handles.
const TASK: usize = 1 << 15;
/// The bits in a word of the bitmap.
const BITS: usize = u64::BITS as usize;
/// A bitmap may have a word for each end, and this many more, so that a small graph always has one.
const SPARE_WORDS: usize = 1024;
/// Each thread fills a bitmap of its own, which takes this many ends for each word to repay.
const ENDS_PER_WORD: usize = 8;

pub(super) fn relabel(edges: &mut [Edge], new: impl Fn(u32) -> Vertex + Sync) {
    let ends = edges.as_flattened_mut();
    ends.par_chunks_mut(TASK).for_each(|ends| {
        for end in ends {
            *end = new(*end);
        }
    });
}

/// Replaces each end by its rank and returns the numbers in order, if they are dense enough for a
/// bitmap of them to be small.
pub(super) fn rank_numbers(edges: &mut [Edge]) -> Option<Vec<u32>> {
    let ends = edges.as_flattened();
    let largest = ends.par_chunks(TASK).filter_map(|ends| ends.iter().copied().max()).max();
    let words = largest.unwrap_or(0) as usize / BITS + 1;
    if words > ends.len() + SPARE_WORDS {
        return None;
    }
    let used = bitmap_of(ends, words);

    let mut numbers = Vec::new();
    // For each word, the rank of its lowest number.
    let mut first_ranks = Vec::with_capacity(words);
    for (first, mut word) in (0..=u32::MAX).step_by(BITS).zip(used.iter().copied()) {
        first_ranks.push(numbers.len() as Vertex);
        while word != 0 {
            numbers.push(first + word.trailing_zeros());
            word &= word - 1;
        }
    }
    let are_own_ranks = largest.is_some_and(|largest| largest as usize + 1 == numbers.len());
    if are_own_ranks {
        return Some(numbers);
    }
    // A table of ranks is faster than counting bits, and is used if it is no larger than the edges.
    if words * BITS <= ends.len() {
        let mut ranks = zeroed::<Vertex>(words * BITS);
        for (rank, &number) in (0..).zip(&numbers) {
            ranks[number as usize] = rank;
        }
        relabel(edges, |end| ranks[end as usize]);
    } else {
        relabel(edges, |end| {
            let word = end as usize / BITS;
            let lower_bits = !(u64::MAX << (end % u64::BITS));
            first_ranks[word] + (used[word] & lower_bits).count_ones()
        });
    }
    Some(numbers)
}

/// A bit for each number, which is set if it is among `ends`.
fn bitmap_of(ends: &[u32], words: usize) -> Vec<u64> {
    let mark = |ends: &[u32]| {
        let mut used = zeroed::<u64>(words);
        for &end in ends {
            used[end as usize / BITS] |= 1 << (end % u64::BITS);
        }
        used
    };
    let join = |mut used: Vec<u64>, more: Vec<u64>| {
        for (word, more) in used.iter_mut().zip(more) {
            *word |= more;
        }
        used
    };
    let share =
        ends.len().div_ceil(rayon::current_num_threads()).max(TASK).max(words * ENDS_PER_WORD);
    ends.par_chunks(share).map(mark).reduce_with(join).unwrap_or_default()
}
