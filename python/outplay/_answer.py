"""A solved board, in the caller's own vertices."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._run import Run

MOVES_IN_REPR = 6


class Answer:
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
    steps: int | None = None
    safe_hits: int | None = None
    nimber: int | None = None
    cop_number: int | None = None
    rounds: int | None = None

    def __init__(self, session: _native.Session, vertex: Callable[[str], Any], line: int, run: Run) -> None:
        self._session = session
        self._vertex = vertex
        self._run = run
        with run as limits:
            vars(self).update(session.fields(line, vertex, limits))
        vars(self).update(session.facts())

    @cached_property
    def moves(self) -> list[dict[str, Any]]:
        """`{move, outcome, plies}` for each legal move, for its maker. The list is made when first asked for."""
        with self._run as limits:
            return self._session.moves(self._vertex, limits)

    @cached_property
    def values(self) -> dict[Any, dict[str, Any]] | None:
        """In token, `{outcome, plies, nimber}` for each vertex. The dict is made when first asked for."""
        return self._session.values(self._vertex)

    def svg(self) -> str:
        """A picture of why, as SVG."""
        with self._run as limits:
            return self._session.svg(limits)

    def html(self) -> str:
        """A self-contained page that steps through the game."""
        with self._run as limits:
            return self._session.html(limits)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._session.sentence()

    def __repr__(self) -> str:
        value: str = self.outcome
        if self.plies is not None:
            value += " in 1 ply" if self.plies == 1 else f" in {self.plies} plies"
        facts = [f"{name}={number}" for name, number in self._session.facts() if number is not None]
        moves = [repr(move) for move in self.line[:MOVES_IN_REPR]]
        if len(self.line) > MOVES_IN_REPR or not self.line_complete:
            moves.append("...")
        parts = [value, *facts, f"line=[{', '.join(moves)}]"]
        return f"<Answer to {self.game}: {', '.join(parts)}>"
