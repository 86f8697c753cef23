"""Threads, signals, forks and the command."""

import os
import signal
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import breadth

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


@pytest.fixture(scope="module")
def large():
    edges = np.random.default_rng(1).integers(300_000, size=(1_500_000, 2))
    return breadth.Graph(edges, vertices=300_000)


@pytest.fixture
def endless():
    """Its closeness takes hours."""
    return breadth.Graph(np.arange(10**6).repeat(2)[1:-1].reshape(-1, 2))


def test_one_graph_serves_many_threads(large):
    def ask(source):
        return large.distances(source)[7], large.distance(source, 7), large.path(source, 7)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ask, range(24))) == [ask(source) for source in range(24)]


def test_a_path_that_outgrows_its_thread_moves_to_the_pool(endless):
    assert [endless.distance(0, to) for to in (1, 2, 999_999)] == [1, 2, 999_999]


@posix
def test_ctrl_c_ends_a_long_call_and_frees_the_threads(endless):
    # The timer's thread can run only if the call has let go of the GIL.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless.closeness()
    assert endless.distances(0)[-1] == 999_999


def test_progress_counts_up_and_can_cancel(large, endless, capsys):
    reports = []
    large.matrix(range(40), [0], progress=lambda *report: reports.append(report))
    assert reports[-1][0] == reports[-1][1]
    with pytest.raises(ZeroDivisionError):
        endless.closeness(progress=lambda *_: 1 / 0)
    large.components(progress=True)
    assert "100%" in capsys.readouterr().err


@posix
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_works_after_its_parent_has_searched(large):
    expected = (large.distances(1).sum(), large.path(1, 2), breadth.Graph([(1, 2)]).diameter())
    child = os.fork()
    if child == 0:
        signal.alarm(60)
        found = (large.distances(1).sum(), large.path(1, 2), breadth.Graph([(1, 2)]).diameter())
        os._exit(found != expected)
    assert os.waitpid(child, 0)[1] == 0


def test_the_package_installs_the_command(root, tmp_path):
    def run(*args):
        command = os.path.join(sysconfig.get_path("scripts"), "breadth")
        return subprocess.run([command, *args], capture_output=True, text=True, cwd=root)

    assert run("distance", "examples/ferries.csv", "Harbour", "Lighthouse").stdout == "4\n"
    assert run("distance", "board:3x3", "a1", "b2", "--moves", "knight").returncode == 1
    cluster = run(
        "cluster", "search", "examples/ferries.csv", "Chapel", "--local=2", "-o", tmp_path
    )
    assert "vertices reached 8" in cluster.stderr


def test_numpy_is_the_only_library_needed():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pyarrow", "polars", "scipy", "networkx"]))
import breadth
assert "numpy" not in sys.modules
print(breadth.Graph([(1, 2)]).distances(1))
import pandas
print(breadth.Graph(pandas.DataFrame({"from": ["a"], "to": ["b"]})).vertices)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["[0 1]", "['a', 'b']"]


def test_the_stubs_match_the_native_module(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "breadth._native"], check=True, cwd=tmp_path
    )
