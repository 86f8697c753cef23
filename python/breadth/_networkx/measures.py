"""What follows from the distances between all pairs."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from breadth._native import World
from breadth._networkx.converted import Converted


def inwards(world: World, node: Hashable) -> NDArray[np.int32]:
    """The distances to `node` from the others that reach it."""
    distances = world.distances(node, direction="in")
    return distances[distances > 0]


def closeness_centrality(
    G: Converted, u: Hashable = None, distance: None = None, wf_improved: bool = True
) -> Any:
    world = G.world

    def of(node: Hashable) -> float:
        found = inwards(world, node)
        share = len(found) / max(1, len(world.vertices) - 1) if wf_improved else 1.0
        return len(found) / max(1, int(found.sum())) * share

    if u is not None:
        G.require(u, "Source")
        return of(u)
    if not wf_improved:
        return {node: of(node) for node in world.vertices}
    return dict(zip(world.vertices, world.closeness(direction="in").tolist(), strict=True))


def harmonic_centrality(
    G: Converted, nbunch: Any = None, distance: None = None, sources: None = None
) -> dict[Hashable, float]:
    world = G.world
    nodes = list(G.original.nbunch_iter(nbunch))
    if nbunch is None:
        values = world.harmonic(direction="in").tolist()
    else:
        values = [float((1 / inwards(world, node)).sum()) for node in nodes]
    # NetworkX gives the integer 0 where nothing reaches a node.
    return {node: value or 0 for node, value in zip(nodes, values, strict=True)}


def is_whole(world: World) -> bool:
    """Whether every node reaches every other."""
    first = world.vertices[:1]
    return all(
        (world.distances(sources=first, direction=direction) >= 0).all()
        for direction in ("out", "in")
    )


def infinite(G: Converted) -> Exception:
    cause = "digraph is not strongly" if G.is_directed() else "graph is not"
    error: Exception = nx.NetworkXError(f"Found infinite path length because the {cause} connected")
    return error


def eccentricity(G: Converted, v: Any = None, sp: None = None, weight: None = None) -> Any:
    world = G.world

    def of(node: Hashable) -> int:
        distances = world.distances(node)
        if distances.min() < 0:
            raise infinite(G)
        return int(distances.max())

    if v is not None:
        return of(v) if v in G.original else {node: of(node) for node in G.original.nbunch_iter(v)}
    if not is_whole(world):
        raise infinite(G)
    return dict(zip(world.vertices, world.eccentricity().tolist(), strict=True))


def diameter(G: Converted, e: None = None, usebounds: bool = False, weight: None = None) -> int:
    world = G.world
    if not world.vertices:
        raise ValueError("the null graph has no diameter")
    if not is_whole(world):
        raise infinite(G)
    return world.diameter()


def radius(G: Converted, e: None = None, usebounds: bool = False, weight: None = None) -> int:
    return int(min(eccentricity(G).values()))


def extremes(G: Converted, choose: Callable[[Iterable[int]], int]) -> list[Hashable]:
    values = eccentricity(G)
    extreme = choose(values.values())
    return [node for node, value in values.items() if value == extreme]


def center(
    G: Converted, e: None = None, usebounds: bool = False, weight: None = None
) -> list[Hashable]:
    if not G.original and not G.is_directed():
        raise nx.NetworkXPointlessConcept("G has no nodes.")
    return extremes(G, min)


def periphery(
    G: Converted, e: None = None, usebounds: bool = False, weight: None = None
) -> list[Hashable]:
    return extremes(G, max)


def average_shortest_path_length(
    G: Converted, weight: None = None, method: str | None = None
) -> Any:
    world = G.world
    if not world.vertices:
        raise nx.NetworkXPointlessConcept(
            "the null graph has no paths, thus there is no average shortest path length"
        )
    if not is_whole(world):
        raise nx.NetworkXError(f"Graph is not {'strongly ' * G.is_directed()}connected.")
    return world.stats(histogram=True)["mean_distance"] or 0
