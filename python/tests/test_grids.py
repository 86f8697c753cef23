import pickle

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import breadth


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=9)), st.sampled_from([None, 2]))
def test_a_grid_agrees_with_its_graph(cells, depth):
    cells[0, -1] = True
    start = (0, cells.shape[1] - 1)
    plain = nx.grid_2d_graph(*cells.shape).subgraph(map(tuple, np.argwhere(cells).tolist()))
    expected = np.full(cells.shape, -1)
    for cell, length in nx.single_source_shortest_path_length(plain, start, depth).items():
        expected[cell] = length
    grid = pickle.loads(pickle.dumps(breadth.Grid(np.asfortranarray(cells))))
    tree = grid.search(start, max_depth=depth)
    assert grid.distances(start, max_depth=depth).tolist() == expected.tolist()
    assert tree.distances.tolist() == expected.tolist()
    assert grid.vertices == sorted(plain)
    for cell in map(tuple, np.argwhere(expected > 0)):
        assert tree.path(cell)[-2] == grid.vertices[tree.parents[cell]]
        assert grid.vertices[grid.index(cell)] == grid.path(start, cell)[-1] == cell
    assert dict(zip(grid.vertices, grid.closeness(), strict=True)) == pytest.approx(
        nx.closeness_centrality(plain)
    )


def test_cells_are_row_and_column_also_from_a_file(root):
    maze = breadth.read(root / "examples/garden.maze")
    assert isinstance(maze, breadth.Grid) and maze.distances("S").shape == (7, 11)
    assert maze.path("S", "E")[-1] == (5, 9)
    board = breadth.read("board:8x3", moves="knight")
    assert board.path("a1", (1, 2)) == [(2, 0), (1, 2)]
    assert pa.table(board.search((2, 0)))["vertex"][0].as_py() == [2, 0]


def test_the_infinite_board_answers_what_has_an_end():
    plane = breadth.read("board:infinite", moves=(1, 2))
    assert plane.distance((0, 0), (0, 2**60)) == 2**59
    assert [len(level) for level in plane.search((0, 0), max_depth=2).levels()] == [1, 8, 32]
    with pytest.raises(MemoryError):
        plane.path((0, 0), (0, 2**60))
    with pytest.raises(ValueError, match="infinite"):
        plane.distances((0, 0))
    with pytest.raises(breadth.LimitError):
        plane.path((0, 0), (900, 0), avoid=[(1, 2)], max_states=100)


def test_bools_of_an_image_are_open_whatever_their_bytes():
    assert breadth.Grid(np.array([[255, 2, 0]], np.uint8).view(bool)).vertices == [(0, 0), (0, 1)]


def test_mistakes_name_their_cause():
    grid = breadth.Grid([[True, False]])
    for cell, cause in [((0, 1), "wall"), ((1, 0), "off the board"), (3, "row, column")]:
        with pytest.raises(KeyError, match=cause):
            grid.distances(cell)
    for cells, cause in [([[0, 1]], "bools"), ([True], "2-D"), (np.ones((0, 3), bool), "no cells")]:
        with pytest.raises(ValueError, match=cause):
            breadth.Grid(cells)
    with pytest.raises(ValueError, match="moves"):
        breadth.Grid([[True]], moves=5)


def test_masked_cells_are_walls():
    heights = np.ma.masked_equal([[1, -9999, 1]], -9999)
    assert breadth.Grid(heights < 5).vertices == [(0, 0), (0, 2)]
