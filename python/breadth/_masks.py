"""An array of bools that stands for the vertices where it is True."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from breadth._edges import is_instance
from breadth._errors import InputError


def labels_of(mask: Any) -> list[Any] | None:
    """The vertices that a pandas mask selects by its index, unless that only counts its rows."""
    if not is_instance(mask, "pandas", "Series") or is_instance(mask.index, "pandas", "RangeIndex"):
        return None
    labels: list[Any] = mask.index[flags_of(mask)].tolist()
    return labels


def flags_of(mask: Any) -> NDArray[np.bool_]:
    flags = np.asarray(mask)
    if flags.dtype != bool or (is_masked_array(mask) and mask.mask.any()):
        raise InputError("a mask holds only True and False")
    # An image's bools can be bytes other than 0 and 1.
    return np.asarray(np.not_equal(flags.view(np.uint8), 0, order="C"))


def is_masked_array(array: object) -> bool:
    return is_instance(array, "numpy.ma", "MaskedArray")
