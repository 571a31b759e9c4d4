"""A solved game as a structured array of NumPy."""

from collections.abc import Iterator
from typing import Any

from ._native import Limits, Solved

VALUE_FIELDS = ("outcome", "plies", "score")
# A row, a second one with its state as an object, and a small object.
BYTES_PER_OBJECT_ROW = 128


def to_numpy(solved: Solved, states: Iterator[Any], limits: Limits, *, is_unsigned: bool) -> Any:
    """`states` is read only if they are not all integers of 64 bits."""
    import numpy

    def row_type(state_type: str) -> Any:
        return numpy.dtype([("state", state_type), *((field, "int64") for field in VALUE_FIELDS)])

    rows, state_type = solved.rows(limits)
    if state_type != "object":
        return numpy.frombuffer(rows, row_type("uint64" if is_unsigned else state_type))

    limits.afford(len(solved) * BYTES_PER_OBJECT_ROW, f"an array of {len(solved)} positions")
    values = numpy.frombuffer(rows, row_type("int64"))
    array = numpy.empty(len(solved), row_type("object"))
    array["state"] = numpy.fromiter(states, object, len(solved))
    for field in VALUE_FIELDS:
        array[field] = values[field]
    return array
