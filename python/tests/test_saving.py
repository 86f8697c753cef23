"""A graph comes back from a file or a pickle as it went in."""

import pickle
import resource

import numpy as np
import pyarrow as pa
import pytest

import breadth


@pytest.mark.parametrize(
    "names", [["10", "2"], ["2", "10"], [10, "2"], [-(2**70), "a", 3, "4"], [np.int64(5), "x"]]
)
def test_strings_stay_strings_and_integers_integers(names, tmp_path):
    g = breadth.Graph(zip(names, names[1:], strict=False))
    for copy in ["first.breadth", "second.breadth"]:
        g.save(tmp_path / copy)
        g = breadth.read(tmp_path / copy)
        assert g.vertices == g.path(names[0], names[-1]) == names
        assert pickle.loads(pickle.dumps(g)).vertices == names


def test_a_column_of_digits_is_saved_as_text(tmp_path):
    breadth.Graph(pa.table({"a": ["10"], "b": ["2"]})).save(tmp_path / "g.breadth")
    assert breadth.read(tmp_path / "g.breadth").path("10", "2") == ["10", "2"]


def test_a_graph_stays_whole_when_its_file_is_overwritten(tmp_path):
    file, other = tmp_path / "g.breadth", tmp_path / "other.breadth"
    breadth.Graph([(1, 2), (2, 3), (3, 4)]).save(file)
    breadth.Graph([(1, 4), (2, 3), (3, 4)]).save(other)
    g = breadth.read(file)
    file.write_bytes(other.read_bytes())
    assert g.distances(1).tolist() == [0, 1, 2, 3]


def test_save_writes_over_no_other_kind_of_file(tmp_path):
    file = tmp_path / "g.graphml"
    file.write_text("<graphml/>")
    with pytest.raises(breadth.InputError, match=r"\.breadth"):
        breadth.Graph([(1, 2)]).save(file)
    assert file.read_text() == "<graphml/>"


def test_a_lesson_that_cannot_be_written_leaves_the_old_page(tmp_path):
    page = tmp_path / "lesson.html"
    page.write_text("old")
    lesson = breadth.Graph([(1, 2)]).explain(1)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError):
            lesson.save(page)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert page.read_text() == "old"


@pytest.mark.parametrize(
    ("file", "is_text", "vertices"),
    [
        ("numbered", False, [3, 10, 200]),
        ("numbered", True, ["3", "10", "200"]),
        ("named", True, ["ash", "birch", "cédar"]),
    ],
)
def test_pickles_of_the_first_release_open(root, file, is_text, vertices):
    saved = (root / f"crates/breadth/tests/version-1/{file}.breadth").read_bytes()
    # They call `breadth._worlds.unpickle` with these three arguments.
    arguments = pickle.dumps((saved, None, is_text), protocol=0).removesuffix(pickle.STOP)
    g = pickle.loads(b"cbreadth._worlds\nunpickle\n" + arguments + pickle.REDUCE + pickle.STOP)
    assert g.path(vertices[0], vertices[-1]) == vertices
