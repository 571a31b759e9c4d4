"""Runs a command several times, checks its answer, and measures its time and peak memory.

This process imports nothing large, since a child's peak memory starts from its parent's.
"""

import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | int | Path]
THREADS = dict.fromkeys(["RAYON_NUM_THREADS", "POLARS_MAX_THREADS", "OMP_NUM_THREADS"], "2")


@dataclass(frozen=True)
class Measure:
    seconds: float
    peak: int
    output: str
    messages: str = ""


def once(command: Command, stdin: Path | None = None) -> Measure:
    """A program may time its own kernel, by printing `seconds S` to standard error."""
    words = [str(word) for word in command]
    with (
        Path(stdin or os.devnull).open("rb") as source,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        began = time.perf_counter()
        child = subprocess.Popen(words, stdin=source, stdout=out, stderr=err, env=os.environ | THREADS)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        out.seek(0)
        err.seek(0)
        output, messages = out.read().decode(), err.read().decode()
    if child.returncode:
        raise SystemExit(f"{words} failed: {messages}")
    own = re.search(r"^seconds (\S+)", messages, re.MULTILINE)
    return Measure(float(own[1]) if own else seconds, usage.ru_maxrss << 10, output, messages)


def measure(command: Command, *expected: str, stdin: Path | None = None, runs: int = 5) -> Measure:
    """The median of back-to-back runs after a warm-up. Every run must print each of `expected`."""
    results = [once(command, stdin) for _ in range(runs + (runs > 1))]
    return median(str(command), results, *expected, runs=runs)


def median(what: str, results: Sequence[Measure], *expected: str, runs: int) -> Measure:
    """That of the last few `runs`. Every result must have each of `expected`."""
    for result in results:
        if result.output != results[0].output or not all(part in result.output for part in expected):
            raise SystemExit(f"{what} printed {result.output[:300]!r}, which lacks some of {expected}")
    kept = results[-runs:]
    return Measure(statistics.median(r.seconds for r in kept), max(r.peak for r in kept), kept[0].output)
