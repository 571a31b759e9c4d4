"""A solved board, in the caller's own vertices."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from ._boards import Board
from ._run import Run


@dataclass(frozen=True)
class Question:
    """A game and its options, with vertices and moves as the command line takes them."""

    game: str
    starts: list[str]
    goal: str | None
    number: int | None
    misere: bool
    moves: list[str]
    line: int
    verify: bool
    each_move: bool = False
    all: bool = False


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

    def __init__(self, board: Board, question: Question, run: Run) -> None:
        self._board, self._question, self._run = board, question, run
        fields, self._sentence = self._ask(question)
        vars(self).update(fields)
        self.line = [self._move(move) for move in fields["line"]]
        self.played = self._valued(fields.get("played", []))

    @cached_property
    def moves(self) -> list[dict[str, Any]]:
        """`{move, outcome, plies}` for each legal move, for its maker. It is worked out when first asked for."""
        return self._valued(self._ask(replace(self._question, each_move=True, verify=False, line=0))[0]["moves"])

    @cached_property
    def values(self) -> dict[Any, dict[str, Any]] | None:
        """In token, `{outcome, plies, nimber}` for each vertex. It is worked out when first asked for."""
        if self.game != "token":
            return None
        table = self._ask(replace(self._question, all=True, verify=False, line=0))[0]["values"]
        return {self._board.vertex(name): value for name, value in table.items()}

    def svg(self) -> str:
        """A picture of why, as SVG."""
        with self._run as limits:
            return self._board.native.draw(self._question, False, limits)

    def html(self) -> str:
        """A self-contained page that steps through the game."""
        with self._run as limits:
            return self._board.native.draw(self._question, True, limits)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        plies = "" if self.plies is None else f" in {self.plies} {'ply' if self.plies == 1 else 'plies'}"
        line = [repr(move) for move in self.line[:6]] + ["..."] * (len(self.line) > 6 or not self.line_complete)
        facts = ("steps", "safe_hits", "nimber", "cop_number", "rounds")
        known = "".join(f", {name}={getattr(self, name)}" for name in facts if getattr(self, name) is not None)
        return f"<Answer to {self.game}: {self.outcome}{plies}{known}, line=[{', '.join(line)}]>"

    def _ask(self, question: Question) -> tuple[dict[str, Any], str]:
        with self._run as limits:
            fields, sentence = self._board.native.report(question, limits)
        return json.loads(fields), sentence

    def _move(self, move: Any) -> Any:
        if self.game == "siege":
            return move
        return [self._board.vertex(name) for name in move] if isinstance(move, list) else self._board.vertex(move)

    def _valued(self, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [entry | {"move": self._move(entry["move"])} for entry in entries]
