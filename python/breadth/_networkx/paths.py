"""Shortest paths and their lengths."""

import math
from collections.abc import Hashable, Iterator
from typing import Any

import networkx as nx
import numpy as np

from breadth._native import World
from breadth._networkx.converted import Converted, Direction

Path = list[Hashable]


def depth(cutoff: float | None) -> int | None:
    return None if cutoff is None or cutoff >= 2**31 else math.ceil(max(0, cutoff))


def lengths(
    world: World, start: Hashable, cutoff: float | None, direction: Direction
) -> dict[Hashable, int]:
    found: dict[Hashable, int] = {}
    tree = world.search(start, max_depth=depth(cutoff), direction=direction)
    for distance, level in enumerate(tree.levels()):
        found.update(dict.fromkeys(level, distance))
    return found


def paths(
    world: World, start: Hashable, cutoff: float | None, direction: Direction
) -> dict[Hashable, Path]:
    tree, nodes = world.search(start, max_depth=depth(cutoff), direction=direction), world.vertices
    reached = np.flatnonzero(tree.distances > 0)
    order = reached[np.argsort(tree.distances[reached], kind="stable")]
    found = {start: [start]}
    for child, parent in zip(order.tolist(), tree.parents[order].tolist(), strict=True):
        node, before = nodes[child], found[nodes[parent]]
        found[node] = [*before, node] if direction == "out" else [node, *before]
    return found


def single_source_shortest_path_length(
    G: Converted, source: Hashable, cutoff: float | None = None
) -> dict[Hashable, int]:
    G.require(source, "Source")
    return lengths(G.world, source, cutoff, "out")


def single_target_shortest_path_length(
    G: Converted, target: Hashable, cutoff: float | None = None
) -> dict[Hashable, int]:
    G.require(target, "Target")
    return lengths(G.world, target, cutoff, "in")


def single_source_shortest_path(
    G: Converted, source: Hashable, cutoff: float | None = None
) -> dict[Hashable, Path]:
    G.require(source, "Source", "not in G")
    return paths(G.world, source, cutoff, "out")


def single_target_shortest_path(
    G: Converted, target: Hashable, cutoff: float | None = None
) -> dict[Hashable, Path]:
    G.require(target, "Target", "not in G")
    return paths(G.world, target, cutoff, "in")


def all_pairs_shortest_path_length(
    G: Converted, cutoff: float | None = None
) -> Iterator[tuple[Hashable, dict[Hashable, int]]]:
    world = G.world
    yield from ((node, lengths(world, node, cutoff, "out")) for node in world.vertices)


def all_pairs_shortest_path(
    G: Converted, cutoff: float | None = None
) -> Iterator[tuple[Hashable, dict[Hashable, Path]]]:
    world = G.world
    yield from ((node, paths(world, node, cutoff, "out")) for node in world.vertices)


def between(G: Converted, source: Hashable, target: Hashable) -> Path | None:
    G.require(source, "Source")
    G.require(target, "Target")
    return G.world.path(source, target)


def has_path(G: Converted, source: Hashable, target: Hashable) -> bool:
    return between(G, source, target) is not None


def bidirectional_shortest_path(G: Converted, source: Hashable, target: Hashable) -> Path:
    path = between(G, source, target)
    if path is None:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
    return path


def all_shortest_paths(
    G: Converted, source: Hashable, target: Hashable, weight: None = None, method: str = ""
) -> Iterator[Path]:
    G.require(source, "Source")

    def lazily() -> Iterator[Path]:
        if target not in G.original or not has_path(G, source, target):
            raise nx.NetworkXNoPath(f"Target {target} cannot be reached from given sources")
        yield from G.world.all_paths(source, target)

    return lazily()


def shortest_path(
    G: Converted,
    source: Hashable = None,
    target: Hashable = None,
    weight: None = None,
    method: str = "",
) -> Any:
    if source is None:
        return (
            all_pairs_shortest_path(G) if target is None else single_target_shortest_path(G, target)
        )
    if target is None:
        return single_source_shortest_path(G, source)
    return bidirectional_shortest_path(G, source, target)


def shortest_path_length(
    G: Converted,
    source: Hashable = None,
    target: Hashable = None,
    weight: None = None,
    method: str = "",
) -> Any:
    if source is None and target is None:
        return all_pairs_shortest_path_length(G)
    if source is None:
        return single_target_shortest_path_length(G, target)
    if target is None:
        return single_source_shortest_path_length(G, source)
    return len(bidirectional_shortest_path(G, source, target)) - 1
