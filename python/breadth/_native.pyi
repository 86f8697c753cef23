from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from os import PathLike
from typing import Any, Literal, Self, TypedDict, TypeVar, Unpack, final, type_check_only

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from breadth._lesson import Lesson
from breadth._types import Columns, Moves, Reporter, Vertices

__all__ = [
    "VERSION",
    "Handle",
    "Tree",
    "World",
    "choose_columns",
    "find_path",
    "levels",
    "of_adjacency",
    "of_arrow",
    "of_bytes",
    "of_cells",
    "of_file",
    "of_integers",
    "of_pairs",
    "of_texts",
    "run_command",
    "write_text",
]

VERSION: str

_State = TypeVar("_State", bound=Hashable)

@type_check_only
class _Options(TypedDict, total=False):
    max_depth: int | None
    max_states: int | None
    avoid: Iterable[Any] | None
    direction: Literal["out", "in", "both"] | None
    progress: bool | Reporter | None

@final
class Handle:
    @property
    def is_grid(self) -> bool: ...

@final
class Tree:
    @property
    def distances(self) -> NDArray[np.int32]: ...
    @property
    def parents(self) -> NDArray[np.int32]: ...
    def path(self, vertex: Any) -> list[Any] | None: ...
    def levels(self) -> list[list[Any]]: ...
    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...

@disjoint_base
class World:
    def __new__(cls, handle: Handle) -> Self: ...
    @property
    def vertices(self) -> list[Any]: ...
    def index(self, vertex: Any) -> int: ...
    def distances(
        self,
        source: Any = None,
        *,
        sources: Iterable[Any] | None = None,
        **options: Unpack[_Options],
    ) -> NDArray[np.int32]: ...
    def search(
        self,
        source: Any = None,
        *,
        sources: Iterable[Any] | None = None,
        **options: Unpack[_Options],
    ) -> Tree: ...
    def path(self, source: Any, target: Any, **options: Unpack[_Options]) -> list[Any] | None: ...
    def distance(self, source: Any, target: Any, **options: Unpack[_Options]) -> int | None: ...
    def all_paths(
        self, source: Any, target: Any, **options: Unpack[_Options]
    ) -> Iterator[list[Any]]: ...
    def count_paths(self, source: Any, target: Any, **options: Unpack[_Options]) -> int: ...
    def pairs(
        self, froms: Iterable[Any], tos: Iterable[Any], **options: Unpack[_Options]
    ) -> NDArray[np.int64]: ...
    def matrix(
        self,
        sources: Iterable[Any] | None = None,
        targets: Iterable[Any] | None = None,
        **options: Unpack[_Options],
    ) -> NDArray[np.int32]: ...
    def stats(
        self, *, diameter: bool = False, histogram: bool = False, **options: Unpack[_Options]
    ) -> dict[str, Any]: ...
    def components(self, **options: Unpack[_Options]) -> NDArray[np.int32]: ...
    def diameter(self, **options: Unpack[_Options]) -> int: ...
    def eccentricity(self, **options: Unpack[_Options]) -> NDArray[np.int32]: ...
    def closeness(self, **options: Unpack[_Options]) -> NDArray[np.float64]: ...
    def harmonic(self, **options: Unpack[_Options]) -> NDArray[np.float64]: ...
    def tour(self, stops: Iterable[Any], **options: Unpack[_Options]) -> list[Any] | None: ...
    def explain(
        self,
        source: Any,
        *,
        to: Any = None,
        lang: Literal["en", "zh"] = "en",
        **options: Unpack[_Options],
    ) -> Lesson: ...
    def save(self, path: str | PathLike[str]) -> None: ...

def find_path(
    start: _State,
    successors: Callable[[_State], Iterable[_State]],
    goal: _State | Callable[[_State], object],
    *,
    predecessors: Callable[[_State], Iterable[_State]] | None = None,
    max_depth: int | None = None,
    max_states: int | None = None,
) -> list[_State] | None: ...
def levels(
    start: _State,
    successors: Callable[[_State], Iterable[_State]],
    *,
    max_depth: int | None = None,
    max_states: int | None = None,
) -> Iterator[list[_State]]: ...
def choose_columns(
    header: list[str], rows: list[list[str]], columns: Columns | None
) -> list[int]: ...
def of_adjacency(
    adjacency: Iterable[Any], directed: bool, vertices: Vertices, keep_order: bool
) -> Handle: ...
def of_arrow(
    table: object, directed: bool, vertices: Vertices, columns: Columns | None
) -> Handle: ...
def of_bytes(saved: bytes, labels: Iterable[Hashable] | None, is_text: bool) -> Handle: ...
def of_cells(open: NDArray[np.bool_], moves: Moves) -> Handle: ...
def of_file(path: str | PathLike[str], progress: object, **keywords: object) -> Handle: ...
def of_integers(
    ends: Sequence[NDArray[Any]],
    directed: bool,
    vertices: Vertices,
    labels: Iterable[Hashable] | None,
) -> Handle: ...
def of_pairs(pairs: Iterable[Any], directed: bool, vertices: Vertices) -> Handle: ...
def of_texts(ends: Sequence[list[str]], directed: bool, vertices: Vertices) -> Handle: ...
def run_command(launcher: Sequence[str], args: Sequence[str]) -> int: ...
def write_text(path: str | PathLike[str], text: str) -> None: ...
