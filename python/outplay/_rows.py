"""Reads rows of edges: pairs, dicts, named tuples, and NumPy's arrays."""

import io
import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import chain, islice
from typing import Any

from ._arrays import CHUNK, is_numbers
from ._boards import Board, counted, is_missing, lacks_an_end, row_at
from ._builder import GraphBuilder
from ._columns import are_named_ends
from ._errors import InputError
from ._numbers import from_number_pairs
from ._request import Request
from ._table import Table, shown, values
from ._tables import from_table
from ._weights import WeightList

# A small dict and its values, for rows that would otherwise come and go.
BYTES_PER_RECORD = 400
TEXT = str | bytes | bytearray

OTHER_SHAPES = (
    "For rows with more fields, choose the ends with columns=(1, 2); pass lists of neighbours as "
    "dict(enumerate(lists)), and an adjacency matrix as scipy.sparse.csr_array(matrix)"
)
OTHER_WEIGHTED_SHAPES = (
    "For rows with more fields, choose three with columns=(1, 2, 3); "
    "pass an adjacency matrix as scipy.sparse.csr_array(matrix)"
)


def from_rows(graph: Iterable[Any], request: Request) -> Board:
    if isinstance(graph, io.IOBase):
        raise InputError("an open file is no board: pass its path")
    rest = iter(graph)
    start = list(islice(rest, 1))
    rows = chain(start, rest)
    if start and (request.picks_columns or field_names(start[0]) is not None):
        kept = graph if isinstance(graph, list | tuple) else keep(rows, request)
        return from_table(table_of(kept), request)

    directed = request.is_directed()
    builder = GraphBuilder(request.limits)
    if request.weight is None:
        builder.add_edges(pairs(rows, directed))
    else:
        weights = WeightList(request.weight, takes_numbers=not request.names_its_weights)
        builder.add_weighted_edges(triples(rows), weights, row_at)
    note_a_header(builder, request)
    builder.read_whole_floats()
    return builder.build(directed)


def pairs(rows: Iterable[Any], directed: bool) -> Iterator[Any]:
    for number, row in enumerate(rows):
        is_plain = type(row) is tuple or type(row) is list
        yield row if is_plain and len(row) == 2 else as_pair(row, number, directed)


def as_pair(row: Any, number: int, directed: bool) -> tuple[Any, ...]:
    """A row that is not plainly a pair, if it is one after all."""
    if isinstance(row, TEXT):
        raise no_pair(row, number, "Split each line into its ends, or pass a maze's rows to outplay.maze")
    if hasattr(row, "keys"):
        raise no_pair(row, number, "Rows that are dicts do not mix with pairs")
    if isinstance(row, set | frozenset) and directed:
        raise no_pair(row, number, "A set does not say which way its edge goes: use tuples, or directed=False")
    if is_missing(row):
        raise lacks_an_end(row_at(number), row)
    try:
        ends = tuple(islice(row, 3))
    except TypeError as error:
        raise no_pair(row, number, "Pass one edge a row, as in [(1, 2), (2, 3)]") from error
    if len(ends) != 2:
        raise no_pair(row, number, OTHER_SHAPES)
    return ends


def triples(rows: Iterable[Any]) -> Iterator[Any]:
    for number, row in enumerate(rows):
        is_plain = type(row) is tuple or type(row) is list
        yield row if is_plain and len(row) == 3 else as_triple(row, number)


def as_triple(row: Any, number: int) -> tuple[Any, ...]:
    """A row that is not plainly two ends and a weight, if it is that after all."""
    if is_missing(row):
        raise lacks_an_end(row_at(number), row)
    has_order = isinstance(row, Iterable) and not isinstance(row, TEXT | Set) and not hasattr(row, "keys")
    fields = tuple(islice(row, 4)) if has_order else ()
    if len(fields) == 3:
        return fields
    found = f"{row_at(number)} is {reprlib.repr(row)}"
    if len(fields) == 2:
        raise InputError(f"{found}, which has no weight: an edge is (from, to, weight)")
    advice = f". {OTHER_WEIGHTED_SHAPES}" if len(fields) > 3 else ""
    raise InputError(f"{found}, but an edge is (from, to, weight){advice}")


def no_pair(row: object, number: int, advice: str) -> InputError:
    return InputError(f"{row_at(number)} is {reprlib.repr(row)}, but an edge is a pair of vertices. {advice}")


def note_a_header(builder: GraphBuilder, request: Request) -> None:
    """`csv.reader` yields a header as it does any row."""
    names = list(islice(builder.places, 2))
    if len(builder.ends) <= 2 or not all(isinstance(name, str) for name in names):
        return
    if are_named_ends(names) and builder.ends.count(0) == builder.ends.count(1) == 1:
        request.notes.append(f"the first row, {tuple(names)!r}, is read as an edge: if it is a header, leave it out")


