"""Builds a board whose vertices are Python objects. Every copy on the way counts against the budget."""

import reprlib
from array import array
from collections.abc import Hashable, Iterable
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
    is_missing,
    is_whole,
    lacks_an_end,
    row_at,
    text_of,
)
from ._errors import InputError

# An edge that waits for its reverse is a key in a dict.
BYTES_PER_WAITING_EDGE = 130


class Listing:
    """Vertices as they are first named, and edges between their places."""

    def __init__(self, limits: _native.Limits, vertices: Iterable[Hashable] = ()) -> None:
        self.limits = limits
        self.places: dict[Any, int] = {vertex: place for place, vertex in enumerate(vertices)}
        self.ends = array("I")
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

    def first_edge_of(self, vertex: Hashable) -> int:
        return self.ends.index(self.places[vertex]) // 2

    def source_of(self, edge: int) -> Any:
        return list(self.places)[self.ends[2 * edge]]

    def afford(self, bytes_per_edge: int) -> None:
        edges = len(self.ends) // 2
        self.limits.afford(edges * bytes_per_edge + len(self.places) * BYTES_PER_VERTEX, f"a copy of {edges} edges")

    def merge_mirrors(self) -> None:
        """Makes one edge of two that are each other's reverse."""
        self.afford(BYTES_PER_EDGE + BYTES_PER_WAITING_EDGE)
        waiting: dict[tuple[int, int], int] = {}
        kept = array("I")
        ends = iter(self.ends)
        for source, target in zip(ends, ends, strict=True):
            if source != target and waiting.get((target, source)):
                waiting[target, source] -= 1
            else:
                waiting[source, target] = waiting.get((source, target), 0) + 1
                kept.extend((source, target))
        self.ends = kept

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
        native = _native.Board.named(names, numeric, len(self.ends) // 2, parts, directed, self.limits)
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
