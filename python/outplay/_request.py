"""What the caller asks of a board, and what the caller is told of how it was read."""

import operator
import reprlib
from collections.abc import Hashable
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from . import _native
from ._errors import ArgumentError, InputError

USUAL_WEIGHT = "weight"


@dataclass(frozen=True)
class Request:
    game: _native.Game
    limits: _native.Limits
    directed: bool | None
    # The ends, and perhaps the weight: by their names, or by numbers from 1.
    columns: list[Any] | None
    # What the weights are called, if the game needs them.
    weight: Hashable
    # These become warnings, once the board is read.
    notes: list[str] = field(default_factory=list)

    def is_directed(self, stated: bool | None = None) -> bool:
        """The caller's word comes first, then what the graph has `stated`, then the game's default."""
        if self.directed is not None:
            return bool(self.directed)
        return self.game.is_directed_by_default if stated is None else bool(stated)

    @property
    def names_its_weights(self) -> bool:
        """Whether the weights must go by their name. The usual name also stands for weights that have none."""
        return self.weight is not None and self.weight != USUAL_WEIGHT

    @property
    def picks_columns(self) -> bool:
        """Whether the caller has chosen columns, so that even plain rows are a table."""
        return self.columns is not None or isinstance(self.weight, int)

    def refuse_named_weights(self, entries: str) -> None:
        if self.names_its_weights:
            raise InputError(f'no weights are called {self.weight!r}: for {entries}, use weight="weight"')

    def refuse_columns(self, graph: object) -> None:
        if self.columns is not None:
            raise ArgumentError(f"columns= is for tables, and {type(graph).__name__} is none")


def chosen_columns(given: Any) -> list[Any] | None:
    if given is None:
        return None
    if isinstance(given, str | bytes | set | frozenset) or not hasattr(given, "__iter__"):
        raise ArgumentError(f"columns is a pair of names or of numbers from 1, such as (1, 2), not {given!r}")
    columns = [operator.index(column) if hasattr(column, "__index__") else column for column in given]
    if len(columns) not in (2, 3):
        raise InputError("the columns are two or three: the two ends, and perhaps the weight")
    return columns


def chosen_weight(given: Any, columns: list[Any] | None) -> Hashable:
    """What the weights are called, or None if they are not wanted."""
    if given is None:
        return None
    if type(given).__name__ == "bool" or callable(given) or not isinstance(given, Hashable):
        raise not_a_weights_name(given)
    weight = int(given) if isinstance(given, Integral) else given
    if columns is not None and columns[2:] and weight not in (USUAL_WEIGHT, columns[2]):
        raise InputError(f"weight={weight!r} and columns={tuple(columns)!r} both name the weights: leave one out")
    return weight


def not_a_weights_name(given: object) -> ArgumentError:
    return ArgumentError(
        f'weight is the name of a column or of an attribute, such as "weight", not {reprlib.repr(given)}'
    )
