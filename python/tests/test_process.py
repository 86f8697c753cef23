"""Threads, signals, forks and the command."""

import os
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import child
import numpy as np
import pytest

import breadth

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")

# The closeness of `chain` takes hours, and the paths across `board` never end.
ENDLESS = """
import collections
import numpy as np
import breadth
chain = breadth.Graph(np.arange(10**6).repeat(2)[1:-1].reshape(-1, 2))
board = breadth.read("board:40x40")
"""


def test_one_graph_serves_many_threads():
    edges = np.random.default_rng(1).integers(300_000, size=(1_500_000, 2))
    large = breadth.Graph(edges, vertices=300_000)

    def ask(source):
        return large.distances(source)[7], large.distance(source, 7), large.path(source, 7)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ask, range(24))) == [ask(source) for source in range(24)]


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_a_path_that_outgrows_its_thread_moves_to_a_pool():
    script = """
        chain.distance(0, 1)
        # A forked child has one thread until it needs a pool.
        if os.fork() == 0:
            signal.alarm(60)
            for to in (2, 999_999):
                print(chain.distance(0, to), len(os.listdir("/proc/self/task")), flush=True)
            os._exit(0)
        os.wait()
    """
    environment = {"RAYON_NUM_THREADS": "3", "PYTHONWARNINGS": "ignore"}
    assert child.output(ENDLESS, script, environment=environment) == ["2 1", "999999 4"]


def test_a_long_call_holds_up_no_other():
    script = """
        is_under_way = threading.Event()
        def report(done, total):
            if done > 0:
                is_under_way.set()
        threading.Thread(target=lambda: chain.closeness(progress=report), daemon=True).start()
        is_under_way.wait()
        print(chain.distances(0)[-1])
    """
    # A second thread could take up the short call between two parts of the long one.
    assert child.output(ENDLESS, script, environment={"RAYON_NUM_THREADS": "1"}) == ["999999"]


@posix
@pytest.mark.parametrize(
    "call",
    [
        "chain.closeness()",
        "collections.deque(board.all_paths((0, 0), (39, 39)), maxlen=0)",
        # No Python code runs in these, so the interpreter would never get a turn.
        "breadth.Graph(many)",
        "breadth.find_path(0, {0: many}.get, 1)",
    ],
)
def test_a_long_call_lets_other_threads_run_and_ends_at_ctrl_c(call):
    script = f"""
        many = itertools.repeat((1, 2), 10**8)
        try:
            # The timer's thread needs the GIL to send the signal.
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            {call}
        except KeyboardInterrupt:
            print(chain.distances(0)[-1], next(many))
    """
    assert child.output(ENDLESS, script) == ["999999 (1, 2)"]


@posix
def test_levels_do_not_look_finished_after_ctrl_c():
    script = """
        import breadth
        levels = breadth.levels(0, lambda n: signal.raise_signal(signal.SIGINT))
        for _ in range(3):
            try:
                print(next(levels))
            except BaseException as error:
                print(type(error).__name__)
    """
    assert child.output(script) == ["[0]", "KeyboardInterrupt", "RuntimeError"]


@pytest.mark.parametrize(
    "call",
    [
        "breadth.find_path(0, stay, 1)",
        "breadth.find_path(0, lambda n: [], stay)",
        "breadth.find_path(StaysInHash(), list, 1)",
        "list(breadth.levels(StaysInEq(), lambda n: [StaysInEq()]))",
        "breadth.find_path(0, lambda n: StaysInDel(), 1)",
        "breadth.Graph(map(stay, [0]))",
        "graph.path(StaysInHash(), 1)",
        "graph.distances(StaysInHash())",
        "graph.distances(1, avoid=map(stay, [0]))",
        "graph.diameter(progress=stay)",
    ],
)
def test_a_daemon_thread_in_the_users_code_lets_python_exit(call):
    script = f"""
        import breadth
        graph = breadth.Graph([(1, 2)])
        has_entered = threading.Event()

        def stay(*_):
            has_entered.set()
            while True:
                time.sleep(0.001)

        class StaysInHash:
            __hash__ = stay

        class StaysInEq:
            __eq__ = stay
            __hash__ = lambda _: 0

        class StaysInDel(list):
            __del__ = stay

        class SlowToFlush:
            "Python flushes its output while it finalizes, and the thread wakes meanwhile."
            flush = lambda _: time.sleep(0.1)

        threading.Thread(target=lambda: {call}, daemon=True).start()
        has_entered.wait()
        sys.stdout = SlowToFlush()
    """
    assert child.output(script) == []


def test_progress_counts_up_and_can_cancel():
    vertices = 200_000
    chain = breadth.Graph(np.arange(vertices).repeat(2)[1:-1].reshape(-1, 2))
    reports = []

    def report(done, total):
        if done > max(reports, default=(0,))[0]:
            reports.append((done, total))
        if len(reports) == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        chain.closeness(progress=report)
    assert all(done < total == vertices for done, total in reports)


def test_progress_ends_at_the_number_of_steps(capsys):
    chain = breadth.Graph([(n, n + 1) for n in range(99)])
    reports = []
    chain.closeness(progress=lambda *report: reports.append(report))
    assert reports[-1] == (100, 100)
    chain.components(progress=True)
    assert "100%" in capsys.readouterr().err


@posix
def test_a_forked_child_works_while_its_parent_searches():
    script = """
        is_under_way = threading.Event()
        search = lambda: chain.closeness(progress=lambda *_: is_under_way.set())
        threading.Thread(target=search, daemon=True).start()
        is_under_way.wait()

        def ask():
            small = breadth.Graph([(1, 2)])
            print(chain.distances(1)[-1], chain.path(1, 3), small.diameter(), flush=True)

        ask()
        if os.fork() == 0:
            signal.alarm(60)
            ask()
            os._exit(0)
        os.wait()
    """
    printed = child.output(ENDLESS, script, environment={"PYTHONWARNINGS": "ignore"})
    assert printed == ["999998 [1, 2, 3] 1"] * 2


def test_the_package_installs_the_command(root, tmp_path):
    def run(*args):
        command = os.path.join(sysconfig.get_path("scripts"), "breadth")
        return child.run(command, *args, cwd=root)

    assert run("distance", "examples/ferries.csv", "Harbour", "Lighthouse").stdout == "4\n"
    assert run("distance", "board:3x3", "a1", "b2", "--moves", "knight").returncode == 1
    cluster = run(
        "cluster", "search", "examples/ferries.csv", "Chapel", "--local=2", "-o", tmp_path
    )
    assert "vertices reached 8" in cluster.stderr


def test_numpy_is_the_only_library_needed():
    script = """
sys.modules.update(dict.fromkeys(["pyarrow", "polars", "scipy", "networkx"]))
import breadth
assert "numpy" not in sys.modules
print(breadth.Graph([(1, 2)]).distances(1))
import pandas
print(breadth.Graph(pandas.DataFrame({"from": ["a"], "to": ["b"]})).vertices)
"""
    assert child.output(script) == ["[0 1]", "['a', 'b']"]


def test_the_stubs_match_the_native_module(tmp_path):
    checked = child.run(sys.executable, "-m", "mypy.stubtest", "breadth._native", cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout
