"""Reads a table that is an adjacency matrix."""

from typing import Any

from ._arrays import is_numbers
from ._boards import Board, counted
from ._builder import GraphBuilder
from ._errors import InputError
from ._request import USUAL_WEIGHT, Request
from ._table import Table, values
from ._weights import checked_column

# A cell as a float, twice, and in the tables of truth that are made of it.
BYTES_PER_CELL = 20
# With weights: a cell twice, and its edge's weight and coordinates, in Python and in Rust.
BYTES_PER_WEIGHTED_CELL = 80
# A smaller square may be all 0 and 1 by chance.
MIN_BARE_MATRIX = 3


def with_side(side: list[Any], table: Table, first: int) -> Table | None:
    """The columns from `first` in the order of the names down the `side`, if they have the same.

    Names are compared as text: a file gives numbers down the side, and strings above.
    """
    places = {str(name): place for place, name in enumerate(table.names) if place >= first}
    if len(side) <= first or sorted(map(str, side)) != sorted(map(str, table.names[first:])):
        return None
    if len(places) < len(side) or len(set(side)) < len(side):
        raise InputError("the frame is an adjacency matrix in which two vertices have one name")
    order = [places[str(vertex)] for vertex in side]
    return Table(side, table.rows, lambda place: table.column(order[place]), table.row_name)


def is_like_a_matrix(table: Table) -> bool:
    """Whether a square table is all 0 and 1, or numbers with a zero diagonal."""
    is_binary = True
    has_zero_diagonal = True
    for place in range(table.rows):
        column = list(values(table.column(place)))
        if not all(isinstance(cell, int | float) for cell in column):
            return False
        is_binary &= set(column) <= {0, 1}
        has_zero_diagonal &= column[place] == 0
    return is_binary or has_zero_diagonal


def refuse_bare_matrix(table: Table) -> None:
    """Fails if a square table with no names down its side looks like a matrix all the same."""
    if table.rows >= MIN_BARE_MATRIX and is_like_a_matrix(table):
        raise InputError(
            "this square frame could be an adjacency matrix: if so, give it its columns' names as its index "
            f"or as a first column; if its rows are edges, use columns={tuple(table.names[:2])!r}"
        )


def from_matrix(table: Table, request: Request) -> Board:
    """A cell that is not zero is an edge from its row to its column. A symmetric pattern is undirected."""
    import numpy as np

    bytes_per_cell = BYTES_PER_CELL if request.weight is None else BYTES_PER_WEIGHTED_CELL
    request.limits.afford(table.rows**2 * bytes_per_cell, f"a copy of a matrix of {counted(table.rows, 'vertex')}")
    if request.weight is not None:
        return from_weighted_matrix(table, request)
    cells = np.column_stack([cells_of(table, place) for place in range(table.rows)])
    pattern = cells != 0
    if (cells != pattern).any():
        request.notes.append("the weights in the matrix are ignored: every edge is one step")
    is_symmetric = bool((pattern == pattern.T).all())
    directed = request.is_directed(stated=not is_symmetric)
    if is_symmetric and not directed:
        pattern = np.triu(pattern)

    vertices = table.names
    builder = GraphBuilder(request.limits, vertices)
    rows = zip(vertices, pattern, strict=True)
    builder.add_edges((source, vertices[target]) for source, row in rows for target in row.nonzero()[0].tolist())
    builder.read_whole_floats()
    return builder.build(directed)


def from_weighted_matrix(table: Table, request: Request) -> Board:
    """A cell that is not zero is an edge's weight. A symmetric matrix is undirected."""
    import numpy as np

    request.refuse_named_weights("a matrix's cells")
    vertices = table.names
    columns = [weights_of(table, place) for place in range(table.rows)]
    are_integers = all(column.dtype.kind != "f" for column in columns)
    cells = np.stack(columns, axis=1, dtype=np.uint64 if are_integers else np.float64, casting="unsafe")
    is_symmetric = np.array_equal(cells, cells.T)
    directed = request.is_directed(stated=not is_symmetric)
    pattern = np.triu(cells != 0) if is_symmetric and not directed else cells != 0

    builder = GraphBuilder(request.limits, vertices)
    builder.weights = cells[pattern]
    builder.ends.frombytes(np.argwhere(pattern).astype(builder.ends.typecode, order="C").tobytes())
    builder.read_whole_floats()
    return builder.build(directed)


def weights_of(table: Table, place: int) -> Any:
    """A column's cells, checked, as an array."""
    import numpy as np

    def cell_name(row: int) -> str:
        return f"column {table.names[place]!r} of the adjacency matrix, in {table.row_name(row)},"

    return np.asarray(checked_column(table.column(place), USUAL_WEIGHT, cell_name))


def cells_of(table: Table, place: int) -> Any:
    import numpy as np

    column = table.column(place)
    if not is_numbers(column):
        cells = np.array([cell if isinstance(cell, int | float) else np.nan for cell in column], float)
    else:
        cells = column.astype(float)
    for row in np.flatnonzero(np.isnan(cells)).tolist():
        raise InputError(
            f"{table.row_name(row)} of the adjacency matrix has {next(values(column[row : row + 1]))!r} in column "
            f"{table.names[place]!r}, but a cell is a number, and 0 for no edge"
        )
    return cells
