//! The knight on an empty, infinite board, where its distance has a closed form.

use super::Point;
use super::moves::KNIGHT;

/// A move covers at most 2 along one axis and 3 along both, and always changes the square's
/// colour. The fewest moves that meet those three bounds suffice, except at two offsets.
pub(super) fn distance(from: Point, to: Point) -> u128 {
    let (x, y) = (from[0].abs_diff(to[0]), from[1].abs_diff(to[1]));
    match (x.max(y), x.min(y)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, _) => {
            let fewest = long.div_ceil(2).max((x + y).div_ceil(3));
            fewest + (fewest + x + y) % 2
        }
    }
}

/// A shortest route, worked out as it is read.
pub(super) fn route(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let mut here = from;
    (0..=distance(from, to) as u64).rev().map(move |left| {
        let mut moves = KNIGHT.iter().filter_map(|one| one.from(here, |_| true));
        let next = moves.find(|&next| distance(next, to) + 1 == left.into());
        std::mem::replace(&mut here, next.unwrap_or(to))
    })
}
