use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use breadth_core::graph::{Edge, Graph};
use breadth_core::survey::{BoundedSurvey, Survey};
use breadth_core::{Control, Direction, NONE, Stop};
use fastrand::Rng;

use crate::graph::Sample;
use crate::{DIRECTIONS, VECTORS, naive, on_threads, steps_of};

/// A level of the multi-source kernel is shared between threads in tasks of this many vertices.
const TASK: u32 = 2048;
const THREADS: usize = 3;

/// Small and large, thin and dense, with tails deep enough for each number of planes.
fn samples() -> impl Iterator<Item = (u64, Sample)> {
    (0..90).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let is_large = seed % 10 == 9;
        let vertices = if is_large { rng.u32(600..1400) } else { rng.u32(1..90) };
        let mean_degree = [1, 4, 7, 10][seed as usize % 4];
        let skew = [1, 2, 3][seed as usize % 3];
        let mut sample = match seed % 7 {
            0 => Sample::road(rng, vertices.isqrt()),
            _ => Sample::random(rng, vertices, vertices * mean_degree / 2, skew),
        };
        let tail = if is_large { [0, 30, 0, 300][seed as usize / 10 % 4] } else { 0 };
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

fn any_vertices(rng: &mut Rng, sample: &Sample, count: usize) -> Vec<u32> {
    Vec::from_fn(count, |_| rng.u32(..sample.vertices))
}

/// What follows from the distances between all pairs.
struct Summaries {
    /// For each vertex, the number of vertices at each distance from it.
    widths: Vec<Vec<u64>>,
}

impl Summaries {
    fn of(rows: &[Vec<u32>]) -> Self {
        let widths = |source| naive::widths(&naive::distances(rows, &[source as u32], &[]));
        Self { widths: Vec::from_fn(rows.len(), widths) }
    }

    fn check(&self, survey: &Survey) {
        let eccentricities: Vec<_> =
            self.widths.iter().map(|widths| widths.len() as u32 - 1).collect();
        assert!(survey.eccentricities().unwrap() == eccentricities);
        let diameter = *eccentricities.iter().max().unwrap();
        assert_eq!(survey.diameter(), Ok(diameter));
        let pairs_at =
            |depth| self.widths.iter().filter_map(|widths| widths.get(depth)).sum::<u64>();
        assert_eq!(survey.histogram().unwrap(), Vec::from_fn(diameter as usize + 1, pairs_at));

        let vertices = self.widths.len();
        let centrality = survey.centrality().unwrap();
        assert_eq!(centrality.len(), vertices);
        for (found, widths) in centrality.iter().zip(&self.widths) {
            let others = || (1u64..).zip(&widths[1..]);
            let reached: u64 = widths[1..].iter().sum();
            let total: u64 = others().map(|(depth, width)| depth * width).sum();
            let harmonic: f64 = others().map(|(depth, &width)| width as f64 / depth as f64).sum();
            let closeness = reached.pow(2) as f64 / (total * (vertices as u64 - 1)).max(1) as f64;
            assert_eq!(u64::from(found.reached), reached);
            assert_eq!(found.total, total);
            assert_eq!(found.eccentricity as usize, widths.len() - 1);
            assert!((found.harmonic() - harmonic).abs() < 1e-9);
            assert!((found.closeness(vertices) - closeness).abs() < 1e-9);
        }
    }
}

/// Checks a matrix, which is filled in parts that do not line up with the kernel's passes.
fn check_matrix(
    survey: BoundedSurvey,
    vertices: u32,
    sources: &[u32],
    targets: Option<&[u32]>,
    expected: impl Fn(Edge) -> u32,
) {
    const ROWS_AT_ONCE: usize = 300;
    let columns = targets.map_or_else(|| (0..vertices).collect(), <[u32]>::to_vec);
    let mut matrix = survey.matrix(sources.to_vec(), targets.map(<[u32]>::to_vec)).unwrap();
    for sources in sources.chunks(ROWS_AT_ONCE) {
        let mut cells = vec![0; sources.len() * columns.len()];
        matrix.fill(&mut cells).unwrap();
        for (&from, row) in sources.iter().zip(cells.chunks(columns.len())) {
            for (&to, &cell) in columns.iter().zip(row) {
                assert_eq!(cell, expected([from, to]), "from {from} to {to}");
            }
        }
    }
}

#[test]
fn summaries_agree_with_all_pairs_of_the_naive_search() {
    for (seed, sample) in samples() {
        println!("seed {seed}");
        let graph = sample.graph();
        let direction = DIRECTIONS[seed as usize % 3];
        let survey = Survey::new(&graph).direction(direction);
        Summaries::of(&sample.rows(direction)).check(&survey);
    }
}

#[test]
fn summaries_of_several_tasks_are_right_at_every_vector_width() {
    let vertices = 2 * TASK + 101;
    for directed in [false, true] {
        let mut sample = Sample::random(&mut Rng::with_seed(1), vertices, 2 * vertices, 1);
        sample.directed = directed;
        let graph = sample.graph();
        let expected = Summaries::of(&sample.rows(Direction::Out));
        for vectors in VECTORS {
            println!("{vectors:?}, directed: {directed}");
            on_threads(THREADS, || expected.check(&Survey::new(&graph).vectors(vectors)));
        }
    }
}

#[test]
fn matrices_of_several_tasks_are_right_at_every_vector_width() {
    /// More than one pass takes.
    const SOURCES: usize = 600;
    /// The sources repeat, to spare the naive search.
    const DISTINCT_SOURCES: usize = 37;
    // The distances of the sparser graph need twice the planes.
    for (seed, (vertices, degree)) in (0..).zip([(16 * TASK + 77, 8), (2 * TASK + 77, 2)]) {
        let rng = &mut Rng::with_seed(seed);
        let mut sample = Sample::random(rng, vertices, degree * vertices, 1);
        sample.directed = true;
        let graph = sample.graph();
        let rows = sample.rows(Direction::Out);
        let distinct = any_vertices(rng, &sample, DISTINCT_SOURCES);
        let mut from_each = vec![Vec::new(); vertices as usize];
        for &source in &distinct {
            from_each[source as usize] = naive::distances(&rows, &[source], &[]);
        }
        let expected = |[from, to]: Edge| from_each[from as usize][to as usize];
        let sources = Vec::from_fn(SOURCES, |at| distinct[at % DISTINCT_SOURCES]);
        let some = any_vertices(rng, &sample, SOURCES);
        for vectors in VECTORS {
            println!("seed {seed}, {vectors:?}");
            for targets in [None, Some(&some[..])] {
                let survey = Survey::new(&graph).vectors(vectors);
                on_threads(THREADS, || {
                    check_matrix(survey.bounded(&[], None), vertices, &sources, targets, expected)
                });
            }
        }
    }
}

#[test]
fn components_agree_with_the_naive_search() {
    for (seed, sample) in samples() {
        let rows = sample.rows(Direction::Both);
        let mut groups: Vec<Vec<u32>> = Vec::new();
        let mut depths = vec![NONE; rows.len()];
        while let Some(first) = depths.iter().position(|&depth| depth == NONE) {
            let distances = naive::distances(&rows, &[first as u32], &[]);
            let group: Vec<_> =
                (0..sample.vertices).filter(|&at| distances[at as usize] != NONE).collect();
            for &at in &group {
                depths[at as usize] = distances[at as usize];
            }
            groups.push(group);
        }
        groups.sort_by_key(|group| Reverse(group.len()));

        let components = Survey::new(&sample.graph()).components().unwrap();
        let sizes: Vec<_> = groups.iter().map(|group| group.len() as u32).collect();
        assert_eq!(components.sizes, sizes, "seed {seed}");
        for (label, group) in (0..).zip(&groups) {
            assert!(group.iter().all(|&at| components.labels[at as usize] == label), "seed {seed}");
        }
        let closes_odd_cycle = |&[a, b]: &Edge| a != b && depths[a as usize] == depths[b as usize];
        assert_eq!(components.bipartite, !sample.edges.iter().any(closes_odd_cycle), "seed {seed}");
    }
}

#[test]
fn the_diameter_may_lie_in_a_smaller_component() {
    let star = [[0, 1], [0, 2], [0, 3], [0, 4]];
    let path = [[5, 6], [6, 7], [7, 8]];
    let graph = Graph::undirected(9, [&star[..], &path].concat());
    assert_eq!(Survey::new(&graph).diameter(), Ok(3));
}

#[test]
fn pairs_and_matrices_agree_with_the_naive_search() {
    for (seed, sample) in samples() {
        println!("seed {seed}");
        let graph = sample.graph();
        let direction = DIRECTIONS[seed as usize % 3];
        let rng = &mut Rng::with_seed(seed);
        let mut any = |count| any_vertices(rng, &sample, count);
        let avoid = any(usize::from(seed % 8 == 2));
        let max_depth = (seed % 4 == 1).then_some(3);
        let survey = || Survey::new(&graph).direction(direction).bounded(&avoid, max_depth);
        let rows = sample.rows(direction);
        let all = all_distances(&rows, &avoid);
        let expected = |[from, to]: Edge| {
            let distance = all[from as usize][to as usize];
            if distance <= max_depth.unwrap_or(NONE) { distance } else { NONE }
        };

        let froms = [any(50), any(2).repeat(100)].concat();
        let pairs: Vec<_> = froms.into_iter().zip(any(250)).map(Edge::from).collect();
        let distances: Vec<_> = pairs.iter().copied().map(expected).collect();
        assert_eq!(survey().distances(&pairs).unwrap(), distances);
        let paths = on_threads(1, || survey().paths(&pairs).unwrap());
        assert_eq!(paths.len(), pairs.len());
        for (&pair, path) in pairs.iter().zip(&paths) {
            naive::check_path(&rows, pair, expected(pair), path.as_deref());
        }
        assert_eq!(on_threads(THREADS, || survey().paths(&pairs).unwrap()), paths);

        for (sources, targets) in [(700, None), (3, None), (100, Some(70)), (200, Some(40))] {
            let sources = any(sources);
            let targets = targets.map(&mut any);
            check_matrix(survey(), sample.vertices, &sources, targets.as_deref(), expected);
        }
    }
}

#[test]
#[should_panic(expected = "not whole rows")]
fn a_part_of_a_row_is_refused() {
    let graph = Graph::undirected(3, [[0, 1]]);
    _ = Survey::new(&graph).matrix(vec![0, 1], None).unwrap().fill(&mut [0; 4]);
}

#[test]
fn every_job_reports_all_its_steps_and_can_be_cancelled() {
    const VERTICES: u32 = 600;
    type Job = fn(Survey) -> Result<(), Stop>;
    let jobs: [Job; 5] = [
        |survey| survey.distances(&[[0, 0]; VERTICES as usize]).map(drop),
        |survey| {
            survey
                .matrix((0..VERTICES).collect(), None)?
                .fill(&mut vec![0; VERTICES.pow(2) as usize])
        },
        |survey| survey.components().map(drop),
        |survey| survey.centrality().map(drop),
        |survey| survey.eccentricities().map(drop),
    ];
    let graph = Sample::random(&mut Rng::with_seed(1), VERTICES, 4 * VERTICES, 1).graph();
    let without_edges = Graph::undirected(VERTICES as usize, []);
    let cancelled = Control { cancel: Some(AtomicBool::new(true).into()), ..Control::default() };
    for (number, job) in jobs.into_iter().enumerate() {
        // On one thread the reports arrive in order.
        let run = |control: &Control| {
            job(Survey::new(&graph).direction(Direction::Both).control(control)).unwrap()
        };
        let steps = on_threads(1, || steps_of(run));
        let all = (VERTICES.into(), VERTICES.into());
        assert_eq!(steps.last(), Some(&all), "job {number}");
        for graph in [&graph, &without_edges] {
            let outcome = job(Survey::new(graph).direction(Direction::Both).control(&cancelled));
            assert_eq!(outcome, Err(Stop::Cancelled), "job {number}");
        }
    }
}

/// Runs `job` under a memory budget that allows only the first `allowed` requests, and returns the
/// number that it refused.
fn refusals_after(allowed: usize, job: impl FnOnce(&Control)) -> usize {
    let requests = Arc::new(AtomicUsize::new(0));
    let counter = requests.clone();
    let budget = move |_| counter.fetch_add(1, Ordering::Relaxed) < allowed;
    job(&Control { memory: Some(Arc::new(budget)), ..Control::default() });
    requests.load(Ordering::Relaxed).saturating_sub(allowed)
}

/// A graph on which every survey would rather use the multi-source kernel.
fn shallow_sample() -> Sample {
    const VERTICES: u32 = 1000;
    let mut sample = Sample::random(&mut Rng::with_seed(1), VERTICES, 4 * VERTICES, 1);
    sample.directed = false;
    sample
}

#[test]
fn summaries_are_the_same_when_memory_is_refused() {
    let sample = shallow_sample();
    let graph = sample.graph();
    let expected = Summaries::of(&sample.rows(Direction::Out));
    refusals_after(0, |control| expected.check(&Survey::new(&graph).control(control)));
    let eccentricities =
        |control: &Control| drop(Survey::new(&graph).control(control).eccentricities());
    assert!(refusals_after(0, eccentricities) > 0);
}

#[test]
fn single_searches_replace_passes_when_memory_is_refused() {
    const SOURCES_PER_PASS: u64 = 512;
    let graph = shallow_sample().graph();
    // A pass reports all its sources at once, and single searches a few at a time.
    let first_report = |allows: bool| {
        let job = |watched: &Control| {
            let control = Control { memory: Some(Arc::new(move |_| allows)), ..watched.clone() };
            Survey::new(&graph).control(&control).centrality().unwrap();
        };
        let (done, _) = on_threads(1, || steps_of(job))[0];
        done
    };
    assert_eq!(first_report(true), SOURCES_PER_PASS);
    assert!(first_report(false) < SOURCES_PER_PASS);
}

#[test]
fn a_matrix_is_the_same_when_memory_is_refused() {
    let sample = shallow_sample();
    let graph = sample.graph();
    let all = all_distances(&sample.rows(Direction::Out), &[]);
    let expected = |[from, to]: Edge| all[from as usize][to as usize];
    let sources: Vec<_> = (0..sample.vertices).collect();
    // The first request is for the kernel's arrays, and the second for the distances of a pass.
    for allowed in [0, 1] {
        let refusals = refusals_after(allowed, |control| {
            let survey = Survey::new(&graph).control(control).bounded(&[], None);
            check_matrix(survey, sample.vertices, &sources, None, expected);
        });
        assert_eq!(refusals, 1, "after {allowed} allowed");
    }
}
