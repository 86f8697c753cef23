//! A program's own graph, against a naive search.

use std::collections::{HashMap, VecDeque};

use breadth::{Direction, Error, Graph};
use fastrand::Rng;

type Town = (char, u8);

fn naive_distances(edges: &[(Town, Town)], source: Town, avoid: Town) -> HashMap<Town, u32> {
    let mut distances = HashMap::from([(source, 0)]);
    let mut queue = VecDeque::from([source]);
    while let Some(town) = queue.pop_front() {
        for &(_, next) in edges.iter().filter(|&&(from, to)| from == town && to != avoid) {
            if !distances.contains_key(&next) {
                distances.insert(next, distances[&town] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

#[test]
fn every_question_agrees_with_a_naive_search() {
    for seed in 0..50 {
        let mut rng = Rng::with_seed(seed);
        let towns: Vec<Town> = (0..12).map(|number| (rng.lowercase(), number)).collect();
        let mut any = || towns[rng.usize(..towns.len())];
        let edges: Vec<_> = (0..24).map(|_| (any(), any())).collect();
        let [source, avoid] = [towns[0], towns[1]];
        let expected = naive_distances(&edges, source, avoid);

        let graph = Graph::new(towns.clone(), edges.clone(), true).avoiding([&avoid]).unwrap();
        assert_eq!(HashMap::from_iter(graph.distances(&source).unwrap()), expected);
        let row: Vec<_> = towns.iter().map(|town| expected.get(town).copied()).collect();
        assert_eq!(graph.matrix(&[source], &towns).unwrap(), [&row[..]]);
        let wide_row: Vec<_> = row.iter().map(|distance| distance.map(u64::from)).collect();
        assert_eq!(graph.pairs(towns.iter().map(|town| (&source, town))).unwrap(), wide_row);

        let tree = graph.search([&source]).unwrap();
        let levels = graph.levels(&source).unwrap();
        assert_eq!(tree.len(), expected.len());
        for (town, &(distance, parent)) in &tree {
            assert!(distance == expected[town] && levels[distance as usize].contains(town));
            assert!(parent.is_none_or(|parent| edges.contains(&(parent, *town))));
            let path = graph.path(&source, town).unwrap().unwrap();
            assert_eq!(path.len(), distance as usize + 1);
            assert!(path.array_windows().all(|&[from, to]| edges.contains(&(from, to))));
            let all: Vec<_> = graph.all_paths(&source, town).unwrap().collect();
            assert!(all.contains(&path));
            assert_eq!(graph.count_paths(&source, town).unwrap(), all.len().into());
        }
    }
}

#[test]
fn owned_names_are_asked_for_by_reference() {
    let graph: Graph<String> =
        [("a", "b"), ("b", "c")].into_iter().map(|(from, to)| (from.into(), to.into())).collect();
    assert_eq!(graph.distance("a", "c").unwrap(), Some(2));
    assert!(matches!(graph.path("a", "z"), Err(Error::NotInGraph("target"))));
}

#[test]
fn the_whole_graph_is_measured_without_what_is_avoided() {
    let graph = Graph::from_directed_edges([[1, 2], [2, 3], [3, 4], [4, 5]]);
    assert_eq!(graph.diameter().unwrap(), 4);
    assert_eq!(graph.following(Direction::In).centrality().unwrap()[&5].eccentricity, 4);
    assert_eq!(graph.following(Direction::Both).tour(&[2, 4]).unwrap(), Some(vec![2, 3, 4, 3, 2]));

    let cut = graph.avoiding([&2]).unwrap();
    assert_eq!((cut.diameter().unwrap(), cut.stats().unwrap().components), (2, 2));
    assert_eq!(Vec::from_iter(cut.components().unwrap()), [(1, 1), (3, 0), (4, 0), (5, 0)]);
    assert!(matches!(graph.max_depth(1).diameter(), Err(Error::BadQuery(_))));
}
