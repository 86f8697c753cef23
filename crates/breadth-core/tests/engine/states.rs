use std::assert_matches;
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::iter::successors;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use breadth_core::states::{
    BudgetedSearch, DefaultBudget, Indexed, Packed, Parallel, SearchError, Serial,
};
use breadth_core::{Direction, Limits, NONE, Progress, Search, Space, Stop};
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

/// A space that expands only whole batches.
struct Batched<'r> {
    rows: &'r [Vec<u32>],
    largest_batch: AtomicUsize,
}

impl<'r> Batched<'r> {
    const SIZE: usize = 100;

    fn new(rows: &'r [Vec<u32>]) -> Self {
        Self { rows, largest_batch: AtomicUsize::new(0) }
    }
}

impl Space<u32> for &Batched<'_> {
    fn successors(&mut self, _: &u32, _: impl FnMut(u32)) {
        panic!("a search calls the method for batches");
    }

    fn batch_size(&self) -> usize {
        Batched::SIZE
    }

    fn successors_of_batch(&mut self, states: &[u32], mut visit: impl FnMut(usize, u32)) {
        self.largest_batch.fetch_max(states.len(), Ordering::Relaxed);
        for (position, &state) in states.iter().enumerate() {
            for &next in &self.rows[state as usize] {
                visit(position, next);
            }
        }
    }
}

