"""The backend `breadth` of NetworkX, which finds the functions by their names here."""

from breadth._networkx.choice import can_run, should_run
from breadth._networkx.converted import convert_from_nx, convert_to_nx
from breadth._networkx.fallback import by_networkx
from breadth._networkx.measures import (
    average_shortest_path_length,
    center,
    closeness_centrality,
    diameter,
    eccentricity,
    harmonic_centrality,
    periphery,
    radius,
)
from breadth._networkx.paths import (
    all_pairs_shortest_path,
    all_pairs_shortest_path_length,
    shortest_path,
    shortest_path_length,
)

# One search costs less than converting the graph.
ancestors = by_networkx("ancestors")
descendants = by_networkx("descendants")
connected_components = by_networkx("connected_components")
number_connected_components = by_networkx("number_connected_components")
is_connected = by_networkx("is_connected")
node_connected_component = by_networkx("node_connected_component")
weakly_connected_components = by_networkx("weakly_connected_components")
number_weakly_connected_components = by_networkx("number_weakly_connected_components")
is_weakly_connected = by_networkx("is_weakly_connected")
has_path = by_networkx("has_path")
bidirectional_shortest_path = by_networkx("bidirectional_shortest_path")
all_shortest_paths = by_networkx("all_shortest_paths")
single_source_shortest_path = by_networkx("single_source_shortest_path")
single_source_shortest_path_length = by_networkx("single_source_shortest_path_length")
single_target_shortest_path = by_networkx("single_target_shortest_path")
single_target_shortest_path_length = by_networkx("single_target_shortest_path_length")
