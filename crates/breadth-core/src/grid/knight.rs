//! The knight on an empty, infinite board, where its distance has a closed form.

use super::coordinates::Point;
use super::move_table::KNIGHT;

/// The most that a move covers along one axis, and along both together.
const MOST_ON_ONE_AXIS: u128 = 2;
const MOST_ON_BOTH_AXES: u128 = 3;

/// A move covers only so much, and always changes the square's colour. The fewest moves that meet
/// those bounds suffice, except at two offsets.
pub(super) fn distance(from: Point, to: Point) -> u128 {
    let dx = from[0].abs_diff(to[0]);
    let dy = from[1].abs_diff(to[1]);
    match (dx.max(dy), dx.min(dy)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (longer, _) => {
            let both = dx + dy;
            let fewest = longer.div_ceil(MOST_ON_ONE_AXIS).max(both.div_ceil(MOST_ON_BOTH_AXES));
            let ends_on_wrong_colour = fewest % 2 != both % 2;
            fewest + u128::from(ends_on_wrong_colour)
        }
    }
}

/// A shortest route, worked out as it is read.
pub(super) fn route(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let mut next = from;
    (0..=distance(from, to) as u64).rev().map(move |moves_left| {
        let here = next;
        let mut targets = KNIGHT.iter().filter_map(|leap| leap.target(here, |_| true));
        next = targets.find(|&target| distance(target, to) + 1 == moves_left.into()).unwrap_or(to);
        here
    })
}
