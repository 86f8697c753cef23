"""A NetworkX graph as the engine searches it, for the length of one call."""

from collections.abc import Hashable
from itertools import chain
from typing import Any, Literal

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from breadth import Graph
from breadth._networkx.fallback import LeftToNetworkX

PLAIN_TYPES = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)
# The members through which NetworkX's functions, or ours, read a graph's structure.
READERS = {
    "__contains__",
    "__getitem__",
    "__iter__",
    "__len__",
    "adj",
    "adjacency",
    "degree",
    "edges",
    "is_directed",
    "nbunch_iter",
    "neighbors",
    "nodes",
    "order",
    "pred",
    "reverse",
    "succ",
}


def redefines_a_reader(graph: Any) -> bool:
    """If it does, NetworkX may see another graph than the one in the adjacency dicts."""
    subclasses = (kind for kind in type(graph).__mro__ if kind not in PLAIN_TYPES)
    return any(READERS.intersection(vars(kind)) for kind in subclasses)


class Snapshot:
    """Vertex i of `world` is `nodes[i]`, so a node can be anything that NetworkX allows."""

    def __init__(self, graph: Any) -> None:
        if redefines_a_reader(graph) or len(graph) < 2:
            raise LeftToNetworkX
        self.nodes: list[Hashable] = list(graph)
        self.position = {node: at for at, node in enumerate(self.nodes)}

        adjacency = dict(graph.adjacency())
        rows = [adjacency[node] for node in self.nodes]
        tails = np.repeat(np.arange(len(rows), dtype=np.int64), list(map(len, rows)))
        heads = np.fromiter(map(self.position.__getitem__, chain.from_iterable(rows)), np.int64)
        arcs = np.column_stack([tails, heads])
        if not graph.is_directed():
            # The filter of a view can hide an undirected edge from one end only.
            forwards = np.sort(tails * len(rows) + heads)
            backwards = np.sort(heads * len(rows) + tails)
            if not np.array_equal(forwards, backwards):
                raise LeftToNetworkX
            arcs = arcs[tails <= heads]
        self.world = Graph(arcs, directed=graph.is_directed(), vertices=len(rows))

    def distances(self, node: Hashable, direction: Literal["out", "in"]) -> NDArray[np.int32]:
        return self.world.distances(self.position[node], direction=direction)

    def require_connected(self) -> None:
        """Every node must reach every other."""
        first = self.nodes[0]
        if self.distances(first, "out").min() < 0 or self.distances(first, "in").min() < 0:
            raise LeftToNetworkX

    def by_node(self, values: NDArray[Any]) -> dict[Hashable, Any]:
        return dict(zip(self.nodes, values.tolist(), strict=True))
