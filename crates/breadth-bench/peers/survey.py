"""Time graph libraries on a job of many searches, with the graph already loaded.

Usage: survey.py JOB FILE COUNT

Prints Breadth's seconds and the CRC-32 of its answer. Then it prints a line for each library
that agrees with that answer: its name, the items that it did, and their seconds.
A library is left out of a job where it has only a search of the whole graph for each item and
another has a better method: SciPy and rustworkx for pairs, and all but NetworKit for the diameter.
"""

import sys
import time
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import igraph as ig
import networkit as nk
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csgraph, csr_array
from timing import fastest, load

import breadth

PATIENCE = 1.0
# The peers give infinity, or the largest float, where there is no path.
UNREACHED = 1e18
Work = Callable[[int], Any]


def peers(job: str, size: int, picks: Any, edges: Any) -> Iterator[tuple[str, Work]]:
    froms, tos = (np.ascontiguousarray(column, dtype=np.uint64) for column in edges.T)
    kit = nk.Graph(size)
    kit.addEdges((froms, tos))
    pairs = picks.reshape(-1, 2).tolist()
    if job == "pairs":
        both_ends = nk.distance.BidirectionalBFS
        yield (
            "NetworKit",
            lambda n: [both_ends(kit, a, b, False).run().getDistance() for a, b in pairs[:n]],
        )
    elif job == "diameter":
        exact = nk.distance.DiameterAlgo.EXACT
        yield "NetworKit", lambda _: nk.distance.Diameter(kit, exact).run().getDiameter()[0]
    elif job == "matrix":
        yield (
            "NetworKit",
            lambda n: nk.distance.SPSP(kit, picks[:n].tolist()).run().getDistances(asarray=True),
        )
        both = np.concatenate([edges, edges[:, ::-1]]).astype(np.int32)
        sparse = csr_array((np.ones(len(both)), tuple(both.T)), shape=(size, size))
        yield "SciPy", lambda n: csgraph.dijkstra(sparse, indices=picks[:n], unweighted=True)
        graph = ig.Graph(size, edges)
        yield "igraph", lambda n: graph.distances(picks[:n].tolist())
    else:
        yield from closeness_peers(kit, size, edges)


def closeness_peers(kit: Any, size: int, edges: Any) -> Iterator[tuple[str, Work]]:
    """NetworKit can only do all vertices. rustworkx is several times slower, and can only too."""
    general = nk.centrality.ClosenessVariant.GENERALIZED
    yield "NetworKit", lambda _: nk.centrality.Closeness(kit, True, general).run().scores()
    graph = ig.Graph(size, edges)
    components = graph.connected_components()
    shares = (np.array(components.sizes())[components.membership] - 1) / (size - 1)
    yield "igraph", lambda n: np.nan_to_num(graph.closeness(range(n))) * shares[:n]


def ours(job: str, size: int, picks: Any, edges: Any, count: int) -> tuple[Any, float]:
    graph = breadth.Graph(edges, vertices=size)
    jobs: dict[str, Callable[[], Any]] = {
        "pairs": lambda: graph.pairs(picks[0::2], picks[1::2]),
        "matrix": lambda: graph.matrix(picks[:count]),
        "closeness": graph.closeness,
        "diameter": graph.diameter,
    }
    return fastest(jobs[job])


def check(job: str, peer: str, found: Any, expected: Any) -> None:
    """Compare what a peer found with Breadth's answer to the same items."""
    message = f"{peer} and Breadth differ"
    if job == "closeness":
        assert_allclose(found, expected, rtol=1e-9, err_msg=message)
    else:
        distances = np.atleast_1d(np.asarray(found, dtype=float))
        distances[distances >= UNREACHED] = -1
        assert_array_equal(distances, expected, err_msg=message)


def main(job: str, file: str, count: int) -> None:
    size, picks, edges = load(file)
    found, seconds = ours(job, size, picks, edges, count)
    answer = np.ascontiguousarray(found, dtype=np.float64 if job == "closeness" else np.int32)
    print(seconds, zlib.crc32(answer.data))
    for name, work in peers(job, size, picks, edges):
        done = count if (job, name) == ("closeness", "NetworKit") else min(count, 4)
        while True:
            start = time.perf_counter()
            found = work(done)
            seconds = time.perf_counter() - start
            if seconds > PATIENCE or done == count:
                break
            done = min(count, done * 4)
        check(job, name, found, answer[:done])
        print(name, done, seconds)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
