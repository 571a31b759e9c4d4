"""What every run has: limits, and a line that shows its progress."""

import operator
import sys
import time

from . import _native
from ._errors import ArgumentError, InputError

# Bytes, or a text such as "4G".
Size = int | str

DELAY_SECONDS = 1.0
REDRAW_SECONDS = 0.2


def whole(name: str, value: object, least: int, bits: int) -> int:
    """An option that must be an integer from `least` that fits `bits`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ArgumentError(f"{name} must be an integer, not {value!r}")
    number = operator.index(value)
    if not least <= number < 2**bits:
        raise InputError(f"{name} must be at least {least} and below 2**{bits}, not {number}")
    return number


def in_bytes(max_memory: Size) -> int:
    if not isinstance(max_memory, str):
        return whole("max_memory, in bytes,", max_memory, least=1, bits=64)
    size = _native.parse_size(max_memory) if max_memory.isascii() else None
    if size is None:
        raise InputError(f'max_memory must be a number of bytes, or a size such as "512M" or "4G", not {max_memory!r}')
    return size


class Meter:
    """Shows progress on standard error, once a run has proved slow."""

    def __init__(self, shown: bool | None) -> None:
        is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self.shown = is_watched if shown is None else shown
        self.shows_notes = shown is None or shown
        self.due = 0.0
        self.width = 0

    def show(self, text: str) -> None:
        if self.shown and time.monotonic() >= self.due:
            print(f"\r{text:{self.width}}", end="", file=sys.stderr, flush=True)
            self.due = time.monotonic() + REDRAW_SECONDS
            self.width = max(self.width, len(text))

    def note(self, text: str) -> None:
        """Writes a line that stays. It belongs in a log too, so it needs no terminal."""
        if self.shows_notes and sys.stderr:
            self.clear()
            print(f"note: {text}", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.width:
            print(f"\r{'':{self.width}}\r", end="", file=sys.stderr, flush=True)
        self.width = 0


class Run:
    """Limits for work that is done within `with`, as often as needed."""

    def __init__(
        self, threads: int | None = None, max_memory: Size | None = None, progress: bool | None = None
    ) -> None:
        self.max_memory = max_memory
        self.progress = progress
        self.meter = Meter(progress)
        self.limits = _native.Limits(
            None if threads is None else whole("threads", threads, least=1, bits=12),
            None if max_memory is None else in_bytes(max_memory),
            self.meter,
        )

    def __enter__(self) -> _native.Limits:
        self.meter.due = time.monotonic() + DELAY_SECONDS
        return self.limits

    def __exit__(self, *_: object) -> None:
        self.meter.clear()

    def on_one_thread(self) -> "Run":
        """Another run with this one's settings, for rules in Python."""
        return Run(1, self.max_memory, self.progress)
