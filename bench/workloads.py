"""Makes one workload from a seed: `workloads.py NAME SEED PATH`. What it should give goes to `PATH.json`."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import polars as pl
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

Array = NDArray[Any]
Facts = dict[str, int]


def write_rows(file: BinaryIO, rows: Array, header: tuple[int, ...] = ()) -> None:
    if header:
        file.write(f"{header[0]} {header[1]}\n".encode())
    file.write(pl.from_numpy(rows, orient="row").write_csv(separator=" ", include_header=False).encode())


def lala(random: Generator, file: BinaryIO) -> Facts:
    """Thirty largest cases. Every other one is a long band, where the goal is far away."""
    n, m = 9999, 99999
    for case in range(30):
        a = random.integers(1, n + 1, m)
        b = np.clip(a + random.integers(-40, 41, m), 1, n) if case % 2 else random.integers(1, n + 1, m)
        write_rows(file, np.column_stack([a, b]), (n, m))
    file.write(b"0 0\n")
    return {}


def hdu4101(random: Generator, file: BinaryIO) -> Facts:
    """A hundred and thirty largest cases, from open ground to solid stone."""
    for case in range(130):
        cells = random.integers(1, 100, (300, 300)) * (random.random((300, 300)) < 0.3 + case % 8 / 10)
        cells[tuple(random.integers(100, 200, 2))] = -1
        write_rows(file, cells, cells.shape)
    return {}


def fire(edges: Array, start: int, file: BinaryIO) -> Facts:
    """Writes an edge list, and solves fire on it layer by layer."""
    write_rows(file, edges)
    size = int(edges.max()) + 1
    matrix = csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), shape=(size, size))
    distance = dijkstra(matrix, directed=False, indices=start, unweighted=True)
    arcs = np.concatenate([edges, edges[:, ::-1]])
    arcs = arcs[distance[arcs[:, 0]] < distance[arcs[:, 1]]]
    arcs = arcs[np.argsort(-distance[arcs[:, 0]])]
    plies, quickest_win = np.zeros(size, np.int64), np.full(size, size)
    for layer in np.split(arcs, np.flatnonzero(np.diff(distance[arcs[:, 0]])) + 1):
        here, after = layer[:, 0], plies[layer[:, 1]] + 1
        np.maximum.at(plies, here, after)
        np.minimum.at(quickest_win, here[after % 2 == 1], after[after % 2 == 1])
        plies[here] = np.where(quickest_win[here] < size, quickest_win[here], plies[here])
    return {"start": start, "reached": int(np.isfinite(distance).sum()), "plies": int(plies[start])}


def kronecker(random: Generator, file: BinaryIO) -> Facts:
    """The Graph500 generator at scale 20, with its vertices shuffled."""
    edges = np.zeros((16 << 20, 2), np.int32)
    for bit in range(20):
        quadrant = random.random(len(edges), np.float32)
        edges[:, 0] |= (quadrant >= 0.76).astype(np.int32) << bit
        edges[:, 1] |= ((quadrant >= 0.57) & (quadrant < 0.76) | (quadrant >= 0.95)).astype(np.int32) << bit
    edges = random.permutation(1 << 20).astype(np.int32)[edges]
    return fire(edges, int(edges[0, 0]), file)


def lattice(random: Generator, file: BinaryIO) -> Facts:
    """A 2000 by 2000 lattice with a quarter of its edges gone, searched from the middle."""
    ids = np.arange(2000 * 2000, dtype=np.int32).reshape(2000, 2000)
    edges = np.concatenate([np.column_stack([g[:, :-1].ravel(), g[:, 1:].ravel()]) for g in (ids, ids.T)])
    edges = edges[random.random(len(edges)) < 0.75]
    edges = edges[np.argsort(edges[:, 0], kind="stable")]
    return fire(edges, int(edges[len(edges) // 2 + 1500, 0]), file)


def flood(stones: Array, file: BinaryIO) -> Facts:
    """Writes a grid with a treasure at the start of its largest open area."""
    labels = ndimage.label(stones == 0)[0]
    areas = np.bincount(labels.ravel())[1:]
    cells = stones.astype(np.int8)
    cells.flat[np.argmax(labels == areas.argmax() + 1)] = -1
    write_rows(file, cells, cells.shape)
    np.save(f"{file.name}.npy", cells)
    return {"reached": int(areas.max())}


def stones(random: Generator, file: BinaryIO) -> Facts:
    return flood(random.random((8192, 8192), np.float32) < 0.35, file)


def spiral(_: Generator, file: BinaryIO) -> Facts:
    """Square rings, each cut open and joined to the next."""
    depth = np.minimum(np.arange(8192), np.arange(8192)[::-1]).astype(np.int16)
    cells = np.minimum.outer(depth, depth) % 2
    ring = np.arange(4094)
    cells[ring + 1, ring] ^= 1
    return flood(cells, file)


def maze(random: Generator, file: BinaryIO) -> Facts:
    """A quarter of the cells are walls, but for a clearing around each of two far corners."""
    side = 8192
    cells = np.where(random.random((side, side + 1), np.float32) < 0.25, np.uint8(ord("#")), np.uint8(ord(".")))
    cells[:8, :8] = cells[-8:, -9:] = ord(".")
    cells[:, -1] = ord("\n")
    cells[0, 0], cells[-1, -2] = ord("A"), ord("B")
    file.write(cells.tobytes())
    # Line ends are walls, and so is one more row, which an index below 0 also reaches.
    unseen = np.append(np.isin(cells, list(b".B")), np.zeros(side + 1, bool))
    frontier, steps = np.array([0]), 0
    while unseen[cells.size - 2]:
        around = np.unique(frontier[:, None] + [-side - 1, -1, 1, side + 1])
        frontier, steps = around[unseen[around]], steps + 1
        assert len(frontier), "no route leads to the goal"
        unseen[frontier] = False
    return {"steps": steps}


def geography(random: Generator, file: BinaryIO, vertices: int = 10**6) -> Facts:
    """A random graph with three edges for each vertex."""
    edges = random.integers(0, vertices, (3 * vertices, 2), np.int32)
    write_rows(file, edges)
    return {"start": int(edges[0, 0]), "vertices": vertices}


def small_geography(random: Generator, file: BinaryIO) -> Facts:
    return geography(random, file, 10**5)


WORKLOADS: list[Callable[[Generator, BinaryIO], Facts]] = [
    lala,
    hdu4101,
    kronecker,
    lattice,
    stones,
    spiral,
    maze,
    geography,
    small_geography,
]

if __name__ == "__main__":
    name, seed, path = sys.argv[1:]
    make = next(make for make in WORKLOADS if make.__name__ == name)
    with Path(path).open("wb") as output:
        facts = make(np.random.default_rng(int(seed)), output)
    Path(f"{path}.json").write_text(json.dumps(facts))
