"""Prints an input for a longest increasing subsequence: gen.py SEED SIZE."""

import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
print(size)
print(*(1 + int(random.random() * size) for _ in range(size)))
