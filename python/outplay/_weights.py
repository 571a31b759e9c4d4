"""Checks weights, and holds them for the extension: as integers of 64 bits while all are integers, else as doubles."""

import math
import reprlib
from array import array
from collections.abc import Hashable, Iterable, Iterator, Mapping
from numbers import Complex, Integral, Number, Real
from typing import Any

from ._arrays import CHUNK, chunks, is_numbers
from ._boards import RowName, is_missing
from ._errors import InputError

INTEGER_LIMIT = 2**64
# A weight in Python, and again in a list in Rust that doubles as it grows.
BYTES_PER_WEIGHT = 24


class WeightList:
    """Weights that are taken one by one, from numbers or from dicts of attributes."""

    def __init__(self, name: Hashable, *, takes_numbers: bool) -> None:
        """`name` is the key in a dict of attributes. Unless it `takes_numbers`, every edge must have such a dict."""
        self.name = name
        self.takes_numbers = takes_numbers
        self.numbers: array[Any] = array("Q")

    def add(self, given: Any) -> None:
        """The error's words complete the name of the edge."""
        if type(given) is dict or (type(given) not in (int, float) and isinstance(given, Mapping)):
            if self.name not in given:
                raise InputError(f"has no weight called {self.name!r}, among {reprlib.repr(list(given))}")
            given = given[self.name]
        elif not self.takes_numbers and not is_missing(given):
            raise InputError(f'has {reprlib.repr(given)}, and nothing called {self.name!r}: use weight="weight"')
        number = checked(given)
        if type(number) is float and self.numbers.typecode == "Q":
            self.numbers = array("d", self.numbers)
        self.numbers.append(number)

    def taken_from(self, edges: Iterable[Any], row_name: RowName | None = None) -> Iterator[tuple[Any, Any]]:
        """Yields the ends of edges that are `(source, target, weight)`, and keeps their weights."""
        for place, (source, target, weight) in enumerate(edges):
            try:
                self.add(weight)
            except InputError as error:
                edge = row_name(place) if row_name else f"the edge {reprlib.repr((source, target))}"
                raise InputError(f"{edge} {error}") from None
            yield source, target


def checked(given: Any) -> int | float:
    """A weight as Python's own number. The error's words complete the name of the edge."""
    number = given if type(given) in (int, float) else as_number(given)
    if 0 <= number < (INTEGER_LIMIT if type(number) is int else math.inf):
        return number
    if number != number:
        raise InputError("has no weight: found nan")
    if type(number) is int and number.bit_length() > INTEGER_LIMIT.bit_length():
        raise InputError(f"has a weight of {number.bit_length()} bits, but integers are from 0 to 2**64 - 1")
    why = "is negative" if number < 0 else "is infinite" if number == math.inf else "is above 2**64 - 1"
    raise InputError(f"has the weight {number}, which {why}")


def as_number(given: Any) -> int | float:
    # NumPy's durations claim to be integers.
    is_number = isinstance(given, Number) and type(given).__name__ not in ("bool", "timedelta64")
    if is_number and isinstance(given, Integral):
        return int(given)
    # A Decimal is a number, but neither real nor complex.
    if is_number and (isinstance(given, Real) or not isinstance(given, Complex)):
        try:
            return float(given)
        except OverflowError:
            return math.inf
        except ValueError:
            return math.nan
    if not is_number and is_missing(given):
        raise InputError(f"has no weight: found {given!r}")
    advice = ": convert it with int() or float()" if isinstance(given, str) else ""
    raise InputError(f"has the weight {reprlib.repr(given)}, which is not a number{advice}")


def checked_column(column: Any, name: Hashable, row_name: RowName) -> Any:
    """A table's column of numbers, or of dicts in which the weight has this `name`, as an array."""
    if is_numbers(column):
        check_array(column, row_name)
        return column
    weights = WeightList(name, takes_numbers=True)
    for place, weight in enumerate(column):
        try:
            weights.add(weight)
        except InputError as error:
            raise InputError(f"{row_name(place)} {error}") from None
    return weights.numbers


def check_array(weights: Any, row_name: RowName) -> None:
    """Fails unless every item of a NumPy array of numbers is a weight."""
    import numpy as np

    largest = np.finfo(np.float64).max
    for start in range(0, len(weights), CHUNK):
        part = weights[start : start + CHUNK]
        for place in np.flatnonzero(~((part >= 0) & (part <= largest)))[:1].tolist():
            try:
                checked(part[place].item())
            except InputError as error:
                raise InputError(f"{row_name(start + place)} {error}") from None


def buffers(weights: Any) -> Iterable[Any] | None:
    """Checked weights, in an array of Python's or of NumPy's, as the extension takes them."""
    if weights is None:
        return None
    if isinstance(weights, array):
        return (weights[start : start + CHUNK] for start in range(0, len(weights), CHUNK))
    return chunks(weights, "d" if weights.dtype.kind == "f" else "Q")
