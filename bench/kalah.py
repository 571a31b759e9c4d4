"""Scores Kalah with 4 pits and 3 seeds a pit, and times the solver alone: `kalah.py solve|search|negamax`.

A state is the seeds in the mover's pits and then in the other's, in the order of sowing. Those in the stores are gains.
"""

import sys
import time
from collections.abc import Iterator
from functools import cache
from typing import Any

import outplay

State = tuple[int, ...]
PITS = 4
START = (3,) * (2 * PITS)
STORE = PITS


def sow(state: State, pit: int) -> tuple[State, int, bool]:
    """The next state, the seeds that the mover stores, and whether the turn is kept."""
    ring = [*state[:PITS], 0, *state[PITS:]]
    seeds = ring[pit]
    ring[pit] = 0
    for _ in range(seeds):
        pit = (pit + 1) % len(ring)
        ring[pit] += 1
    if pit == STORE:
        return (*ring[:STORE], *ring[STORE + 1 :]), ring[STORE], True
    if pit < STORE and ring[pit] == 1:
        opposite = 2 * PITS - pit
        ring[STORE] += 1 + ring[opposite]
        ring[pit] = ring[opposite] = 0
    return (*ring[STORE + 1 :], *ring[:STORE]), ring[STORE], False


def score(state: State) -> int:
    """Once either side is empty, each keeps their own."""
    return sum(state[:PITS]) - sum(state[PITS:])


def moves(state: State) -> Iterator[Any]:
    if any(state[PITS:]):
        for pit in range(PITS):
            if state[pit]:
                after, gain, again = sow(state, pit)
                yield outplay.move(after, gain=gain, again=again)


def tuples(state: State) -> Iterator[tuple[State, int, bool]]:
    """The same moves, as a program without Outplay has them."""
    if any(state[PITS:]):
        for pit in range(PITS):
            if state[pit]:
                yield sow(state, pit)


@cache
def negamax(state: State) -> int:
    best = None
    for after, gain, again in tuples(state):
        worth = gain + negamax(after) if again else gain - negamax(after)
        if best is None or worth > best:
            best = worth
    return score(state) if best is None else best


def with_solve() -> str:
    solution = outplay.solve(moves, [START], score=score)
    return f"{solution[START].score:+} of {len(solution)}"


def with_search() -> str:
    return f"{outplay.search(moves, START, score=score).value.score:+}"


def with_negamax() -> str:
    return f"{negamax(START):+} of {negamax.cache_info().currsize}"


if __name__ == "__main__":
    solve = {"solve": with_solve, "search": with_search, "negamax": with_negamax}[sys.argv[1]]
    began = time.perf_counter()
    print(solve())
    print("seconds", time.perf_counter() - began, file=sys.stderr)
