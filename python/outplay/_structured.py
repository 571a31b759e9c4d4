"""A solved game as a structured array of NumPy."""

from typing import Any

from ._contents import BATCH
from ._native import Limits, Solved

VALUE_FIELDS = ("outcome", "plies", "score")
# A row, a second one with its state as an object, and a small object.
BYTES_PER_OBJECT_ROW = 128


def to_numpy(solved: Solved, limits: Limits, *, is_unsigned: bool) -> Any:
    """The states are objects, unless they are all integers of 64 bits."""
    import numpy

    def row_type(state_type: str) -> Any:
        return numpy.dtype([("state", state_type), *((field, "int64") for field in VALUE_FIELDS)])

    rows, state_type = solved.rows(limits)
    if state_type != "object":
        return numpy.frombuffer(rows, row_type("uint64" if is_unsigned else state_type))

    limits.afford(len(solved) * BYTES_PER_OBJECT_ROW, f"an array of {len(solved)} positions")
    values = numpy.frombuffer(rows, row_type("int64"))
    # `empty` is four times slower, since it writes None into each row.
    array = numpy.zeros(len(solved), row_type("object"))
    for first in range(0, len(solved), BATCH):
        states = solved.states(first, BATCH)
        array["state"][first : first + BATCH] = numpy.fromiter(states, object, len(states))
    for field in VALUE_FIELDS:
        array[field] = values[field]
    return array
