"""What follows from the distances between all pairs."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from breadth._networkx.fallback import LeftToNetworkX, with_fallback
from breadth._networkx.snapshot import Snapshot
from breadth._networkx.versions import minor_version

# With no weight, these count steps.
SEARCH_METHODS = (None, "unweighted", "dijkstra", "bellman-ford")


def distances_to(snapshot: Snapshot, node: Hashable) -> NDArray[np.int32]:
    """From the other nodes that reach `node`."""
    distances = snapshot.distances(node, "in")
    return distances[distances > 0]


@with_fallback
def closeness_centrality(
    G: Any, u: Hashable = None, distance: None = None, wf_improved: bool = True, sp: None = None
) -> Any:
    if u is not None and u not in G:
        raise LeftToNetworkX
    snapshot = Snapshot(G)

    def closeness(node: Hashable) -> float:
        found = distances_to(snapshot, node)
        if len(found) == 0:
            return 0.0
        share = len(found) / (len(snapshot.nodes) - 1) if wf_improved else 1.0
        return len(found) / int(found.sum(dtype=np.int64)) * share

    if u is not None:
        return closeness(u)
    if not wf_improved:
        return {node: closeness(node) for node in snapshot.nodes}
    return snapshot.by_node(snapshot.world.closeness(direction="in"))


@with_fallback
def harmonic_centrality(
    G: Any, nbunch: Any = None, distance: None = None, sources: None = None
) -> dict[Hashable, float]:
    snapshot = Snapshot(G)
    # NetworkX goes through a set, so its order is that of the result.
    wanted = set(G.nodes if nbunch is None else G.nbunch_iter(nbunch))
    if len(wanted) == len(snapshot.nodes):
        sums = snapshot.by_node(snapshot.world.harmonic(direction="in"))
    else:
        sums = {node: float(np.sum(1 / distances_to(snapshot, node))) for node in wanted}
    # A sum of no terms is the integer 0.
    return {node: sums[node] or 0 for node in wanted}


def eccentricities(G: Any) -> dict[Hashable, int]:
    snapshot = Snapshot(G)
    snapshot.require_connected()
    return snapshot.by_node(snapshot.world.eccentricity())


@with_fallback
def eccentricity(G: Any, v: Any = None, sp: None = None, weight: None = None) -> Any:
    if v is None:
        return eccentricities(G)
    snapshot = Snapshot(G)
    # `v` can be an iterator, so NetworkX cannot take over once it has been read.
    snapshot.require_connected()
    found = {node: int(snapshot.distances(node, "out").max()) for node in G.nbunch_iter(v)}
    return found[v] if v in G else found


@with_fallback
def diameter(G: Any, e: None = None, usebounds: bool = False, weight: None = None) -> int:
    snapshot = Snapshot(G)
    snapshot.require_connected()
    return snapshot.world.diameter()


@with_fallback
def radius(G: Any, e: None = None, usebounds: bool = False, weight: None = None) -> int:
    return min(eccentricities(G).values())


def extremes(G: Any, choose: Callable[[Iterable[int]], int]) -> list[Hashable]:
    values = eccentricities(G)
    extreme = choose(values.values())
    return [node for node, value in values.items() if value == extreme]


@with_fallback
def center(G: Any, e: None = None, usebounds: bool = False, weight: None = None) -> list[Hashable]:
    # From 3.5 on, NetworkX finds the centre of a tree in linear time.
    if minor_version() != "3.4" and not G.is_directed() and G.number_of_edges() == len(G) - 1:
        raise LeftToNetworkX
    return extremes(G, min)


@with_fallback
def periphery(
    G: Any, e: None = None, usebounds: bool = False, weight: None = None
) -> list[Hashable]:
    return extremes(G, max)


@with_fallback
def average_shortest_path_length(G: Any, weight: None = None, method: str | None = None) -> Any:
    if method not in SEARCH_METHODS:
        raise LeftToNetworkX
    snapshot = Snapshot(G)
    snapshot.require_connected()
    return snapshot.world.stats(histogram=True)["mean_distance"]
