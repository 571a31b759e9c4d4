"""Turns the caller's grids into boards."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any

from . import _native
from ._arrays import chunks, plain_array
from ._boards import Board, counted, is_unordered
from ._errors import ArgumentError, InputError

LEAST_CELL = -1
CELL_LIMIT = 2**63


def from_grid(grid: Any, limits: _native.Limits) -> Board:
    if hasattr(grid, "__array__"):
        grid = plain_array(grid)
        if grid.dtype.kind != "O":
            return from_array(grid, limits)
    try:
        rows = [as_sequence(row) for row in as_sequence(grid)]
    except TypeError as error:
        raise ArgumentError("a grid is a 2-D array, a list of rows or a path") from error
    if not rows or not rows[0]:
        raise InputError("the grid has no cells")
    return Board(_native.Board.grid(len(rows), len(rows[0]), checked_rows(rows), limits))


def as_sequence(items: Any) -> Sequence[Any]:
    if is_unordered(items):
        raise InputError(f"a grid and its rows are lists, and not a {type(items).__name__}")
    return items if isinstance(items, list | tuple) else list(items)


def from_array(cells: Any, limits: _native.Limits) -> Board:
    if cells.ndim != 2 or cells.size == 0 or cells.dtype.kind not in "iuf":
        raise InputError(f"a grid is a 2-D array of numbers, not of {cells.dtype} in the shape {cells.shape}")
    rows, columns = cells.shape
    return Board(_native.Board.grid(rows, columns, checked_chunks(cells), limits))


def checked_chunks(cells: Any) -> Iterator[Any]:
    for chunk in chunks(cells, cells.dtype):
        in_range = chunk.min().item() >= LEAST_CELL and chunk.max().item() < CELL_LIMIT
        if not in_range or (chunk.dtype.kind == "f" and (chunk % 1).any()):
            raise InputError("a cell is 0 (empty), a stone's points (a whole number) or -1 (treasure)")
        yield chunk.astype("q")


def checked_rows(rows: Sequence[Sequence[Any]]) -> Iterator[object]:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has {counted(len(row), 'cell')}, but row 1 has {len(rows[0])}")
        for cell in row:
            if not (hasattr(cell, "__float__") and LEAST_CELL <= cell < CELL_LIMIT and cell % 1 == 0):
                raise InputError(f"row {number} holds {cell!r}, but a cell is 0, a stone's points or -1")
        yield array("q", map(int, row))
