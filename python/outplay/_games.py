"""The five games."""

import os
from collections.abc import Hashable, Iterable
from typing import Any, TypedDict, Unpack

from ._answer import Answer, Question
from ._boards import Board, from_file, from_graph, from_grid
from ._errors import ArgumentError, InputError
from ._run import Run, whole


class Options(TypedDict, total=False):
    """What every game also takes. docs/python.md explains each."""

    play: Iterable[Any]
    verify: bool
    directed: bool | None
    format: str | None
    header: bool | None
    threads: int | None
    max_memory: int | None
    progress: bool | None


def fire(graph: Any, *, start: Hashable = None, line: int = 50, **options: Unpack[Options]) -> Answer:
    """Fire spreads from `start`, a layer a day. Whoever must move the robot into it loses.

    `graph` is a networkx graph, a SciPy sparse matrix, an (m, 2) array, a list of pairs or a path. `start` is by
    default the lowest-numbered vertex, or the first where they are not all integers.
    """
    return ask("fire", graph, line, options, starts=[start] * (start is not None))


def race(
    graph: Any,
    *,
    start: Hashable = None,
    goal: Hashable = None,
    shared_token: int | None = None,
    line: int = 50,
    **options: Unpack[Options],
) -> Answer:
    """The fewest steps from `start` to `goal`, which is by default the highest-numbered vertex.

    With `shared_token`, so many players push one token, and the first must be the one to reach the goal.
    """
    number = None if shared_token is None else whole("shared_token", shared_token, 1, 32)
    return ask("race", graph, line, options, starts=[start] * (start is not None), goal=goal, number=number)


def siege(grid: Any, *, line: int = 50, **options: Unpack[Options]) -> Answer:
    """Players hit stones from outside a grid, and whoever hits a treasure wins.

    `grid` is a 2-D array, nested lists or a path. A cell is 0 (empty), a stone's points or -1 (treasure).
    """
    return ask("siege", grid, line, options)


def token(
    graph: Any,
    *,
    start: Hashable = None,
    starts: Iterable[Hashable] | None = None,
    misere: bool = False,
    line: int = 50,
    **options: Unpack[Options],
) -> Answer:
    """Players move a token from `start`, or any one of several from `starts`. Whoever cannot move loses.

    Under `misere` play, that player wins. Edges go one way unless the graph says otherwise.
    """
    if starts is not None and (start is not None or isinstance(starts, str) or not isinstance(starts, Iterable)):
        raise ArgumentError("give either start=vertex or starts=[vertex, ...]")
    tokens = [start] * (start is not None) if starts is None else list(starts)
    if starts is not None and not tokens:
        raise InputError("the game needs at least one token")
    return ask("token", graph, line, options, starts=tokens, misere=misere)


def cops(graph: Any, *, cops: int | None = None, line: int = 50, **options: Unpack[Options]) -> Answer:
    """Cops and robber: the cop number and the capture time or, given a number of `cops`, whether they suffice."""
    return ask("cops", graph, line, options, number=None if cops is None else whole("cops", cops, 1, 32))


def ask(
    game: str,
    source: Any,
    line: int,
    options: Options,
    *,
    starts: Iterable[Hashable] = (),
    goal: Hashable = None,
    number: int | None = None,
    misere: bool = False,
) -> Answer:
    is_path = isinstance(source, str | bytes | os.PathLike)
    allowed = set(Options.__annotations__) - ({"directed"} if game == "siege" else set())
    for name in options:
        if name not in allowed or (name in ("format", "header") and not is_path):
            raise ArgumentError(f"{game}() takes no {name!r}{' except with a path' if name in allowed else ''}")
    run = Run(options.get("threads"), options.get("max_memory"), options.get("progress"))
    with run as limits:
        if is_path:
            board = from_file(source, game, options, limits)
        elif game == "siege":
            board = from_grid(source, limits)
        else:
            board = from_graph(source, options.get("directed"), game == "token", limits)
    if isinstance(play := options.get("play", ()), str):
        raise ArgumentError(f"play is a list of moves: play=[{play!r}]")
    question = Question(
        game=game,
        starts=[named(board, start) for start in starts],
        goal=None if goal is None else named(board, goal),
        number=number,
        misere=misere,
        moves=[typed(board, move, game) for move in play],
        line=whole("line", line, 0, 64),
        verify=options.get("verify", False),
    )
    return Answer(board, question, run)


def named(board: Board, vertex: object) -> str:
    name = board.name(vertex)
    if name is None:
        raise InputError(f"there is no vertex {vertex!r}")
    return name


def typed(board: Board, move: Any, game: str) -> str:
    """A move as one CSV row, in which every name is quoted. A vertex by itself needs no quotes."""
    if not isinstance(move, list | tuple) or (game != "siege" and board.name(move) is not None):
        return named(board, move)
    return ",".join('"{}"'.format(named(board, part).replace('"', '""')) for part in move)
