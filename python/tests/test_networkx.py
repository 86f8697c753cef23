"""The backend, against plain NetworkX and under NetworkX's own tests.

These hold on every version of NetworkX, and `scripts/test-networkx` runs them on several.
"""

import copy
import json
import os
import pickle
import re
import subprocess
import sys
from functools import cache
from unittest.mock import Mock

import networkx as nx
import networkx_transcript
import pytest
from graphs import graphs
from hypothesis import given
from hypothesis import strategies as st
from networkx_transcript import (
    ALL_PAIRS,
    FUNCTIONS,
    MEASURES,
    networkx_searches,
    printed,
    printed_without_ties,
)

from breadth import _networkx as backend

VERSION = tuple(int(part) for part in nx.__version__.split(".")[:2])
IS_SUPPORTED = (3, 4) <= VERSION <= (3, 7)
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
ORDINARY_GRAPHS = [
    "undirected",
    "directed",
    "multigraph",
    "directed multigraph",
    "odd nodes",
    "grid",
    "subgraph view",
    "reverse view",
    "undirected view",
    "subclass",
]

supported = pytest.mark.skipif(not IS_SUPPORTED, reason="the backend stands aside on this version")


@cache
def transcript(mode):
    """What the script gives when the backend is "off", has "priority", or is "named" in calls."""
    settings = {key: value for key, value in os.environ.items() if not key.startswith("NETWORKX_")}
    settings["PYTHONHASHSEED"] = "1"
    command = [sys.executable, networkx_transcript.__file__]
    if mode == "priority":
        # The second is the name that NetworkX 3.2 reads.
        settings |= {
            "NETWORKX_BACKEND_PRIORITY": "breadth",
            "NETWORKX_AUTOMATIC_BACKENDS": "breadth",
        }
    elif mode == "named":
        command.append("breadth")
    return json.loads(subprocess.check_output(command, env=settings))


def rounded(lines):
    return [re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):.9e}", line) for line in lines]


@pytest.fixture
def priority():
    before = nx.config.backend_priority.algos
    nx.config.backend_priority.algos = ["breadth"]
    yield
    nx.config.backend_priority.algos = before


@pytest.mark.parametrize("mode", ["priority", "named"])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_call_prints_the_same_with_the_backend(name, mode):
    ours = transcript(mode)
    theirs = transcript("off")
    calls = [call for call in ours["outputs"] if call.startswith(f"{name}(")]
    assert calls
    for call in calls:
        may_break_ties = mode == "named" and call in ours["outputs_without_ties"]
        part = "outputs_without_ties" if may_break_ties else "outputs"
        if name == "harmonic_centrality":
            # The order of the terms decides the last digits of a sum.
            assert rounded(ours[part][call]) == rounded(theirs[part][call]), call
        else:
            assert ours[part][call] == theirs[part][call], call


@pytest.mark.parametrize("mode", ["priority", "named"])
@pytest.mark.parametrize(
    "script",
    [
        "edits_in_bulk",
        "edits_under_a_view",
        "edits_of_the_adjacency",
        "edits_before_the_first_item",
        "iterators_as_nodes",
        "seeded_results",
        "misuse",
    ],
)
def test_a_script_prints_the_same_with_the_backend(script, mode):
    ours, theirs = (transcript(one)["outputs"][script] for one in (mode, "off"))
    assert rounded(ours) == rounded(theirs)


def test_under_priority_an_iterator_follows_edits_between_its_items():
    script = "edits_between_items"
    assert transcript("priority")["outputs"][script] == transcript("off")["outputs"][script]


@pytest.mark.parametrize(
    ("mode", "names"), [("priority", MEASURES), ("named", [*MEASURES, *ALL_PAIRS])]
)
def test_the_engine_computes_all_pairs_on_supported_versions_only(mode, names):
    calls = {f"{name}({label}, {{}})" for name in names for label in ORDINARY_GRAPHS}
    assert calls <= set(transcript("off")["by_networkx"])
    by_engine = calls - set(transcript(mode)["by_networkx"])
    assert by_engine == (calls if IS_SUPPORTED else set())


@supported
@pytest.mark.parametrize("name", MEASURES)
@given(graph=graphs())
def test_a_measure_of_a_random_graph_prints_the_same(name, graph):
    function = getattr(nx, name)
    assert rounded(printed(function, graph, backend="breadth")) == rounded(printed(function, graph))


