"""A table of any library, as its names and its columns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ._arrays import CHUNK
from ._boards import RowName, row_at

NAMES_SHOWN = 10


@dataclass(frozen=True)
class Table:
    names: list[Any]
    rows: int
    # The column at a place from 0: a list, or a NumPy array with nothing masked.
    column: Callable[[int], Any]
    row_name: RowName = row_at

    def called(self, *words: str) -> list[int]:
        """The columns whose names are one of these words, in any case."""
        return [place for place, name in enumerate(self.names) if str(name).strip().lower() in words]


def values(column: Any) -> Iterator[Any]:
    """A column's values, as Python's own objects."""
    for start in range(0, len(column), CHUNK):
        part = column[start : start + CHUNK]
        # `tolist` would make integers of fine times, and `list` keeps NumPy's own.
        is_converted = hasattr(part, "dtype") and part.dtype.kind not in "mM"
        yield from part.tolist() if is_converted else part


def first_value(table: Table, place: int) -> Any:
    return next(values(table.column(place)[:1]))


def shown(names: Sequence[Any]) -> str:
    more = ", ..." if len(names) > NAMES_SHOWN else ""
    return ", ".join(map(repr, names[:NAMES_SHOWN])) + more or "none"
