"""The right answers to the questions of `corners.py`, from SciPy, and checks against them."""

import itertools
import sys
from functools import cached_property
from pathlib import Path
from typing import Any

import checks
import numpy as np
import polars as pl
from numpy.testing import assert_array_equal
from scipy.sparse import block_array, csgraph

import breadth

# The number of shortest paths may have any number of digits.
sys.set_int_max_str_digits(0)


def read_table(file: Path) -> Any:
    if file.suffix == ".parquet":
        return pl.read_parquet(file)
    if file.suffix == ".json":
        return pl.read_json(file)
    return pl.read_csv(file, separator="," if file.suffix == ".csv" else "\t", infer_schema=False)


class Reference:
    """The checks take vertices by name. The attributes hold positions in `names` and `matrix`."""

    def __init__(
        self, names: Any, matrix: Any, directed: bool, source: Any, target: Any, stops: list[Any]
    ) -> None:
        self.names = names
        self.matrix = matrix
        self.directed = directed
        self.source = names.index_of(source)
        self.target = names.index_of(target)
        self.stops = self.positions(stops)
        self.distances = checks.distances_from(matrix, self.source)
        # A position on no edge is a gap between the names, and no vertex.
        self.vertices = np.flatnonzero(matrix.sum(axis=0) + matrix.sum(axis=1))

    def positions(self, names: Any) -> Any:
        """The position of each name, and -1 for a null."""
        positions = pl.int_range(len(self.names), eager=True)
        known = pl.Series(names).cast(self.names.dtype).replace_strict(self.names, positions)
        return known.fill_null(-1).to_numpy()

    def by_position(self, names: Any, values: Any) -> Any:
        """The value of each name at its position, and -1 at the others."""
        positions = self.positions(names)
        assert len(np.unique(positions)) == len(values), "the vertices do not have a value each"
        spread = np.full(len(self.names), -1)
        spread[positions] = values
        return spread

    @cached_property
    def from_stops(self) -> dict[int, Any]:
        return {stop: checks.distances_from(self.matrix, stop) for stop in self.stops}

    @cached_property
    def components(self) -> Any:
        """A label for each position."""
        return csgraph.connected_components(self.matrix)[1]

    @cached_property
    def stats(self) -> dict[str, Any]:
        froms, tos = self.matrix.nonzero()
        arcs = np.count_nonzero(froms != tos)
        sizes = np.unique(self.components[self.vertices], return_counts=True)[1]
        return {
            "vertices": len(self.vertices),
            "edges": arcs if self.directed else arcs // 2,
            "directed": self.directed,
            "components": len(sizes),
            "largest_component": sizes.max(),
            "bipartite": self.is_bipartite(),
        }

    def is_bipartite(self) -> bool:
        """An odd cycle joins the two copies of a vertex in the bipartite double cover."""
        edges = self.matrix.copy()
        edges.setdiag(0)
        edges.eliminate_zeros()
        _, labels = csgraph.connected_components(block_array([[None, edges], [edges, None]]))
        first, second = np.split(labels, 2)
        return bool((first != second).all())

    def count_paths(self) -> int:
        froms, tos = self.matrix.nonzero()
        onwards = (self.distances[froms] >= 0) & (self.distances[tos] == self.distances[froms] + 1)
        steps = np.column_stack([froms[onwards], tos[onwards]])
        counts: list[int] = [0] * len(self.names)
        counts[self.source] = 1
        for before, after in steps[np.argsort(self.distances[steps[:, 0]])]:
            counts[after] += counts[before]
        return counts[int(self.target)]

    def shortest_tour(self) -> int | None:
        first, *others = self.from_stops
        lengths = []
        for order in itertools.permutations(others):
            legs = [self.from_stops[a][b] for a, b in itertools.pairwise([first, *order, first])]
            if min(legs) >= 0:
                lengths.append(sum(legs))
        return min(lengths, default=None)

    def check_graph(self, graph: breadth.Graph | breadth.Grid) -> None:
        assert graph.stats() == self.stats, f"{graph.stats()} should be {self.stats}"
        self.check_distances(graph.vertices, graph.distances(self.names[self.source]))

    def check_distance(self, distance: int | None) -> None:
        assert distance == self.distances[self.target], "the distance is wrong"

    def check_distances(self, vertices: Any, distances: Any) -> None:
        assert_array_equal(self.by_position(vertices, distances), self.distances)

    def check_parents(self, vertices: Any, parents: Any) -> None:
        """`parents` holds positions in `vertices`."""
        parents = np.where(parents >= 0, self.positions(vertices)[parents], -1)
        checks.check_parents(self.matrix, self.distances, self.by_position(vertices, parents))

    def check_components(self, vertices: Any, labels: Any) -> None:
        expected = self.components[self.positions(vertices)]
        matches = pl.DataFrame({"found": labels, "expected": expected}).n_unique()
        assert matches == len(np.unique(labels)) == self.stats["components"], "wrong components"

    def check_path(self, path: list[Any]) -> None:
        distance = self.distances[self.target]
        checks.check_path(self.matrix, self.positions(path), self.source, self.target, distance)

    def check_tour(self, tour: list[Any] | None) -> None:
        length = self.shortest_tour()
        if length is None:
            assert tour is None, "there is no tour"
            return
        assert tour is not None, "no tour was found"
        walk = self.positions(tour)
        checks.check_path(self.matrix, walk, self.stops[0], self.stops[0], length)
        assert np.isin(self.stops, walk).all(), "the tour misses a stop"

    def check_tree(self, table: Any) -> None:
        distances = table["distance"].cast(pl.Int64).fill_null(-1)
        self.check_distances(table["vertex"], distances)
        self.check_parent_column(table)

    def check_parent_column(self, table: Any) -> None:
        parents = self.by_position(table["vertex"], self.positions(table["parent"]))
        checks.check_parents(self.matrix, self.distances, parents)

    def check_tree_file(self, file: Path) -> None:
        self.check_tree(read_table(file))

    def check_parents_file(self, file: Path) -> None:
        self.check_parent_column(read_table(file))

    def check_path_file(self, file: Path) -> None:
        self.check_path(file.read_text().splitlines())

    def check_count_file(self, file: Path) -> None:
        assert int(file.read_text()) == self.count_paths(), "the number of paths is wrong"

    def check_pairs_file(self, file: Path) -> None:
        table = read_table(file)
        assert_array_equal(self.positions(table["from"]), self.source)
        assert_array_equal(self.positions(table["to"]), self.stops)
        distances = table["distance"].cast(pl.Int64).fill_null(-1)
        assert_array_equal(distances, self.distances[self.stops])

    def check_matrix_file(self, file: Path) -> None:
        # There may be millions of columns, which is too many for a data frame.
        with file.open() as lines:
            _, *targets = next(lines).rstrip("\n").split("\t")
            assert_array_equal(np.sort(self.positions(targets)), self.vertices)
            for stop, line in zip(self.stops, lines, strict=True):
                name, *cells = line.rstrip("\n").split("\t")
                assert_array_equal(self.positions([name]), stop)
                distances = [int(cell or -1) for cell in cells]
                assert_array_equal(self.by_position(targets, distances), self.from_stops[stop])

    def check_stats_file(self, file: Path) -> None:
        stats = pl.read_csv(file, separator="\t").row(0, named=True)
        assert stats == self.stats, f"{stats} should be {self.stats}"
