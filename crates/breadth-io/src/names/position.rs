//! Interpolation search among ascending numbers. Ids tend to be spread evenly, so a few guesses by
//! proportion come near a number with fewer cache misses than halving would.

use breadth_core::graph::Vertex;

/// If this many guesses miss, the numbers are too uneven for more to help.
const GUESSES: usize = 4;
/// The numbers on each side of the last guess that are searched first: a cache line of them.
const NEAR: usize = 16;

/// Where `number` is among ascending `numbers`.
#[inline]
pub(super) fn position_of(number: u32, numbers: &[u32]) -> Option<Vertex> {
    let last = numbers.len().checked_sub(1)?;
    let has_no_gaps = numbers[last] as usize == last;
    if has_no_gaps && number <= numbers[last] {
        return Some(number);
    }
    let density = last as f64 / f64::from(numbers[last] - numbers[0]);
    let mut at = 0;
    for _ in 0..GUESSES {
        let step = (f64::from(number) - f64::from(numbers[at])) * density;
        at = ((at as f64 + step) as usize).min(last);
        if numbers[at] == number {
            return Some(at as Vertex);
        }
    }
    let first = at.saturating_sub(NEAR);
    let position = match numbers[first..=last.min(at + NEAR)].binary_search(&number) {
        Ok(offset) => first + offset,
        Err(_) => numbers.binary_search(&number).ok()?,
    };
    Some(position as Vertex)
}

#[test]
fn a_number_is_found_however_the_numbers_are_spread() {
    let spreads: [fn(u32) -> u32; 4] =
        [|at| at, |at| 3 * at + 7, |at| at * at, |at| at + at / 150 * 100_000];
    for (spread, count) in
        spreads.into_iter().flat_map(|spread| [0, 1, 2, 400].map(|count| (spread, count)))
    {
        let numbers: Vec<_> = (0..count).map(spread).collect();
        for number in (0..410).flat_map(|at| [spread(at), spread(at) + 1]) {
            assert_eq!(
                position_of(number, &numbers),
                numbers.binary_search(&number).ok().map(|at| at as Vertex)
            );
        }
    }
}
