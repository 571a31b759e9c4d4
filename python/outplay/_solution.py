"""A solved game, whether its values are in memory or in a table."""

import copy
import os
from collections.abc import Callable, ItemsView, Iterator, Mapping, ValuesView
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from numbers import Number
from typing import Any, Self, SupportsIndex, TypeVar

from . import _compiled, _structured
from ._boards import optional_text
from ._contents import BATCH, Given, InMemory, contents_of, solved_of
from ._errors import ArgumentError
from ._native import Solved, Value
from ._pickles import Copied, Reduced, reduced, restores
from ._rules import Rules, require_function
from ._run import Run
from ._steps import State, Step
from ._summary import Summary, summarise

Item = TypeVar("Item")
Path = str | os.PathLike[str]
Show = Callable[[State], object]
# How a state is shown, the game's title, and its rules in sentences.
Words = tuple[Show[Any], str | None, str | None]


class Solution(Copied, Mapping[State, Value]):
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
            raise self._missing(state)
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
        self._require_moves_from(state)
        with self._guard():
            return [Step(*step) for step in self._solved.moves(state)]

    def best_moves(self, state: State) -> list[State]:
        """The next states that keep the value: the quickest wins, the draws, the slowest losses, or the best scores."""
        steps = self.moves(state)
        value = self[state]
        return [step.state for step in steps if step.value == value]

    def winning_moves(self, state: State) -> list[State]:
        """The next states that win, however slowly or narrowly."""
        return [step.state for step in self.moves(state) if step.value.outcome == "win"]

    def line(self, state: State) -> Iterator[State]:
        """The states of best play after `state`. It is lazy, since in a draw it may never end."""

        def follow(best: list[State]) -> Iterator[State]:
            while best:
                yield best[0]
                best = self.best_moves(best[0])

        return follow(self.best_moves(state))

    def summary(self) -> Summary[State]:
        """Counts the positions by their values, finds the deepest wins, and values the moves from the starts."""
        with self._run, self._guard():
            return summarise(self._solved, self._run)

    def to_numpy(self) -> Any:
        """A structured array with a row for each position, which pandas and Polars take as it is.

        Its fields are `state`, `outcome` (-1, 0 or 1), `plies` (-1 for none) and `score` (0 for none).
        """
        with self._run as limits:
            return _structured.to_numpy(self._solved, limits, is_unsigned=self._rules.is_compiled)

    def play(self, start: State, *, show: Show[State] = str, second: bool = False, rules: str | None = None) -> None:
        """Plays against you from `start`, in a terminal or in Jupyter, and names your mistakes.

        You type a move's name or number, or `hint`, `undo` or `quit`. `show(state)` is a state as text, and `rules` is
        printed first. You move first, or else `second`.
        """
        words = self._words(start, show, None, rules)
        with self._guard():
            self._solved.play(start, words, bool(second))

    def html(self, start: State, *, show: Show[State] = str, title: str | None = None, rules: str | None = None) -> str:
        """A self-contained page on which to play from `start`, with `rules` as its introduction.

        It holds the whole game if that is small, and otherwise the part near the start.
        """
        words = self._words(start, show, title, rules)
        with self._run, self._guard():
            return self._solved.html(start, words)

    def svg(self, start: State, *, show: Show[State] = str, title: str | None = None) -> str:
        """A picture of the best line from `start`, with the value of each alternative."""
        words = self._words(start, show, title, None)
        with self._run, self._guard():
            return self._solved.svg(start, words)

    def verify(self) -> None:
        """Checks every value against the rules, with code that is no part of the solver. Raises `VerifyError`.

        Then it checks `canonical` on the real positions: all of them if they are few, and else a sample.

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

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A solution never changes, so its values are shared."""
        return copy.copy(self)

    def __reduce__(self) -> Reduced:
        rules = self._rules.parts()
        with self._run as limits:
            contents = contents_of(self._solved, limits)
        return reduced("Solution", rules, contents, self._solved.given_starts())

    def _require_moves_from(self, state: State) -> None:
        if self._rules.moves is None:
            ending = "score" if self._solved.is_scored() else "outcome"
            raise ArgumentError(
                "a table holds values, and moves and lines need the rules too: "
                f"load it with outplay.load(path, moves, {ending}=...), and the other functions that solve was given"
            )
        if state not in self:
            raise self._missing(state)

    def _missing(self, state: State) -> KeyError:
        """The error for a state that is not here. It says so if no state of that kind could be."""
        error = KeyError(state)
        if isinstance(state, Number):
            return error
        if self._rules.is_compiled:
            error.add_note("The states of compiled rules are integers. Look up the integer that stands for this one.")
        elif self._is_table and self._rules.pack is None:
            error.add_note("The table's states are integers. For other states, load needs pack= and unpack=.")
        return error

    def _words(self, start: State, show: Show[State], title: str | None, rules: str | None) -> Words:
        """Checks what is to be played or drawn."""
        require_function("show", show)
        self._require_moves_from(start)
        return show, optional_text("title", title), optional_text("rules", rules)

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


@restores("Solution")
def restore(functions: dict[str, Any], contents: bytes | InMemory, given: Given) -> Solution[Any]:
    rules = Rules.of_parts(functions)
    run = Run(rules.threads(None))
    with run as limits, guard(rules, run):
        solved = solved_of(contents, given, rules.native(), limits)
    return Solution(solved, rules, run, is_table=isinstance(contents, bytes))


def guard(rules: Rules, run: Run) -> AbstractContextManager[None]:
    """Surrounds whatever may call the rules."""
    return _compiled.exceptions_raised(run.limits) if rules.is_compiled else nullcontext()


def file_name(name: str, path: Path) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise ArgumentError(f"{name} must be the path of a file, not {path!r}")
    return os.fsdecode(path)
