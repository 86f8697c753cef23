//! A distance field as PNG against its search alone, and the smallest query against none.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use breadth::grid::{Grid, Moves};
use breadth::{Board, Depth, NONE, Query, World};
use breadth_draw::Picture;

use crate::bench::Bench;
use crate::naive_grid::{FOUR, NaiveGrid};
use crate::process::measure;
use crate::report;
use crate::timing::side_by_side;

pub fn run(bench: &Bench) -> Result<()> {
    report::heading("What comes on top of a search");
    let side = 4000 >> (bench.shrink / 2);
    let mut rng = fastrand::Rng::with_seed(1);
    let sources = [format!("{0},{0}", side / 2)];
    let query = Query::default();
    for walls in [0, 25] {
        let cells: Vec<_> =
            (0..side * side).map(|at| at / side == side / 2 || rng.u8(..100) >= walls).collect();
        let world = World::from(Board::new(Grid::from_cells(side, &cells), Moves::FOUR));
        let ((png, drawn), (field, searched)) = side_by_side(
            || Picture::of_search(&world, &sources, &query).png(),
            || world.distances(&sources, &query),
        );
        let work = format!("PNG of {side} x {side}, {walls}% walls");
        let distances = field?;
        let naive = NaiveGrid::new(side as usize, &cells);
        let expected = naive.search(FOUR, (side / 2 * side + side / 2) as usize);
        naive.check(&expected, &distances).context(work.clone())?;
        check_picture(&png?, side as usize, &cells, &distances).context(work.clone())?;
        report::compare(&work, drawn, "its search alone", searched);
    }
    let file = bench.path("tiny.txt");
    fs::write(&file, "a b\nb c\n")?;
    let (printed, query) =
        measure(bench.breadth()?.arg("path").arg(file).args(["a", "c"]), None, 100)?;
    ensure!(printed == "a\nb\nc\n", "the path on two edges is wrong");
    let nothing = measure(bench.breadth()?.arg("--version"), None, 100)?.1;
    report::compare("`breadth path` on two edges", query, "`breadth --version`", nothing);
    Ok(())
}

/// Checks that a cell's colour follows from its distance, or else from whether it is a wall, and
/// that the colours run through the palette in the order of the distances.
fn check_picture(bytes: &[u8], side: usize, open: &[bool], distances: &[Depth]) -> Result<()> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().context("the picture is too large")?];
    let width = reader.next_frame(&mut pixels)?.width as usize;
    let scale = width / side;
    ensure!(pixels.len() == open.len() * scale * scale, "the picture has the wrong size");

    let mut colours = BTreeMap::new();
    for (at, &colour) in pixels.iter().enumerate() {
        let cell = at / width / scale * side + at % width / scale;
        let usual = *colours.entry((distances[cell], !open[cell])).or_insert(colour);
        ensure!(colour == usual, "cell {cell} has another colour than others like it");
    }
    ensure!(colours.values().is_sorted(), "the colours are not in the order of the distances");
    let furthest = colours.range(..(NONE, false)).next_back();
    let nearest = colours.first_key_value();
    ensure!(
        nearest.zip(furthest).is_some_and(|((_, near), (_, far))| near != far),
        "all distances have one colour"
    );
    Ok(())
}
