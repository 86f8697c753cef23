use std::collections::HashSet;

use breadth_core::graph::{Graph, Searcher};
use breadth_core::survey::Survey;
use breadth_core::{Direction, Limits, NONE, tour};
use fastrand::Rng;

use crate::graph::Sample;
use crate::{naive, on_threads};

/// Small and large, thin and dense, with tails deep enough for each number of planes.
fn samples() -> impl Iterator<Item = (u64, Sample)> {
    (0..90).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let vertices = if seed % 10 == 9 { rng.u32(600..1400) } else { rng.u32(1..90) };
        let mut sample = match seed % 7 {
            0 => Sample::road(rng, vertices.isqrt()),
            _ => Sample::random(
                rng,
                vertices,
                vertices * (seed as u32 % 4 * 3 + 1) / 2,
                1 + seed as i32 % 3,
            ),
        };
        let tail = [0, 30, 0, 300][seed as usize / 10 % 4] * u32::from(vertices >= 600);
        sample
            .edges
            .extend((0..tail).map(|step| [sample.vertices + step, sample.vertices + step - 1]));
        sample.vertices += tail;
        (seed, sample)
    })
}

fn all_distances(rows: &[Vec<u32>], avoid: &[u32]) -> Vec<Vec<u32>> {
    (0..rows.len() as u32).map(|source| naive::distances(rows, &[source], avoid)).collect()
}

const DIRECTIONS: [Direction; 3] = [Direction::Out, Direction::In, Direction::Both];

#[test]
fn summaries_agree_with_all_pairs_of_the_naive_search() {
    for (seed, sample) in samples() {
        let (graph, direction) = (sample.graph(), DIRECTIONS[seed as usize % 3]);
        let (survey, expected) = (
            Survey::with(&graph, direction, Limits::default()),
            all_distances(&sample.rows(direction), &[]),
        );
        let finite = |row: &[u32]| {
            row.iter()
                .copied()
                .filter(|&distance| distance != NONE && distance > 0)
                .collect::<Vec<_>>()
        };
        let furthest: Vec<_> =
            expected.iter().map(|row| finite(row).into_iter().max().unwrap_or(0)).collect();
        assert_eq!(survey.eccentricities().unwrap(), furthest, "seed {seed}");
        assert_eq!(survey.diameter().ok(), furthest.iter().copied().max(), "seed {seed}");
        assert_eq!(survey.histogram().unwrap(), naive::widths(&expected.concat()));
        for ((found, row), furthest) in
            survey.centrality().unwrap().iter().zip(&expected).zip(furthest)
        {
            let row = finite(row);
            assert_eq!(
                (found.reached as usize, found.total, found.eccentricity),
                (row.len(), row.iter().sum::<u32>().into(), furthest)
            );
            assert!(
                (found.harmonic()
                    - row.iter().map(|&distance| 1.0 / f64::from(distance)).sum::<f64>())
                .abs()
                    < 1e-9
            );
        }

        let (components, either_way) =
            (survey.components().unwrap(), all_distances(&sample.rows(Direction::Both), &[]));
        for (label, row) in components.labels.iter().zip(&either_way) {
            assert!(
                row.iter()
                    .zip(&components.labels)
                    .all(|(&distance, other)| (distance != NONE) == (other == label))
            );
            assert_eq!(components.sizes[*label as usize] as usize, finite(row).len() + 1);
        }
        assert!(components.sizes.is_sorted_by(|a, b| a >= b));
        let closes_odd_cycle = |&[a, b]: &[u32; 2]| {
            a != b
                && either_way
                    .iter()
                    .any(|row| row[a as usize] == row[b as usize] && row[a as usize] != NONE)
        };
        assert_eq!(components.bipartite, !sample.edges.iter().any(closes_odd_cycle));
    }
}

