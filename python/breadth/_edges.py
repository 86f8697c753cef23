"""Hands each kind of edge collection to the native code, without a loop over its rows."""

import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from breadth import _frames, _native
from breadth._errors import InputError
from breadth._types import Columns, Vertices


def convert(
    edges: Any, directed: bool | None, vertices: Vertices, columns: Columns | None
) -> _native.Handle:
    if is_instance(edges, "pandas", "Series") and edges.index.nlevels > 1:
        edges = edges.to_frame(name="value")
    if is_instance(edges, "pandas", "DataFrame"):
        return of_frame(edges, bool(directed), vertices, columns)
    if is_instance(edges, "polars", "DataFrame"):
        edges = without_null_types(edges)
    if hasattr(edges, "__arrow_c_stream__"):
        return _native.of_arrow(edges, bool(directed), vertices, columns)
    if columns is not None:
        raise InputError("columns applies only to a table")
    if is_instance(edges, "networkx", "Graph"):
        directed = edges.is_directed() if directed is None else directed
        nodes = edges if vertices is None else vertices
        return _native.of_adjacency(edges.adjacency(), directed, nodes, vertices is not None)
    if any(is_instance(edges, "scipy.sparse", kind) for kind in ("sparray", "spmatrix")):
        return of_sparse(edges, directed is not False, vertices)
    if isinstance(edges, np.ndarray):
        if edges.shape[1:] != (2,) and edges.shape != (0,):
            raise InputError(f"an array of edges has the shape (m, 2), and this is {edges.shape}")
        if np.ma.is_masked(edges):
            raise InputError("a masked value cannot name a vertex")
        froms, tos = np.asarray(edges).reshape(-1, 2).T
        return of_arrays(froms, tos, bool(directed), vertices)
    if isinstance(edges, str | dict) or hasattr(edges, "__fspath__"):
        raise InputError("give pairs of vertices; a file is opened by breadth.read")
    return _native.of_pairs(edges, bool(directed), vertices)


def is_instance(value: object, module: str, kind: str) -> bool:
    """A value cannot come from a library that nobody has imported, so this imports none."""
    return isinstance(value, getattr(sys.modules.get(module), kind, ()))


def of_arrays(
    froms: NDArray[Any], tos: NDArray[Any], directed: bool, vertices: Vertices
) -> _native.Handle:
    if len(froms) and "f" in (froms.dtype.kind, tos.dtype.kind):
        raise InputError("a float or a null cannot name a vertex; convert the ends to integers")
    if len(froms) and "b" in (froms.dtype.kind, tos.dtype.kind):
        raise InputError("a bool cannot name a vertex; for a matrix, give numpy.argwhere(matrix)")
    common = np.result_type(froms, tos, np.int32) if is_integer(froms, tos) else np.dtype(object)
    if common.kind in "iu":
        ends = [np.require(side, common, "A") for side in (froms, tos)]
        return _native.of_integers(ends, directed, vertices, None)
    return _native.of_pairs(zip(froms.tolist(), tos.tolist(), strict=True), directed, vertices)


def is_integer(*arrays: NDArray[Any]) -> bool:
    return all(array.dtype.kind in "iu" for array in arrays)


def of_frame(
    frame: Any, directed: bool, vertices: Vertices, columns: Columns | None
) -> _native.Handle:
    """pandas has Arrow only where pyarrow is installed, and its columns can hold any object."""
    ends = _frames.ends_of(frame, columns)
    if all(getattr(dtype, "storage", None) == "pyarrow" for dtype in ends.dtypes):
        return _native.of_arrow(ends, directed, vertices, (1, 2))
    froms, tos = ends.source.to_numpy(), ends.target.to_numpy()
    if mixes_integers_and_text(froms, tos):
        texts = [list(map(str, side.tolist())) for side in (froms, tos)]
        return _native.of_texts(texts, directed, vertices)
    return of_arrays(froms, tos, directed, vertices)


def mixes_integers_and_text(*arrays: NDArray[Any]) -> bool:
    """In a table 7 and "7" are one vertex, as in the file that it was probably read from."""
    types: set[type] = set()
    for array in arrays:
        types.update(map(type, array) if array.dtype == object else [array.dtype.type])
    texts = {kind for kind in types if issubclass(kind, str)}
    integers = {kind for kind in types if kind is int or issubclass(kind, np.integer)}
    return bool(texts and integers) and texts | integers == types


def without_null_types(frame: Any) -> Any:
    """Polars exports its type Null, alone or nested, in a form that Arrow's reader refuses."""
    import polars as pl

    stand_ins = []
    for name, dtype in frame.schema.items():
        if dtype == pl.Null:
            stand_ins.append(pl.lit(None, pl.String).alias(name))
        elif dtype.is_nested():
            # No nested value is an end, so any will do.
            stand_ins.append(pl.lit([], pl.List(pl.Int8)).alias(name))
    return frame.with_columns(stand_ins)


def of_sparse(matrix: Any, directed: bool, vertices: Vertices) -> _native.Handle:
    size = matrix.shape[0]
    if matrix.shape != (size, size):
        raise InputError(f"an adjacency matrix is square, and this is {matrix.shape}")
    names, count = None, size if vertices is None else vertices
    if isinstance(count, Iterable):
        names = list(count)
        count = len(names)
    if count < size:
        raise InputError(f"the matrix has {size} rows, which is more than the vertices")
    entries = matrix.tocoo(copy=False)
    return _native.of_integers([entries.row, entries.col], directed, count, names)
