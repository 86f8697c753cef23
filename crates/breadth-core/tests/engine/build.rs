use breadth_core::Direction;
use breadth_core::graph::{Graph, Searcher};
use fastrand::Rng;

use crate::DIRECTIONS;
use crate::graph::Sample;

fn check_rows(sample: &Sample, graph: &Graph) {
    assert_eq!(graph.vertex_count(), sample.vertices as usize);
    for direction in DIRECTIONS {
        let mut arcs = 0;
        for (vertex, mut row) in (0..).zip(sample.rows(direction)) {
            row.sort_unstable();
            row.dedup();
            row.retain(|&other| other != vertex);
            assert_eq!(graph.neighbours(vertex, direction), row);
            arcs += row.len() as u64;
        }
        if direction == Direction::Out {
            assert_eq!(graph.edge_count(), if sample.directed { arcs } else { arcs / 2 });
        }
    }
}

#[test]
fn rows_are_sorted_without_repeats_or_loops() {
    for directed in [false, true] {
        let mut sample = Sample::random(&mut Rng::with_seed(1), 5000, 200_000, 3);
        sample.directed = directed;
        check_rows(&sample, &sample.graph());
        sample.edges.sort_unstable();
        check_rows(&sample, &sample.graph());
    }
}

#[test]
fn few_edges_among_many_vertices_keep_their_rows() {
    /// The radix sort tells this many rows apart in one pass.
    const DIGITS: u32 = 2048;
    let mut sample = Sample::random(&mut Rng::with_seed(1), 1 << 17, 4000, 1);
    sample.directed = true;
    sample.edges.sort_unstable_by_key(|&[from, to]| (from % DIGITS, from, to));
    check_rows(&sample, &sample.graph());
}

#[test]
#[should_panic(expected = "an edge ends outside the graph")]
fn an_edge_to_a_vertex_outside_the_graph_is_refused() {
    Graph::directed(3, [[0, 3]]);
}

#[test]
fn pairs_arrays_and_references_to_them_are_edges() {
    let arrays = vec![[0, 1], [3, 1]];
    let pairs = vec![(0, 1), (3, 1)];
    let mut sample = Sample { vertices: 4, edges: arrays.clone(), directed: false };
    check_rows(&sample, &Graph::from_edges(&arrays));
    check_rows(&sample, &Graph::from_edges(&pairs));
    sample.directed = true;
    check_rows(&sample, &Graph::from_directed_edges(arrays));
    check_rows(&sample, &Graph::from_directed_edges(pairs));
}

#[test]
fn the_highest_end_of_any_edge_is_the_last_vertex() {
    for edge in [(7, 2), (2, 7), (7, 7)] {
        assert_eq!(Graph::from_edges([(0, 1), edge, (1, 3)]).vertex_count(), 8);
    }
}

#[test]
fn no_edges_make_a_graph_without_vertices() {
    let graph = Graph::from_edges(Vec::<(u32, u32)>::new());
    assert_eq!(graph.vertex_count(), 0);
    assert_eq!(Searcher::new(&graph).search(&[]).unwrap().into_parents(), []);
}

#[test]
#[should_panic(expected = "too many vertices")]
fn a_vertex_beyond_the_most_is_refused() {
    Graph::from_edges([(0, Graph::MAX_VERTICES as u32)]);
}

/// A copy of what [`Graph::arrays`] gives.
#[derive(Clone)]
struct Arrays {
    offsets: Vec<u64>,
    targets: Vec<u32>,
}

fn arrays(graph: &Graph, direction: Direction) -> Arrays {
    let (offsets, targets) = graph.arrays(direction);
    Arrays { offsets: offsets.to_vec(), targets: targets.to_vec() }
}

fn from_arrays(out: Arrays, reversed: Option<Arrays>) -> Option<Graph> {
    let owned = |arrays: Arrays| (arrays.offsets.into(), arrays.targets.into());
    Graph::from_arrays(true, owned(out), reversed.map(owned))
}

#[test]
fn a_graph_comes_back_from_its_arrays() {
    let mut sample = Sample::random(&mut Rng::with_seed(1), 9000, 20_000, 2);
    sample.directed = true;
    let graph = sample.graph();
    let copy = from_arrays(arrays(&graph, Direction::Out), Some(arrays(&graph, Direction::In)));
    check_rows(&sample, &copy.unwrap());
}

#[test]
fn a_fault_in_any_row_is_refused() {
    // The rows are checked in tasks of 4096.
    const VERTICES: u32 = 9000;
    let edges: Vec<_> = (0..VERTICES).flat_map(|from| [[from, 1], [from, 2]]).collect();
    let sound = arrays(&Graph::directed(VERTICES as usize, edges), Direction::Out);
    for vertex in [0, 4095, 4096, 5000, VERTICES as usize - 1] {
        let start = sound.offsets[vertex] as usize;
        for row in [[2, 1], [1, 1], [1, VERTICES]] {
            let mut faulty = sound.clone();
            faulty.targets[start..start + 2].copy_from_slice(&row);
            assert!(from_arrays(faulty, None).is_none(), "{row:?} at {vertex}");
        }
    }
}

#[test]
fn offsets_and_padding_that_do_not_frame_the_rows_are_refused() {
    let sound = arrays(&Graph::directed(4, [[0, 1], [0, 2], [0, 3]]), Direction::Out);
    assert_eq!(sound.offsets, [0, 3, 3, 3, 3]);
    for offsets in [[1, 3, 3, 3, 3], [0, 2, 2, 2, 2], [0, 2, 1, 3, 3], [0, 3, 3, 3, 4]] {
        let faulty = Arrays { offsets: offsets.to_vec(), ..sound.clone() };
        assert!(from_arrays(faulty, None).is_none(), "{offsets:?}");
    }
    let mut stray_padding = sound;
    *stray_padding.targets.last_mut().unwrap() = 4;
    assert!(from_arrays(stray_padding, None).is_none());
}

#[test]
fn reversed_rows_of_another_size_are_refused() {
    let out = arrays(&Graph::directed(3, [[0, 1]]), Direction::Out);
    for other in [Graph::directed(4, [[0, 1]]), Graph::directed(3, [[0, 1], [1, 2]])] {
        assert!(from_arrays(out.clone(), Some(arrays(&other, Direction::In))).is_none());
    }
}
