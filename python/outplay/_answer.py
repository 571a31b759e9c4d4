"""A solved board, in the caller's own vertices."""

import copy
from functools import cached_property
from typing import Any, Literal, Self

from . import _native
from ._pickles import Copied, Reduced, reduced, restores
from ._question import Question
from ._run import Run

MOVES_IN_REPR = 6


class Answer(Copied):
    """Who wins, how soon, and how. Its attributes are the command's JSON fields; one that its game lacks is None.

    A move is a vertex; or a list of them, for the cops or one of several tokens; or `[row, column]`, from 1.
    In Jupyter an answer draws itself.
    """

    game: str
    board: dict[str, Any]
    outcome: Literal["win", "loss", "draw"]
    plies: int | None
    line: list[Any]
    line_complete: bool
    played: list[dict[str, Any]]
    to_move: int = 1
    verified: bool = False
    cost: int | float | None = None
    steps: int | None = None
    safe_hits: int | None = None
    nimber: int | None = None
    cop_number: int | None = None
    rounds: int | None = None

    def __init__(
        self, question: Question, fields: dict[str, Any], facts: dict[str, int | None], sentence: str, run: Run
    ) -> None:
        vars(self).update(facts)
        vars(self).update(fields)
        self._question = question
        self._facts = facts
        self._sentence = sentence
        self._run = run

    @cached_property
    def _session(self) -> _native.Session:
        """An answer that comes from a pickle solves its board again, if it is asked for more than it holds."""
        with self._run as limits:
            return self._question.solve(limits)

    @cached_property
    def moves(self) -> list[dict[str, Any]]:
        """`{move, outcome, plies}` for each legal move, for its maker.

        With weights it also has its `weight` and `cost`. The list is made when first asked for.
        """
        with self._run as limits:
            return self._session.moves(self._question.vertex, limits)

    @cached_property
    def values(self) -> dict[Any, dict[str, Any]] | None:
        """In token, `{outcome, plies, nimber}` for each vertex. The dict is made when first asked for."""
        return self._session.values(self._question.vertex)

    def svg(self, *, question: bool = False) -> str:
        """A picture of why, as SVG. A `question` shows the board and the rules, and no answer."""
        with self._run as limits:
            return self._session.svg(bool(question), limits)

    def html(self, *, question: bool = False) -> str:
        """A self-contained page that steps through the game. A `question` has only the moves played, and no answer."""
        with self._run as limits:
            return self._session.html(bool(question), limits)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        value: str = self.outcome
        if self.plies is not None:
            value += " in 1 ply" if self.plies == 1 else f" in {self.plies} plies"
        numbers = {"cost": self.cost, **self._facts}
        facts = [f"{name}={number}" for name, number in numbers.items() if number is not None]
        moves = [repr(move) for move in self.line[:MOVES_IN_REPR]]
        if len(self.line) > MOVES_IN_REPR or not self.line_complete:
            moves.append("...")
        parts = [value, *facts, f"line=[{', '.join(moves)}]"]
        return f"<Answer to {self.game}: {', '.join(parts)}>"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """The solved board never changes, so it is shared."""
        twin = copy.copy(self)
        vars(twin).update(copy.deepcopy(self._fields(), memo))
        return twin

    def __reduce__(self) -> Reduced:
        with self._run as limits:
            return reduced("Answer", self._question.parts(limits), self._fields(), self._facts, self._sentence)

    def _fields(self) -> dict[str, Any]:
        return {name: field for name, field in vars(self).items() if not name.startswith("_")}


@restores("Answer")
def restore(question: tuple[Any, ...], fields: dict[str, Any], facts: dict[str, int | None], sentence: str) -> Answer:
    run = Run()
    with run as limits:
        return Answer(Question.of_parts(question, limits), fields, facts, sentence, run)
