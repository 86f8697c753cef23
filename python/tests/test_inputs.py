"""Every kind of input gives the same graph, and a bad one a clear error."""

import pickle

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import breadth

FROMS, TOS = [30, 10, 20], [10, 20, 50]
INTEGERS = {
    "pairs": lambda: list(zip(FROMS, TOS, strict=True)),
    "generator": lambda: ([a, b] for a, b in zip(FROMS, TOS, strict=True)),
    "by columns": lambda: np.array([FROMS, TOS]).T,
    "objects": lambda: np.array([FROMS, TOS], dtype=object).T,
    "pandas": lambda: pd.DataFrame({"weight": 0.5, "target": TOS, "source": FROMS}),
    "nullable": lambda: pd.DataFrame({"a": FROMS, "b": TOS}, dtype="Int16", index=[7, 3, 5]),
    "polars": lambda: pl.DataFrame({"src": FROMS, "dst": TOS}),
    "chunks": lambda: pa.table({"a": pa.chunked_array([FROMS[:1], FROMS[1:]]), "b": TOS}),
    "networkx": lambda: nx.MultiDiGraph(zip(FROMS, TOS, strict=True)),
} | {
    kind: lambda kind=kind: np.column_stack([FROMS, TOS]).astype(kind)
    for kind in ["u1", "i4", ">i4", "u4", "i8", "u8"]
}
NAMES = {"from": ["b", "007"], "to": ["007", "a"]}
TEXTS = {
    "array": lambda: np.array(list(NAMES.values())).T,
    "pandas": lambda: pd.DataFrame(NAMES, index=[4, 2]),
    "objects": lambda: pd.DataFrame(NAMES, dtype=object),
    "categories": lambda: pd.DataFrame(NAMES, dtype="category"),
    "polars": lambda: pl.DataFrame(NAMES),
    "polars categories": lambda: pl.DataFrame(NAMES).cast(pl.Categorical),
    "arrow": lambda: pa.table(NAMES),
}


@pytest.mark.parametrize("kind", INTEGERS)
def test_integers_are_names_in_ascending_order(kind):
    g = breadth.Graph(INTEGERS[kind](), directed=True)
    assert g.vertices == [10, 20, 30, 50]
    assert g.distances(10).tolist() == [0, 1, -1, 2]
    assert g.index(np.int64(50)) == 3


@pytest.mark.parametrize("kind", INTEGERS)
def test_vertices_fix_the_order_and_add_isolated_ones(kind):
    g = breadth.Graph(INTEGERS[kind](), directed=False, vertices=[50, 7, 30, 20, 10])
    assert g.distances(50).tolist() == [0, -1, 3, 1, 2]
    assert breadth.Graph(INTEGERS[kind](), vertices=52).vertices == list(range(52))
    with pytest.raises(breadth.InputError, match="50"):
        breadth.Graph(INTEGERS[kind](), vertices=50)


@pytest.mark.parametrize("kind", TEXTS)
def test_text_is_in_order_of_first_appearance(kind):
    g = breadth.Graph(TEXTS[kind]())
    assert g.vertices == g.path("a", "b")[::-1] == ["b", "007", "a"]


def test_a_column_of_digits_stays_text():
    for table in [pd.DataFrame, pl.DataFrame, pa.table]:
        g = pickle.loads(pickle.dumps(breadth.Graph(table({"a": ["1"], "b": ["2"]}))))
        assert g.vertices == pa.table(g.search("1"))["vertex"].to_pylist() == ["1", "2"]


def test_integers_of_any_size_come_back_whole():
    g = breadth.Graph(np.array([[2**62, -5], [-5, 3]]))
    assert g.vertices == [-5, 3, 2**62]
    assert breadth.Graph(np.array([[2**64 - 1, 1]], dtype="u8")).path(1, 2**64 - 1)[1] == 2**64 - 1


@pytest.mark.parametrize("index", [np.int32, np.int64])
@pytest.mark.parametrize("form", ["csr", "csc", "coo"])
def test_a_stored_entry_of_a_sparse_matrix_is_an_edge(form, index):
    parts = (np.array([0.0, 5.0]), np.array([1, 2], index), np.array([0, 1, 2, 2, 2], index))
    matrix = sparse.csr_array(parts, shape=(4, 4)).asformat(form)
    assert breadth.Graph(matrix).distances(1).tolist() == [-1, 0, 1, -1]
    assert breadth.Graph(matrix, False, "abcd").path("c", "a") == ["c", "b", "a"]


def test_any_hashable_objects_are_vertices():
    nodes = [(0, 0), frozenset("x"), "1", 1]
    assert breadth.Graph(nx.path_graph(nodes)).path((0, 0), 1) == nodes
    assert breadth.Graph(zip(nodes, nodes[1:], strict=False)).vertices == nodes


def test_a_graph_can_be_empty():
    for edges in [[], np.empty((0, 2), int), nx.Graph(), pa.table({"a": [1], "b": [1]})[:0]]:
        g = pickle.loads(pickle.dumps(breadth.Graph(edges)))
        assert (g.vertices, g.diameter(), g.matrix().shape, len(g.closeness())) == (
            [],
            0,
            (0, 0),
            0,
        )


@pytest.mark.parametrize(
    ("edges", "cause"),
    [
        ([(1, None)], "null"),
        ([(1, float("nan"))], "float"),
        ([(1, pd.NA)], "null"),
        ([(1, 2), (1.0, 3)], "float"),
        ([(1, np.float32(2))], "float"),
        ([(1, 2, 3)], "not a pair"),
        (["ab"], "not a pair"),
        ("edges.csv", "breadth.read"),
        (np.array([[1.0, 2.0]]), "float"),
        (np.zeros((3, 3), int), "shape"),
        (np.ma.masked_equal([[1, 2]], 2), "masked"),
        (pd.DataFrame({"a": [1, 2], "b": [2, None]}), "row 1 has a null"),
        (pd.DataFrame({"a": ["x", "y"], "b": ["y", None]}), "null"),
        (pd.DataFrame({"a": [1], "b": [2], "c": [3]}), "columns"),
        (pl.DataFrame({"a": [1, 2], "b": [2, None]}), "row 2: this row has a null"),
        (pa.table({"a": [1.0], "b": [2.0]}), "float"),
        (pa.table({"a": [1]}), "two columns"),
        (sparse.eye_array(2, 3), "square"),
    ],
)
def test_bad_edges_are_refused_with_the_cause(edges, cause):
    with pytest.raises(ValueError, match=cause):
        breadth.Graph(edges)


def test_a_file_is_read_by_the_rules_of_the_command(tmp_path):
    file = tmp_path / "edges.txt"
    file.write_text("1;2;9\n2;3;8\nbroken\n")
    with pytest.raises(ValueError, match="line 3.*skip_bad_rows=True") as caught:
        breadth.read(file)
    assert caught.value.line == 3
    g = breadth.read(file, skip_bad_rows=True, columns=(3, 1), directed=True)
    assert g.distances(9).tolist() == [1, -1, -1, 0]
    with pytest.raises(FileNotFoundError):
        breadth.read(tmp_path / "absent.csv")
