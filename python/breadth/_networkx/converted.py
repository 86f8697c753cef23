"""What the backend gives NetworkX as a converted graph.

Nothing is kept from one call to the next. NetworkX clears its cache only at the end of a bulk edit,
and not at all on a view. It also pickles the cache with the graph, and warns whenever it uses it.
"""

from typing import Any


class Converted:
    """A reference to the graph, which each function reads as it stands."""

    __networkx_backend__ = "breadth"

    def __init__(self, original: Any) -> None:
        self.original = original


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
