"""The rules that the stored pickles refer to, and the objects that those hold."""

from pathlib import Path

import outplay
from numba import cfunc

EDGES = [(1, 2), (2, 3), (3, 1), (3, 4), (4, 5), (5, 6), (6, 3), (6, 7)]
LABELLED = 'digraph { a [label="Åland"]; a -> b; b -> c; a -> c; d }'


def chase(state):
    number, sign = state
    for step in range(number % 3):
        yield outplay.move(((number * number + step) % 53, -sign), again=step == 1, name=f"step {step}")


def ending(state):
    return {7: "win", 11: "draw"}.get(state[0])


def unsigned(state):
    return state[0], 1


def pack(state):
    return state[0]


def unpack(key):
    return key, 1


def coins(heap):
    return [outplay.move(heap - taken, gain=heap % 5 - 1) for taken in (1, 2) if taken < heap]


def margin(heap):
    return 2**40


@cfunc("intc(uint64, CPointer(uint64), intc)")
def sticks(heap, out, capacity):
    for taken in range(min(heap, 2)):
        out[taken] = heap - taken - 1
    return min(heap, 2)


def objects(folder: Path):
    (folder / "labelled.dot").write_text(LABELLED, encoding="utf-8")
    starts = [(number, -1) for number in range(53)]
    rules = {"outcome": ending, "canonical": unsigned}
    solution = outplay.solve(chase, starts, **rules)
    scored = outplay.solve(coins, [20], score=margin)
    maze = outplay.maze(["#A.é#", "#.#.B"])
    return {
        "values": [*solution.values(), *scored.values()],
        "steps": solution.moves((5, -1)) + scored.moves(20),
        "found": [outplay.search(coins, 20, score=margin), outplay.search(sticks, 0)],
        "summaries": [solution.summary(), scored.summary()],
        "solutions": [
            solution,
            scored,
            outplay.solve(sticks, [30]),
            outplay.solve(chase, starts, **rules, pack=pack, unpack=unpack, table=folder / "chase.outplay"),
        ],
        "moves": [outplay.again((1, 2)), outplay.move(3, gain=-4, again=True, name="five"), outplay.move("six")],
        "maze": maze,
        "answers": [
            outplay.fire(EDGES, play=[2], verify=True),
            outplay.cops([((u, "x"), (v, "x")) for u, v in EDGES]),
            outplay.token(folder / "labelled.dot", misere=True),
            outplay.race(maze),
            outplay.siege([[1, 1, 1], [1, -1, 1], [1, 300, 2]]),
        ],
    }
