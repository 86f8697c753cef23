"""The calls that the backend accepts, and passes to NetworkX's own code."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

import networkx as nx

from breadth._networkx.converted import Converted
from breadth._networkx.versions import is_supported


class LeftToNetworkX(Exception):
    """The call has an error or a special case, whose outcome is for NetworkX's code to give."""


def by_networkx(name: str) -> Callable[..., Any]:
    """A function of the backend that runs NetworkX's function `name`."""

    def run(G: Converted, *args: Any, **kwargs: Any) -> Any:
        # The keyword `backend="networkx"` would do as well, but only from NetworkX 3.4 on.
        return getattr(nx, name).orig_func(G.original, *args, **kwargs)

    return run


def with_fallback(compute: Callable[..., Any]) -> Callable[..., Any]:
    """A function of the backend that gives `compute` the original graph.

    NetworkX's function of the same name runs instead on an unsupported version, and when `compute`
    raises `LeftToNetworkX`.
    """
    fall_back = by_networkx(compute.__name__)

    @wraps(compute)
    def run(G: Converted, *args: Any, **kwargs: Any) -> Any:
        if is_supported():
            with suppress(LeftToNetworkX):
                return compute(G.original, *args, **kwargs)
        return fall_back(G, *args, **kwargs)

    return run
