//! A full distance field in row order, against a queue over an array on one thread.

use anyhow::{Context, Result, ensure};
use breadth::grid::{Grid, Moves, Searcher};
use breadth::{ReadOptions, World};
use fastrand::Rng;

use crate::bench::Bench;
use crate::naive_grid::{FOUR, KNIGHT, NaiveGrid};
use crate::path_check::check_path;
use crate::process::measure;
use crate::report;
use crate::timing::{fastest, side_by_side};

/// A time is the mean over this many sources.
const SOURCES: usize = 4;

struct Map {
    width: usize,
    open: Vec<bool>,
}

pub fn run(bench: &Bench) -> Result<()> {
    let side = 4000 >> (bench.shrink / 2);
    let real = bench.real("maps")?;
    report::heading("A distance field");
    let mut rng = Rng::with_seed(1);
    let walls = Map { width: side, open: (0..side * side).map(|_| rng.f32() >= 0.25).collect() };
    walls.race(bench, "4000 x 4000, 25% walls", Moves::FOUR, FOUR)?;
    Map { width: side, open: vec![true; side * side] }.race(
        bench,
        "4000 x 4000, knight",
        Moves::KNIGHT,
        KNIGHT,
    )?;
    Map::maze(side / 2 + 1).race(
        bench,
        "2001 x 2001, maze of one-cell corridors",
        Moves::FOUR,
        FOUR,
    )?;
    Map::spiral(side / 2 + 1).race(bench, "2001 x 2001, spiral", Moves::FOUR, FOUR)?;
    let mut ratios = Vec::new();
    for (name, path) in real {
        let world = World::open(path, &ReadOptions::default())?;
        let grid = world.board().context("not a map")?.grid();
        let [width, _] = grid.size().context("not finite")?;
        let open = open_cells(grid)?;
        ratios.extend(Map { width: width as usize, open }.race(bench, &name, Moves::FOUR, FOUR)?);
    }
    report::geometric_mean("Real maps", &ratios);
    if bench.wants("4000 x 4000, packing") {
        let (grid, seconds) = fastest(|| Grid::from_cells(side as u32, &walls.open));
        ensure!(open_cells(&grid)? == walls.open, "the packed walls are wrong");
        report::alone("4000 x 4000, packing the walls", seconds);
    }
    for (work, to) in [
        ("20000 x 20000, path between near cells", 9),
        ("20000 x 20000, path across", 5 * side - 1),
    ] {
        if bench.wants(work) {
            let args = ["path", &format!("board:{0}x{0}", 5 * side), "0,0", &format!("{to},{to}")];
            let (printed, cost) = measure(bench.breadth()?.args(args), None, 3)?;
            check_path_across(&printed, to).context(work)?;
            report::alone(&format!("{work}, whole process"), cost);
        }
    }
    Ok(())
}

/// Whether each cell is open, in row order.
fn open_cells(grid: &Grid) -> Result<Vec<bool>> {
    let [width, height] = grid.size().context("not finite")?.map(i128::from);
    Ok((0..width * height).map(|at| grid.is_open([at % width, at / width])).collect())
}

/// Checks a printed path from `0,0` to `to,to` on a board without walls.
fn check_path_across(printed: &str, to: usize) -> Result<()> {
    let mut path: Vec<[usize; 2]> = Vec::new();
    for line in printed.lines() {
        let (x, y) = line.split_once(',').context("a line names no cell")?;
        path.push([x.parse()?, y.parse()?]);
    }
    let is_step = |a: &[usize; 2], b: &[usize; 2]| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) == 1;
    check_path(&path, [[0, 0], [to, to]], 2 * to, is_step)
}

impl Map {
    /// A maze without loops, carved by a depth-first walk.
    fn maze(side: usize) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut open = vec![false; side * side];
        let mut trail = vec![[1, 1]];
        open[side + 1] = true;
        while let Some(&[x, y]) = trail.last() {
            let rooms = FOUR.map(|[dx, dy]| {
                [usize::wrapping_add_signed(x, 2 * dx), usize::wrapping_add_signed(y, 2 * dy)]
            });
            let unseen: Vec<_> = rooms
                .into_iter()
                .filter(|&[a, b]| a < side && b < side && !open[b * side + a])
                .collect();
            let Some([a, b]) = rng.choice(unseen) else {
                trail.pop();
                continue;
            };
            (open[b * side + a], open[(y + b) / 2 * side + (x + a) / 2]) = (true, true);
            trail.push([a, b]);
        }
        Self { width: side, open }
    }

    /// One corridor, which winds in from a corner.
    fn spiral(side: usize) -> Self {
        let mut open = vec![false; side * side];
        let mut at = 0usize;
        let lengths =
            [side - 1].into_iter().chain((1..side).rev().step_by(2).flat_map(|length| [length; 2]));
        for (length, step) in
            lengths.zip([1, side as isize, -1, -(side as isize)].into_iter().cycle())
        {
            for _ in 0..length {
                open[at] = true;
                at = at.wrapping_add_signed(step);
            }
        }
        Self { width: side, open }
    }

    /// Compares mean times over sources in a large component, and returns the ratio.
    fn race<const N: usize>(
        &self,
        bench: &Bench,
        work: &str,
        moves: Moves,
        steps: [[isize; 2]; N],
    ) -> Result<Option<f64>> {
        if !bench.wants(work) {
            return Ok(None);
        }
        let width = self.width;
        let naive = NaiveGrid::new(width, &self.open);
        let grid = Grid::from_cells(width as u32, &self.open);
        let mut rng = Rng::with_seed(2);
        let mut sources = 0;
        let mut ours = 0.0;
        let mut theirs = 0.0;
        while sources < SOURCES {
            let source = rng.usize(..self.open.len());
            let field = || {
                Searcher::new(&grid, moves)
                    .field(&[[source % width, source / width].map(|part| part as i128)])
            };
            if field()?.widths().iter().sum::<u64>() * 3 < grid.open_count().unwrap_or(0) {
                continue;
            }
            let ((field, our_time), (expected, their_time)) =
                side_by_side(field, || naive.search(steps, source));
            naive.check(&expected, field?.distances()).context(work.to_owned())?;
            sources += 1;
            ours += our_time / SOURCES as f64;
            theirs += their_time / SOURCES as f64;
        }
        Ok(Some(report::compare(work, ours, "a plain queue", theirs)))
    }
}
