"""The answers that `answers-1.pickle` holds. The rules leave no choice in any of their lines."""

from pathlib import Path

import outplay

LABELLED = 'digraph { a [label="Åland"]; a -> b [km=0.1]; b -> c [km=2]; a -> c [km=7]; d }'


def answers(folder: Path):
    (folder / "roads.dot").write_text(LABELLED, encoding="utf-8")
    maze = outplay.maze(["#####", "#J.F#", "#.#é#", "#.###"])
    return [
        outplay.escape(maze, play=[(3, 2)], verify=True),
        outplay.escape(maze, fires=[], exits="é"),
        outplay.escape([("a", "b"), ("b", "c"), ("c", "d")], start="b", fires=["d"], exits=[]),
        outplay.geography([(1, 2), (2, 3), (3, 4), (4, 5)], play=[2]),
        outplay.toll([(1, 2, 5), (1, 2, 3), (2, 3, 2**63), (1, 4, 0), (4, 4, 1)]),
        outplay.toll([(1, 2, 5), (1, 2, 3), (2, 3, 1)], play=[(2, 5)], verify=True),
        outplay.toll([(1, 1, 0.5)], line=3),
        outplay.race(folder / "roads.dot", goal="c", weight="km"),
        outplay.race([((0, 0), "x", 1), ("x", 2, 2), (2, (0, 0), 9)], goal=2, weight="weight"),
    ]
