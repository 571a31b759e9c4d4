"""Turns the caller's graphs and grids into boards. NumPy is imported only for an object that is an array already."""

import os
import warnings
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from . import _native
from ._errors import ArgumentError, InputError

GRAPHS = "a networkx graph, a SciPy sparse matrix, an (m, 2) array, a list of pairs or a path"


@dataclass(frozen=True)
class Board:
    """A native board, which knows vertices by names, and the way between those and the caller's objects."""

    native: _native.Board
    vertex: Callable[[str], Any] = str
    name: Callable[[Any], str | None] = str


def number_name(vertex: object) -> str | None:
    return str(int(vertex)) if isinstance(vertex, Integral) else None


def from_file(path: Any, game: str, options: Mapping[str, Any], limits: _native.Limits) -> Board:
    how = (options.get(name) for name in ("format", "directed", "header"))
    native, notes = _native.Board.read(os.fsdecode(path), game, next(how), next(how), next(how), limits)
    for note in notes:
        warnings.warn(note, stacklevel=4)
    return Board(native, str, lambda vertex: str(vertex) if isinstance(vertex, str) else number_name(vertex))


def from_graph(graph: Any, directed: bool | None, by_default: bool, limits: _native.Limits) -> Board:
    """Edges are `directed` if that is given, or else as the object says, or else `by_default`."""
    if hasattr(graph, "is_directed") and hasattr(graph, "nodes"):
        return from_pairs(graph.nodes, graph.edges(), graph.is_directed() if directed is None else directed, limits)
    if hasattr(graph, "tocoo"):
        return from_sparse(graph, directed, limits)
    directed = by_default if directed is None else directed
    if hasattr(graph, "__array__"):
        return from_array(plain_array(graph), directed, limits)
    if (isinstance(graph, Mapping) and not isinstance(graph, Set)) or not isinstance(graph, Iterable):
        raise ArgumentError(f"a graph is {GRAPHS}, not {type(graph).__name__}")
    return from_pairs((), graph, directed, limits)


def from_pairs(nodes: Iterable[Hashable], edges: Iterable[Any], directed: bool, limits: _native.Limits) -> Board:
    places, ends = {node: place for place, node in enumerate(nodes)}, array("I")
    for edge in edges:
        try:
            a, b = [] if isinstance(edge, str | bytes) else edge
            ends.extend((places.setdefault(a, len(places)), places.setdefault(b, len(places))))
        except (TypeError, ValueError) as error:
            raise InputError(f"edge {len(ends) // 2} is {edge!r}, but must be a pair of hashable vertices") from error
    vertices: list[Any] = list(places)
    if any(isinstance(vertex, float) and vertex != vertex for vertex in vertices):
        raise InputError("a vertex is NaN: some edge lacks an end")
    numeric = all(isinstance(vertex, Integral) for vertex in vertices)
    if numeric and (ordered := sorted(vertices)) != vertices:
        places = {vertex: place for place, vertex in enumerate(ordered)}
        ends, vertices = array("I", (places[vertices[end]] for end in ends)), ordered
    names = [str(vertex).encode(errors="backslashreplace").decode() for vertex in vertices]
    if len(set(names)) < len(names):
        names = [f"{name} #{place}" for place, name in enumerate(names)]

    def name(vertex: object) -> str | None:
        try:
            return names[places[vertex]]
        except (KeyError, TypeError):
            return None

    native = _native.Board.named(names, numeric, ends, bool(directed), limits)
    return Board(native, dict(zip(names, vertices, strict=True)).__getitem__, name)


def plain_array(cells: Any) -> Any:
    import numpy as np

    if np.ma.is_masked(cells):
        raise InputError("the array has masked entries")
    return np.asarray(cells)


def from_array(edges: Any, directed: bool, limits: _native.Limits) -> Board:
    import numpy as np

    if edges.ndim != 2 or edges.shape[1] != 2:
        advice = "; pass an adjacency matrix as scipy.sparse.csr_array(matrix)" if edges.ndim == 2 else ""
        raise InputError(f"an array of edges has the shape (m, 2), not {edges.shape}{advice}")
    if edges.dtype.kind in "OUST":
        return from_pairs((), edges.tolist(), directed, limits)
    if edges.dtype.kind not in "iu":
        raise InputError(f"an array of edges holds integers, not {edges.dtype}")
    if edges.size == 0 or (edges.min() >= 0 and int(edges.max()) < 2**32):
        return Board(_native.Board.numbered(None, flat(edges, "I"), bool(directed), limits), int, number_name)
    numbers, places = np.unique(edges, return_inverse=True)
    native = _native.Board.named(numbers.astype(str).tolist(), True, flat(places, "I"), bool(directed), limits)
    return Board(native, int, number_name)


def flat(cells: Any, code: str) -> Any:
    import numpy as np

    return np.require(cells, np.dtype(code), ["C", "A"]).reshape(-1)


def from_sparse(matrix: Any, directed: bool | None, limits: _native.Limits) -> Board:
    """An entry that is not zero is an edge. A matrix with a symmetric pattern is undirected."""
    import numpy as np

    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"an adjacency matrix is square, not of the shape {matrix.shape}")
    pattern = matrix.tocsr(copy=True) != 0
    symmetric = (pattern != pattern.T).nnz == 0
    directed = not symmetric if directed is None else directed
    edges = np.column_stack(pattern.nonzero())
    edges = edges[edges[:, 0] <= edges[:, 1]] if symmetric and not directed else edges
    return Board(_native.Board.numbered(matrix.shape[0], flat(edges, "I"), bool(directed), limits), int, number_name)


def from_grid(grid: Any, limits: _native.Limits) -> Board:
    if hasattr(grid, "__array__") and (cells := plain_array(grid)).dtype.kind != "O":
        if cells.ndim != 2 or cells.size == 0 or cells.dtype.kind not in "iuf":
            raise InputError(f"a grid is a 2-D array of numbers, not of {cells.dtype} in the shape {cells.shape}")
        least, greatest = cells.min().item(), cells.max().item()
        if not -1 <= least <= greatest < 2**63 or (cells.dtype.kind == "f" and (cells % 1).any()):
            raise InputError("a cell is 0 (empty), a stone's points (a whole number) or -1 (treasure)")
        return Board(
            _native.Board.grid(len(cells), cells.shape[1], flat(cells, "b" if greatest < 128 else "q"), limits)
        )
    try:
        rows = [list(row) for row in (cells if hasattr(grid, "__array__") else grid)]
    except TypeError as error:
        raise ArgumentError("a grid is a 2-D array, a list of rows or a path") from error
    if not rows or not rows[0]:
        raise InputError("the grid has no cells")
    packed = array("q")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
        for cell in row:
            if not (hasattr(cell, "__float__") and -1 <= cell < 2**63 and cell % 1 == 0):
                raise InputError(f"row {number} holds {cell!r}, but a cell is 0, a stone's points or -1")
            packed.append(int(cell))
    return Board(_native.Board.grid(len(rows), len(rows[0]), packed, limits))
