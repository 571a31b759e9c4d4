"""Checks rules that were compiled with Numba's `cfunc`, before any is called."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pickle import PicklingError
from pkgutil import resolve_name
from typing import Any, NamedTuple

from ._errors import ArgumentError
from ._native import Limits

STATE, COUNT = ctypes.c_uint64, ctypes.c_int
NARROW, WIDE = (ctypes.c_int32, ctypes.c_uint32), (ctypes.c_int64, ctypes.c_uint64)
OUT, GAIN, AGAIN = ctypes.POINTER(STATE), ctypes.POINTER(ctypes.c_int64), ctypes.POINTER(ctypes.c_uint8)
# For each rule: the ways to write its signature, each with the results and arguments that it stands for.
SIGNATURES: dict[str, dict[str, list[tuple[Any, ...]]]] = {
    "moves": {
        "intc(uint64, CPointer(uint64), intc)": [(COUNT, STATE, OUT, capacity) for capacity in NARROW + WIDE],
        "intc(uint64, CPointer(uint64), CPointer(int64), CPointer(uint8), intc)": [
            (COUNT, STATE, OUT, GAIN, AGAIN, capacity) for capacity in NARROW + WIDE
        ],
    },
    "outcome": {"intc(uint64)": [(COUNT, STATE)]},
    "canonical": {"uint64(uint64)": [(STATE, STATE)]},
    "score": {"int64(uint64)": [(ctypes.c_int64, STATE)]},
    "tier": {"uint64(uint64)": [(STATE, STATE)]},
}
# The hook for unraisable exceptions is the whole process's, so compiled rules run for one caller at a time.
HOOK = threading.RLock()


class Addresses(NamedTuple):
    """Where each rule is, or 0; and whether `moves` has the second form, and takes a capacity of 64 bits."""

    moves: int
    outcome: int
    canonical: int
    score: int
    tier: int
    is_scored: bool
    has_steps: bool
    is_wide: bool


def is_compiled(rule: object) -> bool:
    numba = sys.modules.get("numba.core.ccallback")
    return numba is not None and isinstance(rule, numba.CFunc)


def name_of(rule: Any) -> str:
    """Where a compiled rule can be imported from, as `module:name`. That is how pickle holds a plain function."""
    name = f"{rule.__wrapped__.__module__}:{rule.__wrapped__.__qualname__}"
    with suppress(ImportError, AttributeError, ValueError):
        if resolve_name(name) is rule:
            return name
    raise PicklingError(f"cannot pickle the compiled rule {name}: it must be found under that name")


def addresses(*, is_scored: bool, **rules: Any) -> Addresses:
    for name, rule in rules.items():
        forms = SIGNATURES[name]
        wanted = " or ".join(f'@numba.cfunc("{spelling}")' for spelling in forms)
        if rule is not None and not is_compiled(rule):
            raise ArgumentError(f"either all rules are compiled or none: give {name} a {wanted}")
        if rule is not None and not any(signature(rule) in allowed for allowed in forms.values()):
            raise ArgumentError(f"{name} has the wrong signature: it must be {wanted}")
    places = {name: rule.address if rule else 0 for name, rule in rules.items()}
    types = signature(rules["moves"]) if rules["moves"] else (None,)
    return Addresses(**places, is_scored=is_scored, has_steps=GAIN in types, is_wide=types[-1] in WIDE)


def signature(rule: Any) -> tuple[Any, ...]:
    try:
        return (rule.ctypes.restype, *rule.ctypes.argtypes)
    except TypeError:  # Some of Numba's types have no like in C.
        return ()


@contextmanager
def exceptions_raised(limits: Limits) -> Iterator[None]:
    """A `cfunc` that raises returns 0, which would pass for an answer, and Numba only reports it as unraisable.

    It does so before it returns, so the run has failed before anything is made of that 0.
    """

    def keep(event: Any) -> None:
        if "numba" in repr(event.object) + str(event.err_msg):
            limits.fail(event.exc_value)
        else:
            before(event)

    with HOOK:
        before = sys.unraisablehook
        sys.unraisablehook = keep
        try:
            yield
        finally:
            sys.unraisablehook = before
