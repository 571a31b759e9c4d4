"""Pickles, which users store and every later release must open.

A pickle of ours is a call of `outplay._pickles.load` with a version, the name of a kind, and that kind's parts. The
parts are built-in types, other pickles of ours, and the user's own objects. So only `load` must keep its name.
docs/pickle-format.md lists the parts.
"""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from . import _native
from ._errors import InputError

Restore = TypeVar("Restore", bound=Callable[..., Any])
# What `__reduce__` returns.
Reduced = tuple[Callable[..., Any], tuple[Any, ...]]

VERSION = 1
# For each kind, what makes an object of its parts.
RESTORERS: dict[str, Callable[..., Any]] = {
    "Value": _native.value_of,
    "again": _native.again,
    "move": lambda state, gain, again, name: _native.move(state, gain=gain, again=again, name=name),
}


class Copied:
    """A shallow copy shares what it is made of, instead of going through the parts of a pickle."""

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin


def reduced(kind: str, *parts: Any) -> Reduced:
    return load, (VERSION, kind, *parts)


def restores(kind: str) -> Callable[[Restore], Restore]:
    """Marks the function that makes an object of this kind from its parts."""

    def register(restore: Restore) -> Restore:
        RESTORERS[kind] = restore
        return restore

    return register


def load(version: int, kind: str, *parts: Any) -> Any:
    if version > VERSION or kind not in RESTORERS:
        raise InputError(
            f"this pickle ({kind}, version {version}) is from a later release than {_native.VERSION}: upgrade outplay"
        )
    return RESTORERS[kind](*parts)
