use std::sync::atomic::AtomicBool;

use breadth_core::graph::{Edge, Graph, Searcher};
use breadth_core::{Direction, Limits, NONE, Stop, Vectors};
use fastrand::Rng;

use crate::{DIRECTIONS, naive, on_threads, progress_of, to_depth};

/// A graph as a plain list of edges.
pub struct Sample {
    pub vertices: u32,
    pub edges: Vec<Edge>,
    pub directed: bool,
}

impl Sample {
    /// Ends are uniform when `skew` is 1. A higher one makes hubs, and leaves vertices isolated.
    pub fn random(rng: &mut Rng, vertices: u32, edges: u32, skew: i32) -> Self {
        let mut end = || (rng.f64().powi(skew) * f64::from(vertices)) as u32;
        let edges = (0..edges).map(|_| [end(), end()]).collect();
        Self { vertices, edges, directed: rng.bool() }
    }

    /// A lattice with gaps, and with junctions of more than four roads.
    pub fn road(rng: &mut Rng, side: u32) -> Self {
        let mut edges = Vec::new();
        for at in 0..side * side {
            for (step, odds) in [(1, 0.8), (side, 0.8), (side + 1, 0.1), (2, 0.05)] {
                if rng.f64() < odds && at + step < side * side {
                    edges.push([at, at + step]);
                }
            }
        }
        Self { vertices: side * side, edges, directed: rng.bool() }
    }

    /// Dense groups in a chain, which make the kernel change its kind of step again and again.
    pub fn communities(rng: &mut Rng, groups: u32, size: u32) -> Self {
        const EDGES_PER_MEMBER: u32 = 30;
        let mut edges = Vec::new();
        for first in (0..groups).map(|group| group * size) {
            let members = first..first + size;
            for _ in 0..size * EDGES_PER_MEMBER {
                edges.push([rng.u32(members.clone()), rng.u32(members.clone())]);
            }
            edges.push([first, first.saturating_sub(1)]);
        }
        Self { vertices: groups * size, edges, directed: rng.bool() }
    }

    /// A chain in which a few vertices hang from one further back, and a few have a second edge.
    fn forked_chain(rng: &mut Rng, vertices: u32, directed: bool) -> Self {
        let with_second_edge = (1..vertices).step_by(50);
        let mut edges = Vec::new();
        for at in (1..vertices).chain(with_second_edge) {
            let is_fork = rng.u32(..40) == 0;
            let steps_back = if is_fork { rng.u32(1..9) } else { 1 };
            edges.push([at.saturating_sub(steps_back), at]);
        }
        Self { vertices, edges, directed }
    }

    pub fn graph(&self) -> Graph {
        let build = if self.directed { Graph::directed } else { Graph::undirected };
        build(self.vertices as usize, &self.edges)
    }

    pub fn rows(&self, direction: Direction) -> Vec<Vec<u32>> {
        let mut rows = vec![Vec::new(); self.vertices as usize];
        for &[from, to] in &self.edges {
            if !self.directed || direction != Direction::In {
                rows[from as usize].push(to);
            }
            if !self.directed || direction != Direction::Out {
                rows[to as usize].push(from);
            }
        }
        rows
    }

    fn any_vertices(&self, rng: &mut Rng, count: u32) -> Vec<u32> {
        (0..count).map(|_| rng.u32(..self.vertices)).collect()
    }