def field_names(row: Any) -> list[Any] | None:
    """The names of a row's fields, if it has any."""
    if hasattr(row, "keys"):
        return list(row.keys())
    names = getattr(row, "_fields", None) or getattr(getattr(row, "dtype", None), "names", None)
    return None if names is None else list(names)


def keep(rows: Iterable[Any], request: Request) -> list[Any]:
    kept: list[Any] = []
    for row in rows:
        kept.append(row)
        if len(kept) % (CHUNK // 16) == 0:
            request.limits.afford(len(kept) * BYTES_PER_RECORD, f"a copy of {counted(len(kept), 'row')}")
    return kept


def table_of(rows: Sequence[Any]) -> Table:
    """The first row names the columns. Where it has no names, they are numbers from 1."""
    names = field_names(rows[0])
    if names is not None and hasattr(rows[0], "keys"):
        return table_of_dicts(rows)
    width = len(rows[0]) if is_sequence(rows[0]) else 2
    for number, row in enumerate(rows):
        if not is_sequence(row):
            raise InputError(f"{row_at(number)} is {reprlib.repr(row)}, but must be a tuple or a list")
        if len(row) != width:
            raise InputError(f"{row_at(number)} has {len(row)} fields, but the first has {width}")
        if type(row) is not type(rows[0]) and names and field_names(row) not in (None, names):
            raise InputError(f"{row_at(number)} is {row!r}, but the first has the fields {shown(names)}")
    return Table(names or list(range(1, width + 1)), len(rows), lambda place: [row[place] for row in rows])


def is_sequence(row: Any) -> bool:
    return (
        hasattr(row, "__len__")
        and hasattr(row, "__getitem__")
        and not hasattr(row, "keys")
        and not isinstance(row, TEXT)
    )


def table_of_dicts(rows: Sequence[Any]) -> Table:
    """The columns are the keys of all rows. Where a row lacks one, it holds None."""
    keys: dict[Any, None] = {}
    for number, row in enumerate(rows):
        if not hasattr(row, "keys"):
            raise InputError(f"{row_at(number)} is {reprlib.repr(row)}, but the first is a dict")
        keys.update(dict.fromkeys(row.keys()))
    names = list(keys)

    def column(place: int) -> list[Any]:
        name = names[place]
        # `in` looks at the values of sqlite3's rows.
        return [row[name] if name in row.keys() else None for row in rows]  # noqa: SIM118

    return Table(names, len(rows), column)


def from_array(graph: Any, request: Request) -> Board:
    import numpy as np

    items = graph if isinstance(graph, np.ma.MaskedArray) else np.asarray(graph)
    fields = items.dtype.names
    if fields and items.ndim == 1:
        return from_table(Table(list(fields), len(items), unmasked(lambda place: items[fields[place]])), request)
    is_weighted = request.weight is not None
    width = 3 if is_weighted else 2
    if items.ndim != 2 or (items.shape[1] != width and not request.picks_columns):
        edges = "weighted edges" if is_weighted else "edges"
        advice = advice_on_shape(items, width)
        raise InputError(f"an array of {edges} has the shape (m, {width}), not {items.shape}{advice}")
    if not is_numbers(items) and items.dtype.kind not in "OUST":
        raise InputError(f"an array of edges holds integers, not {items.dtype}")
    is_like_a_matrix = is_numbers(items) and len(items) == width and not items.diagonal().any()
    if is_weighted and is_like_a_matrix and not request.picks_columns:
        request.notes.append(
            "this square array is read as three weighted edges: use columns=(1, 2, 3) to confirm that, "
            "or pass an adjacency matrix as scipy.sparse.csr_array(matrix)"
        )
    if is_weighted or request.picks_columns or np.ma.is_masked(items):
        numbers = list(range(1, items.shape[1] + 1))
        return from_table(Table(numbers, len(items), unmasked(lambda place: items[:, place])), request)
    if is_numbers(items):
        return from_number_pairs(np.asarray(items), None, request.is_directed(), request.limits)
    return from_rows(values(items), request)


def advice_on_shape(items: Any, width: int) -> str:
    if items.ndim == 2 and items.shape[1] == 2:
        return ": its edges have no weights"
    if items.ndim == 2 and len(items) == width:
        return ": if its columns are the edges, pass its transpose"
    if items.ndim == 2:
        return f". {OTHER_SHAPES if width == 2 else OTHER_WEIGHTED_SHAPES}"
    return ": if it holds pairs, pass list(graph)" if items.dtype.kind == "O" else ""


def unmasked(column: Callable[[int], Any]) -> Callable[[int], Any]:
    """A column with masked entries becomes a list, in which those are None."""
    import numpy as np

    def plain(place: int) -> Any:
        items = column(place)
        if items.ndim != 1:
            raise InputError(f"a field holds one vertex, not an array of the shape {items.shape[1:]}")
        return items.tolist() if np.ma.is_masked(items) else np.asarray(items)

    return plain
