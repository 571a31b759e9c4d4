"""Reads an edge list with Polars, searches it with SciPy, and prints how many vertices are reached."""

import sys

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

frame = pl.read_csv(sys.argv[1], separator=" ", has_header=False, schema={"a": pl.Int32, "b": pl.Int32})
a, b = frame["a"].to_numpy(), frame["b"].to_numpy()
size = int(max(a.max(), b.max())) + 1
matrix = csr_array((np.ones(len(a)), (a, b)), shape=(size, size))
print(len(breadth_first_order(matrix, int(sys.argv[2]), directed=False, return_predecessors=False)))