    /// Asks every kind of question, checks the answers, and returns them.
    fn check(&self, graph: &Graph, seed: u64, vectors: Vectors) -> Vec<Vec<u32>> {
        let rng = &mut Rng::with_seed(seed);
        let mut answers = Vec::new();
        for direction in DIRECTIONS {
            let rows = self.rows(direction);
            let avoided_count = rng.u32(..3);
            let avoid = self.any_vertices(rng, avoided_count);
            let mut searcher =
                Searcher::new(graph).direction(direction).avoid(&avoid).vectors(vectors);
            for source_count in [3, 1] {
                let sources = self.any_vertices(rng, source_count);
                let expected = naive::distances(&rows, &sources, &avoid);
                let mut tree = searcher.search(&sources).unwrap();
                assert!(tree.distances() == expected, "seed {seed}, {direction:?}");
                assert_eq!(tree.widths(), naive::widths(&expected));
                naive::check_parents(&rows, &expected, tree.parents());
                answers.push(tree.parents().to_vec());

                let [from] = sources[..] else { continue };
                for to in self.any_vertices(rng, 4) {
                    let distance = expected[to as usize];
                    let path = searcher.path(from, to).unwrap();
                    naive::check_path(&rows, [from, to], distance, path.as_deref());
                    assert_eq!(searcher.distance(from, to).unwrap().unwrap_or(NONE), distance);
                    answers.push(path.unwrap_or_default());
                }
            }
        }
        answers
    }

    /// Checks that threads, vectors and layout change nothing.
    fn check_every_setting(&self, seed: u64) {
        let first = on_threads(1, || self.check(&self.graph(), seed, Vectors::Baseline));
        for (threads, vectors, prepared) in [(2, Vectors::Widest, true), (5, Vectors::Avx2, false)]
        {
            let answers = on_threads(threads, || {
                let graph = self.graph();
                if prepared {
                    for direction in DIRECTIONS {
                        graph.prepare(direction);
                    }
                }
                self.check(&graph, seed, vectors)
            });
            assert!(answers == first, "seed {seed} differs on {threads} threads with {vectors:?}");
        }
    }
}

#[test]
fn small_graphs_agree_with_the_naive_search() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let vertices = rng.u32(1..200);
        let skew = rng.i32(1..4);
        let edges = rng.u32(..vertices << (seed % 7));
        let sample = Sample::random(rng, vertices, edges, skew);
        sample.check(&sample.graph(), seed, Vectors::Widest);
    }
}

#[test]
fn large_random_graphs_give_one_answer_under_every_setting() {
    let shapes = [(66_015, 8, 1), (70_000, 6, 4), (20_000, 40, 1), (90_000, 2, 1), (3000, 40, 2)];
    for (seed, (vertices, degree, skew)) in (0..).zip(shapes) {
        Sample::random(&mut Rng::with_seed(seed), vertices, vertices * degree, skew)
            .check_every_setting(seed);
    }
}

#[test]
fn roads_and_communities_give_one_answer_under_every_setting() {
    for seed in 0..3 {
        Sample::road(&mut Rng::with_seed(seed), 201).check_every_setting(seed);
        Sample::communities(&mut Rng::with_seed(seed), 5, 2500).check_every_setting(seed);
    }
}

#[test]
fn a_path_of_a_million_vertices_is_found() {
    let graph = Graph::from_edges((1..1_000_000).map(|at| [at - 1, at]));
    let mut searcher = Searcher::new(&graph);
    assert!(searcher.path(0, 999_999).unwrap().unwrap().into_iter().eq(0..1_000_000));
    assert_eq!(searcher.search(&[0]).unwrap().distances()[999_999], 999_999);
    // Its own numbering is the best, so laying it out keeps that.
    graph.prepare(Direction::Out);
    assert!(searcher.search(&[0]).unwrap().distances().into_iter().eq(0..1_000_000));
}

#[test]
fn chains_with_forks_keep_to_the_depth_limit() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let vertices = if seed == 0 { 70_000 } else { 2000 };
        let sample = Sample::forked_chain(rng, vertices, seed % 2 == 1);
        sample.check_every_setting(seed);
        let graph = sample.graph();
        let expected = naive::distances(&sample.rows(Direction::Out), &[0], &[]);
        for _ in 0..20 {
            let to = rng.u32(1..vertices);
            let depth = expected[to as usize];
            let within = |depth| Searcher::new(&graph).limits(to_depth(depth));
            assert_eq!(within(depth).distance(0, to), Ok(Some(depth)));
            assert_eq!(within(depth - 1).distance(0, to), Err(Stop::MaxDepth));
            assert_eq!(within(depth).search(&[0]).unwrap().widths().len() as u32, depth + 1);
        }
    }
}

