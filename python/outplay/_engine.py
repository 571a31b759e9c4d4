"""Any game, from its rules."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from . import _compiled, _native
from ._errors import ArgumentError
from ._native import Value, again
from ._run import Run

State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True)
class Step(Generic[State]):
    """A move: the state that it leads to, whether it keeps the turn, and its value for its maker."""

    state: State
    again: bool
    value: Value


class Solution(Mapping[State, Value]):
    """The value of every position. A lookup takes any symmetric form; iteration gives the canonical ones."""

    def __init__(self, rules: dict[str, Any], starts: Iterable[State], run: Run) -> None:
        # The native table calls compiled rules by their addresses, so they are kept alive here.
        self._rules, self._run = rules, run
        self._is_compiled = any(map(_compiled.is_compiled, rules.values()))
        with run as limits, self._guard():
            if self._is_compiled:
                self._table = _native.Table.of_compiled(*_compiled.addresses(rules), starts, limits)
            else:
                self._table = _native.Table.of_python(
                    rules["moves"], rules["outcome"], rules["canonical"], starts, limits
                )

    def __getitem__(self, state: State) -> Value:
        with self._guard() if self._rules["canonical"] else nullcontext():
            value = self._table.value(state)
        if value is None:
            raise KeyError(state)
        return value

    def __len__(self) -> int:
        return len(self._table)

    def __iter__(self) -> Iterator[State]:
        for first in range(0, len(self), 4096):
            yield from self._table.states(first, 4096)

    def __repr__(self) -> str:
        return f"<Solution of {len(self)} positions>"

    def moves(self, state: State) -> list[Step[State]]:
        """Each move from `state`, in the rules' order."""
        if state not in self:
            raise KeyError(state)
        with self._guard():
            return [Step(*step) for step in self._table.moves(state)]

    def best_moves(self, state: State) -> list[State]:
        """The next states that keep the value: the quickest wins, the draws, or the slowest losses."""
        value = self[state]
        return [step.state for step in self.moves(state) if step.value == value]

    def line(self, state: State) -> Iterator[State]:
        """The states of best play after `state`. It is lazy, since in a draw it may never end."""

        def follow(best: list[State]) -> Iterator[State]:
            while best:
                yield best[0]
                best = self.best_moves(best[0])

        return follow(self.best_moves(state))

    def verify(self) -> None:
        """Checks every value against the rules, with code that is no part of the solver. Raises `VerifyError`."""
        with self._run, self._guard():
            self._table.verify()

    def _guard(self) -> Any:
        return _compiled.exceptions_raised(self._run.meter) if self._is_compiled else nullcontext()


def solve(
    moves: Callable[[State], Iterable[State | again]],
    starts: Iterable[State],
    *,
    outcome: Callable[[State], Literal["win", "loss", "draw"] | None] | None = None,
    canonical: Callable[[State], State] | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Solution[State]:
    """Solves every position that can be reached from the list `starts`. A state is any hashable object.

    `moves(state)` yields the next states, each as `again(state)` if the turn is kept; a player with none loses.
    `outcome(state)` is the result for the player to move if the game is over, and otherwise None.
    `canonical(state)` is one representative of the states that are symmetric to it.

    Rules in Python run on the caller's thread. Rules compiled with Numba's `cfunc` run on all `threads`.
    """
    rules = {"moves": moves, "outcome": outcome, "canonical": canonical}
    for name, rule in rules.items():
        if not callable(rule) and (rule is not None or name == "moves"):
            raise ArgumentError(f"{name} must be a function, not {rule!r}")
    return Solution(
        rules, listed("starts", starts), Run(threads if _compiled.is_compiled(moves) else 1, max_memory, progress)
    )


def nimbers(
    options: Callable[[State], Iterable[Iterable[State]]],
    positions: Iterable[State],
    *,
    max_memory: int | None = None,
    progress: bool | None = None,
) -> list[int]:
    """The nimber of each position of an impartial game without cycles.

    `options(position)` yields, for each move, the list of independent parts that it leaves: one, several or none.
    """
    with Run(1, max_memory, progress) as limits:
        return _native.nimbers(options, listed("positions", positions), limits)


def listed(name: str, states: Iterable[State]) -> Iterable[State]:
    """Refuses what could as well be one state as several."""
    if isinstance(states, tuple | frozenset | str | bytes) or not isinstance(states, Iterable):
        several = f", or list({name}) if it holds several" if isinstance(states, tuple | frozenset) else ""
        raise ArgumentError(f"{name} must be a list of states: write [{states!r}] for this one state{several}")
    return states
