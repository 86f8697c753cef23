"""Finds the two ends of the edges in a pandas frame, whose index may hold one or both."""

from typing import Any

from breadth import _native
from breadth._errors import InputError
from breadth._types import Columns

# The rules for choosing columns look at this many rows.
SAMPLE_ROWS = 1000


def ends_of(frame: Any, columns: Columns | None) -> Any:
    """A frame of the two ends, which are called `source` and `target` and hold no null."""
    import pandas as pd

    own = [(str(heading), frame.iloc[:, at]) for at, heading in enumerate(frame.columns)]
    levels = index_levels(frame)
    # The caller's numbers count the frame's own columns. The rules read a table from the left.
    table = levels + own if columns is None else own + levels
    cells = [sample_text(values) for _, values in table]
    rows = [list(row) for row in zip(*cells, strict=True)]
    chosen = _native.choose_columns([heading for heading, _ in table], rows, columns)
    source, target = (table[at][1] for at in chosen)

    nulls = source.isna().to_numpy() | target.isna().to_numpy()
    if nulls.any():
        raise InputError(f"the row {frame.index[nulls.argmax()]!r} has a null for an end")
    if columns is None and min(chosen) < len(levels) and len(own) >= 2:
        check_index_is_an_end(frame, source, target)
    return pd.DataFrame({"source": source.array, "target": target.array}, copy=False)


def index_levels(frame: Any) -> list[tuple[str, Any]]:
    """The index as columns with headings, as `index_col`, `set_index` and `groupby` leave them."""
    import pandas as pd

    index = frame.index
    if isinstance(index, pd.RangeIndex) and index.name is None:
        return []
    levels = []
    for at, name in enumerate(index.names):
        values = pd.Series(index.get_level_values(at))
        if name is not None and name in frame.columns:
            continue
        if name is not None:
            heading = str(name)
        elif index.nlevels == 1 and pd.api.types.is_integer_dtype(values):
            # Filtering and sorting leave such row numbers. The rules pass over a blank heading.
            heading = ""
        else:
            heading = f"level_{at}"
        levels.append((heading, values))
    return levels


def sample_text(values: Any) -> list[str]:
    first = values.head(SAMPLE_ROWS)
    pairs = zip(first.tolist(), first.isna().tolist(), strict=True)
    return ["" if is_null else str(cell) for cell, is_null in pairs]


def check_index_is_an_end(frame: Any, source: Any, target: Any) -> None:
    """An index may only label the rows, and ends that share a vertex show that it does more."""
    if share_a_value(source, target):
        return
    if None in frame.index.names or share_a_value(frame.iloc[:, 0], frame.iloc[:, 1]):
        raise InputError(
            "the index may hold ends of the edges, or only label the rows: "
            "say which two are the ends with columns=(A, B)"
        )


def share_a_value(first: Any, second: Any) -> bool:
    return bool(second.isin(first.head(SAMPLE_ROWS)).any())
