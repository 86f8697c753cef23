"""Random NetworkX graphs: directed or not, with loops, repeats and odd nodes."""

import networkx as nx
from hypothesis import strategies as st


@st.composite
def graphs(draw):
    label = draw(st.sampled_from([int, str, lambda at: (at, "x")]))
    nodes = [label(at) for at in draw(st.permutations(range(draw(st.integers(1, 12)))))]
    graph = draw(st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]))()
    graph.add_nodes_from(nodes)
    end = st.sampled_from(nodes)
    graph.add_edges_from(draw(st.lists(st.tuples(end, end), max_size=30)))
    if draw(st.booleans()):
        nx.add_cycle(graph, nodes)
    return graph
