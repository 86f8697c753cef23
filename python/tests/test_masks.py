"""An array of bools selects vertices, and is never the vertices 0 and 1."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import breadth

PATH = [(0, 1), (1, 2), (2, 3)]


@pytest.mark.parametrize("array", [np.array, pd.Series, pl.Series, pa.array])
@pytest.mark.parametrize("edges", [PATH, np.array(PATH), ["ab", "bc", "cd"]])
def test_a_mask_is_in_vertex_order(array, edges):
    g = breadth.Graph(edges if isinstance(edges, np.ndarray) else map(tuple, edges))
    last, third = array([False, False, False, True]), array([False, False, True, False])
    assert g.distances(sources=last).tolist() == [3, 2, 1, 0]
    assert g.distances(g.vertices[0], avoid=third).tolist() == [0, 1, -1, -1]
    assert g.matrix(last, third).tolist() == [[1]]
    with pytest.raises(breadth.InputError, match="each of the 4 vertices"):
        g.distances(sources=array([True, False]))
    with pytest.raises(breadth.InputError, match="only True and False"):
        g.distances(sources=array([True, None, False, False]))


def test_a_pandas_mask_goes_by_its_index():
    mask = pd.Series([True, False], index=[3, 0])
    assert breadth.Graph(PATH).distances(sources=mask).tolist() == [3, 2, 1, 0]


def test_a_mask_of_a_grid_has_its_shape_and_passes_over_walls():
    grid = breadth.Grid([[True, False, True], [True, True, True]])
    top = np.array([[True, True, True], [False, False, False]])
    assert grid.distances(sources=top).tolist() == [[0, -1, 0], [1, 2, 1]]
    assert grid.distances((1, 0), avoid=top).tolist() == [[-1, -1, -1], [0, 1, 2]]
    assert grid.distances(sources=np.arange(5) == 1).tolist() == [[4, -1, 0], [3, 2, 1]]
    with pytest.raises(breadth.InputError, match="shape"):
        grid.distances(sources=top.T)


@pytest.mark.parametrize("edges", [PATH, np.array(PATH)])
def test_a_bool_names_no_integer(edges):
    g = breadth.Graph(edges)
    for ask in [
        lambda: g.distances(True),
        lambda: g.path(0, np.True_),
        lambda: g.distances(sources=[False, False, False, True]),
        lambda: g.pairs(np.array([True]), [3]),
    ]:
        with pytest.raises(breadth.UnknownVertexError):
            ask()


def test_bools_are_vertices_only_in_pairs():
    assert breadth.Graph([(True, "x")]).distances(sources=[True]).tolist() == [0, 1]
    with pytest.raises(breadth.InputError, match="bool"):
        breadth.Graph(np.eye(2, dtype=bool))
