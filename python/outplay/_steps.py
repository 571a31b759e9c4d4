"""A move with its value, and what a search has found."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ._native import Value
from ._pickles import Copied, Reduced, reduced, restores

State = TypeVar("State", bound=Hashable)


@restores("Step")
@dataclass(frozen=True)
class Step(Copied, Generic[State]):
    """A move: the state that it leads to, whether it keeps the turn, its value for its maker, its gain and its name."""

    state: State
    again: bool
    value: Value
    gain: int = 0
    name: str | None = None

    def __repr__(self) -> str:
        has_points = self.gain or getattr(self.value, "score", None) is not None
        gain = f", gain={self.gain!r}" if has_points else ""
        name = "" if self.name is None else f", name={self.name!r}"
        return f"{type(self).__name__}(state={self.state!r}, again={self.again!r}, value={self.value!r}{gain}{name})"

    def __reduce__(self) -> Reduced:
        return reduced("Step", self.state, self.again, self.value, self.gain, self.name)


@restores("Found")
@dataclass(frozen=True)
class Found(Copied, Generic[State]):
    """The value of a search's start, which has no plies, and a move that keeps it unless the game is over."""

    value: Value
    step: Step[State] | None

    def __reduce__(self) -> Reduced:
        return reduced("Found", self.value, self.step)