@supported
@pytest.mark.parametrize("name", ["all_pairs_shortest_path", "all_pairs_shortest_path_length"])
@given(graph=graphs(), cutoff=st.none() | st.integers(0, 4))
def test_all_pairs_of_a_random_graph_are_the_same_but_for_ties(name, graph, cutoff):
    function = getattr(nx, name)
    ours = printed_without_ties(function, graph, cutoff=cutoff, backend="breadth")
    assert ours == printed_without_ties(function, graph, cutoff=cutoff)


@supported
@pytest.mark.parametrize("version", ["3.8", "3.40", "4.4"])
@pytest.mark.parametrize("named", [{}, {"backend": "breadth"}])
def test_a_later_version_runs_its_own_code(version, named, priority, monkeypatch):
    monkeypatch.setattr(nx, "__version__", version)
    assert networkx_searches(nx.diameter, nx.path_graph(50), **named)


@pytest.mark.parametrize("key", ["weight", "e", "unknown"])
@pytest.mark.parametrize("value", ["weight", "", 0, False, {}])
def test_weights_and_unknown_arguments_are_declined(key, value):
    assert backend.can_run("diameter", (nx.path_graph(3),), {}) is True
    assert backend.can_run("diameter", (nx.path_graph(3),), {key: value}) is False


def test_a_weighted_call_that_names_the_backend_is_an_error():
    with pytest.raises(NotImplementedError if VERSION >= (3, 4) else RuntimeError):
        nx.shortest_path(nx.path_graph(3), 0, 2, "weight", backend="breadth")


@supported
@pytest.mark.parametrize(
    ("name", "size", "arguments", "is_taken"),
    [
        ("closeness_centrality", 16, {}, True),
        ("closeness_centrality", 15, {}, False),
        ("closeness_centrality", 300, {"u": 0}, False),
        ("eccentricity", 300, {"v": range(16)}, True),
        ("harmonic_centrality", 300, {"nbunch": range(15)}, False),
        ("diameter", 300, {"usebounds": True}, True),
        ("radius", 300, {"usebounds": True}, False),
        ("all_pairs_shortest_path_length", 300, {}, False),
        ("has_path", 300, {"source": 0, "target": 1}, False),
    ],
)
def test_only_calls_that_repay_conversion_are_taken(
    name, size, arguments, is_taken, priority, monkeypatch
):
    convert = Mock(wraps=backend.convert_from_nx)
    monkeypatch.setattr(backend, "convert_from_nx", convert)
    getattr(nx, name)(nx.cycle_graph(size), **arguments)
    assert convert.called == is_taken


@pytest.fixture
def caching(monkeypatch):
    """It is off by default in NetworkX 3.3, and 3.2 has no cache."""
    if VERSION >= (3, 3):
        monkeypatch.setattr(nx.config, "cache_converted_graphs", True)


def test_a_graph_keeps_no_trace_of_the_backend(caching):
    graph = nx.cycle_graph(50)
    assert nx.diameter(graph, backend="breadth") == 25
    assert nx.has_path(graph, 0, 1, backend="breadth")
    assert not getattr(graph, "__networkx_cache__", None)
    assert b"breadth" not in pickle.dumps(graph)
    for twin in [copy.deepcopy(graph), pickle.loads(pickle.dumps(graph))]:
        twin.remove_edge(0, 1)
        assert nx.diameter(twin, backend="breadth") == 49


@pytest.mark.skipif(VERSION < (3, 3), reason="this version has no cache")
def test_the_cache_of_another_backend_is_kept(caching):
    graph = nx.cycle_graph(50)
    graph.__networkx_cache__["backends"] = {"other": {"key": "graph"}}
    nx.diameter(graph, backend="breadth")
    assert graph.__networkx_cache__ == {"backends": {"other": {"key": "graph"}}}


def test_every_function_of_the_backend_is_tested():
    offered = [name for name in vars(backend) if callable(getattr(nx, name, None))]
    assert sorted(offered) == sorted(FUNCTIONS)


@supported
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
    # Its hundreds of cases would compare the engine with itself.
    command += ["-k", "not test_use_bounds_on_off_consistency"]
    subprocess.run(command, check=True, cwd=tmp_path, env=os.environ | settings)
    calls = set((tmp_path / "calls").read_text().splitlines())
    assert [name for name in FUNCTIONS if f"breadth {name}" not in calls] == []