#[test]
fn pairs_and_matrices_agree_with_the_naive_search() {
    for (seed, sample) in samples() {
        let (graph, direction, rng) =
            (sample.graph(), DIRECTIONS[seed as usize % 3], &mut Rng::with_seed(seed));
        let mut any =
            |count: u32| (0..count).map(|_| rng.u32(..sample.vertices)).collect::<Vec<_>>();
        let (avoid, max_depth) = (any(u32::from(seed % 8 == 2)), (seed % 4 == 1).then_some(3));
        let survey = || {
            Survey::with(&graph, direction, Limits { max_depth, ..Limits::default() }).avoid(&avoid)
        };
        let (rows, within) = (sample.rows(direction), |distance| {
            if distance <= max_depth.unwrap_or(NONE) { distance } else { NONE }
        });
        let all = all_distances(&rows, &avoid);
        let expected = |[from, to]: [u32; 2]| within(all[from as usize][to as usize]);

        let pairs: Vec<_> = [any(50), any(2).repeat(100)]
            .concat()
            .into_iter()
            .zip(any(250))
            .map(<[u32; 2]>::from)
            .collect();
        assert!(
            survey().distances(&pairs).unwrap().into_iter().eq(pairs.iter().copied().map(expected))
        );
        let paths = on_threads(1, || survey().paths(&pairs).unwrap());
        pairs.iter().zip(&paths).for_each(|(&pair, path)| {
            naive::check_path(&rows, pair, expected(pair), path.as_deref())
        });
        assert_eq!(on_threads(3, || survey().paths(&pairs).unwrap()), paths);

        for (sources, targets) in
            [(any(700), None), (any(3), None), (any(100), Some(any(70))), (any(200), Some(any(40)))]
        {
            let columns = targets.clone().unwrap_or((0..sample.vertices).collect());
            let (mut matrix, mut cells) = (
                survey().matrix(sources.clone(), targets).unwrap(),
                vec![0; sources.len() * columns.len()],
            );
            cells.chunks_mut(300 * columns.len()).for_each(|cells| matrix.fill(cells).unwrap());
            assert!(
                cells.into_iter().eq(sources
                    .iter()
                    .flat_map(|&from| columns.iter().map(move |&to| expected([from, to])))),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn all_shortest_paths_are_counted_and_listed_once() {
    fn walks(rows: &[Vec<u32>], from: u32, to: u32, steps: u32) -> usize {
        let next = || rows[from as usize].iter().collect::<HashSet<_>>().into_iter();
        if steps == 0 {
            usize::from(from == to)
        } else {
            next().map(|&next| walks(rows, next, to, steps - 1)).sum()
        }
    }
    for seed in 0..200 {
        let sample = Sample::random(&mut Rng::with_seed(seed), 30, 70, 1);
        let (graph, rows, to) = (sample.graph(), sample.rows(Direction::Out), seed as u32 % 30);
        let (distance, routes) = (
            naive::distances(&rows, &[0], &[])[to as usize],
            Searcher::new(&graph).routes(0, to).unwrap(),
        );
        assert_eq!(routes.is_none(), distance == NONE);
        let Some(routes) = routes else { continue };
        let paths: Vec<_> = routes.paths().unwrap().collect();
        paths.iter().for_each(|path| naive::check_path(&rows, [0, to], distance, Some(path)));
        assert_eq!(
            [paths.len(), paths.iter().collect::<HashSet<_>>().len()],
            [walks(&rows, 0, to, distance); 2]
        );
        assert_eq!(routes.count().unwrap(), paths.len().into());
    }
}

#[test]
fn a_chain_of_130_diamonds_has_2_to_the_130_paths() {
    let edges: Vec<_> = (0..130)
        .flat_map(|at| [[0, 1], [0, 2], [1, 3], [2, 3]].map(|edge| edge.map(|end| end + 3 * at)))
        .collect();
    let graph = Graph::directed(391, edges);
    let routes = Searcher::new(&graph).routes(0, 390).unwrap().unwrap();
    assert_eq!(routes.count().unwrap().to_str_radix(2), format!("1{}", "0".repeat(130)));
    assert_eq!(routes.paths().unwrap().take(3).count(), 3);
}

#[test]
fn a_tour_is_the_shortest_of_all_orders() {
    fn shortest(distances: &[Vec<u64>], at: usize, left: u32) -> u64 {
        let by = |next: usize| distances[at][next] + shortest(distances, next, left ^ 1 << next);
        (1..distances.len())
            .filter(|next| left >> next & 1 != 0)
            .map(by)
            .min()
            .unwrap_or(distances[at][0])
    }
    for seed in 0..60 {
        let (rng, stops) = (&mut Rng::with_seed(seed), 1 + seed as usize % 8);
        let distances: Vec<Vec<_>> = (0..stops)
            .map(|from| (0..stops).map(|to| rng.u64(1..50) * u64::from(from != to)).collect())
            .collect();
        let order = tour::order(&distances);
        assert_eq!(order.iter().collect::<HashSet<_>>().len(), stops);
        assert_eq!(
            (0..stops).map(|at| distances[order[at]][order[(at + 1) % stops]]).sum::<u64>(),
            shortest(&distances, 0, u32::MAX)
        );
    }
}
