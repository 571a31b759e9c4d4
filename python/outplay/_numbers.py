"""Builds a board from NumPy arrays of numbers, with no Python object for an edge. Copies count against the budget."""

from typing import Any

from . import _native
from ._arrays import CHUNK, chunks, is_numbers
from ._boards import BYTES_PER_EDGE, BYTES_PER_VERTEX, Board, RowName, counted, lacks_an_end, number_name, row_at
from ._errors import InputError
from ._request import Request
from ._weights import BYTES_PER_WEIGHT, buffers, check_array

NUMBER_LIMIT = 2**32
# `numpy.unique` holds a sorted copy, its order and the inverse.
BYTES_PER_SORTED_END = 33
# SciPy holds a copy of the matrix, its pattern, the transpose and the coordinates.
BYTES_PER_ENTRY = 40
# With weights, each of those copies has them too, and so has Rust.
BYTES_PER_WEIGHTED_ENTRY = 96
BYTES_PER_ROW = 16
# SciPy's formats that fill blocks or diagonals with zeros.
PADDED_FORMATS = ("bsr", "dia")


def from_number_pairs(edges: Any, weights: Any, directed: bool, limits: _native.Limits) -> Board:
    """`edges` has the shape (m, 2). `weights` are checked, or None."""
    bytes_per_edge = BYTES_PER_EDGE if weights is None else BYTES_PER_EDGE + BYTES_PER_WEIGHT
    limits.afford(len(edges) * bytes_per_edge, f"a copy of {counted(len(edges), 'edge')}")
    if edges.dtype.kind == "f":
        require_whole([edges[:, 0], edges[:, 1]], row_at)
    if edges.size and (edges.min() < 0 or int(edges.max()) >= NUMBER_LIMIT):
        return from_wide_numbers(edges, weights, directed, limits)
    return from_numbers(None, edges, weights, directed, limits)


def paired(columns: list[Any], row_name: RowName, limits: _native.Limits) -> Any:
    """Two columns of numbers as an array of integers in the shape (m, 2), or None if no one type holds both."""
    import numpy as np

    rows = len(columns[0])
    limits.afford(rows * 2 * BYTES_PER_EDGE, f"a copy of {counted(rows, 'edge')}")
    require_whole([column for column in columns if column.dtype.kind == "f"], row_name)
    least = min(int(column.min()) for column in columns)
    most = max(int(column.max()) for column in columns)
    for kind in (np.uint32, np.int64, np.uint64):
        if np.iinfo(kind).min <= least and most <= np.iinfo(kind).max:
            return np.stack(columns, axis=1, dtype=kind, casting="unsafe")
    return None


def require_whole(columns: list[Any], row_name: RowName) -> None:
    """Fails unless every float stands for an integer. A missing one is named first: it is why integers are floats."""
    import numpy as np

    def first_fault(is_fault: Any) -> tuple[int, float] | None:
        faults = []
        for column in columns:
            for start in range(0, len(column), CHUNK):
                places = start + np.flatnonzero(is_fault(column[start : start + CHUNK]))
                if len(places):
                    faults.append((int(places[0]), float(column[places[0]])))
                    break
        return min(faults, default=None)

    def is_inexact(part: Any) -> Any:
        exact = min(2 ** (np.finfo(part.dtype).nmant + 1), 2**63)
        return (part != np.floor(part)) | (np.abs(part) >= exact)

    if fault := first_fault(np.isnan):
        raise lacks_an_end(row_name(fault[0]), fault[1])
    if fault := first_fault(is_inexact):
        raise InputError(
            f"{row_name(fault[0])} has the end {fault[1]}, but columns of numbers hold integers, "
            "or floats that are whole and exact; to make them names, use .astype(object)"
        )


def from_numbers(vertices: int | None, edges: Any, weights: Any, directed: bool, limits: _native.Limits) -> Board:
    native = _native.Board.numbered(vertices, len(edges), chunks(edges, "I"), buffers(weights), directed, limits)
    return Board(native, int, number_name)


def from_wide_numbers(edges: Any, weights: Any, directed: bool, limits: _native.Limits) -> Board:
    """Numbers that do not fit 32 bits are names."""
    import numpy as np

    job = f"numbering the ends of {counted(len(edges), 'edge')}"
    limits.afford(edges.size * BYTES_PER_SORTED_END, job)
    numbers, places = np.unique(edges, return_inverse=True)
    limits.afford(places.nbytes + len(numbers) * BYTES_PER_VERTEX, job)
    names = [str(int(number)) for number in numbers.tolist()]
    native = _native.Board.named(names, True, len(edges), chunks(places, "I"), buffers(weights), directed, limits)
    return Board(native, int, number_name)


def from_sparse(matrix: Any, request: Request) -> Board:
    """An entry that is not zero is an edge. A matrix with a symmetric pattern is undirected."""
    import numpy as np

    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"an adjacency matrix is square, not of the shape {matrix.shape}")
    vertices = int(matrix.shape[0])
    entries = int(matrix.nnz)
    bytes_per_entry = BYTES_PER_ENTRY if request.weight is None else BYTES_PER_WEIGHTED_ENTRY
    request.limits.afford(entries * bytes_per_entry + vertices * BYTES_PER_ROW, f"a copy of {entries} entries")
    if request.weight is not None:
        return from_weighted_sparse(matrix, request)
    pattern = matrix.tocsr(copy=True) != 0
    is_symmetric = (pattern != pattern.T).nnz == 0
    directed = request.is_directed(stated=not is_symmetric)
    edges = np.column_stack(pattern.nonzero())
    if is_symmetric and not directed:
        edges = edges[edges[:, 0] <= edges[:, 1]]
    return from_numbers(vertices, edges, None, directed, request.limits)


def from_weighted_sparse(matrix: Any, request: Request) -> Board:
    """A stored entry is an edge, even a zero, as in `scipy.sparse.csgraph`. A symmetric matrix is undirected."""
    import numpy as np

    request.refuse_named_weights("a matrix's entries")
    if not is_numbers(matrix):
        raise InputError(f"a matrix of {matrix.dtype} holds no weights: they are integers or floats")
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    if matrix.format in PADDED_FORMATS:
        rows.eliminate_zeros()
    columns = rows.tocsc()
    parts = ("indptr", "indices", "data")
    is_symmetric = all(np.array_equal(getattr(rows, part), getattr(columns, part)) for part in parts)
    del columns

    entries = rows.tocoo(copy=False)
    edges = np.column_stack([entries.row, entries.col])
    weights = entries.data
    check_array(weights, lambda place: f"the entry {tuple(edges[place].tolist())}")
    if ((weights == 0) & (entries.row == entries.col)).any():
        request.notes.append(
            "the zeros that are stored on the diagonal are read as loops of weight 0: "
            "if they are no edges, call the matrix's eliminate_zeros()"
        )
    directed = request.is_directed(stated=not is_symmetric)
    if is_symmetric and not directed:
        is_kept = entries.row <= entries.col
        edges = edges[is_kept]
        weights = weights[is_kept]
    return from_numbers(int(matrix.shape[0]), edges, weights, directed, request.limits)
