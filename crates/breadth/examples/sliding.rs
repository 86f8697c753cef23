//! Counts the positions of a sliding puzzle at each distance from the solved one.
//!
//! `cargo run --release --example sliding -- 2x5`

use std::process::ExitCode;

use breadth::Search;

/// Two levels of this many positions, and their successors, take about 2 GB.
const MOST_HELD: u64 = 100_000_000;

/// A few bits for each cell hold its tile. The blank is tile 0.
type Position = u64;

const CELL_BITS: u32 = 4;
const CELL_MASK: Position = (1 << CELL_BITS) - 1;
const MOST_CELLS: u32 = Position::BITS / CELL_BITS;

#[derive(Clone, Copy)]
struct Puzzle {
    rows: u32,
    columns: u32,
}

impl Puzzle {
    fn parse(size: &str) -> Option<Self> {
        let (rows, columns) = size.split_once(['x', 'X'])?;
        let rows: u32 = rows.parse().ok()?;
        let columns: u32 = columns.parse().ok()?;
        let cells = rows.saturating_mul(columns);
        if (1..=MOST_CELLS).contains(&cells) { Some(Self { rows, columns }) } else { None }
    }

    /// For each cell, the cells beside it.
    fn neighbours(self) -> Vec<Vec<u32>> {
        let apart = |a: u32, b: u32| {
            (a / self.columns).abs_diff(b / self.columns)
                + (a % self.columns).abs_diff(b % self.columns)
        };
        let cells = 0..self.rows * self.columns;
        cells
            .clone()
            .map(|cell| cells.clone().filter(|&other| apart(cell, other) == 1).collect())
            .collect()
    }

    fn counts(self, mut show: impl FnMut(u64)) -> Result<(), breadth::Stop> {
        let solved: Position = (0..self.rows * self.columns)
            .map(|cell| Position::from(cell) << (CELL_BITS * cell))
            .sum();
        let neighbours = self.neighbours();
        let slides = |&position: &Position| {
            let blank = blank(position);
            neighbours[blank as usize].iter().map(move |&cell| {
                let tile = (position >> (CELL_BITS * cell)) & CELL_MASK;
                position - (tile << (CELL_BITS * cell)) + (tile << (CELL_BITS * blank))
            })
        };
        let search =
            Search::parallel([solved], slides).packed(|&position| position, |key| key).reversible();
        for count in search.max_states(MOST_HELD).counts() {
            show(count?);
        }
        Ok(())
    }
}

/// The first cell that holds 0. Subtracting 1 from every cell sets the top bit of that one.
fn blank(position: Position) -> u32 {
    const ONES: u64 = 0x1111_1111_1111_1111;
    const TOP_BITS: u64 = ONES << (CELL_BITS - 1);
    (position.wrapping_sub(ONES) & !position & TOP_BITS).trailing_zeros() / CELL_BITS
}

fn main() -> ExitCode {
    let Some(puzzle) = Puzzle::parse(&std::env::args().nth(1).unwrap_or("3x3".to_owned())) else {
        eprintln!("give rows and columns, as in 2x5, for a puzzle of at most {MOST_CELLS} cells");
        return ExitCode::from(2);
    };
    println!("distance\tcount");
    let mut distance = 0;
    let outcome = puzzle.counts(|count| {
        println!("{distance}\t{count}");
        distance += 1;
    });
    if let Err(stop) = outcome {
        eprintln!("this puzzle is too large for memory: {stop}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

/// OEIS A089473 and A090036.
#[test]
fn the_published_counts_come_out() {
    for (size, radius, widest) in [("3x3", 31, 24_047), ("2x5", 55, 133_107), ("1x16", 15, 1)] {
        let mut counts = Vec::new();
        Puzzle::parse(size).unwrap().counts(|count| counts.push(count)).unwrap();
        assert_eq!((counts.len() - 1, counts.iter().max()), (radius, Some(&widest)));
    }
}