#[test]
fn a_limit_is_not_the_same_as_no_path() {
    let graph = Graph::directed(5, [[0, 1], [1, 2], [2, 3]]);
    let within = |depth| Searcher::new(&graph).limits(to_depth(depth));
    assert_eq!(within(3).distance(0, 3), Ok(Some(3)));
    assert_eq!(within(2).distance(0, 3), Err(Stop::MaxDepth));
    assert_eq!(within(2).distance(0, 4), Ok(None));
    assert_eq!(within(0).search(&[0]).unwrap().widths(), [1]);
    let cancel = AtomicBool::new(true);
    let cancelled = Limits { cancel: Some(&cancel), ..Limits::default() };
    assert_eq!(Searcher::new(&graph).limits(cancelled).path(0, 3), Err(Stop::Cancelled));
}

#[test]
fn owned_parents_have_one_entry_for_each_vertex() {
    let graph = Graph::directed(4, [[0, 1], [1, 2]]);
    assert_eq!(Searcher::new(&graph).search(&[0]).unwrap().into_parents(), [NONE, 0, 1, NONE]);
}

#[test]
fn a_dense_search_that_reaches_little_is_forgotten_by_the_next() {
    const SPACING: u32 = 500;
    let mut sample = Sample::random(&mut Rng::with_seed(1), 700, 100_000, 1);
    sample.vertices *= SPACING;
    for end in sample.edges.as_flattened_mut() {
        *end *= SPACING;
    }
    sample.directed = false;
    let graph = sample.graph();
    let rows = sample.rows(Direction::Out);
    let mut searcher = Searcher::new(&graph);
    for source in [0, SPACING] {
        let distances = searcher.search(&[source]).unwrap().distances();
        assert!(distances == naive::distances(&rows, &[source], &[]));
    }
}

#[test]
fn renumbering_a_road_keeps_its_isolated_vertices() {
    let mut sample = Sample::road(&mut Rng::with_seed(1), 201);
    let isolated = sample.vertices;
    sample.vertices += 1;
    let graph = sample.graph();
    graph.prepare(Direction::Out);
    let sources = [0, isolated];
    let expected = naive::distances(&sample.rows(Direction::Out), &sources, &[]);
    assert!(Searcher::new(&graph).search(&sources).unwrap().distances() == expected);
}

#[test]
fn progress_counts_what_every_kind_of_step_reaches() {
    let rng = &mut Rng::with_seed(1);
    let edges = (1..1000).map(|at| [at - 1, at]).collect();
    let chain = Sample { vertices: 1000, edges, directed: false };
    for sample in [Sample::random(rng, 20_000, 200_000, 1), Sample::road(rng, 50), chain] {
        let graph = sample.graph();
        let reports = progress_of(|limits| {
            Searcher::new(&graph).direction(Direction::Both).limits(limits).search(&[1]).unwrap();
        });
        let distances = naive::distances(&sample.rows(Direction::Both), &[1], &[]);
        naive::check_progress(&distances, &reports);
    }
}

#[test]
#[should_panic(expected = "vertex 3 is not in the graph")]
fn a_source_outside_the_graph_is_refused() {
    _ = Searcher::new(&Graph::directed(3, [[0, 1]])).search(&[3]);
}

#[test]
fn debug_output_is_a_summary() {
    let graph = Graph::from_edges((0..1000).map(|at| (at, at + 1)));
    assert_eq!(format!("{graph:?}"), "Graph { vertices: 1001, edges: 1000, directed: false, .. }");
    let mut searcher = Searcher::new(&graph);
    let tree = searcher.search(&[500]).unwrap();
    assert_eq!(format!("{tree:?}"), "Tree { vertices: 1001, reached: 1001, depth: 500, .. }");
}
