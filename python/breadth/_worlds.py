"""The two kinds of world, and the ways to make one.

NumPy is imported on first use, so that the command starts without it.
"""

from __future__ import annotations

from collections.abc import Hashable
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from breadth import _native
from breadth._errors import InputError
from breadth._types import Columns, Moves, Reporter, Vertices

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Graph(_native.World):
    """An unweighted graph, which never changes.

    `edges` are pairs, an (m, 2) array, a table of pandas, Polars or Arrow, a SciPy sparse matrix,
    or a NetworkX graph. Unless `directed` says otherwise, a NetworkX graph keeps its direction, a
    matrix is directed, and the rest are undirected. `vertices` is a count or names: it fixes
    their order, and adds those without an edge. `columns` chooses the two ends in a table.
    """

    __module__ = "breadth"
    __slots__ = ()

    def __new__(
        cls,
        edges: Any,
        directed: bool | None = None,
        vertices: Vertices = None,
        *,
        columns: Columns | None = None,
    ) -> Self:
        from breadth._edges import convert

        return super().__new__(cls, convert(edges, directed, vertices, columns))


class Grid(_native.World):
    """A board or maze, from a 2-D array that is True where a cell is open and not masked.

    A cell is (row, column). `moves` is 4, 8 (which cuts no corner), "king", "knight", "horse",
    or a leap such as (1, 3).
    """

    __module__ = "breadth"
    __slots__ = ()

    def __new__(cls, open_cells: ArrayLike, moves: Moves = 4) -> Self:
        import numpy as np

        from breadth._masks import flags_of, is_masked_array

        cells = np.asarray(open_cells)
        if cells.ndim != 2 or cells.dtype != bool:
            raise InputError(
                f"a grid is a 2-D array of bools, and this is {cells.ndim}-D of {cells.dtype}; "
                "say which cells are open, as in Grid(maze == 0)"
            )
        if is_masked_array(open_cells):
            cells = np.ma.filled(open_cells, False)
        return super().__new__(cls, _native.of_cells(flags_of(cells), moves))


def read(
    path: str | PathLike[str],
    *,
    directed: bool | None = None,
    header: bool | None = None,
    columns: Columns | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    input_format: str | None = None,
    two_sided: bool = False,
    skip_bad_rows: bool = False,
    moves: Moves | None = None,
    progress: bool | Reporter = False,
) -> Graph | Grid:
    """Read a graph file, a map or maze, "board:WxH" or "board:infinite".

    What the keywords leave open is taken from the file. `columns` are headings, or numbers from 1.
    """
    handle = _native.of_file(
        path,
        progress or None,
        directed=directed,
        header=header,
        columns=columns,
        delimiter=delimiter,
        encoding=encoding,
        input_format=input_format,
        two_sided=two_sided,
        skip_bad_rows=skip_bad_rows,
        moves=moves,
    )
    return wrap(handle)


def wrap(handle: _native.Handle) -> Graph | Grid:
    new = _native.World.__new__
    return new(Grid, handle) if handle.is_grid else new(Graph, handle)


def unpickle(saved: bytes, labels: list[Hashable] | None, is_text: bool) -> Graph | Grid:
    """Pickles call this by name, so it must keep its name and its arguments."""
    return wrap(_native.of_bytes(saved, labels, is_text))
