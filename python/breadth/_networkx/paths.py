"""The shortest paths between all pairs, and their lengths.

Only a call that names the backend comes here. Nodes at one distance are in the engine's order, and
of several shortest paths it picks its own: NetworkX's order is that of its adjacency dicts, and
restoring it takes another pass over the edges for each source.
"""

import math
import warnings
from collections.abc import Callable, Hashable, Iterator
from functools import wraps
from itertools import chain
from numbers import Real
from typing import Any, TypeVar

import networkx as nx

from breadth import Tree
from breadth._networkx.fallback import LeftToNetworkX, with_fallback
from breadth._networkx.snapshot import Snapshot
from breadth._networkx.versions import minor_version

Row = TypeVar("Row")

# NetworkX 3.4's own words, which a program's warning filters can match.
ITERATOR_WARNING = (
    "\n\nshortest_path will return an iterator that yields\n"
    "(node, path) pairs instead of a dictionary when source\n"
    "and target are unspecified beginning in version 3.5\n\n"
    "To keep the current behavior, use:\n\n"
    "\tdict(nx.shortest_path(G))"
)


def lazy(function: Callable[..., Iterator[Row]]) -> Callable[..., Iterator[Row]]:
    """NetworkX reads neither the graph nor the arguments until the first item is asked for."""

    @wraps(function)
    def run(*args: Any, **kwargs: Any) -> Iterator[Row]:
        yield from function(*args, **kwargs)

    return run


def max_depth(cutoff: float | None, node_count: int) -> int | None:
    """NetworkX takes another level while the depth is less than `cutoff`."""
    if not isinstance(cutoff, Real | None):
        raise LeftToNetworkX
    if cutoff is None or cutoff >= node_count:
        return None
    return math.ceil(cutoff) if cutoff > 0 else 0


def from_each_node(
    G: Any, cutoff: float | None, read: Callable[[Tree, list[Hashable]], Row]
) -> Iterator[tuple[Hashable, Row]]:
    depth = max_depth(cutoff, len(G))
    snapshot = Snapshot(G)
    return (
        (node, read(snapshot.world.search(vertex, max_depth=depth), snapshot.nodes))
        for vertex, node in enumerate(snapshot.nodes)
    )


def lengths(tree: Tree, nodes: list[Hashable]) -> dict[Hashable, int]:
    return {nodes[vertex]: depth for depth, level in enumerate(tree.levels()) for vertex in level}


def paths(tree: Tree, nodes: list[Hashable]) -> dict[Hashable, list[Hashable]]:
    source, *reached = chain.from_iterable(tree.levels())
    found = {nodes[source]: [nodes[source]]}
    for vertex, parent in zip(reached, tree.parents[reached].tolist(), strict=True):
        node = nodes[vertex]
        found[node] = [*found[nodes[parent]], node]
    return found


@lazy
@with_fallback
def all_pairs_shortest_path_length(G: Any, cutoff: float | None = None) -> Any:
    return from_each_node(G, cutoff, lengths)


@lazy
@with_fallback
def all_pairs_shortest_path(G: Any, cutoff: float | None = None) -> Any:
    return from_each_node(G, cutoff, paths)


def require_all_pairs(source: Hashable, target: Hashable, method: str) -> None:
    if source is not None or target is not None or method not in ("dijkstra", "bellman-ford"):
        raise LeftToNetworkX


@with_fallback
def shortest_path_length(
    G: Any,
    source: Hashable = None,
    target: Hashable = None,
    weight: None = None,
    method: str = "dijkstra",
) -> Any:
    require_all_pairs(source, target, method)
    return nx.all_pairs_shortest_path_length(G, backend="breadth")


@with_fallback
def shortest_path(
    G: Any,
    source: Hashable = None,
    target: Hashable = None,
    weight: None = None,
    method: str = "dijkstra",
) -> Any:
    require_all_pairs(source, target, method)
    rows = nx.all_pairs_shortest_path(G, backend="breadth")
    if minor_version() == "3.4":
        warnings.warn(ITERATOR_WARNING, FutureWarning, stacklevel=1)
        return dict(rows)
    return rows
