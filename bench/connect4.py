"""Solves Connect Four from Python, and times the solver alone: `connect4.py outplay|dict|openspiel|numba`.

With `summary`, `array` or `loop` it times that way of counting the wins of a game that is solved already.

A state is two bit boards: the mover's discs, and all discs. A column takes five bits, of which the top one stays empty.
"""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Literal

import outplay

State = tuple[int, int]
Solve = Callable[[], tuple[int, str]]
BOTTOMS = [1 << 5 * column for column in range(4)]
FULL = 15 * sum(BOTTOMS)


def moves(state: State) -> Iterator[State]:
    own, discs = state
    for bottom in BOTTOMS:
        if not discs & bottom << 3:
            yield own ^ discs, discs | discs + bottom


def outcome(state: State) -> Literal["loss", "draw"] | None:
    other = state[0] ^ state[1]
    for step in (1, 4, 5, 6):
        pairs = other & other >> step
        if pairs & pairs >> 2 * step:
            return "loss"
    return "draw" if state[1] == FULL else None


def with_outplay() -> tuple[int, str]:
    solution = outplay.solve(moves, [(0, 0)], outcome=outcome)
    return len(solution), solution[0, 0].outcome


def with_a_dict() -> tuple[int, str]:
    before: dict[State, list[State]] = {(0, 0): []}
    todo, left, values = deque(before), {}, {}
    while todo:
        if ended := outcome(state := todo.popleft()):
            values[state] = (str(ended), 0)
            continue
        left[state] = len(after := list(moves(state)))
        for child in after:
            if child not in before:
                before[child] = []
                todo.append(child)
            before[child].append(state)
    todo.extend(state for state, value in values.items() if value[0] == "loss")
    while todo:
        result, plies = values[child := todo.popleft()]
        for state in before[child]:
            if state not in values:
                left[state] -= 1
                if result == "loss" or left[state] == 0:
                    values[state] = ("win" if result == "loss" else "loss", plies + 1)
                    todo.append(state)
    return len(before), values.get((0, 0), ("draw", 0))[0]


def with_openspiel() -> Solve:
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game("connect_four", {"rows": 4, "columns": 4})

    def solve() -> tuple[int, str]:
        values = value_iteration(game, -1, 0.01, cyclic_game=True)  # Or it walks the whole tree.
        return len(values), {0: "draw", 1: "win", -1: "loss"}[values[str(game.new_initial_state())]]

    return solve


def compiled_rules() -> tuple[Any, Any]:
    """Five columns, with both boards in one word."""
    from numba import cfunc

    def packed_moves(state: int, out: Any, capacity: int) -> int:
        own, discs, count = state >> 32, state & 0xFFFFFFFF, 0
        for column in range(5):
            if not discs & 8 << 5 * column:
                if count < capacity:
                    out[count] = (own ^ discs) << 32 | discs | discs + (1 << 5 * column)
                count += 1
        return count

    def packed_outcome(state: int) -> int:
        other, fours = (state >> 32 ^ state) & 0xFFFFFFFF, 0
        for step in (1, 4, 5, 6):
            pairs = other & other >> step
            fours |= pairs & pairs >> 2 * step
        return 2 if fours else 3 * (state & 0xFFFFFFFF == 0xF7BDEF)

    lister = cfunc("intc(uint64, CPointer(uint64), intc)")(packed_moves)
    return lister, cfunc("intc(uint64)")(packed_outcome)


def with_numba() -> Solve:
    lister, ender = compiled_rules()

    def solve() -> tuple[int, str]:
        solution = outplay.solve(lister, [0], outcome=ender)
        return len(solution), solution[0].outcome

    return solve


def counting(count_wins: Callable[[outplay.Solution[int]], int]) -> Solve:
    lister, ender = compiled_rules()
    solution = outplay.solve(lister, [0], outcome=ender)
    return lambda: (count_wins(solution), "wins")


if __name__ == "__main__":
    setups: dict[str, Callable[[], Solve]] = {
        "outplay": lambda: with_outplay,
        "dict": lambda: with_a_dict,
        "openspiel": with_openspiel,
        "numba": with_numba,
        "summary": lambda: counting(lambda solution: solution.summary().wins),
        "array": lambda: counting(lambda solution: (solution.to_numpy()["outcome"] == 1).sum()),
        "loop": lambda: counting(lambda solution: sum(value.outcome == "win" for value in solution.values())),
    }
    solve, began = setups[sys.argv[1]](), time.perf_counter()
    print(*solve())
    print("seconds", time.perf_counter() - began, file=sys.stderr)
