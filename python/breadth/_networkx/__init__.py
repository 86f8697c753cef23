"""The backend `breadth` of NetworkX, which finds the functions by their names here."""

from breadth._networkx.choice import can_run, should_run
from breadth._networkx.components import (
    ancestors,
    connected_components,
    descendants,
    is_connected,
    node_connected_component,
    number_connected_components,
)
from breadth._networkx.converted import convert_from_nx, convert_to_nx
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
    all_shortest_paths,
    bidirectional_shortest_path,
    has_path,
    shortest_path,
    shortest_path_length,
    single_source_shortest_path,
    single_source_shortest_path_length,
    single_target_shortest_path,
    single_target_shortest_path_length,
)

weakly_connected_components = connected_components
number_weakly_connected_components = number_connected_components
is_weakly_connected = is_connected
