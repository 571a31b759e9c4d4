"""A native board, and the way between its names and the caller's own vertices."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Integral, Number, Rational, Real
from typing import Any

from . import _native
from ._errors import ArgumentError, InputError
from ._request import Request

# From here on, a float does not hold every integer.
EXACT_FLOATS = 2**53
# What converting takes at its peak. An edge is two places, in Python and again in Rust.
BYTES_PER_EDGE = 16
# A vertex has a name, and an entry in each of three tables.
BYTES_PER_VERTEX = 250

# Completes "… lacks an end", for the row at a place from 0.
RowName = Callable[[int], str]


@dataclass(frozen=True)
class Board:
    """A native board, which knows vertices by names, and the way between those and the caller's objects."""

    native: _native.Board
    vertex: Callable[[str], Any] = str
    name: Callable[[Any], str | None] = str


class ByName(dict[str, Any]):
    """The caller's own vertices, which a call finds by their names."""

    __call__ = dict.__getitem__


def is_whole(vertex: Any) -> bool:
    """Whether a vertex is an integer, or a float that stands for one."""
    if isinstance(vertex, int | Integral):
        return True
    is_float = isinstance(vertex, Real) and not isinstance(vertex, Rational)
    return is_float and abs(float(vertex)) < EXACT_FLOATS and float(vertex).is_integer()


def is_missing(vertex: Any) -> bool:
    """Whether a vertex is None, NaN, NaT, pandas' NA or NumPy's masked."""
    kind = type(vertex)
    if kind is int or kind is str or kind is tuple:
        return False
    if isinstance(vertex, Number) or kind.__name__ == "datetime64":
        return bool(vertex != vertex)
    return vertex is None or kind.__name__ in ("NAType", "NaTType", "MaskedConstant")


def is_unordered(items: object) -> bool:
    """Whether iterating gives no cells in their order: a dict yields its keys, and a set has no order."""
    return isinstance(items, Mapping | set | frozenset)


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 edge", "3 edges"."""
    plural = "vertices" if noun == "vertex" else f"{noun}s"
    return f"{number} {noun if number == 1 else plural}"


def row_at(place: int) -> str:
    return f"row {place} (counted from 0)"


def lacks_an_end(row: str, found: object) -> InputError:
    return InputError(f"{row} lacks an end: found {found!r}")


def text_of(value: object) -> str:
    """`str(value)`, as Rust can hold it."""
    return str(value).encode(errors="backslashreplace").decode()


def optional_text(name: str, text: str | None) -> str | None:
    """An option that must be a string, if it is given."""
    if text is not None and not isinstance(text, str):
        raise ArgumentError(f"{name} must be a string, not {text!r}")
    return None if text is None else text_of(text)


def number_name(vertex: Any) -> str | None:
    return str(int(vertex)) if is_whole(vertex) else None


def cell_name(vertex: Any) -> str | None:
    """What a maze calls `(row, column)`."""
    is_sequence = isinstance(vertex, tuple | list) or getattr(vertex, "ndim", None) == 1
    if not (is_sequence and len(vertex) == 2 and all(map(is_whole, vertex))):
        return None
    row, column = map(int, vertex)
    return f"r{row}c{column}"


def name_in_file(vertex: object) -> str | None:
    return str(vertex) if isinstance(vertex, str) else number_name(vertex)


def name_in_maze(vertex: object) -> str | None:
    """The native side finds the cell that a mark stands for."""
    return str(vertex) if isinstance(vertex, str) else cell_name(vertex)


def from_file(path: Any, format: str | None, header: bool | None, wall: str | None, request: Request) -> Board:
    # In pandas, `header=0` says that there is one. NumPy's truth values have one of these names too.
    if header is not None and type(header).__name__ not in ("bool", "bool_"):
        raise ArgumentError(f"header must be True or False, not {header!r}")
    format = optional_text("format", format)
    wall = optional_text("wall", wall)
    directed = None if request.directed is None else bool(request.directed)
    columns = None if request.columns is None else [text_of(column) for column in request.columns]
    weight = None if request.weight is None else text_of(request.weight)
    native, notes = _native.Board.read(
        os.fsdecode(path), request.game, format, directed, header, columns, wall, weight, request.limits
    )
    request.notes.extend(notes)
    return Board(native, str, name_in_file if native.maze_size is None else name_in_maze)
