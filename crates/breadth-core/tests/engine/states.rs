use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use breadth_core::{Direction, Limits, NONE, Progress, Search, Stop};
use fastrand::Rng;

use crate::graph::Sample;
use crate::{naive, on_threads};

/// Checks every question of a search, and gives the paths that it found.
macro_rules! check {
    ($search:expr, $rows:expr, $starts:expr) => {{
        let (search, expected) = ($search, naive::distances($rows, &$starts, &[]));
        assert_eq!(search.counts().collect::<Result<Vec<_>, _>>(), Ok(naive::widths(&expected)));
        for (depth, level) in (0..).zip(search.levels()) {
            assert!(level.unwrap().iter().all(|&state| expected[state as usize] == depth));
        }
        let mut paths = Vec::new();
        for goal in (0..$rows.len() as u32).step_by($rows.len() / 5 + 1) {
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
        for (state, depth, parent) in search.tree().unwrap().iter() {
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
