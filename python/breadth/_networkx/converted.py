"""A NetworkX graph as the backend holds it."""

from collections.abc import Hashable
from typing import Any, Literal

import networkx as nx

from breadth import _native

Direction = Literal["out", "in"]


class Converted:
    """The vertices of `world` are the nodes of `original`, in their order."""

    __networkx_backend__ = "breadth"

    def __init__(self, original: Any) -> None:
        self.original = original
        self._world: _native.World | None = None

    @property
    def world(self) -> _native.World:
        graph = self.original
        if self._world is None:
            handle = _native.of_adjacency(graph.adjacency(), graph.is_directed(), graph, True)
            self._world = _native.World(handle)
        return self._world

    def is_directed(self) -> bool:
        return bool(self.original.is_directed())

    def is_multigraph(self) -> bool:
        return bool(self.original.is_multigraph())

    def require(self, node: Hashable, role: str, verdict: str = "is not in G") -> None:
        """The wording is that of NetworkX, which varies."""
        if node not in self.original:
            raise nx.NodeNotFound(f"{role} {node} {verdict}")


def convert_from_nx(graph: Any, *_: object, **__: object) -> Converted:
    # A backend cannot opt out of the cache. NetworkX has just made the dict that it will store our
    # result in, so take that dict off the graph.
    cache = getattr(graph, "__networkx_cache__", None) or {}
    backends = cache.get("backends", {})
    backends.pop("breadth", None)
    if not backends:
        cache.pop("backends", None)
    return Converted(graph)


def convert_to_nx(result: Any, **_: object) -> Any:
    return result.original if isinstance(result, Converted) else result
