"""The backend, against plain NetworkX and under NetworkX's own tests."""

import inspect
import os
import subprocess
import sys
from collections.abc import Iterator
from unittest.mock import patch

import networkx as nx
import pytest
from graphs import graphs
from hypothesis import given
from hypothesis import strategies as st

from breadth import _networkx as backend

FUNCTIONS = sorted(name for name in vars(backend) if callable(getattr(nx, name, None)))
ENDS = ["source", "target", "u", "v", "n"]
THEIR_TESTS = [
    f"networkx.algorithms.{module}"
    for module in [
        "centrality.tests.test_closeness_centrality",
        "centrality.tests.test_harmonic_centrality",
        "components.tests.test_connected",
        "components.tests.test_weakly_connected",
        "shortest_paths.tests.test_generic",
        "shortest_paths.tests.test_unweighted",
        "tests.test_dag",
        "tests.test_distance_measures",
    ]
]


def outcome(graph, name, arguments, backend):
    """What a call gives or raises. Paths may differ, so each is checked and then measured."""

    def plain(value):
        if isinstance(value, Iterator):
            items = [plain(item) for item in value]
            return "iterator", items if "all_shortest" not in name else len(items)
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return value[0], plain(value[1])
        if isinstance(value, list) and "path" in name:
            assert nx.is_path(graph, value)
            return "path", value[0], value[-1], len(value)
        if isinstance(value, list):
            return "list", set(value)
        return type(value), round(value, 9) if isinstance(value, float) else value

    try:
        return plain(getattr(nx, name)(graph, **arguments, backend=backend))
    except (nx.NetworkXException, KeyError, ValueError) as error:
        return type(error)


@pytest.mark.parametrize("name", FUNCTIONS)
@given(graph=graphs(), data=st.data())
def test_the_backend_agrees_with_networkx(name, graph, data):
    choices = dict.fromkeys(ENDS, [*graph, "absent"])
    choices |= {"cutoff": [-1, 0, 1.5, 2], "wf_improved": [False], "nbunch": [list(graph)[:2]]}
    arguments = {
        key: data.draw(st.sampled_from(choices[key]))
        for key, parameter in inspect.signature(getattr(nx, name)).parameters.items()
        if key in choices and (parameter.default is parameter.empty or data.draw(st.booleans()))
    }
    assert outcome(graph, name, arguments, "breadth") == outcome(graph, name, arguments, "networkx")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_the_null_graph_is_as_in_networkx(kind):
    for name in FUNCTIONS:
        required = [
            key
            for key, parameter in inspect.signature(getattr(nx, name)).parameters.items()
            if key in ENDS and parameter.default is parameter.empty
        ]
        ours, theirs = (
            outcome(kind(), name, dict.fromkeys(required, 0), one)
            for one in ["breadth", "networkx"]
        )
        assert ours == theirs, name


def test_weighted_calls_are_declined():
    with pytest.raises(NotImplementedError):
        nx.shortest_path(nx.path_graph(3), 0, 2, "weight", backend="breadth")


def test_only_calls_that_repay_conversion_are_taken():
    def is_converted(graph, call):
        spy = patch.object(backend, "convert_from_nx", wraps=backend.convert_from_nx)
        with nx.config.backend_priority(algos=["breadth"]), spy as convert:
            call(graph)
        assert not graph.__networkx_cache__
        return convert.called

    assert is_converted(nx.path_graph(300), nx.closeness_centrality)
    assert not is_converted(nx.path_graph(5), nx.closeness_centrality)
    assert not is_converted(nx.path_graph(300), lambda graph: nx.has_path(graph, 0, 1))


def test_a_view_follows_changes_to_its_graph():
    graph = nx.path_graph(5)
    view = graph.subgraph(range(4))
    assert nx.diameter(view, backend="breadth") == 3
    graph.add_edge(0, 3)
    assert nx.diameter(view, backend="breadth") == 2


def test_the_tests_of_networkx_pass_and_reach_every_function(tmp_path):
    (tmp_path / "witness.py").write_text(
        "import logging\n"
        "log = logging.getLogger('networkx.utils.backends')\n"
        "log.setLevel(logging.DEBUG)\n"
        "calls = open('calls', 'w', buffering=1)\n"
        "log.addFilter(lambda record: record.msg.startswith('Using backend')"
        " and print(*record.args[:2], file=calls))\n"
    )
    settings = {"NETWORKX_TEST_BACKEND": "breadth", "NETWORKX_FALLBACK_TO_NX": "True"}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "witness", "--pyargs", *THEIR_TESTS]
    subprocess.run(command, check=True, cwd=tmp_path, env=os.environ | settings)
    calls = set((tmp_path / "calls").read_text().splitlines())
    assert len(FUNCTIONS) == 28
    assert [name for name in FUNCTIONS if f"breadth {name}" not in calls] == []
