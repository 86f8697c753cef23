"""Time every verb and method on odd shapes of graph, which nothing was tuned to.

Usage: corners.py BREADTH FOLDER EDGES [SHAPE]

The peer is SciPy, fed by Polars for a file. Work without a peer is set against ten times its own
time on a tenth of the size, so there a ratio far under 1 shows work that grows too fast.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csgraph, csr_array
from timing import fastest, race

import breadth

Work = Callable[[], Any]


def web(count: int) -> Any:
    """Most links stay on a site, and the others favour a few pages."""
    random, pages = np.random.default_rng(1), count // 8
    froms = np.arange(count) // 8
    near = (froms + random.integers(-40, 40, count)) % pages
    return froms, np.where(random.random(count) < 0.8, near, (pages * random.random(count) ** 5))


def uniform(vertices: int, count: int) -> Any:
    return np.random.default_rng(1).integers(vertices, size=(2, count))


SHAPES: dict[str, Callable[[int], Any]] = {
    "web-like, directed": web,
    "star": lambda count: (np.zeros(count), np.arange(1, count + 1)),
    "path": lambda count: (np.arange(count), np.arange(1, count + 1)),
    "small components": lambda count: np.arange(count) // 10 * 6 + uniform(6, count),
    "dense": lambda count: uniform(int(count**0.5), count),
    "64-bit ids": lambda count: uniform(count // 8, count) * 1_000_000_000_039,
    "long names": lambda count: uniform(count // 20, count // 2),
}


def table(shape: str, count: int) -> Any:
    froms, tos = (np.asarray(side, np.int64) for side in SHAPES[shape](count))
    edges = pl.DataFrame({"from": froms, "to": tos})
    if shape == "long names":
        prefix = "https://example.org/a/rather/long/way/down/to/the/page/with/number/"
        return edges.select(
            pl.format(prefix + "{}", column).alias(column) for column in edges.columns
        )
    return edges


def by_scipy(edges: Any) -> tuple[Any, Any]:
    """The names and the matrix. Small integers are their own positions."""
    both = pl.concat([edges["from"], edges["to"]])
    if both.dtype.is_integer() and both.max() < 2**31:
        names, ends = pl.int_range(both.max() + 1, eager=True), both
    else:
        names = both.unique()
        lookup = pl.DataFrame({"from": names}).with_row_index()
        ends = both.to_frame().join(lookup, on="from", maintain_order="left")["index"]
    ends = ends.cast(pl.Int32).to_numpy().reshape(2, -1)
    return names, csr_array((np.ones(len(edges)), tuple(ends)), shape=(len(names),) * 2)


def search_file(file: Path, source: Any, directed: bool, output: Path) -> None:
    """It writes no distances, which SciPy's search does not give."""
    names, matrix = by_scipy(pl.read_csv(file))
    order, parents = csgraph.breadth_first_order(matrix, names.index_of(source), directed)
    rows = {"vertex": names.gather(order[1:]), "parent": names.gather(parents[order[1:]])}
    pl.DataFrame(rows).write_csv(output, separator="\t")


class Corner:
    def __init__(self, shape: str, count: int) -> None:
        self.edges, self.directed = table(shape, count), "directed" in shape
        self.graph = breadth.Graph(self.edges, self.directed)
        self.file, self.saved = FOLDER / f"{count}.csv", FOLDER / f"{count}.breadth"
        self.edges.write_csv(self.file)
        self.some = self.edges.gather_every(len(self.edges) // 6)["to"].to_list()
        self.source = self.edges["from"][0]
        self.target = self.graph.vertices[self.graph.distances(self.source).argmax()]
        (FOLDER / f"{count}.txt").write_text("".join(f"{one}\n" for one in self.some))
        (FOLDER / f"{count}.tsv").write_text("".join(f"{self.source}\t{to}\n" for to in self.some))

    def run(self, verb: str, *args: Any, output: str = "tsv", file: Path | None = None) -> Work:
        command: list[Any] = [PROGRAM, verb, file or self.saved, *map(str, args)]
        command += ["-q", "-o", FOLDER / f"out.{output}"] + ["--directed"] * self.directed

        def work() -> None:
            (FOLDER / f"out.{output}").unlink(missing_ok=True)
            subprocess.run(command, check=True)

        return work

    def against_scipy(self) -> Iterator[tuple[str, Work, Work]]:
        graph, directed = self.graph, self.directed

        def build() -> tuple[Any, Any]:
            names, matrix = by_scipy(self.edges)
            return names, matrix if directed else matrix + matrix.T

        names, matrix = build()
        start = names.index_of(self.source)
        theirs = partial(search_file, self.file, self.source, directed, FOLDER / "peer.tsv")
        yield "`search` from CSV to TSV", self.run("search", self.source, file=self.file), theirs
        yield "`Graph`", lambda: breadth.Graph(self.edges, directed), build
        search = partial(csgraph.breadth_first_order, matrix, start)
        yield "`distances`", lambda: graph.distances(self.source), search
        yield "`search`", lambda: graph.search(self.source).parents, search
        yield "`distance`", lambda: graph.distance(self.source, self.target), search
        yield "`components`", graph.components, lambda: csgraph.connected_components(matrix)

    def alone(self) -> Iterator[tuple[str, Work]]:
        graph, ends = self.graph, (self.source, self.target)
        graph.save(self.saved)
        yield "`save`", self.run("save", output="breadth", file=self.file)
        for output in ["csv", "json", "parquet"]:
            yield f"`search` to {output}", self.run("search", self.source, output=output)
        yield "`path`", self.run("path", *ends)
        yield "`path --count`", self.run("path", *ends, "--count")
        yield "`pairs`", self.run("pairs", self.file.with_suffix(".tsv"))
        yield "`matrix`", self.run("matrix", "--from-file", self.file.with_suffix(".txt"))
        yield "`stats`", self.run("stats")
        yield "`tour`", lambda: graph.tour(self.some)
        yield "`all_paths`", lambda: next(graph.all_paths(*ends))
        yield "the tree as a table", lambda: pl.DataFrame(graph.search(self.source))


if __name__ == "__main__":
    PROGRAM, FOLDER, COUNT = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    for name in [name for name in SHAPES if "".join(sys.argv[4:]) in name]:
        tenths = [fastest(work)[1] for _, work in Corner(name, COUNT // 10).alone()]
        corner = Corner(name, COUNT)
        for title, ours, theirs in corner.against_scipy():
            race(f"{title}, {name}", ours, "SciPy", theirs)
        for (title, ours), tenth in zip(corner.alone(), tenths, strict=True):
            print(
                f"{title}, {name}", fastest(ours)[1], "ten tenths", 10 * tenth, sep="\t", flush=True
            )
