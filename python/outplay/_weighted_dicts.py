"""Reads a dict that gives each vertex's neighbours with the weights of the edges to them, or each edge's weight."""

import reprlib
from collections.abc import Hashable, Iterable, Iterator, Mapping
from numbers import Number
from typing import Any

from ._boards import Board
from ._builder import GraphBuilder
from ._errors import InputError
from ._request import Request
from ._rows import TEXT, from_rows
from ._weights import WeightList

SHAPES = "as in {a: {b: 3}} or {a: [(b, 3)]}"


def from_weighted_dict(graph: Mapping[Any, Any], request: Request) -> Board:
    if is_keyed_by_edges(graph):
        return from_rows(((*edge, weight) for edge, weight in graph.items()), request)
    builder = GraphBuilder(request.limits, graph)
    weights = WeightList(request.weight, takes_numbers=not request.names_its_weights)
    builder.add_weighted_edges(edges(graph, request.weight), weights)
    note_swapped_pairs(graph, builder, request)
    directed = request.is_directed()
    unequal = None if directed else builder.merge_mirrors()
    if unequal is not None and request.directed is None:
        request.notes.append(
            f"the edge {unequal!r} has another weight from its other end, so it is read as two edges that go both "
            "ways: use directed=False to confirm that, or directed=True if edges go one way"
        )
    builder.read_whole_floats()
    return builder.build(directed)


def is_keyed_by_edges(graph: Mapping[Any, Any]) -> bool:
    """Whether the dict is like `{(a, b): 3}`."""
    items = graph.items()
    return all(type(key) is tuple and len(key) == 2 and isinstance(value, Number) for key, value in items)


def edges(graph: Mapping[Any, Any], name: Hashable) -> Iterator[tuple[Any, Any, Any]]:
    for vertex, neighbours in graph.items():
        if isinstance(neighbours, Mapping):
            for neighbour, given in neighbours.items():
                for weight in given.values() if are_repeated_edges(given, name) else [given]:
                    yield vertex, neighbour, weight
        elif isinstance(neighbours, Iterable) and not isinstance(neighbours, TEXT):
            for pair in neighbours:
                yield vertex, *neighbour_and_weight(pair, vertex, graph)
        else:
            raise InputError(
                f"the dict has {reprlib.repr(neighbours)} for {vertex!r}, but needs neighbours with weights, {SHAPES}"
            )


def are_repeated_edges(given: Any, name: Hashable) -> bool:
    """A multigraph of networkx has the attributes of each edge under a key."""
    if type(given) in (int, float) or not isinstance(given, Mapping) or not given or name in given:
        return False
    return all(isinstance(attributes, Mapping) for attributes in given.values())


def neighbour_and_weight(pair: Any, vertex: Any, graph: Mapping[Any, Any]) -> tuple[Any, Any]:
    if isinstance(pair, tuple | list) and len(pair) == 2:
        neighbour, weight = pair
        is_like_its_vertex = isinstance(vertex, tuple) and not isinstance(neighbour, tuple)
        is_a_vertex = is_key(pair, graph) or (is_like_its_vertex and not is_key(neighbour, graph))
        if not is_a_vertex:
            return neighbour, weight
    raise InputError(f"{vertex!r} lists {reprlib.repr(pair)} without a weight: give each neighbour one, {SHAPES}")


def is_key(value: Any, graph: Mapping[Any, Any]) -> bool:
    try:
        return isinstance(value, Hashable) and value in graph
    except TypeError:
        return False


def note_swapped_pairs(graph: Mapping[Any, Any], builder: GraphBuilder, request: Request) -> None:
    """Lists that are written for a heap have `(weight, neighbour)`. Then the weights are keys, and neighbours not."""
    has_pairs = not any(isinstance(neighbours, Mapping) for neighbours in graph.values())
    if not (has_pairs and all(weight in graph for weight in builder.weights)):
        return
    # The keys have the first places.
    strangers = sum(place >= len(graph) for place in builder.ends)
    if 2 * strangers > len(builder.weights):
        request.notes.append(
            "each pair is read as (neighbour, weight), though its weight is a key and most neighbours are not: "
            "if that is right, make every vertex a key"
        )
