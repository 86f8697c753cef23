"""A table gives the same graph from pandas, Polars and Arrow, wherever pandas keeps its ends."""

import io

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import breadth

TABLES = [pd.DataFrame, pl.DataFrame, pa.table]


def arcs(g):
    steps = g.matrix()
    return {(a, b) for a in g.vertices for b in g.vertices if steps[g.index(a), g.index(b)] == 1}


@pytest.mark.parametrize("a, b", [("source", "target"), ("a", "b")])
@pytest.mark.parametrize("names", [[1, 2, 3], ["x", "y", "z"]])
def test_ends_in_the_index_are_ends(a, b, names):
    frame = pd.DataFrame({a: names[:2], b: names[1:], "weight": [70, 80]})
    for indexed in [
        pd.read_csv(io.StringIO(frame.to_csv(index=False)), index_col=0),
        frame.set_index(a),
        frame.set_index(a, drop=False),
        frame.set_index([a, b]),
        frame.groupby([a, b]).sum(),
        frame.groupby([a, b]).size(),
        frame.set_index(a).drop(columns="weight"),
    ]:
        g = breadth.Graph(indexed, directed=True)
        assert arcs(g) == {(names[0], names[1]), (names[1], names[2])}, indexed


def test_an_index_that_labels_the_rows_is_no_end():
    frame = pd.DataFrame({"a": [5, 7, 6], "b": [6, 8, 7]})
    expected = {(5, 6), (6, 7), (7, 8)}
    dates = pd.date_range("2024-01-01", periods=3)
    for labelled in [frame.sort_values("a"), frame.set_axis(dates), pd.concat([frame, frame])]:
        assert arcs(breadth.Graph(labelled, directed=True)) == expected
    for doubtful in [frame.set_axis(["e1", "e2", "e3"]), frame.rename_axis("edge")]:
        with pytest.raises(breadth.InputError, match="columns"):
            breadth.Graph(doubtful)
        for columns in [("a", "b"), (1, 2)]:
            assert arcs(breadth.Graph(doubtful, directed=True, columns=columns)) == expected


def test_columns_can_name_the_index():
    frame = pd.DataFrame({"a": [1], "b": [2], "c": [3]}).set_index("a")
    assert arcs(breadth.Graph(frame, directed=True, columns=("c", "a"))) == {(3, 1)}


def test_an_index_without_a_name_is_an_end_only_by_evidence():
    chain = pd.DataFrame({"b": ["y", "z"], "kg": [1, 2]}, index=["x", "y"])
    assert breadth.Graph(chain).vertices == ["x", "y", "z"]
    with pytest.raises(breadth.InputError, match="label the rows"):
        breadth.Graph(pd.DataFrame({"a": [1, 2], "b": [3, 4]}, index=["x", "y"]))


@pytest.mark.parametrize("table", TABLES)
def test_an_integer_and_its_text_are_one_vertex(table):
    g = breadth.Graph(table({"a": [10, 2], "b": ["2", "3"]}))
    assert (g.vertices, g.distance("10", "3")) == (["2", "3", "10"], 2)
    assert breadth.Graph(table({"a": [10, 2], "b": ["2", "x"]})).vertices == ["10", "2", "x"]


def test_a_column_that_pandas_read_in_pieces_may_hold_both():
    g = breadth.Graph(pd.DataFrame({"a": [1, "2"], "b": [2, "x"]}))
    assert g.path("1", "x") == ["1", "2", "x"]


@pytest.mark.parametrize("table", TABLES)
def test_a_column_of_nulls_shifts_no_end(table):
    nulls = [None, None]
    for columns in [{"b": nulls}, {"b": nulls, "c": [5, 6]}, {"b": nulls, "weight": [5, 6]}]:
        with pytest.raises(breadth.InputError, match="null"):
            breadth.Graph(table({"a": [1, 2], **columns}))
    for note in [nulls, [[], []], [{"x": None}] * 2]:
        g = breadth.Graph(table({"note": note, "src": [1, 2], "dst": [2, 3]}))
        assert g.vertices == [1, 2, 3]
