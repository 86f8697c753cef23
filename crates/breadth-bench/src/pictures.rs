//! A distance field as PNG against its search alone, and the smallest query against none.

use std::fs;

use anyhow::Result;
use breadth::grid::{Grid, Moves};
use breadth::{Board, Query, World};
use breadth_draw::Picture;

use crate::bench::{Bench, side_by_side};
use crate::process::measure;
use crate::report;

pub fn run(bench: &Bench) -> Result<()> {
    report::heading("What comes on top of a search");
    let (side, mut rng) = (4000 >> (bench.shrink / 2), fastrand::Rng::with_seed(1));
    let (sources, query) = ([format!("{0},{0}", side / 2)], Query::default());
    for walls in [0, 25] {
        let cells: Vec<_> =
            (0..side * side).map(|at| at / side == side / 2 || rng.u8(..100) >= walls).collect();
        let world = World::from(Board::new(Grid::from_cells(side, &cells), Moves::FOUR));
        let ((png, drawn), (field, searched)) = side_by_side(
            || Picture::of_search(&world, &sources, &query).png(),
            || world.distances(&sources, &query),
        );
        png.and(field)?;
        report::compare(
            &format!("PNG of {side} x {side}, {walls}% walls"),
            drawn,
            "its search alone",
            searched,
        );
    }
    let file = bench.path("tiny.txt");
    fs::write(&file, "a b\nb c\n")?;
    let query = measure(bench.breadth()?.arg("path").arg(file).args(["a", "c"]), None, 100)?.1;
    let nothing = measure(bench.breadth()?.arg("--version"), None, 100)?.1;
    report::compare("`breadth path` on two edges", query, "`breadth --version`", nothing);
    Ok(())
}
