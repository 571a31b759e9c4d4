"""Reads a table of edges."""

from typing import Any

from ._arrays import is_numbers
from ._boards import BYTES_PER_EDGE, Board, counted, lacks_an_end, number_name
from ._builder import GraphBuilder
from ._columns import choose_ends, choose_weighted_ends, named_weights
from ._errors import InputError
from ._numbers import from_number_pairs, paired
from ._request import USUAL_WEIGHT, Request
from ._table import Table, shown, values
from ._weights import BYTES_PER_WEIGHT, checked_column

# What Gephi's column `Type` holds, and whether each means one way.
DIRECTIONS = {"directed": True, "undirected": False}


def from_table(table: Table, request: Request) -> Board:
    if table.rows == 0:
        raise InputError("the table has no rows, and so the board has no vertices")
    ends, weights = choose_columns(table, request)
    directed = request.is_directed(stated_direction(table, ends, request))
    columns = [table.column(end) for end in ends]
    if all(map(is_numbers, columns)):
        edges = paired(columns, table.row_name, request.limits)
        if edges is not None:
            return from_number_pairs(edges, weights, directed, request.limits)

    builder = GraphBuilder(request.limits)
    builder.weights = weights
    builder.add_edges(zip(*map(values, columns), strict=True), table.row_name)
    # As in a file, and so in what `csv.DictReader` makes of one.
    if "" in builder.places:
        raise lacks_an_end(table.row_name(builder.first_edge_of("")), "")
    note_a_number_as_text(builder, request)
    builder.read_whole_floats()
    return builder.build(directed)


def choose_columns(table: Table, request: Request) -> tuple[list[int], Any]:
    """The columns of the ends and, if the game needs them, the checked weights."""
    if len(table.names) < 2:
        raise InputError(f"a table of edges has two columns or more, but this has {shown(table.names)}")
    if request.weight is None:
        return choose_ends(table, request), None
    *ends, place = choose_weighted_ends(table, request)
    return ends, weights_in(table, place, request)


def weights_in(table: Table, place: int, request: Request) -> Any:
    """The checked weights in a column. One of numbers is not copied."""
    request.limits.afford(table.rows * (BYTES_PER_EDGE + BYTES_PER_WEIGHT), f"a copy of {counted(table.rows, 'edge')}")
    # A name that has chosen the column is no key in it.
    is_the_columns = place == named_weights(table, request)
    key = USUAL_WEIGHT if is_the_columns else request.weight
    return checked_column(table.column(place), key, table.row_name)


def note_a_number_as_text(builder: GraphBuilder, request: Request) -> None:
    """One word in a file's column makes strings of its numbers, but not of the other column's."""
    for vertex in builder.places:
        if not isinstance(vertex, str) and (text := number_name(vertex)) in builder.places:
            request.notes.append(f"{vertex!r} and {text!r} are two vertices: to make them one, give both ends one type")
            return


def stated_direction(table: Table, ends: list[int], request: Request) -> bool | None:
    """Whether edges go one way, if a column says so of every edge, and the caller has not."""
    if request.directed is not None:
        return None
    for place in table.called("type", "direction"):
        if place in ends:
            continue
        words = {str(value).strip().lower() for value in values(table.column(place))}
        if len(words) == 1 and words <= DIRECTIONS.keys():
            return DIRECTIONS[words.pop()]
        if words & DIRECTIONS.keys():
            raise InputError(
                f"column {table.names[place]!r} gives the edges no one direction: use directed=True or directed=False"
            )
    return None
