//! Sorts a stack of pancakes with the fewest flips of its top part.
//!
//! `cargo run --release --example pancakes -- 3 1 5 2 4`

use breadth::Search;

/// The sizes of the pancakes, from the top down.
type Stack = Vec<u32>;

fn flips(stack: &Stack) -> Vec<Stack> {
    let flip = |count| {
        let mut flipped = stack.clone();
        flipped[..count].reverse();
        flipped
    };
    (2..=stack.len()).map(flip).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut stack: Stack =
        std::env::args().skip(1).map(|size| size.parse()).collect::<Result<_, _>>()?;
    if stack.is_empty() {
        stack = vec![3, 1, 5, 2, 4];
    }
    let mut sorted = stack.clone();
    sorted.sort();
    // A flip undoes itself, so the search can start from both ends.
    for stack in Search::new([stack], flips).reversible().path_to(&sorted)?.into_iter().flatten() {
        println!("{stack:?}");
    }
    Ok(())
}

/// OEIS A092113.
#[test]
fn the_published_counts_for_nine_pancakes_come_out() {
    let counts: Result<Vec<_>, _> =
        Search::parallel([(1..=9).collect()], flips).reversible().counts().collect();
    assert_eq!(counts.unwrap(), [1, 8, 56, 391, 2278, 10666, 38015, 93585, 132697, 79379, 5804]);
}
