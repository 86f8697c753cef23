"""Which calls the backend takes.

Both answers are bools. Later versions of NetworkX accept a reason in place of False, but 3.2 reads
any text as consent.
"""

from collections.abc import Sized
from functools import cache
from inspect import Signature, signature
from typing import Any

import networkx as nx

from breadth._networkx.versions import is_supported

UNDERSTOOD = {
    "G",
    "cutoff",
    "method",
    "n",
    "nbunch",
    "source",
    "target",
    "u",
    "usebounds",
    "v",
    "wf_improved",
}
# Unless it is None, one of these makes a call weighted, or brings distances or sources of its own.
ONLY_AS_NONE = {"distance", "e", "sources", "sp", "weight"}
# The functions whose results match NetworkX's in order and ties.
MEASURES = {
    "average_shortest_path_length",
    "center",
    "closeness_centrality",
    "diameter",
    "eccentricity",
    "harmonic_centrality",
    "periphery",
    "radius",
}
# Fewer searches than these do not repay conversion.
FEWEST_SEARCHES = 16


@cache
def signature_of(name: str) -> Signature:
    return signature(getattr(nx, name))


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    try:
        # A keyword that this version of NetworkX lacks is bound under the name `backend_kwargs`.
        given = signature_of(name).bind(*args, **kwargs).arguments
    except TypeError:
        return False
    for key, value in given.items():
        if key not in UNDERSTOOD and not (key in ONLY_AS_NONE and value is None):
            return False
    return isinstance(given["G"], nx.Graph)


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Asked after `can_run`, and only of a call that does not name its backend."""
    if name not in MEASURES or not is_supported():
        return False
    given = signature_of(name).bind(*args, **kwargs).arguments
    # Bounds can spare NetworkX nearly every search, and the engine has them for the diameter only.
    if given.get("usebounds") is True and name != "diameter":
        return False
    return searches(given) >= FEWEST_SEARCHES


def searches(given: dict[str, Any]) -> int:
    """How many a measure needs, or 0 where only reading an iterator would tell."""
    graph = given["G"]
    for key in ("u", "v", "nbunch"):
        nodes = given.get(key)
        if nodes is None:
            continue
        if nodes in graph:
            return 1
        return len(nodes) if isinstance(nodes, Sized) else 0
    return len(graph)
