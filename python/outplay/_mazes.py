"""Mazes, whose vertices are `(row, column)`. The native board holds the cells, and calls them as in `r2c3`."""

import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._arrays import plain_array
from ._boards import Board, is_unordered, name_in_maze, text_of
from ._errors import ArgumentError, InputError
from ._frames import is_frame
from ._pickles import Copied, Reduced, reduced, restores
from ._run import Run


class Maze(Copied):
    """A graph of open cells, made by `outplay.maze`. It serves any number of games."""

    def __init__(self, native: _native.Board) -> None:
        assert native.maze_size is not None
        self._board = Board(native, cell_called, name_in_maze)
        self._rows, self._columns = native.maze_size

    @property
    def rows(self) -> int:
        return self._rows

    @property
    def columns(self) -> int:
        return self._columns

    def __repr__(self) -> str:
        return f"<Maze of {self.rows} × {self.columns} cells>"

    def __reduce__(self) -> Reduced:
        with Run() as limits:
            return reduced("Maze", *self._board.native.parts(limits))


@restores("Maze")
def restore(board: bytes, format: str | None) -> Maze:
    with Run() as limits:
        return Maze(_native.Board.restore(board, format, limits))


def maze(text: str | Iterable[Iterable[Any]], *, wall: str | None = None) -> Maze:
    """A graph of the open cells in `text`, or in a list of rows. Its vertices are `(row, column)`, from 1.

    `wall` has the characters that are walls: by default `#`, or where there is none `%`, or else `X`. Wherever a game
    takes a vertex, a mark such as "A" stands for the cell that holds it.
    """
    if wall is not None and not isinstance(wall, str):
        raise ArgumentError(f'wall is a string of characters, such as "#" or "1", not {wall!r}')
    if isinstance(text, os.PathLike) or (isinstance(text, str) and names_a_file(text)):
        raise ArgumentError("maze() takes a maze's text, not its path: pass the path to the game, or read the file")
    # A frame yields its columns, or their names.
    if is_frame(text):
        text = plain_array(text)
    if not is_in_order(text):
        raise ArgumentError(f"a maze is a string or a list of rows, not {type(text).__name__}")
    rows = without_indent(text) if isinstance(text, str) else "\n".join(row_text(row, wall) for row in text)
    with Run() as limits:
        return Maze(_native.Board.maze(text_of(rows), wall, limits))


def is_in_order(items: object) -> bool:
    return isinstance(items, Iterable) and not isinstance(items, bytes) and not is_unordered(items)


def names_a_file(text: str) -> bool:
    return "\n" not in text and os.path.isfile(text)  # noqa: PTH113 - `Path` raises at a long name.


def without_indent(text: str) -> str:
    """A string that opens with a line break is written between triple quotes, and indented as its code is."""
    if not text.startswith("\n"):
        return text
    rows = text[1:].rstrip(" \t").split("\n")
    indent = min((len(row) - len(row.lstrip(" \t")) for row in rows if row.strip()), default=0)
    return "\n".join(row[indent:] for row in rows)


def row_text(row: Any, wall: str | None) -> str:
    if isinstance(row, str):
        return row.rstrip("\r\n")
    if not is_in_order(row):
        raise ArgumentError(f"a maze's row is a string or a list of characters, not {type(row).__name__}")
    cells = list(row)
    for cell in cells:
        if len(str(cell)) != 1:
            raise InputError(f"a maze's cell is one character, not {cell!r}")
        if wall is None and not isinstance(cell, str):
            raise InputError('in a maze of digits, say which are walls, as in wall="1"')
    return "".join(map(str, cells))


def cell_called(name: str) -> tuple[int, int]:
    row, column = name.removeprefix("r").split("c")
    return int(row), int(column)
