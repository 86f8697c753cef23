"""What the timing scripts share."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np


def fastest(work: Callable[[], Any]) -> tuple[Any, float]:
    """The result of `work` and its shortest time, over three runs or a third of a second.

    Work that takes over ten seconds runs once.
    """
    times: list[float] = []
    while sum(times) < 10 and (len(times) < 3 or sum(times) < 0.33):
        result = None
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return result, min(times)


def load(file: str) -> tuple[int, Any, Any]:
    """The number of vertices, some random ones that have an edge, and the edges."""
    numbers = np.fromfile(file, dtype=np.uint32).astype(np.int64)
    size, end = int(numbers[0]), int(numbers[1]) + 2
    return size, numbers[2:end], numbers[end:].reshape(-1, 2)


def race(
    work: str, ours: Callable[[], Any], peer: str, theirs: Callable[[], Any], calls: int = 1
) -> tuple[Any, Any]:
    """Print a row for the report, with the time of one of `calls`, and return both results."""
    (own, own_seconds), (other, other_seconds) = fastest(ours), fastest(theirs)
    print(work, own_seconds / calls, peer, other_seconds / calls, sep="\t", flush=True)
    return own, other
