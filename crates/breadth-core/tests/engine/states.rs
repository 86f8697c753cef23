use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use breadth_core::{Direction, Limits, NONE, Progress, Search, Stop};
use fastrand::Rng;

use crate::graph::Sample;
use crate::{naive, on_threads, progress_of};

/// Checks that `levels` hold each state that is reached once, at its distance.
fn check_levels(levels: &[Vec<u32>], distances: &[u32]) {
    let mut found = vec![NONE; distances.len()];
    for (depth, level) in (0..).zip(levels) {
        assert!(!level.is_empty());
        for &state in level {
            assert_eq!(found[state as usize], NONE, "state {state} is listed twice");
            found[state as usize] = depth;
        }
    }
    assert!(found == distances);
}

/// Checks every question of a search, and gives the paths that it found.
macro_rules! check {
    ($search:expr, $rows:expr, $starts:expr) => {{
        let (search, expected) = ($search, naive::distances($rows, &$starts, &[]));
        assert_eq!(search.counts().collect::<Result<Vec<_>, _>>(), Ok(naive::widths(&expected)));
        let levels: Vec<_> = search.levels().map(Result::unwrap).collect();
        check_levels(&levels, &expected);
        let mut paths = Vec::new();
        for goal in (0..$rows.len() as u32).step_by($rows.len() / 5 + 1).chain($starts) {
            for path in
                [search.path_to(&goal).unwrap(), search.path_until(|&state| state == goal).unwrap()]
            {
                let start = path.as_ref().map_or($starts[0], |path| path[0]);
                assert!($starts.contains(&start));
                naive::check_path($rows, [start, goal], expected[goal as usize], path.as_deref());
                paths.push(path);
            }
        }
        let (mut depths, mut parents) = (vec![NONE; $rows.len()], vec![NONE; $rows.len()]);
        let tree = search.tree().unwrap();
        assert_eq!(tree.count(), levels.concat().len());
        for goal in (0..$rows.len() as u32).step_by($rows.len() / 50 + 1).chain($starts) {
            assert_eq!(tree.depth(&goal).unwrap_or(NONE), expected[goal as usize]);
            let path = tree.path(&goal);
            let start = path.as_ref().map_or($starts[0], |path| path[0]);
            assert!($starts.contains(&start));
            naive::check_path($rows, [start, goal], expected[goal as usize], path.as_deref());
        }
        for (state, depth, parent) in tree.iter() {
            (depths[*state as usize], parents[*state as usize]) =
                (depth, parent.map_or(NONE, |parent| *parent));
        }
        assert!(depths == expected);
        naive::check_parents($rows, &expected, &parents);
        paths
    }};
}

#[test]
fn every_option_agrees_with_the_naive_search_and_keeps_the_path() {
    for (seed, (vertices, degree)) in
        (0..).zip([(5, 1), (40, 1), (300, 2), (3000, 1), (60_000, 2), (30_000, 12)])
    {
        let mut sample = Sample::random(&mut Rng::with_seed(seed), vertices, vertices * degree, 1);
        let (starts, size) = ([1, 3, 1], vertices as usize);
        // The key of state 0 is the one that marks a vacant place.
        let (pack, unpack) = (|&state: &u32| !u64::from(state), |key: u64| !key as u32);

        sample.directed = true;
        let (rows, reversed) = (sample.rows(Direction::Out), sample.rows(Direction::In));
        let (next, previous) = (
            |&at: &u32| rows[at as usize].iter().copied(),
            |&at: &u32| reversed[at as usize].iter().copied(),
        );
        let plain = check!(Search::new(starts, next), &rows, starts);
        assert_eq!(
            check!(Search::new(starts, next).indexed(size, |&at| at as usize), &rows, starts),
            plain
        );
        assert_eq!(
            on_threads(3, || check!(
                Search::parallel(starts, next).packed(pack, unpack),
                &rows,
                starts
            )),
            plain
        );
        let two_ended = check!(Search::new(starts, next).predecessors(previous), &rows, starts);
        assert_eq!(
            on_threads(2, || check!(
                Search::parallel(starts, next).predecessors(previous),
                &rows,
                starts
            )),
            two_ended
        );

        let rows = sample.rows(Direction::Both);
        let next = |&at: &u32| rows[at as usize].iter().copied();
        let reversible = check!(Search::new(starts, next).reversible(), &rows, starts);
        for threads in [1, 4] {
            let search = || {
                check!(
                    Search::parallel(starts, next).reversible().packed(pack, unpack),
                    &rows,
                    starts
                )
            };
            assert_eq!(on_threads(threads, search), reversible);
        }
    }
}

