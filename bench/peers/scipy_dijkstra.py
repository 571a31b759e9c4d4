"""Reads a weighted edge list with Polars, and prints the least cost from a start to a goal by SciPy's `dijkstra`."""

import sys

import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

path, start, goal = sys.argv[1:]
frame = pl.read_csv(path, separator=" ", has_header=False, schema={"a": pl.Int32, "b": pl.Int32, "weight": pl.Float64})
a, b, weights = (column.to_numpy() for column in frame)
size = int(max(a.max(), b.max())) + 1
matrix = csr_array((weights, (a, b)), shape=(size, size))
print(f"{dijkstra(matrix, directed=False, indices=int(start))[int(goal)]:.15g}")
