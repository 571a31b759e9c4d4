"""Finds a table's ends and weights by the names of its columns, as a file's are found by its header."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from . import _native
from ._boards import text_of
from ._errors import InputError
from ._request import Request
from ._table import Table, first_value, shown, values


def told_ends(names: Sequence[Any]) -> list[int] | None:
    """The columns that a header's usual words point to."""
    return _native.end_columns([text_of(name) for name in names])


def are_named_ends(names: Sequence[Any]) -> bool:
    """Whether two names tell the ends in either order, as `source` and `target` do, and `a` and `b` do not."""
    ends = told_ends(names)
    return ends is not None and told_ends([names[ends[1]], names[ends[0]]]) == [1, 0]


def choose_ends(table: Table, request: Request) -> list[int]:
    """The columns of the ends. Whatever else might have mattered gets a note."""
    if request.columns is not None:
        chosen = find_columns(table, request.columns, request)
    elif (told := told_ends(table.names)) is not None and not is_vague(table, told):
        chosen = told
    else:
        chosen = [0, 1]
        note_a_lost_row(table, request)
        if len(table.names) > 2:
            request.notes.append(
                f"{first_edge(table, chosen)}, and the other columns are passed over: {shown(table.names[2:])}. "
                f"Use columns={tuple(table.names[:2])!r} to confirm that, or to choose others"
            )
            return chosen

    ends = chosen[:2]
    if request.columns is None and len(table.names) > 2:
        refuse_namesakes(table, ends)
    weights = chosen[2:] or [place for place in table.called("weight") if place not in ends]
    if weights:
        request.notes.append(f"the weights in column {table.names[weights[0]]!r} are ignored: every edge is one step")
    return ends


def refuse_namesakes(table: Table, places: list[int]) -> None:
    for place in places:
        if table.names.count(table.names[place]) > 1:
            raise InputError(f"several columns are called {table.names[place]!r}: use columns= with numbers from 1")


def choose_weighted_ends(table: Table, request: Request) -> list[int]:
    """The columns of the ends, and then that of the weights. A guess among several gets a note."""
    chosen = None if request.columns is None else find_columns(table, request.columns, request)
    if chosen is not None and len(chosen) == 3:
        return chosen
    named = named_weights(table, request)
    others = [place for place in range(len(table.names)) if place != named]
    told = chosen or told_ends(table.names)
    if told is not None and named in told:
        raise InputError(f"column {table.names[named]!r} cannot hold both an end and the weight")
    if len(others) < 2:
        raise InputError(f"a table of weighted edges has three columns or more, but this has {shown(table.names)}")
    ends = told or others[:2]
    if chosen is None:
        refuse_namesakes(table, ends)
    if told is None:
        note_a_lost_row(table, request)

    weights = unnamed_weights(table, ends, request) if named is None else named
    rest = [place for place in others if place not in (*ends, weights)]
    is_a_guess = named is None and not holds_attributes(table, weights)
    if (told is None and rest) or (is_a_guess and any(holds_numbers(table, place) for place in rest)):
        columns = tuple(table.names[place] for place in (*ends, weights))
        request.notes.append(
            f"{first_edge(table, ends)}, and its weight from {columns[2]!r}. "
            f"Use columns={columns!r} to confirm that, or to choose others"
        )
    return [*ends, weights]


def named_weights(table: Table, request: Request) -> int | None:
    """The column that `weight=` names, if there is one."""
    name = request.weight
    if isinstance(name, int) or name in table.names or (isinstance(name, str) and table.called(name.lower())):
        return find_column(table, name, is_name=name in table.names)
    return None


def unnamed_weights(table: Table, ends: list[int], request: Request) -> int:
    """The column that holds dicts of attributes, or else the first other one after an end, as in a file."""
    others = [place for place in range(len(table.names)) if place not in ends]
    for place in others:
        if holds_attributes(table, place):
            return place
    later = [place for place in others if place > min(ends)]
    if later and not request.names_its_weights:
        return later[0]
    advice = ": name the column of the weights with weight=" if others else ", and so the edges have no weights"
    raise InputError(f"there is no column {request.weight!r} among {shown(table.names)}{advice}")


def holds_attributes(table: Table, place: int) -> bool:
    return isinstance(first_value(table, place), Mapping)


def holds_numbers(table: Table, place: int) -> bool:
    return isinstance(first_value(table, place), Real)


def is_vague(table: Table, ends: list[int]) -> bool:
    """Whether the ends are only named as a pair, and numbers follow that could as well be one, as in `a`, `b`, `c`."""
    if ends != [0, 1] or len(table.names) == 2 or 2 in table.called("weight") or are_named_ends(table.names):
        return False
    return isinstance(next(values(table.column(2))), Real)


def note_a_lost_row(table: Table, request: Request) -> None:
    """Where a file has no header, `read_csv` takes its first edge for one."""
    names = table.names[:2]
    if not all(isinstance(name, str) for name in names) or names == ["0", "1"]:
        return
    columns = [column for column in map(table.column, (0, 1)) if isinstance(column, list)]
    recurs = any(isinstance(end, str) and end in names for column in columns for end in column)
    if recurs or all(name.isdigit() for name in names):
        request.notes.append(
            f"the columns' names, {shown(names)}, look like an edge, but are not read as one: "
            "if the table's file has no header, say so when you read it"
        )


def find_columns(table: Table, columns: list[Any], request: Request) -> list[int]:
    """The places of the chosen columns. Integers are names if they all are, or else count from 1."""
    integers = [column for column in columns if isinstance(column, int)]
    are_names = all(column in table.names for column in integers)
    places = [find_column(table, column, is_name=are_names) for column in columns]
    if len(set(places)) < len(places):
        raise InputError(f"columns={tuple(columns)!r} has one column twice")

    could_be_numbers = all(1 <= column <= len(table.names) for column in integers)
    if are_names and could_be_numbers and any(table.names[column - 1] != column for column in integers):
        request.notes.append(
            f"columns={tuple(columns)!r} is taken for the columns' names, not for numbers from 1: "
            f"{first_edge(table, places[:2])}"
        )
    return places


def find_column(table: Table, column: Any, *, is_name: bool) -> int:
    """The place of one column. An integer counts from 1, unless it `is_name`."""
    if isinstance(column, int) and not is_name and 1 <= column <= len(table.names):
        return column - 1
    if table.names.count(column) == 1:
        return table.names.index(column)
    if column in table.names:
        raise InputError(f"several columns are called {column!r}: use columns= with numbers from 1")
    if isinstance(column, str) and len(alike := table.called(column.lower())) == 1:
        return alike[0]
    raise InputError(f"there is no column {column!r} among {shown(table.names)}; numbers count from 1")


def first_edge(table: Table, ends: list[int]) -> str:
    source, target = (first_value(table, end) for end in ends)
    return (
        f"the first edge is read as {(source, target)!r}, from the columns {shown([table.names[end] for end in ends])}"
    )
