"""Time the Python package beside its peers, and check that they agree.

Usage: package.py KRONECKER ROAD SIDE
"""

import sys
from typing import Any

import igraph as ig
import networkit as nk
import networkx as nx
import numpy as np
import tcod.path
from checks import check_order, check_path, distances_from
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csgraph, csr_array
from timing import load, race

import breadth


def adjacency(size: int, edges: Any) -> Any:
    """Floats and 32-bit indices are what SciPy searches without a conversion."""
    return csr_array((np.ones(len(edges)), tuple(edges.T.astype(np.int32))), shape=(size, size))


def both_ways(size: int, edges: Any) -> Any:
    matrix = adjacency(size, edges)
    return (matrix + matrix.T).tocsr()


def one_search(name: str, file: str) -> None:
    size, picks, edges = load(file)
    graph = breadth.Graph(edges, vertices=size)
    matrix = both_ways(size, edges)
    sources = picks[:8].tolist()
    ours, theirs = race(
        f"`distances`, {name}",
        lambda: [graph.distances(source) for source in sources],
        "SciPy",
        lambda: [
            csgraph.breadth_first_order(matrix, source, return_predecessors=False)
            for source in sources
        ],
        len(sources),
    )
    for source, distances, order in zip(sources, ours, theirs, strict=True):
        assert_array_equal(distances, distances_from(matrix, source))
        check_order(order, distances)


def first_answers(file: str) -> None:
    size, picks, edges = load(file)
    edges = edges[np.random.default_rng(1).permutation(len(edges))]
    source = int(picks[0])
    pairs = picks.reshape(-1, 2).tolist()
    ours, theirs = race(
        "From an edge array to the first answer, Kronecker 20",
        lambda: breadth.Graph(edges, vertices=size).distances(source),
        "SciPy",
        lambda: csgraph.breadth_first_order(adjacency(size, edges), source, directed=False)[0],
    )
    matrix = both_ways(size, edges)
    assert_array_equal(ours, distances_from(matrix, source))
    check_order(theirs, ours)

    graph = breadth.Graph(edges, vertices=size)
    kit = nk.Graph(size)
    kit.addEdges(tuple(np.ascontiguousarray(side, dtype=np.uint64) for side in edges.T))
    ours, theirs = race(
        "One `path`, Kronecker 20",
        lambda: [graph.path(a, b) for a, b in pairs],
        "NetworKit",
        lambda: [nk.distance.BidirectionalBFS(kit, a, b, True).run().getPath() for a, b in pairs],
        len(pairs),
    )
    # NetworKit's paths lack their ends, so an empty one may also mean that there is none.
    _, components = csgraph.connected_components(matrix)
    for (a, b), path, inner in zip(pairs, ours, theirs, strict=True):
        if components[a] == components[b]:
            check_path(matrix, path, a, b, 0 if a == b else len(inner) + 1)
        else:
            assert path is None, f"there is no path from {a} to {b}"


def small() -> None:
    edges = list(nx.karate_club_graph().edges)
    ends = list(range(34))
    graph = breadth.Graph(edges)
    other = ig.Graph(edges)
    ours, theirs = race(
        "`distances`, 34 vertices",
        lambda: [graph.distances(end) for end in ends],
        "igraph",
        lambda: [other.distances(end) for end in ends],
        len(ends),
    )
    assert_array_equal(ours, np.squeeze(theirs))
    ours, theirs = race(
        "`path`, 34 vertices",
        lambda: [graph.path(end, 16) for end in ends],
        "igraph",
        lambda: [other.get_shortest_path(end, 16) for end in ends],
        len(ends),
    )
    matrix = both_ways(len(ends), np.array(edges))
    for end, path, their_path in zip(ends, ours, theirs, strict=True):
        check_path(matrix, path, end, 16, len(their_path) - 1)


def field(side: int) -> None:
    cells = np.random.default_rng(1).random((side, side)) >= 0.25
    start = (side // 2, side // 2)
    cells[start[0]] = True

    def by_tcod() -> Any:
        distances = tcod.path.maxarray(cells.shape)
        distances[start] = 0
        return tcod.path.dijkstra2d(distances, cells, 1, 0, out=distances)

    work = f"From {side} x {side} bools to their distance field"
    ours, theirs = race(work, lambda: breadth.Grid(cells).distances(start), "tcod", by_tcod)
    is_reached = theirs < np.iinfo(theirs.dtype).max
    assert_array_equal(ours, np.where(is_reached, theirs, -1))


def backend(size: int) -> None:
    graph = nx.barabasi_albert_graph(size, 5, seed=1)
    nx.config.cache_converted_graphs = False
    ours, theirs = race(
        f"`closeness_centrality` with its conversion, {size:,} vertices",
        lambda: nx.closeness_centrality(graph, backend="breadth"),
        "NetworkX",
        lambda: nx.closeness_centrality(graph, backend="networkx"),
    )
    assert list(ours) == list(theirs), "the vertices differ"
    assert_allclose(list(ours.values()), list(theirs.values()), rtol=1e-9)


if __name__ == "__main__":
    one_search("Kronecker 20", sys.argv[1])
    one_search("road-like 1M", sys.argv[2])
    first_answers(sys.argv[1])
    small()
    field(int(sys.argv[3]))
    backend(int(sys.argv[3]) * 5 // 2)
