use std::collections::HashSet;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering};

use breadth_core::graph::{Graph, Searcher};
use breadth_core::{BigUint, Limits, NONE, Routes, Stop};
use fastrand::Rng;

use crate::graph::Sample;
use crate::{DIRECTIONS, naive, steps_of};

/// A grid can have more paths than could be listed.
const MOST_LISTED: usize = 200;

/// Checks that `routes` counts the shortest paths to the nearest of `goals`, and lists each once.
pub fn check<S: Hash + Eq + Clone>(
    routes: Option<Routes<S>>,
    vertex_of: impl Fn(S) -> u32,
    rows: &[Vec<u32>],
    distances: &[u32],
    goals: &[u32],
) {
    let distance = goals.iter().map(|&goal| distances[goal as usize]).min().unwrap();
    assert_eq!(routes.is_none(), distance == NONE);
    let Some(routes) = routes else { return };
    let nearest: HashSet<_> =
        goals.iter().filter(|&&goal| distances[goal as usize] == distance).collect();
    let counts = naive::path_counts(rows, distances);
    let count: BigUint = nearest.iter().map(|&&goal| &counts[goal as usize]).sum();
    assert_eq!(routes.count().unwrap(), count);

    let mut listed = HashSet::new();
    for path in routes.paths().unwrap().take(MOST_LISTED) {
        let path: Vec<_> = path.into_iter().map(&vertex_of).collect();
        let ends = [path[0], path[path.len() - 1]];
        assert!(distances[ends[0] as usize] == 0 && nearest.contains(&ends[1]));
        naive::check_path(rows, ends, distance, Some(&path));
        assert!(listed.insert(path), "a path is listed twice");
    }
    assert_eq!(count.min(MOST_LISTED.into()), listed.len().into());
}

#[test]
fn all_shortest_paths_are_counted_and_listed_once() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let sample = Sample::random(rng, 30, 70, 1);
        let graph = sample.graph();
        let direction = DIRECTIONS[seed as usize % 3];
        let rows = sample.rows(direction);
        let avoid = [rng.u32(1..30)];
        let distances = naive::distances(&rows, &[0], &avoid);
        let mut searcher = Searcher::new(&graph).direction(direction).avoid(&avoid);
        for to in [rng.u32(..30), rng.u32(..30)] {
            check(searcher.routes(0, to).unwrap(), |vertex| vertex, &rows, &distances, &[to]);
        }
    }
}

#[test]
fn a_chain_of_130_diamonds_has_2_to_the_130_paths() {
    let diamond =
        |first: u32| [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(from, to)| (first + from, first + to));
    let graph = Graph::from_directed_edges((0..390).step_by(3).flat_map(diamond));
    let routes = Searcher::new(&graph).routes(0, 390).unwrap().unwrap();
    assert_eq!(routes.count().unwrap(), BigUint::from(2u32).pow(130));
    assert_eq!(routes.paths().unwrap().take(3).count(), 3);
}

#[test]
fn counting_reports_each_layer_and_can_be_cancelled() {
    let graph = Graph::directed(4, [[0, 1], [1, 2], [2, 3]]);
    let steps = steps_of(|control| {
        let limits = control.limits(None);
        Searcher::new(&graph).limits(limits).routes(0, 3).unwrap().unwrap().count().unwrap();
    });
    assert_eq!(steps, [(1, 3), (2, 3), (3, 3)]);

    let cancel = AtomicBool::new(false);
    let limits = Limits { cancel: Some(&cancel), ..Limits::default() };
    let routes = Searcher::new(&graph).limits(limits).routes(0, 3).unwrap().unwrap();
    cancel.store(true, Ordering::Relaxed);
    assert_eq!(routes.count(), Err(Stop::Cancelled));
}
