"""Reads a dict that gives each vertex's neighbours, and tells it from the other graphs that are kept in dicts."""

import reprlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import Any

from ._boards import Board
from ._builder import GraphBuilder
from ._columns import are_named_ends, told_ends
from ._errors import InputError
from ._matrices import MIN_BARE_MATRIX
from ._request import Request
from ._rows import TEXT
from ._table import Table, shown
from ._tables import from_table
from ._weighted_dicts import from_weighted_dict, is_key

# A dict with more keys is no table.
MAX_COLUMNS = 64


def from_dict(graph: Mapping[Any, Any], request: Request) -> Board:
    if request.columns is not None:
        return from_table(table_of(graph), request)
    if is_like_a_table(graph):
        if are_named_ends(list(graph)) or has_a_column_of_weights(graph, request):
            return from_table(table_of(graph), request)
        lengths = set(map(len, graph.values()))
        if len(lengths) == 1 and 0 not in lengths and request.weight is None:
            request.notes.append(
                f"the keys {shown(list(graph))} are read as vertices, and their lists as neighbours: "
                f"if they are a table's columns, use columns={tuple(graph)[:2]!r}"
            )
    refuse_a_matrix(graph)
    refuse_rows(graph)
    if request.weight is not None:
        return from_weighted_dict(graph, request)

    builder = GraphBuilder(request.limits, graph)
    builder.add_edges(edges(graph), builder.edge_name)
    refuse_weighted_neighbours(graph, builder)
    directed = request.is_directed()
    if not directed:
        builder.merge_mirrors()
    builder.read_whole_floats()
    return builder.build(directed)


def edges(graph: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    for vertex, neighbours in graph.items():
        if isinstance(neighbours, TEXT) or not isinstance(neighbours, Iterable) or is_point(neighbours, vertex, graph):
            raise InputError(
                f"the dict has {reprlib.repr(neighbours)} for {vertex!r}, but needs a list of its neighbours. "
                "If each item is an edge, pass graph.items(); if each key is, pass list(graph)"
            )
        for neighbour in neighbours:
            yield vertex, neighbour


def is_point(value: Any, key: Any, graph: Mapping[Any, Any]) -> bool:
    """Whether a `value` is one vertex made like its `key`, as in `{(0, 0): (0, 1)}`, and not a tuple of several."""
    if not (isinstance(key, tuple) and isinstance(value, tuple) and len(key) == len(value) > 0):
        return False
    return not any(isinstance(part, tuple) or is_key(part, graph) for part in value)


def is_like_a_table(graph: Mapping[Any, Any]) -> bool:
    """Whether the keys have a header's words for the ends, and none of them is listed as a neighbour."""
    if len(graph) > MAX_COLUMNS or told_ends(list(graph)) is None:
        return False
    if not all(isinstance(value, Collection) and not isinstance(value, TEXT) for value in graph.values()):
        return False
    return not any(isinstance(item, str) and item in graph for value in graph.values() for item in value)


def has_a_column_of_weights(graph: Mapping[Any, Any], request: Request) -> bool:
    return request.weight is not None and request.weight in graph and not isinstance(graph[request.weight], Mapping)


def table_of(graph: Mapping[Any, Any]) -> Table:
    """A dict of columns."""
    columns = list(graph.values())
    is_list = [isinstance(column, Collection) and not isinstance(column, TEXT | Mapping | Set) for column in columns]
    if not all(is_list) or len(set(map(len, columns))) > 1:
        raise InputError(
            f"the keys {shown(list(graph))} are taken for a table's columns, which must be lists of one length. "
            "If they are vertices, leave columns= out, and pass networkx.DiGraph(graph)"
        )

    def column(place: int) -> list[Any]:
        items = columns[place]
        return items.tolist() if hasattr(items, "tolist") else list(items)

    return Table(list(graph), len(columns[0]) if columns else 0, column)


def refuse_a_matrix(graph: Mapping[Any, Any]) -> None:
    def is_row(value: Any) -> bool:
        is_square = isinstance(value, list | tuple) and len(value) == len(graph)
        return is_square and all(isinstance(cell, int | float) and cell in (0, 1) for cell in value)

    if len(graph) >= MIN_BARE_MATRIX and all(map(is_row, graph.values())):
        raise InputError(
            "the dict holds the rows of an adjacency matrix, not lists of neighbours: "
            "pass scipy.sparse.csr_array(list(graph.values()))"
        )


def refuse_rows(graph: Mapping[Any, Any]) -> None:
    first = next(iter(graph.values()), None)
    if not isinstance(first, Mapping) or len(first) > MAX_COLUMNS or any(name in graph for name in first):
        return
    if are_named_ends(list(first)):
        raise InputError(
            f"the dict's values have the keys {shown(list(first))}: if they are rows of edges, pass "
            "list(graph.values()); if those are vertices, make them keys"
        )


def refuse_weighted_neighbours(graph: Mapping[Any, Any], builder: GraphBuilder) -> None:
    """A pair that is no key is rather a neighbour and its weight, if it holds a key or no key is a tuple."""
    has_tuples = any(isinstance(key, tuple) for key in graph)
    for vertex in islice(builder.places, len(graph), None):
        if isinstance(vertex, tuple) and len(vertex) == 2 and (not has_tuples or any(part in graph for part in vertex)):
            raise InputError(
                f"{builder.source_of(builder.first_edge_of(vertex))!r} lists {vertex!r}, which could be a neighbour "
                "and its weight: if so, pass {vertex: dict(pairs) for vertex, pairs in graph.items()}; "
                "if it is a vertex, make it a key"
            )
