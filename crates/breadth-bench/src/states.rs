//! Sliding puzzles, against a hand-written loop and the pathfinding crate. All use the same moves.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use breadth::states::Tree;
use breadth::{Depth, Search};
use clap::ValueEnum;
use pathfinding::directed::bfs::{bfs, bfs_bidirectional, bfs_reach};

use crate::bench::Bench;
use crate::path_check::check_path;
use crate::process::{measure, myself};
use crate::report;
use crate::timing::{fastest, side_by_side};

/// A packed position holds each cell's tile in this many bits.
const CELL_BITS: u32 = 4;
const CELL_MASK: u64 = (1 << CELL_BITS) - 1;
/// All bits but the lowest of each cell.
const UPPER_BITS: u64 = 0xeeee_eeee_eeee_eeee;

/// Figures of a puzzle's levels, from OEIS A090036 and A090166.
#[derive(PartialEq)]
struct Shape {
    radius: usize,
    widest_level: u64,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Solver {
    Breadth,
    Hashbrown,
    Pathfinding,
}

/// For each cell of a puzzle, the cells beside it.
struct Puzzle(Vec<Vec<u32>>);

impl Puzzle {
    fn new(rows: u32, columns: u32) -> Self {
        let beside = |cell: u32| {
            let row = cell / columns;
            let column = cell % columns;
            let sides = [
                (row.wrapping_sub(1), column),
                (row, column.wrapping_sub(1)),
                (row, column + 1),
                (row + 1, column),
            ];
            sides
                .into_iter()
                .filter(|&(y, x)| y < rows && x < columns)
                .map(|(y, x)| y * columns + x)
                .collect()
        };
        Self((0..rows * columns).map(beside).collect())
    }

    /// The tile in each cell, 0 being the blank.
    fn solved(&self) -> Vec<u8> {
        (0..self.0.len() as u8).collect()
    }

    fn slides(&self, tiles: &[u8]) -> impl Iterator<Item = Vec<u8>> + use<> {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or_default();
        let slide = |&cell: &u32| {
            let mut next = tiles.to_vec();
            next.swap(blank, cell as usize);
            next
        };
        self.0[blank].iter().map(slide).collect::<Vec<_>>().into_iter()
    }

    #[inline(always)]
    fn packed_slides(&self, tiles: u64) -> impl Iterator<Item = u64> {
        // Only the blank's lowest bit stays clear.
        let filled = tiles | tiles >> 1 | tiles >> 2 | tiles >> 3 | UPPER_BITS;
        let blank_shift = filled.trailing_ones();
        self.0[(blank_shift / CELL_BITS) as usize].iter().map(move |&cell| {
            let shift = CELL_BITS * cell;
            let tile = (tiles >> shift) & CELL_MASK;
            (tiles & !(CELL_MASK << shift)) | (tile << blank_shift)
        })
    }

