"""The answers of a graph, against NetworkX on random ones."""

import pickle

import networkx as nx
import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from graphs import graphs
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph

import breadth

DIAMONDS = [
    (3 * at + a, 3 * at + b) for at in range(130) for a, b in [(0, 1), (0, 2), (1, 3), (2, 3)]
]


def row(plain, g, source, cutoff=None):
    lengths = nx.single_source_shortest_path_length(plain, source, cutoff)
    return [lengths.get(vertex, -1) for vertex in g.vertices]


@given(graphs(), st.data())
def test_searches_agree_with_networkx(plain, data):
    g = breadth.Graph(plain)
    a, b = (data.draw(st.sampled_from(g.vertices)) for _ in "ab")
    tree = g.search(a)
    assert g.distances(a).tolist() == tree.distances.tolist() == row(plain, g, a)
    assert g.distances(a, max_depth=1).tolist() == row(plain, g, a, 1)
    assert [set(level) for level in tree.levels()] == [set(one) for one in nx.bfs_layers(plain, a)]
    for child in np.flatnonzero(tree.distances > 0):
        assert plain.has_edge(g.vertices[tree.parents[child]], g.vertices[child])
        assert tree.distances[tree.parents[child]] == tree.distances[child] - 1

    paths = list(nx.all_shortest_paths(plain, a, b)) if nx.has_path(plain, a, b) else []
    assert sorted(g.all_paths(a, b), key=str) == sorted(paths, key=str)
    assert g.count_paths(a, b) == len(paths)
    assert g.path(a, b) in (paths or [None]) and tree.path(b) in (paths or [None])
    assert g.distance(a, b) == (len(paths[0]) - 1 if paths else None)


@given(graphs())
def test_surveys_agree_with_networkx(plain):
    g = breadth.Graph(plain)
    rows = np.array([row(plain, g, source) for source in g.vertices])
    assert g.matrix().tolist() == rows.tolist()
    assert g.matrix(g.vertices[:2], g.vertices[::-1]).tolist() == rows[:2, ::-1].tolist()
    assert g.pairs(g.vertices, g.vertices[::-1]).tolist() == np.fliplr(rows).diagonal().tolist()
    assert (g.diameter(), g.eccentricity().tolist()) == (rows.max(), rows.max(axis=1).tolist())
    for ours, theirs in [
        (g.closeness, nx.closeness_centrality),
        (g.harmonic, nx.harmonic_centrality),
    ]:
        assert dict(zip(g.vertices, ours(direction="in"), strict=True)) == pytest.approx(
            theirs(plain)
        )
    stats = g.stats(histogram=True)
    assert stats["components"] == g.components().max() + 1
    assert stats["components"] == nx.number_connected_components(plain.to_undirected())
    assert stats["histogram"] == {d: (rows == d).sum() for d in range(1, rows.max() + 1)}


@given(graphs())
def test_graphs_pickle(plain):
    g = breadth.Graph(plain)
    copy = pickle.loads(pickle.dumps(g))
    assert (type(copy), copy.vertices, copy.stats()) == (breadth.Graph, g.vertices, g.stats())
    assert (copy.matrix() == g.matrix()).all()


def test_options_shape_a_search():
    g = breadth.Graph([("a", "b"), ("b", "c"), ("a", "d"), ("d", "e"), ("e", "c")], directed=True)
    assert g.path("a", "c", avoid=["b"]) == ["a", "d", "e", "c"]
    assert g.path("a", "c", max_depth=1) is None
    assert g.distances(sources=["b", "e"], direction="in").tolist() == [1, 0, -1, 1, 0]
    assert g.eccentricity(avoid=["b"]).tolist() == [3, -1, 0, 2, 1]
    assert g.tour(["a", "c"]) is None
    assert g.tour(["a", "c"], direction="both") == ["a", "b", "c", "b", "a"]


def test_counts_are_exact_and_paths_lazy():
    g = breadth.Graph(DIAMONDS)
    assert g.count_paths(0, 390) == 2**130
    assert len(next(g.all_paths(0, 390))) == 261


@pytest.mark.parametrize("ends", [["x", "y", "z"], [5, 7, 2**40], [-1, 0, 1]])
def test_a_tree_is_an_arrow_table(ends):
    a, b, c = ends
    expected = {"vertex": [b, a, c], "distance": [0, 1, 1], "parent": [None, b, b]}
    for edges in [[(a, b), (b, c)], pa.table({"from": [a, b], "to": [b, c]})]:
        tree = breadth.Graph(edges).search(b)
        assert pa.table(tree).to_pydict() == pl.DataFrame(tree).to_dict(as_series=False) == expected


def test_a_saved_graph_keeps_its_names_and_their_order(tmp_path):
    for names in [["b", "a", "c"], [9, 4, 6], [1, 2, 7]]:
        breadth.Graph([names[:2]], True, names).save(tmp_path / "g.breadth")
        g = breadth.read(tmp_path / "g.breadth")
        assert (g.vertices, g.distances(names[1]).tolist()) == (names, [-1, 0, -1])
    with pytest.raises(ValueError, match="look the same"):
        breadth.Graph([(1, "1")]).save(tmp_path / "g.breadth")


def test_mistakes_name_their_cause(root):
    listed = breadth.Graph([("Harbour", "Market")])
    for g in [listed, breadth.read(root / "examples/ferries.csv")]:
        for ask in [g.distances, g.index, g.search("Market").path, lambda v, g=g: g.matrix([v])]:
            with pytest.raises(KeyError, match='Harbor.*did you mean "Harbour"'):
                ask("Harbor")
        with pytest.raises(ValueError, match='start at "Market"'):
            g.distances("Market", avoid=["Market"])
    with pytest.raises(KeyError, match="1.5"):
        breadth.Graph(np.array([[1, 2]])).path(1, 1.5)
    with pytest.raises(ValueError, match="collection"):
        listed.distances("Market", avoid="Harbour")
    with pytest.raises(ValueError, match="max_depth"):
        listed.distances("Market", max_depth=-1)
    with pytest.raises(TypeError, match="cutoff"):
        listed.distances("Market", cutoff=1)


def test_a_matrix_too_large_for_memory_is_refused_with_its_size():
    with pytest.raises(MemoryError, match="1000000 x 1000000 takes 4000.0 GB"):
        breadth.Graph(np.array([[0, 1]]), vertices=10**6).matrix()


@pytest.mark.parametrize("directed", [False, True])
def test_surveys_of_a_graph_wide_enough_for_the_multi_source_kernel(directed):
    plain = nx.gnm_random_graph(1500, 9000, seed=1, directed=directed)
    expected = csgraph.shortest_path(nx.to_scipy_sparse_array(plain), unweighted=True)
    rows = np.where(np.isinf(expected), -1, expected).astype(int)
    g = breadth.Graph(plain)
    assert np.array_equal(g.matrix(), rows)
    assert np.array_equal(g.eccentricity(), rows.max(axis=1))
    assert g.harmonic() == pytest.approx(np.where(rows > 0, 1 / np.maximum(rows, 1), 0).sum(axis=1))
