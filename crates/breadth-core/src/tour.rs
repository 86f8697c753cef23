//! The best order in which to call at some stops (Held and Karp, 1962).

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
    let others = distances.len() - 1;
    let members = |set: usize| crate::bitmap::ones(set as u64).map(|other| other as usize);
    // Entry `set * others + at` is the length of the way home from `at`, by all of `set`.
    let mut home = crate::memory::zeroed::<u64>(others << others);
    let by = |home: &[u64], from: usize, next: usize, set: usize| {
        distances[from][next + 1].saturating_add(home[(set ^ 1 << next) * others + next])
    };
    for set in 0..1 << others {
        for at in members(!set % (1 << others)) {
            home[set * others + at] = members(set)
                .map(|next| by(&home, at + 1, next, set))
                .min()
                .unwrap_or(distances[at + 1][0]);
        }
    }
    let (mut order, mut left) = (vec![0], (1 << others) - 1);
    while let Some(next) =
        members(left).min_by_key(|&next| by(&home, order[order.len() - 1], next, left))
    {
        order.push(next + 1);
        left ^= 1 << next;
    }
    order
}
