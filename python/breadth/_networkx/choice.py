"""Which calls the backend takes."""

from inspect import signature
from typing import Any

import networkx as nx

# With one of these, a call is weighted, or brings distances of its own.
NOT_OURS = ("weight", "distance", "sp", "e", "sources")
# With one of these, a call is a single search, or less.
ENDS = ("source", "target", "u", "v", "n")
# Fewer nodes than these do not repay conversion.
FEWEST_FOR_ALL = 16


def arguments(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    """Those that are given and not None, by name."""
    given = dict(zip(signature(getattr(nx, name)).parameters, args, strict=False)) | kwargs
    return {key: value for key, value in given.items() if value is not None}


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    given = arguments(name, args, kwargs)
    if any(key in given for key in NOT_OURS):
        return "it counts steps, and takes no weights or distances"
    if given.get("method", "dijkstra") not in ("dijkstra", "bellman-ford"):
        return "it has no other method"
    return True


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    given = arguments(name, args, kwargs)
    graph = given["G"]
    if "connected" not in name and not any(key in given for key in (*ENDS, "cutoff")):
        return len(graph) >= FEWEST_FOR_ALL or "the graph is too small to repay conversion"
    return "one search costs less than conversion"
