//! The best order in which to call at some stops, by dynamic programming over subsets.
//!
//! From Held and Karp, "A Dynamic Programming Approach to Sequencing Problems" (1962).

use crate::bitmap;
use crate::memory::zeroed;

/// The table for this many stops takes 80 MB, and doubles with each further one.
pub const MOST_STOPS: usize = 20;

/// The order of the shortest round trip, from stop 0 and without the return to it.
/// `distances[a][b]` is the distance from `a` to `b`.
///
/// ```
/// let distances = [vec![0, 9, 1], vec![1, 0, 9], vec![9, 1, 0]];
/// assert_eq!(breadth_core::tour::order(&distances), [0, 2, 1]);
/// ```
///
/// # Panics
/// If there are no stops, or more than [`MOST_STOPS`].
pub fn order(distances: &[Vec<u64>]) -> Vec<usize> {
    assert!((1..=MOST_STOPS).contains(&distances.len()), "a tour of {} stops", distances.len());
    let table = Table::new(distances);
    let mut order = vec![0];
    let mut current = 0;
    let mut left = table.all_stops();
    while let Some(next) = members(left).min_by_key(|&next| table.length_via(current, next, left)) {
        order.push(next);
        left = without(left, next);
        current = next;
    }
    order
}

/// A set of stops other than 0. Stop `k` is bit `k - 1`.
type StopSet = usize;

fn members(set: StopSet) -> impl Iterator<Item = usize> {
    bitmap::ones(set as u64).map(|bit| bit as usize + 1)
}

fn without(set: StopSet, stop: usize) -> StopSet {
    set & !(1 << (stop - 1))
}

/// For each set, and each stop outside it, the length of the shortest way from that stop through
/// all of the set to stop 0.
struct Table<'a> {
    distances: &'a [Vec<u64>],
    /// The number of stops other than 0.
    others: usize,
    lengths: Vec<u64>,
}

impl<'a> Table<'a> {
    fn new(distances: &'a [Vec<u64>]) -> Self {
        let others = distances.len() - 1;
        let mut table = Self { distances, others, lengths: zeroed(others << others) };
        let all_stops = table.all_stops();
        // In numerical order, every set comes after its subsets.
        for set in 0..=all_stops {
            for from in members(all_stops & !set) {
                let shortest = members(set).map(|next| table.length_via(from, next, set)).min();
                let index = table.index(from, set);
                table.lengths[index] = shortest.unwrap_or(distances[from][0]);
            }
        }
        table
    }

    fn all_stops(&self) -> StopSet {
        (1 << self.others) - 1
    }

    fn index(&self, from: usize, set: StopSet) -> usize {
        set * self.others + from - 1
    }

    /// The length of the shortest way from `from` through `set` to stop 0 that goes to `next` first.
    fn length_via(&self, from: usize, next: usize, set: StopSet) -> u64 {
        let onwards = self.lengths[self.index(next, without(set, next))];
        self.distances[from][next].saturating_add(onwards)
    }
}
