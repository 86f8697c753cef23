//! Times work within this process.

use std::time::{Duration, Instant};

/// A turn is several runs of short work, which leave the caches and the allocator as a loop would.
const SHORTEST_TURN: Duration = Duration::from_millis(10);
/// A comparison goes on for both of these, so that some run is likely to meet no noise.
const FEWEST_TURNS: u32 = 3;
const SHORTEST_COMPARISON: Duration = Duration::from_millis(330);

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The last result of `work` and its shortest time, over three runs or a third of a second.
pub fn fastest<T>(work: impl FnMut() -> T) -> (T, f64) {
    side_by_side(work, || ()).0
}

/// As [`fastest`] for two pieces of work. They take turns, so that both meet the same noise.
pub fn side_by_side<A, B>(
    mut ours: impl FnMut() -> A,
    mut theirs: impl FnMut() -> B,
) -> ((A, f64), (B, f64)) {
    let start = Instant::now();
    let mut turns = 0;
    let mut our_best = f64::INFINITY;
    let mut their_best = f64::INFINITY;
    loop {
        let our_result = turn(&mut ours, &mut our_best);
        let their_result = turn(&mut theirs, &mut their_best);
        turns += 1;
        if turns >= FEWEST_TURNS && start.elapsed() > SHORTEST_COMPARISON {
            return ((our_result, our_best), (their_result, their_best));
        }
    }
}

/// Repeats `work` for one turn, and lowers `best` to the seconds of its fastest run.
fn turn<T>(work: &mut impl FnMut() -> T, best: &mut f64) -> T {
    let start = Instant::now();
    loop {
        let (result, seconds) = timed(&mut *work);
        *best = best.min(seconds);
        if start.elapsed() > SHORTEST_TURN {
            return result;
        }
    }
}
