"""What a whole game is like."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from ._native import Solved, Value
from ._pickles import Reduced, reduced, restores
from ._run import Run
from ._steps import State, Step


@dataclass(frozen=True, eq=False, repr=False)
class Summary(Generic[State]):
    """The positions of a solved game by their values, its deepest wins, and its openings.

    It prints as tables, and in Jupyter with a chart.
    """

    # The positions that have each outcome for the player to move.
    wins: int
    losses: int
    draws: int
    # The ten wins of the most plies or the highest scores, in their canonical forms, the deepest first.
    deepest: list[tuple[State, Value]]
    # The moves from each of the first hundred starts.
    starts: dict[State, list[Step[State]]]
    _text: str
    _html: str
    _make_histogram: Callable[[], dict[Any, int]]

    @property
    def positions(self) -> int:
        return self.wins + self.losses + self.draws

    @cached_property
    def histogram(self) -> dict[Any, int]:
        """The number of positions for each `(outcome, plies)` or, in a scored game, each score. The best come first."""
        return self._make_histogram()

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html

    def __reduce__(self) -> Reduced:
        counts = (self.wins, self.losses, self.draws)
        return reduced("Summary", counts, self.histogram, self.deepest, self.starts, self._text, self._html)


@restores("Summary")
def restore(
    counts: tuple[int, int, int],
    histogram: dict[Any, int],
    deepest: list[tuple[State, Value]],
    starts: dict[State, list[Step[State]]],
    text: str,
    html: str,
) -> Summary[State]:
    return Summary(*counts, deepest, starts, text, html, histogram.copy)


def summarise(solved: Solved, run: Run) -> Summary[Any]:
    parts = solved.summary()
    histogram = parts["histogram"]
    starts = {start: [Step(*step) for step in steps] for start, steps in parts["starts"]}
    counts = (parts["wins"], parts["losses"], parts["draws"])
    limits = run.limits
    return Summary(*counts, parts["deepest"], starts, parts["text"], parts["html"], lambda: histogram.to_dict(limits))
