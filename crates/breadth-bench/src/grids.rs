//! A full distance field in row order, against a queue over an array on one thread.

use anyhow::{Context, Result, ensure};
use breadth::grid::{Grid, Moves, Searcher};
use breadth::{NONE, ReadOptions, World};
use fastrand::Rng;

use crate::bench::{Bench, fastest, side_by_side};
use crate::process::measure;
use crate::report;

const FOUR: [[isize; 2]; 4] = [[0, -1], [-1, 0], [1, 0], [0, 1]];
const KNIGHT: [[isize; 2]; 8] =
    [[-1, -2], [1, -2], [-2, -1], [2, -1], [-2, 1], [2, 1], [-1, 2], [1, 2]];
/// The walls around the queue's array, which spare it all tests of bounds.
const BORDER: usize = 2;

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
        let [width, height] = grid.size().context("not finite")?.map(i128::from);
        let open = (0..width * height).map(|at| grid.is_open([at % width, at / width])).collect();
        ratios.extend(Map { width: width as usize, open }.race(bench, &name, Moves::FOUR, FOUR)?);
    }
    report::geometric_mean("Real maps", &ratios);
    if bench.wants("4000 x 4000, packing") {
        report::alone(
            "4000 x 4000, packing the walls",
            fastest(|| Grid::from_cells(side as u32, &walls.open)).1,
        );
    }
    for (work, to) in [
        ("20000 x 20000, path between near cells", 9),
        ("20000 x 20000, path across", 5 * side - 1),
    ] {
        if bench.wants(work) {
            let args = ["path", &format!("board:{0}x{0}", 5 * side), "0,0", &format!("{to},{to}")];
            report::alone(
                &format!("{work}, whole process"),
                measure(bench.breadth()?.args(args), None, 3)?.1,
            );
        }
    }
    Ok(())
}

impl Map {
    /// A maze without loops, carved by a depth-first walk.
    fn maze(side: usize) -> Self {
        let (mut rng, mut open, mut trail) =
            (Rng::with_seed(1), vec![false; side * side], vec![[1, 1]]);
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
        let (mut open, mut at) = (vec![false; side * side], 0usize);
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

    /// Compares mean times over four sources in a large component, and returns the ratio.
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
        let (width, pitch) = (self.width, self.width + 2 * BORDER);
        let padded = |at: usize| (at / width + BORDER) * pitch + at % width + BORDER;
        let mut bordered = vec![false; padded(self.open.len()) + BORDER * pitch];
        self.open.iter().enumerate().for_each(|(at, &open)| bordered[padded(at)] = open);
        let (grid, mut rng) = (Grid::from_cells(width as u32, &self.open), Rng::with_seed(2));
        let (mut sources, mut ours, mut theirs) = (0, 0.0, 0.0);
        while sources < 4 {
            let source = rng.usize(..self.open.len());
            let field = || {
                Searcher::new(&grid, moves)
                    .field(&[[source % width, source / width].map(|part| part as i128)])
            };
            if field()?.widths().iter().sum::<u64>() * 3 < grid.open_count().unwrap_or(0) {
                continue;
            }
            let ((field, our_time), (expected, their_time)) = side_by_side(field, || {
                plain_queue(&bordered, steps.map(|[x, y]| y * pitch as isize + x), padded(source))
            });
            ensure!(
                field?
                    .distances()
                    .iter()
                    .enumerate()
                    .all(|(at, &distance)| expected[padded(at)] == distance),
                "{work} differs"
            );
            (sources, ours, theirs) = (sources + 1, ours + our_time, theirs + their_time);
        }
        Ok(Some(report::compare(work, ours / 4.0, "a plain queue", theirs / 4.0)))
    }
}

/// The distances in an array that has a border of walls, which the result keeps.
fn plain_queue<const N: usize>(open: &[bool], steps: [isize; N], source: usize) -> Vec<u32> {
    let (mut free, mut distances) = (open.to_vec(), vec![NONE; open.len()]);
    let mut queue = Vec::with_capacity(open.len());
    (free[source], distances[source]) = (false, 0);
    queue.push(source as u32);
    let mut head = 0;
    while let Some(&cell) = queue.get(head) {
        head += 1;
        let distance = distances[cell as usize] + 1;
        for step in steps {
            let next = (cell as usize).wrapping_add_signed(step);
            if free[next] {
                (free[next], distances[next]) = (false, distance);
                queue.push(next as u32);
            }
        }
    }
    distances
}