/// Checks every question of a search, and gives the paths that it found.
macro_rules! check {
    ($search:expr, $rows:expr, $starts:expr) => {{
        let search = $search;
        let expected = naive::distances($rows, &$starts, &[]);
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
        let mut depths = vec![NONE; $rows.len()];
        let mut parents = vec![NONE; $rows.len()];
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
            depths[*state as usize] = depth;
            parents[*state as usize] = parent.map_or(NONE, |parent| *parent);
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
        let starts = [1, 3, 1];
        let size = vertices as usize;
        // The key of state 0 is the one that marks a vacant place.
        let pack = |&state: &u32| !u64::from(state);
        let unpack = |key: u64| !key as u32;

        sample.directed = true;
        let rows = sample.rows(Direction::Out);
        let reversed = sample.rows(Direction::In);
        let next = |&at: &u32| rows[at as usize].iter().copied();
        let previous = |&at: &u32| reversed[at as usize].iter().copied();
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
        let batched = Batched::new(&rows);
        assert_eq!(
            check!(Search::over(starts, &batched).packed(pack, unpack), &rows, starts),
            plain
        );
        let threaded = || check!(Search::parallel_over(starts, Batched::new(&rows)), &rows, starts);
        assert_eq!(on_threads(3, threaded), plain);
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
        let batched = Batched::new(&rows);
        assert_eq!(check!(Search::over(starts, &batched).reversible(), &rows, starts), reversible);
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
    let cancel = AtomicBool::new(false);
    let widths = Mutex::new(Vec::new());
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

#[test]
fn a_space_is_given_batches_of_the_size_that_it_asks_for() {
    let rows = Sample::random(&mut Rng::with_seed(1), 1000, 4000, 1).rows(Direction::Both);
    let space = Batched::new(&rows);
    for search in [Search::over([0], &space), Search::over([0], &space).reversible()] {
        assert!(search.counts().all(|count| count.is_ok()));
        assert_eq!(space.largest_batch.swap(0, Ordering::Relaxed), Batched::SIZE);
    }
}

#[test]
fn the_type_of_a_search_can_be_written_down() {
    type Moves = fn(&u32) -> [u32; 2];
    type Boxed<'a> = Box<dyn FnMut(&u32) -> Vec<u32> + 'a>;
    type Checked = fn(&u32) -> Result<[u32; 1], String>;
    type Packing = Packed<fn(&u32) -> u64, fn(u64) -> u32>;
    type Numbering = Indexed<fn(&u32) -> usize>;

    #[derive(Debug)]
    struct Kept<'a> {
        plain: Search<'a, u32, Moves>,
        boxed: Search<'a, u32, Boxed<'a>>,
        own: Search<'a, u32, Batched<'a>, Parallel>,
        fallible: Search<'a, u32, Checked, Serial, Result<(), String>>,
        packed: Search<'a, u32, Moves, Parallel, (), Packing>,
        two_ended: Search<'a, u32, Moves, Serial, (), Numbering, Boxed<'a>>,
    }

    let rows = [vec![1], vec![2], vec![]];
    let moves: Moves = |&n| [n + 1, n * 2];
    let back: Boxed = Box::new(|&n| vec![n - 1]);
    let kept = Kept {
        plain: Search::new([0], moves),
        boxed: Search::new([0], Box::new(|&n| rows[n as usize].clone())),
        own: Search::parallel_over([0], Batched::new(&rows)),
        fallible: Search::over([0], |&n| Ok([n + 1])),
        packed: Search::parallel([0], moves).packed(|&n| n.into(), |key| key as u32),
        two_ended: Search::new([0], moves).predecessors(back).indexed(9, |&n| n as usize),
    };
    let path = Some(vec![0, 1, 2]);
    assert_eq!(kept.plain.path_to(&2).unwrap(), path);
    assert_eq!(kept.boxed.path_to(&2).unwrap(), path);
    assert_eq!(kept.own.path_to(&2).unwrap(), path);
    assert_eq!(kept.fallible.path_to(&2).unwrap(), path);
    assert_eq!(kept.packed.path_to(&2).unwrap(), path);
    assert_eq!(kept.two_ended.path_to(&2).unwrap(), path);
    assert!(format!("{kept:?}").contains("Indexed { size: 9, .. }"));
}

/// The moves of a binary tree with its root at 1, which fail at `first` and at a few states after it.
fn tree_failing_from(first: u64) -> impl Fn(&u64) -> Result<[u64; 3], u64> + Copy + Sync {
    move |&n| match n.checked_sub(first) {
        Some(beyond) if beyond % 1000 == 0 => Err(n),
        _ => Ok([2 * n, 2 * n + 1, (n / 2).max(1)]),
    }
}

#[test]
fn every_question_reports_the_first_failure_in_the_queue() {
    for first in [1, 5, 700, 20_001] {
        let moves = tree_failing_from(first);
        let failed = SearchError::Failed(first);
        let search = Search::over([1], moves);
        assert_eq!(search.path_to(&0), Err(failed));
        assert_eq!(search.path_until(|_| false), Err(failed));
        assert_eq!(search.try_path_until(|_| Ok(false)), Err(failed));
        let whole_levels = (0..=first.ilog2()).map(|depth| Ok(1 << depth));
        assert!(search.counts().eq(whole_levels.chain([Err(failed)])));
        assert_eq!(search.levels().last(), Some(Err(failed)));
        assert_eq!(search.tree().err(), Some(failed));
        for threads in [1, 4] {
            let tree = on_threads(threads, || Search::parallel_over([1], moves).tree());
            assert_eq!(tree.err(), Some(failed));
        }
    }
}

#[test]
fn a_goal_wins_only_if_it_is_found_before_the_failure() {
    for first in [5, 700, 20_001] {
        let serial = Search::over([1], tree_failing_from(first));
        let parallel = Search::parallel_over([1], tree_failing_from(first));
        let before = 2 * first - 1;
        let mut path: Vec<_> = successors(Some(before), |&n| (n > 1).then_some(n / 2)).collect();
        path.reverse();
        assert_eq!(serial.path_to(&before), Ok(Some(path.clone())));
        assert_eq!(parallel.path_to(&before), Ok(Some(path)));
        for after in [2 * (first + 1), 2 * (first + 500)] {
            assert_eq!(serial.path_to(&after), Err(SearchError::Failed(first)));
            assert_eq!(parallel.path_to(&after), Err(SearchError::Failed(first)));
        }
    }
}

#[test]
fn either_end_of_a_search_can_fail() {
    let fails_at = |bad: i32| move |&n: &i32| if n == bad { Err(n) } else { Ok([n - 1, n + 1]) };
    for bad in [3, 97] {
        let reversible = Search::over([0], fails_at(bad)).reversible();
        assert_eq!(reversible.path_to(&100), Err(SearchError::Failed(bad)));
    }
    let search = Search::over([0], fails_at(-1000)).predecessors(fails_at(97));
    assert_eq!(search.path_to(&100), Err(SearchError::Failed(97)));
}

#[test]
fn reversible_levels_fail_alike_at_any_thread_count() {
    for first in [5, 20_001, 140_001] {
        let moves = tree_failing_from(first);
        let counts: Vec<_> = Search::over([1], moves).reversible().counts().collect();
        assert_eq!(counts.len() as u32, first.ilog2() + 2);
        assert!(matches!(counts.last(), Some(Err(SearchError::Failed(_)))));
        let search = Search::parallel_over([1], moves).reversible();
        for threads in [1, 2, 3, 8] {
            assert_eq!(on_threads(threads, || search.counts().collect::<Vec<_>>()), counts);
        }
    }
}

#[test]
fn in_reversible_levels_a_failure_beats_a_limit_wherever_rounds_end() {
    const STARTS: u64 = 10_000;
    const BRANCHES: u64 = 100;
    for bad in 0..8 {
        let next = |&n: &u64| {
            let branches = (0..BRANCHES).map(move |branch| STARTS + n * BRANCHES + branch);
            if n == bad { Err(n) } else { Ok(branches) }
        };
        let search = Search::over(0..STARTS, next).reversible().max_states(2 * STARTS);
        assert_eq!(search.counts().last(), Some(Err(SearchError::Failed(bad))));
    }
}

#[test]
fn a_goal_test_can_fail() {
    let search = Search::new([0], |&n| [n + 1]).max_depth(9);
    let fails_at = |bad: i32, goal| move |&n: &i32| if n == bad { Err(n) } else { Ok(n == goal) };
    assert_eq!(search.try_path_until(fails_at(3, 2)), Ok(Some(vec![0, 1, 2])));
    assert_eq!(search.try_path_until(fails_at(3, 4)), Err(SearchError::Failed(3)));
    assert_eq!(search.try_path_until(fails_at(0, 4)), Err(SearchError::Failed(0)));
    assert_eq!(search.try_path_until(fails_at(20, 30)), Err(Stop::MaxDepth.into()));
}

/// A search that ignored its budget would end at this many states instead, and fail its test.
const BEYOND_THE_BUDGET: u64 = 1_000_000;

fn binary_tree(&n: &u64) -> [u64; 3] {
    [2 * n, 2 * n + 1, (n / 2).max(1)]
}

#[test]
fn a_refusing_budget_stops_each_kind_of_search() {
    macro_rules! check_refused {
        ($search:expr) => {{
            let limits = Limits { memory: Some(&|_| false), ..Limits::default() };
            let search = $search.limits(limits).max_states(BEYOND_THE_BUDGET);
            assert_matches!(search.path_to(&(1 << 40)), Err(Stop::Memory(_)));
            assert_matches!(search.path_until(|_| false), Err(Stop::Memory(_)));
            assert_matches!(search.counts().last(), Some(Err(Stop::Memory(_))));
            assert_matches!(search.levels().last(), Some(Err(Stop::Memory(_))));
            assert_matches!(search.tree(), Err(Stop::Memory(_)));
        }};
    }
    check_refused!(Search::new([1], binary_tree));
    check_refused!(Search::new([1], binary_tree).reversible());
    check_refused!(Search::parallel([1], binary_tree).predecessors(binary_tree));
    check_refused!(Search::parallel([1], binary_tree).reversible().packed(|&n| n, |n| n));

    let limits = Limits { memory: Some(&|_| false), ..Limits::default() };
    let indexed = Search::new([1], binary_tree).indexed(1 << 22, |&n| n as usize).limits(limits);
    assert_matches!(indexed.max_states(BEYOND_THE_BUDGET).tree(), Err(Stop::Memory(_)));
    let fallible = Search::over([1], tree_failing_from(BEYOND_THE_BUDGET)).limits(limits);
    assert_matches!(fallible.tree(), Err(SearchError::Stopped(Stop::Memory(_))));
}

#[test]
fn the_default_budget_holds_unless_the_limits_name_one() {
    struct Refusing;

    impl DefaultBudget for Refusing {
        fn allows(_: u64) -> bool {
            false
        }
    }

    let search = || BudgetedSearch::<Refusing, _, _>::new([1], binary_tree);
    let unnamed = Limits { max_states: Some(BEYOND_THE_BUDGET), ..Limits::default() };
    let named = Limits { memory: Some(&|_| true), ..unnamed };
    for search in [search().max_states(BEYOND_THE_BUDGET), search().limits(unnamed).reversible()] {
        assert_matches!(search.path_to(&(1 << 40)), Err(Stop::Memory(_)));
        assert_matches!(search.counts().last(), Some(Err(Stop::Memory(_))));
        assert_matches!(search.tree(), Err(Stop::Memory(_)));
    }
    assert_eq!(search().limits(named).path_to(&0), Err(Stop::MaxStates));
}
