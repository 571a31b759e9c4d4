"""Turns the caller's graphs and files into boards. Every copy on the way counts against the budget."""

import os
import warnings
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from . import _native
from ._arrays import CHUNK, chunks, plain_array
from ._errors import ArgumentError, InputError

GRAPHS = "a networkx graph, a SciPy sparse matrix, an (m, 2) array, a list of pairs or a path"
# The frames from `from_file` up to the user's call of a game.
CALLER = 4
NUMBER_LIMIT = 2**32

# What converting takes at its peak. An edge is two places, in Python and again in Rust.
BYTES_PER_EDGE = 16
# A vertex has a name, and an entry in each of three tables.
BYTES_PER_VERTEX = 250
# `numpy.unique` holds a sorted copy, its order and the inverse.
BYTES_PER_SORTED_END = 33
# SciPy holds a copy of the matrix, its pattern, the transpose and the coordinates.
BYTES_PER_ENTRY = 40
BYTES_PER_ROW = 16


@dataclass(frozen=True)
class Board:
    """A native board, which knows vertices by names, and the way between those and the caller's objects."""

    native: _native.Board
    vertex: Callable[[str], Any] = str
    name: Callable[[Any], str | None] = str


def number_name(vertex: object) -> str | None:
    return str(int(vertex)) if isinstance(vertex, Integral) else None


def name_in_file(vertex: object) -> str | None:
    return str(vertex) if isinstance(vertex, str) else number_name(vertex)


def from_file(path: Any, game: _native.Game, options: Mapping[str, Any], limits: _native.Limits) -> Board:
    native, notes = _native.Board.read(
        os.fsdecode(path), game, options.get("format"), options.get("directed"), options.get("header"), limits
    )
    for note in notes:
        warnings.warn(note, stacklevel=CALLER)
    return Board(native, str, name_in_file)


def from_graph(graph: Any, directed: bool | None, by_default: bool, limits: _native.Limits) -> Board:
    """Edges are `directed` if that is given, or else as the object says, or else `by_default`."""
    if hasattr(graph, "is_directed") and hasattr(graph, "nodes"):
        directed = graph.is_directed() if directed is None else directed
        return from_pairs(graph.nodes, graph.edges(), bool(directed), limits)
    if hasattr(graph, "tocoo"):
        return from_sparse(graph, directed, limits)
    directed = by_default if directed is None else bool(directed)
    if hasattr(graph, "__array__"):
        return from_array(plain_array(graph), directed, limits)
    is_mapping = isinstance(graph, Mapping) and not isinstance(graph, Set)
    if is_mapping or not isinstance(graph, Iterable):
        raise ArgumentError(f"a graph is {GRAPHS}, not {type(graph).__name__}")
    return from_pairs((), graph, directed, limits)


