"""Print a shortest path the fastest way that Python's libraries allow.

Usage: path.py READER FILE FROM TO

Each reader imports only what it needs, because imports count towards the time.
"""

import sys
from collections.abc import Callable
from typing import Any


def scipy_path(froms: Any, tos: Any, size: int, source: int, target: int) -> list[int]:
    import numpy as np
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    graph = csr_array((np.ones(len(froms), dtype=bool), (froms, tos)), shape=(size, size))
    _, parents = breadth_first_order(graph, source, directed=False)
    path = [target]
    while path[-1] != source:
        path.append(int(parents[path[-1]]))
    return path[::-1]


def numbers(file: str, source: str, target: str) -> list[Any]:
    """Take the ids as array indices, which spares the peer a renumbering."""
    import polars as pl

    schema = {"from": pl.Int32, "to": pl.Int32}
    table = pl.read_csv(file, separator=" ", has_header=False, schema=schema)
    froms, tos = table["from"].to_numpy(), table["to"].to_numpy()
    size = int(max(froms.max(), tos.max())) + 1
    return scipy_path(froms, tos, size, int(source), int(target))


def names(file: str, source: str, target: str) -> list[Any]:
    import pyarrow as pa
    from pyarrow import csv

    table = csv.read_csv(file)
    ends = pa.chunked_array(table[0].chunks + table[1].chunks).dictionary_encode()
    known = ends.chunk(0).dictionary
    ids = pa.chunked_array([chunk.indices for chunk in ends.chunks]).to_numpy()
    start, end = known.index(source).as_py(), known.index(target).as_py()
    path = scipy_path(ids[: len(table)], ids[len(table) :], len(known), start, end)
    return list(known.take(path))


READERS: dict[str, Callable[[str, str, str], list[Any]]] = {"numbers": numbers, "names": names}

if __name__ == "__main__":
    print(*READERS[sys.argv[1]](*sys.argv[2:]), sep="\n")
