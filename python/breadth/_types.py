"""The types of arguments that several modules take."""

from collections.abc import Callable, Hashable, Iterable

Columns = str | tuple[str | int, str | int]
Moves = int | str | tuple[int, int]
Reporter = Callable[[int, int | None], object]
Vertices = int | Iterable[Hashable] | None