    fn counts(&self, solver: Solver) -> Result<Vec<u64>> {
        let start = pack(&self.solved());
        let slides = |&tiles: &u64| self.packed_slides(tiles);
        let mut counts = Vec::new();
        match solver {
            Solver::Breadth => {
                let search = Search::parallel([start], slides)
                    .packed(|&tiles| tiles, |key| key)
                    .reversible();
                counts = search.counts().collect::<Result<_, _>>()?;
            }
            Solver::Hashbrown => {
                let mut seen = hashbrown::HashSet::<u64>::from([start]);
                let mut level = vec![start];
                let mut next = Vec::new();
                while !level.is_empty() {
                    counts.push(level.len() as u64);
                    for tiles in level.drain(..) {
                        next.extend(slides(&tiles).filter(|&tiles| seen.insert(tiles)));
                    }
                    std::mem::swap(&mut level, &mut next);
                }
            }
            // It gives no depths, so it is spared all but the total.
            Solver::Pathfinding => counts.push(bfs_reach(start, slides).count() as u64),
        }
        Ok(counts)
    }
}

fn pack(tiles: &[u8]) -> u64 {
    tiles.iter().rfold(0, |packed, &tile| packed << CELL_BITS | u64::from(tile))
}

pub fn print_counts(solver: Solver, rows: u32, columns: u32) -> Result<()> {
    for count in Puzzle::new(rows, columns).counts(solver)? {
        println!("{count}");
    }
    Ok(())
}

pub fn run(bench: &Bench) -> Result<()> {
    report::heading("State spaces");
    if bench.wants("2x5") {
        race_counts(
            "2x5",
            5,
            &["hashbrown", "pathfinding"],
            Shape { radius: 55, widest_level: 133_107 },
        )?;
        let puzzle = Puzzle::new(2, 5);
        race_tree("Every state of the 2x5 puzzle, `u64`", pack(&puzzle.solved()), |&tiles| {
            puzzle.packed_slides(tiles)
        })?;
        race_tree("Every state of the 2x5 puzzle, `Vec<u8>`", puzzle.solved(), |tiles| {
            puzzle.slides(tiles)
        })?;
    }
    if bench.wants("8-puzzle") {
        race_from_both_ends()?;
    }
    if bench.wants("64 states") {
        race_small_search()?;
    }
    if bench.wants("3x4") && bench.shrink == 0 {
        race_counts("3x4", 1, &["hashbrown"], Shape { radius: 53, widest_level: 21_841_159 })?;
    }
    Ok(())
}

fn race_from_both_ends() -> Result<()> {
    const MOVES: usize = 31;
    let work = "A 31-move 8-puzzle, from both ends";
    let puzzle = Puzzle::new(3, 3);
    let slides = |&tiles: &u64| puzzle.packed_slides(tiles);
    let start = pack(&[8, 6, 7, 2, 5, 4, 3, 0, 1]);
    let goal = pack(&[1, 2, 3, 4, 5, 6, 7, 8, 0]);
    let ((ours, our_time), (theirs, their_time)) = side_by_side(
        || Search::new([start], slides).reversible().path_to(&goal),
        || bfs_bidirectional(&start, &goal, slides, slides),
    );
    for path in [ours?, theirs] {
        let is_step = |from: &u64, to: &u64| slides(from).any(|next| next == *to);
        check_path(&path.unwrap_or_default(), [start, goal], MOVES, is_step).context(work)?;
    }
    report::compare(work, our_time, "pathfinding", their_time);
    Ok(())
}

/// A knight's path between opposite corners of a chessboard.
fn race_small_search() -> Result<()> {
    type Square = (i32, i32);
    const REPEATS: usize = 1000;
    const MOVES: usize = 6;
    const LEAPS: [Square; 8] =
        [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let work = "A search of 64 states";
    let leaps = |&(x, y): &Square| {
        LEAPS
            .into_iter()
            .map(move |(dx, dy)| (x + dx, y + dy))
            .filter(|(x, y)| (0..8).contains(x) && (0..8).contains(y))
    };
    let repeated = |search: &dyn Fn() -> Option<Vec<Square>>| {
        for _ in 1..REPEATS {
            black_box(search());
        }
        search()
    };
    let ((ours, our_time), (theirs, their_time)) = side_by_side(
        || repeated(&|| Search::new([black_box((0, 0))], leaps).path_to(&(7, 7)).ok()?),
        || repeated(&|| bfs(&black_box((0, 0)), leaps, |&square| square == (7, 7))),
    );
    for path in [ours, theirs] {
        let is_step = |from: &Square, to: &Square| leaps(from).any(|next| next == *to);
        check_path(&path.unwrap_or_default(), [(0, 0), (7, 7)], MOVES, is_step).context(work)?;
    }
    report::compare(work, our_time / REPEATS as f64, "pathfinding", their_time / REPEATS as f64);
    Ok(())
}

fn race_counts(size: &str, runs: usize, peers: &[&str], published: Shape) -> Result<()> {
    let count = |solver| {
        let (printed, cost) =
            measure(myself("count-puzzle")?.arg(solver).args(size.split('x')), None, runs)?;
        anyhow::Ok((printed.lines().map(str::parse).collect::<Result<Vec<u64>, _>>()?, cost))
    };
    let (ours, our_cost) = count("breadth")?;
    let shape =
        Shape { radius: ours.len() - 1, widest_level: ours.iter().copied().max().unwrap_or(0) };
    ensure!(shape == published, "{size}: not the published counts");
    for peer in peers {
        let (theirs, their_cost) = count(peer)?;
        ensure!(
            theirs == ours || theirs == [ours.iter().sum::<u64>()],
            "{size}: {peer} counts otherwise"
        );
        report::compare(
            &format!("Level counts of the {size} puzzle, whole process"),
            our_cost,
            peer,
            their_cost,
        );
    }
    Ok(())
}

fn race_tree<S: Hash + Eq + Clone + Send + Sync, I: Iterator<Item = S>>(
    work: &str,
    start: S,
    slides: impl Fn(&S) -> I + Sync,
) -> Result<()> {
    let serial = || Search::new([start.clone()], &slides).tree();
    let parallel = || Search::parallel([start.clone()], &slides).tree();
    let count = |tree: Tree<S>| tree.iter().map(black_box).count();
    let ((ours, our_time), (theirs, their_time)) = side_by_side(
        || serial().map(count),
        || bfs_reach(start.clone(), &slides).map(black_box).count(),
    );
    let (threaded, threaded_time) = fastest(|| parallel().map(count));

    let depths = naive_depths(start.clone(), &slides);
    ensure!([ours?, threaded?, theirs] == [depths.len(); 3], "{work}: the counts differ");
    // Both sides free their states on the clock, so the trees to check are made once more.
    for tree in [serial()?, parallel()?] {
        check_tree(&tree, &depths, &slides).context(work.to_owned())?;
    }
    report::compare(work, our_time, "pathfinding", their_time);
    report::compare(&format!("{work}, threaded"), threaded_time, "pathfinding", their_time);
    Ok(())
}

fn naive_depths<S: Hash + Eq + Clone, I: Iterator<Item = S>>(
    start: S,
    slides: impl Fn(&S) -> I,
) -> HashMap<S, Depth> {
    let mut depths = HashMap::new();
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, depth)) = queue.pop_front() {
        if let Entry::Vacant(entry) = depths.entry(state) {
            queue.extend(slides(entry.key()).map(|next| (next, depth + 1)));
            entry.insert(depth);
        }
    }
    depths
}

/// Checks that `tree` holds each state of `depths` once, at that depth and one move from its parent.
fn check_tree<S: Hash + Eq + Clone, I: Iterator<Item = S>>(
    tree: &Tree<S>,
    depths: &HashMap<S, Depth>,
    slides: impl Fn(&S) -> I,
) -> Result<()> {
    let mut seen = HashSet::new();
    for (state, depth, parent) in tree.iter() {
        ensure!(depths.get(&state) == Some(&depth), "a state has the wrong depth");
        let has_right_parent = match parent {
            Some(parent) => {
                depths.get(&parent).is_some_and(|nearer| nearer + 1 == depth)
                    && slides(&parent).any(|next| next == *state)
            }
            None => depth == 0,
        };
        ensure!(has_right_parent, "a state has the wrong parent");
        seen.insert(state);
    }
    ensure!(seen.len() == depths.len(), "the tree lacks states");
    Ok(())
}
