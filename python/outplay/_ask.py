"""Solves a board for any game of the native list."""

import os
import warnings
from collections.abc import Iterable
from numbers import Real
from typing import Any, TypedDict

from . import _native
from ._answer import Answer
from ._boards import Board, from_file, number_name
from ._errors import ArgumentError, InputError
from ._graphs import from_graph
from ._grids import from_grid
from ._question import GAMES, Question
from ._request import Request, chosen_columns, chosen_weight
from ._run import Run, Size, whole

FOR_FILES = {"format", "header", "wall"}
FOR_GRAPHS = {"directed", "columns", "wall"}
# The frames from `ask` up to the user's call of a game.
CALLER = 3


class Options(TypedDict, total=False):
    """What every game also takes. docs/python.md explains each."""

    play: Iterable[Any] | None
    verify: bool
    directed: bool | None
    format: str | None
    header: bool | None
    columns: Iterable[Any] | None
    wall: str | None
    threads: int | None
    max_memory: Size | None
    progress: bool | None


def ask(name: str, source: Any, line: int, options: Options, /, weight: Any = None, **own_options: Any) -> Answer:
    """Solves the board in `source`, with the weights called `weight` unless that is None.

    Of the game's own options, one that is None takes its default.
    """
    game = GAMES[name]
    check_options(game, source, options)
    run = Run(options.get("threads"), options.get("max_memory"), options.get("progress"))
    line = whole("line", line, least=0, bits=64)
    with run as limits:
        columns = chosen_columns(options.get("columns"))
        request = Request(game, limits, options.get("directed"), columns, chosen_weight(weight, columns))
        board = read(source, options, request)
        for note in request.notes:
            warnings.warn(note, stacklevel=CALLER)
        settings = native_options(game, board, own_options)
        moves = native_moves(request, board, options.get("play"))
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
    for name, given in options.items():
        if name in Options.__annotations__ and given is None:
            continue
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
                converted[name] = names_of(board, given)
            case "count":
                converted[name] = whole(name, given, least=1, bits=32)
            case "switch":
                converted[name] = bool(given)
    return converted


def names_of(board: Board, given: Any) -> list[str]:
    """The names of some vertices, or of one that is given by itself."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        return [named(board, given)]
    if getattr(given, "ndim", None) == 0:
        return names_of(board, given[()])  # type: ignore[index]
    if (name := board.name(given)) is not None:
        if all(board.name(part) is not None for part in given):
            raise InputError(f"{given!r} is a vertex, and so are its parts: pass [{given!r}] or {list(given)!r}")
        return [name]
    names = []
    for vertex in given:
        names.append(named(board, vertex))
        if type(vertex).__name__ == "bool" and names[-1] != str(vertex):
            raise InputError(f"there is no vertex {vertex!r}: for a mask, pass the vertices that it selects")
    return names


def native_moves(request: Request, board: Board, moves: Iterable[Any] | None) -> list[str | list[str]]:
    """Each move as a name, or as a list of its parts."""
    if moves is None:
        return []
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise ArgumentError(f"play is a list of moves: play=[{moves!r}]")
    converted: list[str | list[str]] = []
    for move in moves:
        is_vertex = not request.game.is_on_a_grid and board.name(move) is not None
        has_parts = isinstance(move, list | tuple) or getattr(move, "ndim", None) == 1
        if is_vertex or not has_parts:
            converted.append(named(board, move))
        elif request.weight is not None and len(move) == 2:
            converted.append(one_of_repeated_edges(board, move))
        else:
            converted.append([named(board, part) for part in move])
    return converted


def one_of_repeated_edges(board: Board, move: Any) -> list[str]:
    """A move that is a vertex and a weight."""
    vertex, weight = move
    name = board.name(vertex)
    if name is None or not isinstance(weight, Real):
        raise InputError(f"there is no vertex {move!r}")
    return [name, number_name(weight) or repr(float(weight))]


def named(board: Board, vertex: object) -> str:
    name = board.name(vertex)
    if name is None:
        raise InputError(f"there is no vertex {vertex!r}")
    return name
