"""Print a shortest path the fastest way that Python's libraries allow.

Usage: path.py PEER FILE FROM TO

Each reader imports only what it needs, because imports count towards the time.
"""

import sys
from collections.abc import Callable, Iterable
from typing import Any


def walk(graph: Any, source: int, target: int, both_ways: bool) -> list[int]:
    from scipy.sparse.csgraph import breadth_first_order

    _, parents = breadth_first_order(graph, source, directed=both_ways)
    path = [target]
    while path[-1] != source:
        path.append(int(parents[path[-1]]))
    return path[::-1]


def scipy_path(froms: Any, tos: Any, size: int, source: int, target: int) -> list[int]:
    import numpy as np
    from scipy.sparse import csr_array

    graph = csr_array((np.ones(len(froms), dtype=bool), (froms, tos)), shape=(size, size))
    return walk(graph, source, target, both_ways=False)


def by_number(froms: Any, tos: Any, source: str, target: str) -> list[int]:
    """Take the ids as array indices, which spares the peer a renumbering."""
    size = int(max(froms.max(), tos.max())) + 1
    return scipy_path(froms, tos, size, int(source), int(target))


def counted_from_one(positions: Iterable[int]) -> list[int]:
    """The names of vertices in a format that numbers them from 1."""
    return [position + 1 for position in positions]


def polars(file: str, source: str, target: str) -> list[Any]:
    import polars as pl

    schema = {"from": pl.Int32, "to": pl.Int32}
    table = pl.read_csv(file, separator=" ", has_header=False, schema=schema)
    return by_number(table["from"].to_numpy(), table["to"].to_numpy(), source, target)


def scipy(file: str, source: str, target: str) -> list[Any]:
    from scipy.io import mmread

    # The reader adds the other half of a symmetric matrix, so the search need not.
    graph = mmread(file, spmatrix=False).tocsr()
    return counted_from_one(walk(graph, int(source) - 1, int(target) - 1, both_ways=True))


def arrow(file: str, source: str, target: str) -> list[Any]:
    if not file.endswith(".parquet"):
        return names(file, source, target)
    from pyarrow import parquet

    table = parquet.ParquetFile(file).read()
    return by_number(table[0].to_numpy(), table[1].to_numpy(), source, target)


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


def igraph(file: str, source: str, target: str) -> list[Any]:
    import igraph as ig

    return counted_from_one(ig.Graph.Read(file).get_shortest_path(int(source) - 1, int(target) - 1))


def rustworkx(file: str, source: str, target: str) -> list[Any]:
    import rustworkx as rx

    if file.endswith(".dot"):
        with open(file, encoding="utf-8") as text:
            graph = rx.from_dot(text.read())
    else:
        graph = rx.read_graphml(file)[0]
    end = int(target) - 1
    return counted_from_one(rx.dijkstra_shortest_paths(graph, int(source) - 1, end)[end])


def networkx(file: str, source: str, target: str) -> list[Any]:
    import networkx as nx

    readers = {"graphml": nx.read_graphml, "gml": nx.read_gml, "net": nx.read_pajek}
    return list(nx.shortest_path(readers[file.rsplit(".", 1)[1]](file), source, target))


PEERS: dict[str, Callable[[str, str, str], list[Any]]] = {
    "Polars + SciPy": polars,
    "Arrow + SciPy": arrow,
    "SciPy": scipy,
    "igraph": igraph,
    "rustworkx": rustworkx,
    "NetworkX": networkx,
}

if __name__ == "__main__":
    print(*PEERS[sys.argv[1]](*sys.argv[2:]), sep="\n")
