"""A user's script, which the tests run with and without the backend.

It makes many calls, and writes as JSON what each would print and whether NetworkX did the
searching. An argument is the backend that every call names.
"""

import json
import random
import sys
import warnings
from collections.abc import Generator, Iterator
from inspect import signature
from itertools import pairwise, product

import networkx as nx

MEASURES = [
    "average_shortest_path_length",
    "center",
    "closeness_centrality",
    "diameter",
    "eccentricity",
    "harmonic_centrality",
    "periphery",
    "radius",
]
# Without ends, these search from every node.
ALL_PAIRS = [
    "all_pairs_shortest_path",
    "all_pairs_shortest_path_length",
    "shortest_path",
    "shortest_path_length",
]
FUNCTIONS = [
    *MEASURES,
    *ALL_PAIRS,
    "all_shortest_paths",
    "ancestors",
    "bidirectional_shortest_path",
    "connected_components",
    "descendants",
    "has_path",
    "is_connected",
    "is_weakly_connected",
    "node_connected_component",
    "number_connected_components",
    "number_weakly_connected_components",
    "single_source_shortest_path",
    "single_source_shortest_path_length",
    "single_target_shortest_path",
    "single_target_shortest_path_length",
    "weakly_connected_components",
]
SIZE = 24
LARGE_SIZE = 300


class Named(nx.Graph):
    def title(self):
        return self.name.title()


class Backwards(nx.Graph):
    def __iter__(self):
        return reversed(list(super().__iter__()))


def random_graph(kind, nodes, connected=True):
    """Nodes and edges come in no order, and there are weights, loops and repeats."""
    rng = random.Random(1)
    nodes = rng.sample(list(nodes), len(nodes))
    graph = kind()
    graph.add_nodes_from(nodes)
    for _ in nodes:
        graph.add_edge(rng.choice(nodes), rng.choice(nodes), weight=rng.randrange(2, 9))
    if connected:
        nx.add_cycle(graph, rng.sample(nodes, len(nodes)))
    return graph


def graphs():
    # These collide in a set, whose order then depends on the order of insertion.
    numbers = range(0, 64 * SIZE, 64)
    words = [f"node {number}" for number in numbers]
    odd = [True, False, 2.5, float("inf"), "", b"", (), frozenset(), -1, 10**30]
    undirected = random_graph(nx.Graph, numbers)
    directed = random_graph(nx.DiGraph, words)
    with_sink = directed.copy()
    with_sink.add_edge(words[0], "sink")
    return {
        "undirected": undirected,
        "directed": directed,
        "multigraph": random_graph(nx.MultiGraph, words),
        "directed multigraph": random_graph(nx.MultiDiGraph, numbers),
        "odd nodes": random_graph(nx.Graph, [*odd, *words[len(odd) :]]),
        "grid": nx.grid_2d_graph(4, 5),
        "subgraph view": nx.grid_2d_graph(7, 7).subgraph(product(range(4), range(5))),
        "reverse view": directed.reverse(copy=False),
        "undirected view": directed.to_undirected(as_view=True),
        "one-sided view": nx.subgraph_view(undirected, filter_edge=lambda u, v: u < v or u % 3),
        "subclass": random_graph(Named, numbers),
        "subclass in its own order": random_graph(Backwards, numbers),
        "tree": nx.path_graph(range(SIZE, 0, -1)),
        "in pieces": random_graph(nx.Graph, numbers, connected=False),
        "directed, in pieces": random_graph(nx.DiGraph, words, connected=False),
        "with a sink": with_sink,
        "no edges": nx.empty_graph(SIZE),
        "one node": nx.empty_graph(1),
        "null": nx.Graph(),
        "directed null": nx.DiGraph(),
    }


def keywords(name, graph, with_declined):
    """Each choice of the ends, then each other argument in turn."""
    nodes = list(graph) or [0]
    parameters = signature(getattr(nx, name)).parameters
    choices = {}
    for key, node in [("source", nodes[0]), ("n", nodes[0]), ("target", nodes[-1])]:
        if key in parameters:
            is_optional = parameters[key].default is None
            choices[key] = [node, "absent", None] if is_optional else [node, "absent"]
    ends = [dict(zip(choices, chosen, strict=True)) for chosen in product(*choices.values())]
    for chosen in ends:
        yield {key: node for key, node in chosen.items() if node is not None}

    bases = [ends[0], {}] if name in ("shortest_path", "shortest_path_length") else [ends[0]]
    bunches = [
        nodes[-1],
        nodes[:2],
        nodes[:2:-1],
        nodes[::-1],
        [*nodes, "absent"],
        [*nodes, []],
        -5,
    ]
    others = {
        "cutoff": [-1, 0, 1.5, 2, 10**30, float("inf"), float("nan"), "text"],
        "method": ["unweighted", "bellman-ford", "floyd-warshall", "absent"],
        "nbunch": bunches,
        "u": [nodes[-1], "absent", nodes],
        "usebounds": [True],
        "v": bunches,
        "wf_improved": [False],
    }
    if with_declined:
        others |= {
            "distance": ["weight"],
            "e": [dict.fromkeys(nodes, 1), {}],
            "sources": [nodes[:3], []],
            "weight": ["weight"],
        }
        for extra in [{"sp": None}, {"sp": {}}, {"unknown": None}]:
            yield ends[0] | extra
    for key, values in others.items():
        if key in parameters:
            for base, value in product(bases, values):
                yield base | {key: value}


