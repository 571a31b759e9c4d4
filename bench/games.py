"""Makes a board of any size for escape or for race with weights: `games.py NAME SEED SIDE PATH`."""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator

MAX_WEIGHT = 1000
# Around the marks, so that none is walled in.
CLEARING = 8


def burning(random: Generator, side: int, path: Path, *, has_one_exit: bool) -> None:
    """A quarter of the cells are walls. The runner is in the middle, and the fire in the first corner."""
    cells = np.empty((side, side + 1), np.uint8)
    for row in cells:
        row[:] = np.where(random.random(side + 1, np.float32) < 0.25, ord("#"), ord("."))
    middle = side // 2
    for corner in (0, middle - CLEARING // 2, side - CLEARING):
        cells[corner : corner + CLEARING, corner : corner + CLEARING] = ord(".")
    if has_one_exit:
        cells[[0, -1]] = cells[:, [0, -2]] = ord("#")
        cells[-1, -3] = ord(".")
    cells[1, 1] = ord("F")
    cells[middle, middle] = ord("J")
    cells[:, -1] = ord("\n")
    cells.tofile(path)


def lattice(random: Generator, side: int, path: Path, *, has_fractions: bool) -> None:
    """A lattice with a quarter of its edges gone, but none in the first row or the last column."""
    ids = np.arange(side * side, dtype=np.int32).reshape(side, side)
    edges = np.concatenate([np.column_stack([g[:, :-1].ravel(), g[:, 1:].ravel()]) for g in (ids, ids.T)])
    is_on_the_rim = (edges < side).all(axis=1) | (edges % side == side - 1).all(axis=1)
    edges = edges[is_on_the_rim | (random.random(len(edges)) < 0.75)]
    edges = edges[np.argsort(edges[:, 0], kind="stable")]
    weights = random.integers(1, MAX_WEIGHT + 1, len(edges))
    # Eighths are summed exactly, in whichever order.
    frame = pl.DataFrame({"a": edges[:, 0], "b": edges[:, 1], "weight": weights / 8 if has_fractions else weights})
    frame.write_csv(path, separator=" ", include_header=False)


if __name__ == "__main__":
    name, seed, side, path = sys.argv[1:]
    random = np.random.default_rng(int(seed))
    if name in ("open", "one-exit"):
        burning(random, int(side), Path(path), has_one_exit=name == "one-exit")
    else:
        lattice(random, int(side), Path(path), has_fractions=name == "fractions")
