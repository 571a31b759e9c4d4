"""An exact solver for turn-based games on graphs and grids: who wins with best play, how soon, and how.

`fire`, `race`, `siege`, `token`, `cops`, `escape`, `geography` and `toll` solve the built-in games. `solve` and
`nimbers` solve yours, from its rules. `search` decides one position of a game that is too large for that. `load` opens
a solved game from its file.
"""

from ._answer import Answer
from ._engine import load, nimbers, search, solve
from ._errors import ArgumentError, InputError, LimitError, OutplayError, ReadError, RulesError, VerifyError
from ._games import cops, escape, fire, geography, race, siege, token, toll
from ._mazes import Maze, maze
from ._native import VERSION as _VERSION
from ._native import Value, again, move
from ._solution import Solution
from ._steps import Found, Step
from ._summary import Summary

__version__: str = _VERSION

__all__ = [
    "Answer",
    "ArgumentError",
    "Found",
    "InputError",
    "LimitError",
    "Maze",
    "OutplayError",
    "ReadError",
    "RulesError",
    "Solution",
    "Step",
    "Summary",
    "Value",
    "VerifyError",
    "again",
    "cops",
    "escape",
    "fire",
    "geography",
    "load",
    "maze",
    "move",
    "nimbers",
    "race",
    "search",
    "siege",
    "solve",
    "token",
    "toll",
]