def printed(function, *args, **kwargs):
    """The warnings and the result or error, which for an iterator can come at once or later."""
    lines = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = function(*args, **kwargs)
            lines.append(type(result).__name__)
            lines.extend(map(repr, result if isinstance(result, Iterator) else [result]))
        except Exception as error:
            lines.append(repr(error))
    return lines + [repr(warning.message) for warning in caught]


def without_ties(result, graph):
    """A result for all pairs, with each row in node order and each path as its ends and length."""

    def plain(value):
        if isinstance(value, list):
            assert all(graph.has_edge(*edge) for edge in pairwise(value))
            return value[0], value[-1], len(value)
        return value

    def plain_row(row):
        assert type(row) is dict
        lengths = [len(value) if isinstance(value, list) else value for value in row.values()]
        return lengths, [(node, plain(row[node])) for node in graph if node in row]

    if isinstance(result, dict):
        return {source: plain_row(row) for source, row in result.items()}
    assert isinstance(result, Generator)
    return ((source, plain_row(row)) for source, row in result)


def printed_without_ties(function, graph, **kwargs):
    return printed(lambda: without_ties(function(graph, **kwargs), graph))


def networkx_searches(function, graph, **kwargs):
    """Whether NetworkX's own code makes a search from one node during the call."""
    codes = set()
    sys.setprofile(lambda frame, event, argument: codes.add(frame.f_code))
    try:
        printed(function, graph, **kwargs)
    finally:
        sys.setprofile(None)
    searches = [nx.single_source_shortest_path, nx.single_source_shortest_path_length]
    return any(search.orig_func.__code__ in codes for search in searches)


def edits_in_bulk(**backend):
    graph = nx.empty_graph(LARGE_SIZE)
    nx.harmonic_centrality(graph, **backend)
    edges = [(0, 1), (1, 2), (0, 2), (2, 3), (0, 3)]
    graph.add_edges_from(edge for edge in edges if not nx.has_path(graph, *edge, **backend))
    cycle = nx.cycle_graph(SIZE)
    cycle.add_edges_from((0, at) for at in range(SIZE) if nx.radius(cycle, **backend) > 6)
    return list(graph.edges), list(cycle.edges)


def edits_under_a_view(**backend):
    graph = nx.path_graph(SIZE + 1)
    view = graph.subgraph(range(SIZE))
    yield nx.diameter(view, **backend)
    graph.add_edge(0, SIZE - 1)
    yield nx.diameter(view, **backend)


def edits_of_the_adjacency(**backend):
    graph = nx.path_graph(SIZE)
    yield nx.diameter(graph, **backend)
    graph._adj[0][SIZE - 1] = graph._adj[SIZE - 1][0] = {}
    yield nx.diameter(graph, **backend)


def edits_between_items(**backend):
    graph = nx.path_graph(SIZE)
    for node, lengths in nx.all_pairs_shortest_path_length(graph, **backend):
        yield lengths
        graph.add_edge(0, node)


def edits_before_the_first_item(**backend):
    graph = nx.path_graph(SIZE)
    rows = nx.all_pairs_shortest_path_length(graph, **backend)
    graph.add_edge(0, SIZE - 1)
    return [sorted(lengths.items()) for _, lengths in rows]


def iterators_as_nodes(**backend):
    graph = nx.cycle_graph(SIZE)
    yield nx.eccentricity(graph, iter(graph), **backend)
    yield nx.harmonic_centrality(graph, iter(graph), **backend)
    graph.add_node("alone")
    yield nx.eccentricity(graph, iter([0]), **backend)


def seeded_results(**backend):
    graph = random_graph(nx.Graph, range(LARGE_SIZE))
    yield nx.closeness_centrality(graph, **backend)
    yield nx.harmonic_centrality(graph, **backend)
    yield [nx.approximation.diameter(graph, seed=seed) for seed in range(20)]
    yield nx.shortest_path(graph, 0, **backend)


def misuse():
    yield printed(nx.diameter, {node: [] for node in range(SIZE)})
    yield printed(nx.diameter, nx.path_graph(SIZE), None, False, None, None)
    yield printed(nx.has_path, nx.path_graph(SIZE))


def main():
    backend = {"backend": sys.argv[1]} if len(sys.argv) > 1 else {}
    outputs = {}
    outputs_without_ties = {}
    by_networkx = []
    for (label, graph), name in product(graphs().items(), FUNCTIONS):
        function = getattr(nx, name)
        for arguments in keywords(name, graph, with_declined=not backend):
            call = f"{name}({label}, {arguments})"
            outputs[call] = printed(function, graph, **arguments, **backend)
            if name in ALL_PAIRS and "source" not in arguments and "target" not in arguments:
                outputs_without_ties[call] = printed_without_ties(
                    function, graph, **arguments, **backend
                )
            if not arguments and networkx_searches(function, graph, **backend):
                by_networkx.append(call)
    for script in [
        edits_in_bulk,
        edits_under_a_view,
        edits_of_the_adjacency,
        edits_between_items,
        edits_before_the_first_item,
        iterators_as_nodes,
        seeded_results,
    ]:
        outputs[script.__name__] = printed(script, **backend)
    outputs["misuse"] = printed(misuse)
    transcript = {
        "outputs": outputs,
        "outputs_without_ties": outputs_without_ties,
        "by_networkx": by_networkx,
    }
    json.dump(transcript, sys.stdout)


if __name__ == "__main__":
    main()
