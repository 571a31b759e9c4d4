"""Solves a board for any game of the native list."""

import os
import warnings
from collections.abc import Iterable
from typing import Any, TypedDict

from . import _native
from ._answer import Answer
from ._boards import Board, from_file
from ._errors import ArgumentError, InputError
from ._graphs import from_graph
from ._grids import from_grid
from ._question import GAMES, Question
from ._request import Request, chosen_columns
from ._run import Run, Size, whole

FOR_FILES = {"format", "header", "wall"}
FOR_GRAPHS = {"directed", "columns", "wall"}
# The frames from `ask` up to the user's call of a game.
CALLER = 3


class Options(TypedDict, total=False):
    """What every game also takes. docs/python.md explains each."""

    play: Iterable[Any]
    verify: bool
    directed: bool | None
    format: str | None
    header: bool | None
    columns: Iterable[Any] | None
    wall: str | None
    threads: int | None
    max_memory: Size | None
    progress: bool | None


def ask(name: str, source: Any, line: int, options: Options, /, **own_options: Any) -> Answer:
    """Solves the board in `source`. Of the game's own options, one that is None takes its default."""
    game = GAMES[name]
    check_options(game, source, options)
    run = Run(options.get("threads"), options.get("max_memory"), options.get("progress"))
    line = whole("line", line, least=0, bits=64)
    with run as limits:
        request = Request(game, limits, options.get("directed"), chosen_columns(options.get("columns")))
        board = read(source, options, request)
        for note in request.notes:
            warnings.warn(note, stacklevel=CALLER)
        settings = native_options(game, board, own_options)
        moves = native_moves(game, board, options.get("play", ()))
        question = Question(name, settings, board.native, board.vertex, moves)
        session = question.solve(limits, verify=bool(options.get("verify")))
        fields = session.fields(line, board.vertex, limits)
    answer = Answer(question, fields, dict(session.facts()), session.sentence(), run)
    answer._session = session
    return answer


def read(source: Any, options: Options, request: Request) -> Board:
    if is_path(source):
        refuse_text(source, request.game)
        return from_file(source, options.get("format"), options.get("header"), options.get("wall"), request)
    if request.game.is_on_a_grid:
        return from_grid(source, request.limits)
    return from_graph(source, request)


def refuse_text(path: Any, game: _native.Game) -> None:
    """A string of several lines is a board's own text, unless a file is really called so."""
    if isinstance(path, os.PathLike) or "\n" not in os.fsdecode(path).strip() or os.path.lexists(path):
        return
    advice = "pass a list of rows of numbers" if game.is_on_a_grid else "for a maze, pass outplay.maze(text)"
    raise InputError(f"a string is a file's path, but this has several lines: {advice}, or save the text in a file")


def is_path(source: object) -> bool:
    return isinstance(source, str | bytes | os.PathLike)


def check_options(game: _native.Game, source: object, options: Options) -> None:
    for name in options:
        if name not in Options.__annotations__ or (name in FOR_GRAPHS and game.is_on_a_grid):
            raise ArgumentError(f"{game.name}() takes no {name!r}")
        if name in FOR_FILES and not is_path(source):
            raise ArgumentError(f"{game.name}() takes no {name!r} except with a path")


def native_options(game: _native.Game, board: Board, options: dict[str, Any]) -> dict[str, object]:
    converted: dict[str, object] = {}
    for name, given in options.items():
        if given is None:
            continue
        match game.options[name]:
            case "vertex":
                converted[name] = named(board, given)
            case "vertices":
                converted[name] = [named(board, vertex) for vertex in given]
            case "count":
                converted[name] = whole(name, given, least=1, bits=32)
            case "switch":
                converted[name] = bool(given)
    return converted


def native_moves(game: _native.Game, board: Board, moves: Iterable[Any]) -> list[str | list[str]]:
    """Each move as a name, or as a list of its parts."""
    if isinstance(moves, str):
        raise ArgumentError(f"play is a list of moves: play=[{moves!r}]")
    converted: list[str | list[str]] = []
    for move in moves:
        is_vertex = not game.is_on_a_grid and board.name(move) is not None
        if isinstance(move, list | tuple) and not is_vertex:
            converted.append([named(board, part) for part in move])
        else:
            converted.append(named(board, move))
    return converted


def named(board: Board, vertex: object) -> str:
    name = board.name(vertex)
    if name is None:
        raise InputError(f"there is no vertex {vertex!r}")
    return name
