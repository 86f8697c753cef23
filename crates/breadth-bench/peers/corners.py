"""Time every verb and method on odd shapes of graph, which nothing was tuned to.

Usage: corners.py BREADTH FOLDER EDGES [SHAPE]

The peer is SciPy, fed by Polars for a file. Work without a peer is set against ten times its own
time on a tenth of the size, so there a ratio far under 1 shows work that grows too fast.
Every answer is checked once it has been timed.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from reference import Reference
from scipy.sparse import csgraph, csr_array
from timing import fastest, race

import breadth

Work = Callable[[], Any]
Check = Callable[[Any], None]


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


def search_file(file: Path, source: Any, directed: bool, output: Path) -> Path:
    """It writes no distances, which SciPy's search does not give."""
    names, matrix = by_scipy(pl.read_csv(file))
    order, parents = csgraph.breadth_first_order(matrix, names.index_of(source), directed)
    rows = {"vertex": names.gather(order[1:]), "parent": names.gather(parents[order[1:]])}
    pl.DataFrame(rows).write_csv(output, separator="\t")
    return output


class Corner:
    def __init__(self, program: str, folder: Path, shape: str, count: int) -> None:
        self.program = program
        self.folder = folder
        self.shape = shape
        self.directed = "directed" in shape
        self.edges = table(shape, count)
        self.graph = breadth.Graph(self.edges, self.directed)
        self.stops = self.edges.gather_every(len(self.edges) // 6)["to"].to_list()
        self.source = self.edges["from"][0]
        self.target = self.graph.vertices[self.graph.distances(self.source).argmax()]
        self.reference = Reference(
            *self.build(), self.directed, self.source, self.target, self.stops
        )

        self.file = folder / f"{count}.csv"
        self.saved = folder / f"{count}.breadth"
        self.stops_file = folder / f"{count}.txt"
        self.pairs_file = folder / f"{count}.tsv"
        self.edges.write_csv(self.file)
        self.graph.save(self.saved)
        self.stops_file.write_text("".join(f"{stop}\n" for stop in self.stops))
        self.pairs_file.write_text("".join(f"{self.source}\t{stop}\n" for stop in self.stops))

    def build(self) -> tuple[Any, Any]:
        """The peer's graph: the names, and a matrix with an entry for each way of an edge."""
        names, matrix = by_scipy(self.edges)
        return names, matrix if self.directed else matrix + matrix.T

    def run(self, verb: str, *args: Any, output: str = "tsv", file: Path | None = None) -> Work:
        """Work that runs the command, and returns the file that it wrote."""
        written = self.folder / f"out.{output}"
        command: list[Any] = [self.program, verb, file or self.saved, *map(str, args)]
        command += ["-q", "-o", written]
        if self.directed:
            command.append("--directed")

        def work() -> Path:
            written.unlink(missing_ok=True)
            subprocess.run(command, check=True)
            return written

        return work

    def against_scipy(self) -> None:
        graph = self.graph
        reference = self.reference
        source = self.source

        def versus(title: str, ours: Work, theirs: Work) -> tuple[Any, Any]:
            return race(f"{title}, {self.shape}", ours, "SciPy", theirs)

        ours, theirs = versus(
            "`search` from CSV to TSV",
            self.run("search", source, file=self.file),
            partial(search_file, self.file, source, self.directed, self.folder / "peer.tsv"),
        )
        reference.check_tree_file(ours)
        reference.check_parents_file(theirs)
        ours, _ = versus("`Graph`", lambda: breadth.Graph(self.edges, self.directed), self.build)
        reference.check_graph(ours)

        search = partial(csgraph.breadth_first_order, reference.matrix, reference.source)
        ours, _ = versus("`distances`", lambda: graph.distances(source), search)
        reference.check_distances(graph.vertices, ours)
        ours, _ = versus("`search`", lambda: graph.search(source).parents, search)
        reference.check_parents(graph.vertices, ours)
        ours, _ = versus("`distance`", lambda: graph.distance(source, self.target), search)
        reference.check_distance(ours)
        components = partial(csgraph.connected_components, reference.matrix)
        ours, _ = versus("`components`", graph.components, components)
        reference.check_components(graph.vertices, ours)

    def alone(self) -> Iterator[tuple[str, Work, Check]]:
        graph = self.graph
        reference = self.reference
        ends = (self.source, self.target)

        def check_saved(file: Path) -> None:
            reference.check_graph(breadth.read(file))

        yield "`save`", self.run("save", output="breadth", file=self.file), check_saved
        for output in ["csv", "json", "parquet"]:
            search = self.run("search", self.source, output=output)
            yield f"`search` to {output}", search, reference.check_tree_file
        yield "`path`", self.run("path", *ends), reference.check_path_file
        yield "`path --count`", self.run("path", *ends, "--count"), reference.check_count_file
        yield "`pairs`", self.run("pairs", self.pairs_file), reference.check_pairs_file
        matrix = self.run("matrix", "--from-file", self.stops_file)
        yield "`matrix`", matrix, reference.check_matrix_file
        yield "`stats`", self.run("stats"), reference.check_stats_file
        yield "`tour`", lambda: graph.tour(self.stops), reference.check_tour
        yield "`all_paths`", lambda: next(graph.all_paths(*ends)), reference.check_path
        yield (
            "the tree as a table",
            lambda: pl.DataFrame(graph.search(self.source)),
            reference.check_tree,
        )

    def times_alone(self) -> dict[str, float]:
        times = {}
        for title, work, check in self.alone():
            answer, times[title] = fastest(work)
            check(answer)
        return times


def main(program: str, folder: Path, count: int, only: str) -> None:
    for shape in SHAPES:
        if only not in shape:
            continue
        tenths = Corner(program, folder, shape, count // 10).times_alone()
        corner = Corner(program, folder, shape, count)
        corner.against_scipy()
        for title, seconds in corner.times_alone().items():
            print(
                f"{title}, {shape}", seconds, "ten tenths", 10 * tenths[title], sep="\t", flush=True
            )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), "".join(sys.argv[4:]))
