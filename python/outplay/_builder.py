"""Builds a board whose vertices are Python objects. Every copy on the way counts against the budget."""

import reprlib
from array import array
from collections.abc import Hashable, Iterable
from itertools import repeat
from numbers import Integral
from typing import Any

from . import _native
from ._arrays import CHUNK
from ._boards import (
    BYTES_PER_EDGE,
    BYTES_PER_VERTEX,
    Board,
    ByName,
    RowName,
    counted,
    is_missing,
    is_whole,
    lacks_an_end,
    row_at,
    text_of,
)
from ._errors import InputError
from ._weights import BYTES_PER_WEIGHT, WeightList, buffers

# An edge that waits for its reverse is a key in a dict.
BYTES_PER_WAITING_EDGE = 130


class GraphBuilder:
    """Vertices as they are first named, and edges between their places."""

    def __init__(self, limits: _native.Limits, vertices: Iterable[Hashable] = ()) -> None:
        self.limits = limits
        self.places: dict[Any, int] = {vertex: place for place, vertex in enumerate(vertices)}
        self.ends = array("I")
        # A checked weight for each edge, in an array of Python's or of NumPy's, if the game needs them.
        self.weights: Any = None
        for vertex in filter(is_missing, self.places):
            raise InputError(f"a vertex is missing: found {vertex!r}")

    def add_edges(self, edges: Iterable[Any], row_name: RowName = row_at) -> None:
        """Adds pairs of vertices. A new vertex gets the next place."""
        places = self.places
        append = self.ends.append
        for number, (source, target) in enumerate(edges):
            try:
                append(places.setdefault(source, len(places)))
                append(places.setdefault(target, len(places)))
            except TypeError as error:
                raise unhashable(row_name(number), source, target) from error
            if number % CHUNK == CHUNK - 1:
                self.afford(BYTES_PER_EDGE)
        for vertex in filter(is_missing, places):
            raise lacks_an_end(row_name(self.first_edge_of(vertex)), vertex)

    def add_weighted_edges(self, edges: Iterable[Any], weights: WeightList, row_name: RowName | None = None) -> None:
        """Adds all edges, as `(source, target, weight)`. Without a `row_name`, errors call an edge by its ends."""
        # From here on the budget allows for weights.
        self.weights = weights.numbers
        self.add_edges(weights.taken_from(edges, row_name), row_name or self.edge_name)
        self.weights = weights.numbers

    def edge_name(self, edge: int) -> str:
        has_source = 2 * edge < len(self.ends)
        return f"an edge of {self.source_of(edge)!r}" if has_source else "an edge"

    def first_edge_of(self, vertex: Hashable) -> int:
        return self.ends.index(self.places[vertex]) // 2

    def source_of(self, edge: int) -> Any:
        return list(self.places)[self.ends[2 * edge]]

    def afford(self, bytes_per_edge: int) -> None:
        edges = len(self.ends) // 2
        if self.weights is not None:
            bytes_per_edge += BYTES_PER_WEIGHT
        self.limits.afford(
            edges * bytes_per_edge + len(self.places) * BYTES_PER_VERTEX, f"a copy of {counted(edges, 'edge')}"
        )

    def merge_mirrors(self) -> tuple[Any, Any] | None:
        """Makes one edge of two that are each other's reverse, with one weight.

        Returns the ends of an edge whose reverse stays because its weight differs, if there is one.
        """
        is_weighted = self.weights is not None
        self.afford(BYTES_PER_EDGE + BYTES_PER_WAITING_EDGE * (2 if is_weighted else 1))
        waiting: dict[tuple[int, int, Any], int] = {}
        kept = array("I")
        kept_weights = self.weights[:0] if is_weighted else None
        ends = iter(self.ends)
        weights = self.weights if is_weighted else repeat(None, len(self.ends) // 2)
        for source, target, weight in zip(ends, ends, weights, strict=True):
            if source != target and waiting.get((target, source, weight)):
                waiting[target, source, weight] -= 1
                continue
            waiting[source, target, weight] = waiting.get((source, target, weight), 0) + 1
            kept.extend((source, target))
            if kept_weights is not None:
                kept_weights.append(weight)
        self.ends = kept
        self.weights = kept_weights
        return self.unmatched(waiting) if is_weighted else None

    def unmatched(self, waiting: dict[tuple[int, int, Any], int]) -> tuple[Any, Any] | None:
        """The ends of an edge that is still `waiting` for its reverse, while a reverse waits too."""
        arcs = {(source, target) for (source, target, _), count in waiting.items() if count and source != target}
        two_way = min((arc for arc in arcs if arc[::-1] in arcs), default=None)
        if two_way is None:
            return None
        vertices = list(self.places)
        return vertices[two_way[0]], vertices[two_way[1]]

    def read_whole_floats(self) -> None:
        """Where all vertices are whole, 1.0 is 1."""
        if all(map(is_whole, self.places)):
            integers = (vertex if isinstance(vertex, int | Integral) else int(vertex) for vertex in self.places)
            self.places = {vertex: place for place, vertex in enumerate(integers)}

    def build(self, directed: bool) -> Board:
        numeric = all(isinstance(vertex, int | Integral) for vertex in self.places)
        if numeric:
            self.sort()
        places = self.places
        names = distinct_names(places)

        def name(vertex: object) -> str | None:
            try:
                return names[places[vertex]]
            except (KeyError, TypeError):
                return None

        parts = (self.ends[start : start + CHUNK] for start in range(0, len(self.ends), CHUNK))
        weights = buffers(self.weights)
        native = _native.Board.named(names, numeric, len(self.ends) // 2, parts, weights, directed, self.limits)
        return Board(native, ByName(zip(names, places, strict=True)), name)

    def sort(self) -> None:
        vertices = list(self.places)
        ordered = sorted(vertices)
        if ordered != vertices:
            self.places = {vertex: place for place, vertex in enumerate(ordered)}
            moved = [self.places[vertex] for vertex in vertices]
            self.ends = array("I", map(moved.__getitem__, self.ends))


def unhashable(row: str, source: object, target: object) -> InputError:
    for end in (source, target):
        if is_missing(end):
            return lacks_an_end(row, end)
    return InputError(f"{row} is {reprlib.repr((source, target))}, but a vertex must be hashable, as a tuple is")


def distinct_names(vertices: Iterable[Any]) -> list[str]:
    names = [text_of(vertex) for vertex in vertices]
    if len(set(names)) == len(names):
        return names
    return [f"{name} #{place}" for place, name in enumerate(names)]
