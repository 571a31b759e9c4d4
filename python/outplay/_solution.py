"""A solved game, whether its values are in memory or in a table."""

import os
from collections.abc import Callable, Hashable, ItemsView, Iterator, Mapping, ValuesView
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Any, Generic, SupportsIndex, TypeVar

from . import _compiled
from ._errors import ArgumentError
from ._native import Solved, Value
from ._rules import Rules
from ._run import Run

State = TypeVar("State", bound=Hashable)
Item = TypeVar("Item")
Path = str | os.PathLike[str]

# The positions that iteration takes from the extension at a time.
BATCH = 2**14


@dataclass(frozen=True)
class Step(Generic[State]):
    """A move: the state that it leads to, whether it keeps the turn, its value for its maker, and what it gains."""

    state: State
    again: bool
    value: Value
    gain: int = 0

    def __repr__(self) -> str:
        has_points = self.gain or getattr(self.value, "score", None) is not None
        gain = f", gain={self.gain!r}" if has_points else ""
        return f"{type(self).__name__}(state={self.state!r}, again={self.again!r}, value={self.value!r}{gain})"


@dataclass(frozen=True)
class Found(Generic[State]):
    """The value of a search's start, which has no plies, and a move that keeps it unless the game is over."""

    value: Value
    step: Step[State] | None


class Solution(Mapping[State, Value]):
    """The value of every position. A lookup takes any symmetric form; iteration gives the canonical ones."""

    def __init__(self, solved: Solved, rules: Rules, run: Run, *, is_table: bool) -> None:
        self._solved = solved
        # The extension calls compiled rules by their addresses, so they are kept alive here.
        self._rules = rules
        self._run = run
        self._is_table = is_table

    def __getitem__(self, state: State) -> Value:
        may_ask_rules = self._rules.canonical is not None or self._rules.tier is not None
        with self._guard() if may_ask_rules else nullcontext():
            value = self._solved.value(state)
        if value is None:
            raise KeyError(state)
        return value

    def __len__(self) -> int:
        return len(self._solved)

    def __iter__(self) -> Iterator[State]:
        return self._in_batches(self._solved.states)

    def __repr__(self) -> str:
        return f"<Solution of {len(self)} positions>"

    def values(self) -> ValuesView[Value]:
        return Values(self)

    def items(self) -> ItemsView[State, Value]:
        return Items(self)

    def moves(self, state: State) -> list[Step[State]]:
        """Each move from `state`, in the rules' order."""
        if self._rules.moves is None:
            raise ArgumentError(
                "a table holds values, and moves and lines need the rules too: "
                "load it with outplay.load(path, moves, outcome=...)"
            )
        if state not in self:
            raise KeyError(state)
        with self._guard():
            return [Step(*step) for step in self._solved.moves(state)]

    def best_moves(self, state: State) -> list[State]:
        """The next states that keep the value: the quickest wins, the draws, the slowest losses, or the best scores."""
        steps = self.moves(state)
        value = self[state]
        return [step.state for step in steps if step.value == value]

    def line(self, state: State) -> Iterator[State]:
        """The states of best play after `state`. It is lazy, since in a draw it may never end."""

        def follow(best: list[State]) -> Iterator[State]:
            while best:
                yield best[0]
                best = self.best_moves(best[0])

        return follow(self.best_moves(state))

    def verify(self) -> None:
        """Checks every value against the rules, with code that is no part of the solver. Raises `VerifyError`.

        It also reads every checksum of a table. For one that was loaded without `moves`, that is all that it checks.
        """
        with self._run, self._guard():
            self._solved.verify()

    def save(
        self,
        path: Path,
        *,
        pack: Callable[[State], SupportsIndex] | None = None,
        unpack: Callable[[int], State] | None = None,
    ) -> None:
        """Writes a table for `outplay.load`. The file appears whole or not at all.

        It uses the `tier`, `pack` and `unpack` that were given to `solve` or `load`, unless it is given the last two.
        """
        file = file_name("path", path)
        rules = self._rules
        if pack is not None or unpack is not None:
            rules = replace(rules, pack=pack, unpack=unpack)

        has_keys = self._is_table or rules.is_compiled
        if has_keys and (rules.pack, rules.unpack) == (self._rules.pack, self._rules.unpack):
            with self._run, self._guard():
                self._solved.save(file)
        else:
            with self._run.on_one_thread() as limits:
                self._solved.save_packed(rules, file, limits)

    def _in_batches(self, take: Callable[[int, int], list[Item]]) -> Iterator[Item]:
        for first in range(0, len(self), BATCH):
            yield from take(first, BATCH)

    def _all_values(self) -> Iterator[Value]:
        return self._in_batches(self._solved.values)

    def _guard(self) -> AbstractContextManager[None]:
        return guard(self._rules, self._run)


class Values(ValuesView[Value]):
    """Reads the values in their order, which is far quicker than looking each up."""

    _mapping: Solution[Any]

    def __iter__(self) -> Iterator[Value]:
        return self._mapping._all_values()


class Items(ItemsView[State, Value]):
    """Pairs the states with those values."""

    _mapping: Solution[State]

    def __iter__(self) -> Iterator[tuple[State, Value]]:
        return zip(self._mapping, self._mapping._all_values(), strict=True)


def guard(rules: Rules, run: Run) -> AbstractContextManager[None]:
    """Surrounds whatever may call the rules."""
    return _compiled.exceptions_raised(run.limits) if rules.is_compiled else nullcontext()


def file_name(name: str, path: Path) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise ArgumentError(f"{name} must be the path of a file, not {path!r}")
    return os.fsdecode(path)
