"""What can be reached."""

from collections.abc import Hashable, Iterator

import networkx as nx

from breadth._networkx.converted import Converted, Direction


def reached(G: Converted, start: Hashable, direction: Direction) -> set[Hashable]:
    return set().union(*G.world.search(start, direction=direction).levels())


def relatives(G: Converted, source: Hashable, direction: Direction) -> set[Hashable]:
    if source not in G.original:
        kind = "digraph" if G.is_directed() else "graph"
        raise nx.NetworkXError(f"The node {source} is not in the {kind}.")
    return reached(G, source, direction) - {source}


def ancestors(G: Converted, source: Hashable) -> set[Hashable]:
    return relatives(G, source, "in")


def descendants(G: Converted, source: Hashable) -> set[Hashable]:
    return relatives(G, source, "out")


def connected_components(G: Converted) -> Iterator[set[Hashable]]:
    """In the order of their first nodes."""
    world = G.world
    members: dict[int, set[Hashable]] = {}
    for node, label in zip(world.vertices, world.components().tolist(), strict=True):
        members.setdefault(label, set()).add(node)
    yield from members.values()


def number_connected_components(G: Converted) -> int:
    return int(G.world.stats()["components"])


def is_connected(G: Converted) -> bool:
    if not G.original:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return number_connected_components(G) == 1


def node_connected_component(G: Converted, n: Hashable) -> set[Hashable]:
    if n not in G.original:
        raise KeyError(n)
    return reached(G, n, "out")
