"""A signature for each built-in game. What its options take comes from the native list of games."""

from collections.abc import Hashable, Iterable
from typing import Any, Unpack

from ._answer import Answer
from ._ask import Options, ask
from ._errors import ArgumentError, InputError
from ._request import not_a_weights_name


def fire(graph: Any, *, start: Hashable = None, line: int = 50, **options: Unpack[Options]) -> Answer:
    """Fire spreads from `start`, a layer a day. Whoever must move the robot into it loses.

    `graph` is rows of edges, a data frame, a dict of lists, an (m, 2) array, a SciPy sparse matrix, a graph of
    networkx, igraph or rustworkx, a `maze` or a path. `start` is by default the lowest-numbered vertex, or the first
    where they are not all integers.
    """
    return ask("fire", graph, line, options, start=start)


def race(
    graph: Any,
    *,
    start: Hashable = None,
    goal: Hashable = None,
    shared_token: int | None = None,
    weight: Hashable = None,
    line: int = 50,
    **options: Unpack[Options],
) -> Answer:
    """The fewest steps from `start` to `goal`, which is by default the highest-numbered vertex.

    With `shared_token`, so many players push one token, and the first must be the one to reach the goal.
    With `weight`, which names the weights as in `toll`, the answer is the least `cost`.
    """
    own_options = {"start": start, "goal": goal, "shared_token": shared_token, "weights": weight is not None}
    return ask("race", graph, line, options, weight, **own_options)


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
    if starts is None:
        tokens = [] if start is None else [start]
    elif start is not None or isinstance(starts, str) or not isinstance(starts, Iterable):
        raise ArgumentError("give either start=vertex or starts=[vertex, ...]")
    else:
        tokens = list(starts)
        if not tokens:
            raise InputError("the game needs at least one token")
    return ask("token", graph, line, options, start=tokens, misere=misere)


def cops(graph: Any, *, cops: int | None = None, line: int = 50, **options: Unpack[Options]) -> Answer:
    """Cops and robber: the cop number and the capture time or, given a number of `cops`, whether they suffice."""
    return ask("cops", graph, line, options, cops=cops)


def escape(
    graph: Any,
    *,
    start: Hashable = None,
    fires: Iterable[Any] | Hashable = None,
    exits: Iterable[Any] | Hashable = None,
    line: int = 50,
    **options: Unpack[Options],
) -> Answer:
    """A runner must get from `start` to one of the `exits`, while fire spreads from the `fires` as fast as he runs.

    Each of those is a list of vertices, or one vertex; in a maze, a mark stands for all its cells. By default a maze
    burns at `F`, `M` and `*`, and its exits are on its border. Other boards have no fire by default, and need `exits`.
    """
    return ask("escape", graph, line, options, start=start, fire=fires, exit=exits)


def geography(graph: Any, *, start: Hashable = None, line: int = 50, **options: Unpack[Options]) -> Answer:
    """Players move a token from `start` to vertices where it has never been. Whoever cannot move loses.

    The graph is undirected. The answer has no `plies`, and its line only keeps the outcome.
    """
    return ask("geography", graph, line, options, start=start)


def toll(
    graph: Any, *, start: Hashable = None, weight: Hashable = "weight", line: int = 50, **options: Unpack[Options]
) -> Answer:
    """Players move a token along weighted edges. The first wants the game to end at the least `cost`, the second not.

    `weight` names the column or the attribute of the weights. "weight" also stands for those without a name: a row's
    third field, the 3 in `{a: {b: 3}}`, or a matrix's entries. Edges go one way unless the graph says otherwise.
    """
    if weight is None:
        raise not_a_weights_name(weight)
    return ask("toll", graph, line, options, weight, start=start)
