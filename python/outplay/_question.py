"""What an answer answers: enough to solve its board again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._boards import ByName
from ._mazes import cell_called

GAMES = _native.games()
# What a pickle calls each way from a name to the caller's vertex. Any other is a dict.
NAMINGS: dict[str, Callable[[str], Any]] = {"text": str, "number": int, "cell": cell_called}


@dataclass(frozen=True)
class Question:
    game: str
    settings: dict[str, object]
    board: _native.Board
    vertex: Callable[[str], Any]
    moves: list[str | list[str]]

    def solve(self, limits: _native.Limits, *, verify: bool = False) -> _native.Session:
        return _native.Session(GAMES[self.game], self.settings, self.board, self.moves, verify, limits)

    def parts(self, limits: _native.Limits) -> tuple[Any, ...]:
        """What a pickle holds of it."""
        if isinstance(self.vertex, ByName):
            naming: object = dict(self.vertex)
        else:
            naming = next(name for name, vertex in NAMINGS.items() if vertex is self.vertex)
        return (self.game, self.settings, self.board.parts(limits), naming, self.moves)

    @classmethod
    def of_parts(cls, parts: tuple[Any, ...], limits: _native.Limits) -> "Question":
        game, settings, (board, format), naming, moves = parts
        vertex = ByName(naming) if isinstance(naming, dict) else NAMINGS[naming]
        return cls(game, settings, _native.Board.restore(board, format, limits), vertex, moves)
