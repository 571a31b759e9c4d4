"""Any game, from its rules."""

import pathlib
from collections.abc import Callable, Iterable
from typing import Literal, SupportsIndex

from . import _compiled, _native
from ._errors import ArgumentError, LimitError, OutplayError
from ._native import Move, Solved, again
from ._rules import Rules, require_function
from ._run import Run, Size
from ._solution import Path, Solution, file_name, guard
from ._steps import Found, State, Step

Outcome = Literal["win", "loss", "draw"]
Moves = Callable[[State], Iterable[State | again | Move]]


def solve(
    moves: Moves[State],
    starts: Iterable[State],
    *,
    outcome: Callable[[State], Outcome | None] | None = None,
    canonical: Callable[[State], State] | None = None,
    scored: bool = False,
    score: Callable[[State], SupportsIndex] | None = None,
    table: Path | None = None,
    tier: Callable[[State], SupportsIndex] | None = None,
    pack: Callable[[State], SupportsIndex] | None = None,
    unpack: Callable[[int], State] | None = None,
    max_memory: Size | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Solution[State]:
    """Solves every position that can be reached from the list `starts`. A state is any hashable object.

    `moves(state)` yields the next states, each as `again(state)` if the turn is kept; a player with none loses.
    `outcome(state)` is the result for the player to move if the game is over, and otherwise None.
    `canonical(state)` is one representative of the states that are symmetric to it. If a quick check finds that
    it changes an outcome, that raises `RulesError`; `Solution.verify` is the thorough check.

    If `scored`, points decide the game: `moves` yields `move(state, gain=points)`, and no position may repeat. The game
    ends where there is no move, and `score(state)` is then the last margin for the player to move. It implies `scored`.

    With `table`, it tabulates: the game is solved into a file at that path, and may be far larger than memory. A run
    that was interrupted resumes. A finished table is not reused: the game is solved afresh, and whatever file is at the
    path is replaced. `load` opens one.

    `tier(state)` is a number that no move lowers, such as the discs on the board; the more evenly it splits the
    positions, the less memory a table takes. `pack(state)` is the state as an integer from 0 to 2**128 - 1, and
    `unpack` turns that back; states that are such integers need neither. `Solution.save` uses all three.

    Rules in Python run on the caller's thread. Rules compiled with Numba's `cfunc` run on all `threads`.
    """
    require_function("moves", moves)
    rules = Rules(moves, outcome, canonical, scored, score, tier, pack, unpack)
    starts = listed("starts", starts)
    run = Run(rules.threads(threads), max_memory, progress)
    if table is None:
        return Solution(in_memory(rules, starts, run), rules, run, is_table=False)
    return Solution(tabulated(rules, starts, file_name("table", table), run), rules, run, is_table=True)


def in_memory(rules: Rules, starts: Iterable[State], run: Run) -> Solved:
    try:
        with run as limits, guard(rules, run):
            return Solved.solve(rules.native(), starts, limits)
    except LimitError as error:
        error.add_note(
            'max_memory= sets the budget, in bytes or as a size such as "4G". A table is much faster with tier=. '
            "If only the start's value matters, try outplay.search."
        )
        raise


def tabulated(rules: Rules, starts: Iterable[State], file: str, run: Run) -> Solved:
    try:
        with run as limits, guard(rules, run):
            return Solved.tabulate(rules.native(), starts, file, limits)
    except KeyboardInterrupt as interrupt:
        # The work lies beside the file that a link names.
        work = pathlib.Path(f"{pathlib.Path(file).resolve()}.partial")
        if work.exists():
            interrupt.add_note(f"The work so far is kept in {work}*. Make the same call to resume it.")
        raise


def search(
    moves: Moves[State],
    start: State,
    *,
    outcome: Callable[[State], Outcome | None] | None = None,
    canonical: Callable[[State], State] | None = None,
    scored: bool = False,
    score: Callable[[State], SupportsIndex] | None = None,
    max_memory: Size | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Found[State]:
    """Finds the value of `start`, and a move that keeps it.

    The functions are those of `solve`, without `tier`, `pack` and `unpack`, which only tables ask.

    It suits a game that is too large to list: it visits only the positions that a proof needs, and forgets some when
    `max_memory` is full. It raises `RulesError` if it meets a position that repeats, and `LimitError` if one line of
    play outgrows the memory. Such a game needs `solve`.
    """
    require_function("moves", moves)
    if isinstance(start, list):
        raise ArgumentError("start must be one hashable state, such as a tuple: unlike solve, search takes no list")
    rules = Rules(moves, outcome, canonical, scored, score)
    run = Run(rules.threads(threads), max_memory, progress)
    with run as limits, guard(rules, run):
        value, step = _native.search(rules.native(), start, limits)
    return Found(value, None if step is None else Step(*step))


def load(
    path: Path,
    moves: Moves[State] | None = None,
    *,
    outcome: Callable[[State], Outcome | None] | None = None,
    canonical: Callable[[State], State] | None = None,
    score: Callable[[State], SupportsIndex] | None = None,
    tier: Callable[[State], SupportsIndex] | None = None,
    pack: Callable[[State], SupportsIndex] | None = None,
    unpack: Callable[[int], State] | None = None,
    max_memory: Size | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Solution[State]:
    """Opens a table. Its values stay on disk until they are asked for. The functions are those of `solve`.

    Give it the functions that `solve` was given. The file says whether the game is scored. `tier` is never needed, but
    makes look-ups quicker; one that does not fit a sample of the positions raises `RulesError`.

    With `moves`, the rules are checked against the starts and a sample of the positions; `verify()` checks them all.

    Without `moves`, the table only looks states up, and nothing can check that `pack`, `unpack` and `canonical` are
    those that made it. With others, a look-up may miss a position, or give the value of another.
    """
    rules = Rules(moves, outcome, canonical, False, score, tier, pack, unpack)
    run = Run(rules.threads(threads), max_memory, progress)
    try:
        with run as limits, guard(rules, run):
            solved = Solved.load(rules.native(), file_name("path", path), None, limits)
    except Exception as error:
        if unpack is None and not rules.is_compiled and not isinstance(error, OutplayError):
            error.add_note("The rules were given the table's integers. For other states, load needs pack= and unpack=.")
        raise
    return Solution(solved, rules, run, is_table=True)


def nimbers(
    options: Callable[[State], Iterable[Iterable[State]]],
    positions: Iterable[State],
    *,
    max_memory: Size | None = None,
    progress: bool | None = None,
) -> list[int]:
    """The nimber of each position of an impartial game without cycles.

    `options(position)` yields, for each move, the list of independent parts that it leaves: one, several or none.
    It must be a plain function: compiled rules have no way to list parts.
    """
    if _compiled.is_compiled(options):
        raise ArgumentError("nimbers does not take compiled rules: options must be a plain function that yields lists")
    require_function("options", options)
    with Run(1, max_memory, progress) as limits:
        return _native.nimbers(options, listed("positions", positions), limits)


def listed(name: str, states: Iterable[State]) -> Iterable[State]:
    """Refuses what could as well be one state as several."""
    if isinstance(states, tuple | frozenset | str | bytes) or not isinstance(states, Iterable):
        several = f", or list({name}) if it holds several" if isinstance(states, tuple | frozenset) else ""
        raise ArgumentError(f"{name} must be a list of states: write [{states!r}] for this one state{several}")
    return states
