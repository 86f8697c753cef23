//! Measures four litres with a jug of three, a jug of five, and a tap.
//!
//! `cargo run --example jugs`

use breadth::{Search, Stop};

const SMALL: u32 = 3;
const LARGE: u32 = 5;

/// The litres in the small jug and in the large one.
type Jugs = (u32, u32);

fn moves(&(small, large): &Jugs) -> [Jugs; 6] {
    let into_large = small.min(LARGE - large);
    let into_small = large.min(SMALL - small);
    [
        (SMALL, large),
        (small, LARGE),
        (0, large),
        (small, 0),
        (small - into_large, large + into_large),
        (small + into_small, large - into_small),
    ]
}

fn measure(litres: u32) -> Result<Option<Vec<Jugs>>, Stop> {
    Search::new([(0, 0)], moves).path_until(|&(_, large)| large == litres)
}

fn main() -> Result<(), Stop> {
    for (small, large) in measure(4)?.into_iter().flatten() {
        println!("{small} of {SMALL} litres, {large} of {LARGE} litres");
    }
    Ok(())
}

#[test]
fn four_litres_take_six_moves_and_six_cannot_be_had() {
    assert_eq!(measure(4).unwrap().unwrap().len(), 7);
    assert_eq!(measure(6), Ok(None));
}
