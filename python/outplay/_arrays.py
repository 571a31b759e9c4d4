"""Reads NumPy arrays without copying them whole. NumPy is imported only for an object that is an array already."""

from collections.abc import Iterable
from typing import Any

from ._errors import InputError

# The items that are converted at a time.
CHUNK = 1 << 16


def is_numbers(column: Any) -> bool:
    return hasattr(column, "dtype") and column.dtype.kind in "iuf"


def plain_array(items: Any) -> Any:
    import numpy as np

    if np.ma.is_masked(items):
        raise InputError("the array has masked entries")
    return np.asarray(items)


def chunks(items: Any, dtype: Any) -> Iterable[Any]:
    """The items row by row, cast to `dtype`, in buffers. Each is valid until the next is taken."""
    import numpy as np

    return np.nditer(
        items,
        flags=["external_loop", "buffered", "zerosize_ok"],
        op_flags=["readonly", "aligned"],
        op_dtypes=np.dtype(dtype),
        casting="unsafe",
        order="C",
        buffersize=CHUNK,
    )
