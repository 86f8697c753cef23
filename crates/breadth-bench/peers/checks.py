"""Checks of answers against a SciPy matrix. Vertices are its positions, and -1 is unreached."""

from typing import Any

import numpy as np
from numpy.testing import assert_array_equal
from scipy.sparse import csgraph


def distances_from(matrix: Any, source: int) -> Any:
    distances = csgraph.dijkstra(matrix, indices=source, unweighted=True)
    return np.where(np.isinf(distances), -1, distances).astype(np.int32)


def check_edges(matrix: Any, froms: Any, tos: Any) -> None:
    if len(froms) > 0:
        assert (matrix[froms, tos] != 0).all(), "a step follows no edge"


def check_order(order: Any, distances: Any) -> None:
    """`order` lists the vertices that are reached, nearest first."""
    assert_array_equal(np.sort(order), np.flatnonzero(distances >= 0))
    assert (np.diff(distances[order]) >= 0).all(), "the vertices are not in order of distance"


def check_parents(matrix: Any, distances: Any, parents: Any) -> None:
    """`parents` is a tree of shortest paths, given the true `distances`."""
    children = np.flatnonzero(distances > 0)
    assert_array_equal(np.flatnonzero(parents >= 0), children)
    assert_array_equal(distances[parents[children]], distances[children] - 1)
    check_edges(matrix, parents[children], children)


def check_path(matrix: Any, path: Any, source: int, target: int, distance: int) -> None:
    """`path` follows edges from `source` to `target` in `distance` steps."""
    assert path is not None, f"no path from {source} to {target} was found"
    assert_array_equal([path[0], path[-1], len(path) - 1], [source, target, distance])
    check_edges(matrix, path[:-1], path[1:])