def from_pairs(nodes: Iterable[Hashable], edges: Iterable[Any], directed: bool, limits: _native.Limits) -> Board:
    places = {node: place for place, node in enumerate(nodes)}
    ends = list_ends(edges, places, limits)
    vertices: list[Any] = list(places)
    if any(isinstance(vertex, float) and vertex != vertex for vertex in vertices):
        raise InputError("a vertex is NaN: some edge lacks an end")

    numeric = all(isinstance(vertex, Integral) for vertex in vertices)
    if numeric and (ordered := sorted(vertices)) != vertices:
        places = {vertex: place for place, vertex in enumerate(ordered)}
        ends = array("I", (places[vertices[end]] for end in ends))
        vertices = ordered
    names = distinct_names(vertices)

    def name(vertex: object) -> str | None:
        try:
            return names[places[vertex]]
        except (KeyError, TypeError):
            return None

    parts = (ends[start : start + CHUNK] for start in range(0, len(ends), CHUNK))
    native = _native.Board.named(names, numeric, len(ends) // 2, parts, directed, limits)
    by_name = dict(zip(names, vertices, strict=True))
    return Board(native, by_name.__getitem__, name)


def list_ends(edges: Iterable[Any], places: dict[Any, int], limits: _native.Limits) -> "array[int]":
    """The places of each edge's ends. A new vertex gets the next place."""
    ends = array("I")
    for number, edge in enumerate(edges):
        try:
            source, target = [] if isinstance(edge, str | bytes) else edge
            ends.append(places.setdefault(source, len(places)))
            ends.append(places.setdefault(target, len(places)))
        except (TypeError, ValueError) as error:
            raise InputError(f"edge {number} is {edge!r}, but must be a pair of hashable vertices") from error
        if number and number % CHUNK == 0:
            limits.afford(number * BYTES_PER_EDGE + len(places) * BYTES_PER_VERTEX, f"a copy of {number} edges")
    return ends


def distinct_names(vertices: list[Any]) -> list[str]:
    names = [str(vertex).encode(errors="backslashreplace").decode() for vertex in vertices]
    if len(set(names)) == len(names):
        return names
    return [f"{name} #{place}" for place, name in enumerate(names)]


def from_array(edges: Any, directed: bool, limits: _native.Limits) -> Board:
    if edges.ndim != 2 or edges.shape[1] != 2:
        advice = "; pass an adjacency matrix as scipy.sparse.csr_array(matrix)" if edges.ndim == 2 else ""
        raise InputError(f"an array of edges has the shape (m, 2), not {edges.shape}{advice}")
    if edges.dtype.kind in "OUST":
        pairs = (pair for start in range(0, len(edges), CHUNK) for pair in edges[start : start + CHUNK].tolist())
        return from_pairs((), pairs, directed, limits)
    if edges.dtype.kind not in "iu":
        raise InputError(f"an array of edges holds integers, not {edges.dtype}")
    limits.afford(len(edges) * BYTES_PER_EDGE, f"a copy of {len(edges)} edges")
    if edges.size and (edges.min() < 0 or int(edges.max()) >= NUMBER_LIMIT):
        return from_wide_numbers(edges, directed, limits)
    return from_numbers(None, edges, directed, limits)


def from_numbers(vertices: int | None, edges: Any, directed: bool, limits: _native.Limits) -> Board:
    native = _native.Board.numbered(vertices, len(edges), chunks(edges, "I"), directed, limits)
    return Board(native, int, number_name)


def from_wide_numbers(edges: Any, directed: bool, limits: _native.Limits) -> Board:
    """Numbers that do not fit 32 bits are names."""
    import numpy as np

    job = f"numbering the ends of {len(edges)} edges"
    limits.afford(edges.size * BYTES_PER_SORTED_END, job)
    numbers, places = np.unique(edges, return_inverse=True)
    limits.afford(places.nbytes + len(numbers) * BYTES_PER_VERTEX, job)
    names = numbers.astype(str).tolist()
    native = _native.Board.named(names, True, len(edges), chunks(places, "I"), directed, limits)
    return Board(native, int, number_name)


def from_sparse(matrix: Any, directed: bool | None, limits: _native.Limits) -> Board:
    """An entry that is not zero is an edge. A matrix with a symmetric pattern is undirected."""
    import numpy as np

    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"an adjacency matrix is square, not of the shape {matrix.shape}")
    vertices = int(matrix.shape[0])
    entries = int(matrix.nnz)
    limits.afford(entries * BYTES_PER_ENTRY + vertices * BYTES_PER_ROW, f"a copy of {entries} entries")
    pattern = matrix.tocsr(copy=True) != 0
    is_symmetric = (pattern != pattern.T).nnz == 0
    directed = not is_symmetric if directed is None else bool(directed)
    edges = np.column_stack(pattern.nonzero())
    if is_symmetric and not directed:
        edges = edges[edges[:, 0] <= edges[:, 1]]
    return from_numbers(vertices, edges, directed, limits)
