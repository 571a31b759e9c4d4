"""What a pickle holds of a solved game's values: a table's file, or the positions in memory."""

import tempfile
from pathlib import Path
from typing import Any

from ._native import Limits, Solved

# The positions that are taken from the extension at a time.
BATCH = 2**14
# A place in a list, a small object, a code, and the pickle's copy of each.
BYTES_PER_POSITION = 80
# The bytes of a file, and the pickle's copy.
COPIES_OF_A_FILE = 2
FILE_NAME = "pickled.outplay"

# The positions, the codes of their values, and the canonical starts.
InMemory = tuple[list[Any], bytes, list[Any]]
# Starts as they were given, and how many were. A table that was loaded has none.
Given = tuple[list[Any], int] | None


def contents_of(solved: Solved, limits: Limits) -> bytes | InMemory:
    file_bytes = solved.file_bytes()
    if file_bytes is not None:
        limits.afford(COPIES_OF_A_FILE * file_bytes, "a pickle of the table")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, FILE_NAME)
            solved.save(str(path))
            return path.read_bytes()

    limits.afford(len(solved) * BYTES_PER_POSITION, f"a pickle of {len(solved)} positions")
    codes = b"".join(solved.codes(first, BATCH) for first in range(0, len(solved), BATCH))
    return (solved.states(0, len(solved)), codes, solved.canonical_starts())


def solved_of(contents: bytes | InMemory, given: Given, rules: object, limits: Limits) -> Solved:
    if not isinstance(contents, bytes):
        return Solved.restore(rules, contents, given, limits)
    # The table keeps its file open, and so outlives the folder.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, FILE_NAME)
        path.write_bytes(contents)
        return Solved.load(rules, str(path), given, limits)