#[test]
fn a_limit_is_not_the_same_as_no_path() {
    let endless = || Search::new([0u64], |&n| [2 * n + 1, 2 * n + 2]);
    assert_eq!(endless().max_depth(2).path_to(&7), Err(Stop::MaxDepth));
    assert_eq!(endless().max_depth(3).path_to(&7), Ok(Some(vec![0, 1, 3, 7])));
    assert_eq!(endless().max_states(1000).path_until(|_| false), Err(Stop::MaxStates));
    assert_eq!(endless().max_depth(2).counts().collect::<Vec<_>>(), [Ok(1), Ok(2), Ok(4)]);
    assert_eq!(
        endless().max_states(5).counts().collect::<Vec<_>>(),
        [Ok(1), Ok(2), Err(Stop::MaxStates)]
    );
    assert_eq!(Search::new([0], |&n| [(n + 2) % 10]).path_to(&1), Ok(None));
}

#[test]
fn reversible_moves_hold_only_the_last_levels() {
    let line = Search::new([0i64], |&n| [n - 1, n + 1]).reversible().max_states(6);
    assert_eq!(line.counts().nth(10_000), Some(Ok(2)));
}

#[test]
fn progress_is_reported_and_can_cancel() {
    let (cancel, widths) = (AtomicBool::new(false), Mutex::new(Vec::new()));
    let watch = |progress: Progress| {
        widths.lock().unwrap().push(progress.width);
        cancel.store(progress.depth == 3, Ordering::Relaxed);
    };
    let limits = Limits { cancel: Some(&cancel), progress: Some(&watch), ..Limits::default() };
    assert_eq!(
        Search::parallel([1u64], |&n| [2 * n, 2 * n + 1]).limits(limits).path_to(&0),
        Err(Stop::Cancelled)
    );
    assert_eq!(*widths.lock().unwrap(), [2, 4, 8]);
}

#[test]
fn the_serial_form_takes_a_closure_that_changes_things() {
    let mut calls = 0;
    let next = |&n: &i32| {
        calls += 1;
        [n - 1, n + 1]
    };
    assert_eq!(Search::new([0], next).reversible().path_to(&2), Ok(Some(vec![0, 1, 2])));
    assert_eq!(calls, 2);
}

#[test]
#[should_panic(expected = "state 5000")]
fn a_panic_on_another_thread_reaches_the_caller() {
    _ = Search::parallel(
        [1],
        |&n| if n == 5000 { panic!("state {n}") } else { [2 * n, 2 * n + 1] },
    )
    .tree();
}

#[test]
fn states_whose_hashes_collide_stay_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Colliding(u32);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            (self.0 % 7).hash(hasher);
        }
    }

    let rows = Sample::random(&mut Rng::with_seed(1), 1000, 2000, 1).rows(Direction::Both);
    let next = |at: &Colliding| rows[at.0 as usize].iter().copied().map(Colliding);
    let tree = Search::new([Colliding(0)], next).tree().unwrap();
    for (state, distance) in (0..).zip(naive::distances(&rows, &[0], &[])) {
        assert_eq!(tree.depth(&Colliding(state)).unwrap_or(NONE), distance);
    }
}

#[test]
fn a_level_of_several_rounds_loses_no_state() {
    const DEPTH: u32 = 14;
    /// Repeats fill the rounds, while each state of the binary tree still has only one way in.
    const REPEATS: usize = 20;
    let next = |&n: &u64| [2 * n, 2 * n + 1, (n / 2).max(1)].repeat(REPEATS);
    let expected: Vec<_> = (0..=DEPTH).map(|depth| Ok(1 << depth)).collect();
    let serial = Search::new([1], next).reversible().max_depth(DEPTH);
    assert_eq!(serial.counts().collect::<Vec<_>>(), expected);
    let parallel = Search::parallel([1], next).reversible().packed(|&n| n, |n| n).max_depth(DEPTH);
    assert_eq!(on_threads(3, || parallel.counts().collect::<Vec<_>>()), expected);
}

#[test]
fn the_limit_on_states_stops_a_search_within_a_level() {
    const STARTS: u64 = 10_000;
    const BRANCHES: u64 = 100;
    let calls = Cell::new(0);
    let next = |&n: &u64| {
        calls.set(calls.get() + 1);
        (0..BRANCHES).map(move |branch| STARTS + n * BRANCHES + branch)
    };
    let search = || Search::new(0..STARTS, next).max_states(2 * STARTS);
    for search in [search(), search().reversible()] {
        assert_eq!(search.counts().collect::<Vec<_>>(), [Ok(STARTS), Err(Stop::MaxStates)]);
        assert!(calls.take() < STARTS / 2);
    }
}

#[test]
fn a_search_from_both_ends_counts_the_states_of_both() {
    let reports = progress_of(|limits| {
        Search::new([0], |&n| [n - 1, n + 1]).reversible().limits(limits).path_to(&100).unwrap();
    });
    assert_eq!(reports[9], Progress::of_level(10, 2, 22));
}
