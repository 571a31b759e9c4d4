"""Reads a CSV of names as Polars' categoricals, searches it with SciPy, and prints how many vertices are reached."""

import sys

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

frame = pl.read_csv(sys.argv[1], schema={"source": pl.Categorical, "target": pl.Categorical})
a, b = frame["source"].to_physical().to_numpy(), frame["target"].to_physical().to_numpy()
size = int(max(a.max(), b.max())) + 1
matrix = csr_array((np.ones(len(a)), (a, b)), shape=(size, size))
print(len(breadth_first_order(matrix, int(a[0]), directed=False, return_predecessors=False)))
