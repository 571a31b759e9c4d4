"""Reads the data frames of pandas, polars and pyarrow, which are known by their methods and never imported."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from ._arrays import is_numbers
from ._boards import Board, RowName, counted, row_at
from ._columns import are_named_ends, told_ends
from ._errors import InputError
from ._matrices import MIN_BARE_MATRIX, from_matrix, is_like_a_matrix, refuse_bare_matrix, with_side
from ._request import Request
from ._table import Table, values
from ._tables import from_table

# A value that is taken out of a column: its object, and its place in a list.
BYTES_PER_VALUE = 64
# Two ends and a weight.
WEIGHTED_WIDTH = 3


def is_frame(graph: object) -> bool:
    kind = type(graph)
    return hasattr(kind, "columns") and any(hasattr(kind, name) for name in ("iloc", "to_series", "column_names"))


def from_frame(frame: Any, request: Request) -> Board:
    table = table_of(frame, request)
    if request.columns is None and (matrix := as_matrix(frame, table, request)):
        return from_matrix(matrix, request)
    if is_pandas(frame) and has_a_column_in_its_index(frame, request):
        table = table_of(frame.reset_index(allow_duplicates=True), request)
    return from_table(table, request)


def is_pandas(frame: object) -> bool:
    return hasattr(type(frame), "iloc")


def has_a_column_in_its_index(frame: Any, request: Request) -> bool:
    """Whether the index holds an end, or the weights."""
    levels = list(frame.index.names)
    names = list(frame.columns)
    if request.weight is not None and request.weight in levels and request.weight not in names:
        return True
    if request.columns is not None:
        return any(column in levels and column not in names for column in request.columns)
    ends = told_ends(levels + names)
    return told_ends(names) is None and ends is not None and min(ends) < len(levels)


def as_matrix(frame: Any, table: Table, request: Request) -> Table | None:
    """The frame as an adjacency matrix, if it has its columns' names down its side."""
    if len(table.names) == table.rows + 1 and (matrix := with_side(list(values(table.column(0))), table, first=1)):
        return matrix
    is_square = len(table.names) == table.rows
    if is_pandas(frame) and table.names == list(range(len(table.names))):
        if is_square and (matrix := as_unnamed_matrix(frame, table, request)):
            return matrix
        refuse_partial_matrix(frame, table)
        return None
    if is_pandas(frame) and is_square and (matrix := with_side(frame.index.tolist(), table, first=0)):
        return matrix
    if are_named_ends(table.names) or (request.weight is not None and table.called(str(request.weight).lower())):
        return None
    if is_square:
        refuse_bare_matrix(table)
    if is_pandas(frame):
        refuse_partial_matrix(frame, table)
    return None


def as_unnamed_matrix(frame: Any, table: Table, request: Request) -> Table | None:
    """pandas numbers rows and columns that have no names, so rows of edges may be such a square by chance."""
    matrix = with_side(frame.index.tolist(), table, first=0)
    if matrix is None:
        return None
    if request.weight is not None and table.rows == WEIGHTED_WIDTH:
        return as_unnamed_weights(matrix, table, request)
    if table.rows < MIN_BARE_MATRIX:
        # networkx gives a matrix an index of its nodes, and not pandas' own range.
        has_own_index = not hasattr(frame.index, "step") and not hasattr(frame.columns, "step")
        return matrix if has_own_index and is_like_a_matrix(table) else None
    if is_like_a_matrix(table):
        return matrix
    if not all(is_numbers(table.column(place)) for place in range(table.rows)):
        return None
    request.notes.append("this square frame is read as an adjacency matrix: for rows of edges, use columns=(0, 1)")
    return matrix


def as_unnamed_weights(matrix: Table, table: Table, request: Request) -> Table | None:
    """Three rows of three numbers are weighted edges, unless they look like a matrix."""
    if isinstance(request.weight, int) or not is_like_a_matrix(table):
        return None
    request.notes.append("this square frame is read as an adjacency matrix: for rows of edges, use columns=(0, 1, 2)")
    return matrix


def refuse_partial_matrix(frame: Any, table: Table) -> None:
    """`crosstab` and `pivot` leave out the rows and the columns that would be empty."""
    is_pivoted = frame.columns.name is not None and frame.index.name is not None
    is_words = frame.index.nlevels == 1 and frame.index.dtype.kind == "O"
    words = [name for name in table.names if isinstance(name, str)]
    if is_pivoted or (is_words and frame.index.isin(words).any()):
        raise InputError(
            "the frame could be an adjacency matrix, but its rows and its columns differ: if it is one, reindex both "
            f"by all vertices with fill_value=0; if its rows are edges, use columns={tuple(table.names[:2])!r}"
        )


def table_of(frame: Any, request: Request) -> Table:
    def table(names: Any, series: Callable[[int], Any], row_name: RowName = row_at) -> Table:
        return Table(list(names), len(frame), lambda place: column_of(series(place), request), row_name)

    def row_by_index(place: int) -> str:
        label = frame.index[place : place + 1].tolist()[0]
        return row_at(place) if str(label) == str(place) else f"row {place} (counted from 0; its index is {label!r})"

    if is_pandas(frame):
        return table(frame.columns, lambda place: frame.iloc[:, place].reset_index(drop=True), row_by_index)
    if hasattr(type(frame), "to_series"):
        return table(frame.columns, frame.to_series)
    return table(frame.column_names, frame.column)


def column_of(series: Any, request: Request) -> Any:
    """An array if a frame's column is numbers, and else a list."""
    # pyarrow counts its nulls, which an array of its categories would hide.
    has_nulls = hasattr(series, "to_pylist") and series.null_count > 0
    if find_spec("numpy") and not has_nulls:
        import numpy as np

        if is_numbers(np.asarray(series[:1])) and is_numbers(numbers := np.asarray(series)):
            return numbers
    request.limits.afford(2 * len(series) * BYTES_PER_VALUE, f"a copy of {counted(len(series), 'edge')}")
    return series.to_pylist() if hasattr(series, "to_pylist") else series.to_list()
