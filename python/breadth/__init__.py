"""How few steps, and which way? Breadth-first search on graphs, grids and state spaces.

>>> import breadth
>>> g = breadth.Graph([("ash", "birch"), ("birch", "cedar")])
>>> g.path("ash", "cedar")
['ash', 'birch', 'cedar']
"""

from breadth._errors import Error, InputError, LimitError, UnknownVertexError
from breadth._lesson import Lesson
from breadth._native import VERSION as __version__
from breadth._native import Tree, World, find_path, levels
from breadth._worlds import Graph, Grid, read

__all__ = [
    "Error",
    "Graph",
    "Grid",
    "InputError",
    "Lesson",
    "LimitError",
    "Tree",
    "UnknownVertexError",
    "World",
    "__version__",
    "find_path",
    "levels",
    "read",
]
