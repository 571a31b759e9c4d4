"""Accepts any longest increasing subsequence. `sys.exit` with a message prints it, and gives status 1."""

import sys
from itertools import pairwise
from pathlib import Path

given, output, answer = (list(map(int, Path(name).read_text().split())) for name in sys.argv[1:])
length = answer[0]
if output[:1] != [length] or len(output) != 1 + length:
    sys.exit(f"the length is {length}")
chosen = output[1:]
if any(left >= right for left, right in pairwise(chosen)):
    sys.exit("the numbers do not increase")
rest = iter(given[1:])
if not all(number in rest for number in chosen):
    sys.exit("that is no subsequence")
