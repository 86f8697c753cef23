"""Running out of memory, under a cap on address space."""

import sys

import child
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")

# Each further arena of glibc's holds address space, in which it allocates whatever the cap.
ONE_ARENA = {"MALLOC_ARENA_MAX": "1"}

CAP = """
import resource
import breadth

def cap(megabytes):
    "Leaves the process this much more address space, or lifts the cap."
    hard = soft = resource.getrlimit(resource.RLIMIT_AS)[1]
    if megabytes is not None:
        with open("/proc/self/statm") as sizes:
            soft = int(sizes.read().split()[0]) * resource.getpagesize() + (megabytes << 20)
    resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
"""

SPARSE = "graph = breadth.Graph(np.array([[0, 1]]), vertices={})"

# What to prepare, and a call that takes more than any of the caps allows.
CALLS = {
    "pairs": ("", "breadth.Graph(itertools.repeat((1, 2), 10**8))"),
    "array": ("edges = np.zeros((4 * 10**6, 2), np.int32)", "breadth.Graph(edges)"),
    "distances": (SPARSE.format(20_000_000), "graph.distances(0)"),
    "matrix": (SPARSE.format(10**6), "graph.matrix(range(8))"),
    "closeness": (SPARSE.format(10**7), "graph.closeness()"),
    "vertices": (SPARSE.format(3 * 10**6), "graph.vertices"),
    "sources": ("", "small.distances(sources=itertools.repeat(1, 10**8))"),
    "read": ("file.write_bytes(b'1,2\\n' * 10**7)", "breadth.read(file)"),
    "states": ("", "breadth.find_path(1, lambda n: (2 * n, 2 * n + 1), 0)"),
    "successors": ("", "list(breadth.levels(0, lambda n: range(10**9)))"),
    "paths": ("board = breadth.read('board:40x40')", "list(board.all_paths((0, 0), (39, 39)))"),
}


@pytest.mark.parametrize(("preparation", "call"), CALLS.values(), ids=CALLS)
def test_a_refused_allocation_raises_memory_error(preparation, call, tmp_path):
    start = f"""
        import pathlib
        import numpy as np
        file = pathlib.Path({str(tmp_path / "edges.csv")!r})
        small = breadth.Graph([(1, 2), (2, 3)])
        {preparation}
    """
    attempts = f"""
        for megabytes in (0, 5, 24):
            cap(megabytes)
            try:
                {call}
            except MemoryError:
                print("refused")
            cap(None)
        print(small.distances(1), small.distances(3, progress=lambda *_: None))
    """
    printed = child.output(CAP, start, attempts, environment=ONE_ARENA)
    assert printed == ["refused"] * 3 + ["[0 1 2] [2 1 0]"]


def test_a_graph_answers_after_its_search_was_refused():
    script = """
        import numpy as np
        graph = breadth.Graph(np.array([[0, 1], [1, 7]]), vertices=20_000_000)
        small = breadth.Graph([(1, 2), (2, 3)])
        cap(100)
        try:
            graph.distances(0)
        except MemoryError:
            print(small.path(1, 3))
        cap(None)
        print(graph.distances(0)[:8])
    """
    printed = child.output(CAP, script, environment=ONE_ARENA)
    assert printed == ["[1, 2, 3]", "[ 0  1 -1 -1 -1 -1 -1  2]"]


def test_a_file_that_declares_more_than_fits_raises_memory_error(tmp_path):
    file = tmp_path / "roads.gr"
    file.write_text("p sp 100000000 1\na 1 2 1\n")
    script = f"""
        cap(300)
        try:
            breadth.read({str(file)!r})
        except MemoryError as error:
            print(error)
    """
    [message] = child.output(CAP, script, environment=ONE_ARENA | {"RAYON_NUM_THREADS": "2"})
    assert "roads.gr: it is too large" in message


def test_threads_that_have_no_room_to_start_raise_memory_error():
    script = """
        cap(6)
        try:
            breadth.read("board:3x3")
        except MemoryError:
            cap(None)
            print(breadth.read("board:3x3").diameter())
    """
    assert child.output(CAP, script, environment={"RAYON_NUM_THREADS": "8"}) == ["4"]


def test_the_command_exits_with_a_message(tmp_path):
    file = tmp_path / "edges.csv"
    file.write_bytes(b"1,2\n" * 10**7)
    script = f"""
        from breadth.__main__ import main
        sys.argv[1:] = ["stats", {str(file)!r}, "--threads=1"]
        cap(8)
        main()
    """
    ended = child.python(CAP, script, environment=ONE_ARENA)
    message = "error: the job needs more memory than this process may have\n"
    assert (ended.returncode, ended.stderr) == (2, message)
