"""The functions that make a user's game, checked before any is called."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from . import _compiled
from ._errors import ArgumentError

Function = Callable[[Any], Any] | None


@dataclass(frozen=True)
class Rules:
    """Only a table that is loaded for look-ups lacks `moves`, and only tables ask the last three."""

    moves: Function
    outcome: Function
    canonical: Function
    scored: bool
    score: Function
    tier: Function = None
    pack: Function = None
    unpack: Function = None

    def __post_init__(self) -> None:
        for name, rule in vars(self).items():
            if rule is not None and name != "scored":
                require_function(name, rule)
        if self.scored not in (False, True):
            advice = ": a function that gives the last margin goes in score=" if callable(self.scored) else ""
            raise ArgumentError(f"scored must be True or False, not {self.scored!r}{advice}")
        if self.pack is not None and self.unpack is None:
            raise ArgumentError("pack needs unpack, which turns the integer back into its state")
        if self.unpack is not None and self.pack is None:
            raise ArgumentError("unpack needs pack, which turns a state into its integer")
        if self.pack is not None and self.is_compiled:
            raise ArgumentError(
                "pack and unpack go only with plain rules, and must be plain themselves: "
                "the states of compiled rules are integers already"
            )

    @property
    def is_scored(self) -> bool:
        return bool(self.scored) or self.score is not None

    @cached_property
    def is_compiled(self) -> bool:
        return any(map(_compiled.is_compiled, vars(self).values()))

    def parts(self) -> dict[str, object]:
        """What a pickle holds of the rules: each function, or the name of one that is compiled."""
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: _compiled.name_of(rule) if _compiled.is_compiled(rule) else rule for name, rule in given.items()}

    @classmethod
    def of_parts(cls, parts: dict[str, Any]) -> "Rules":
        return cls(**{name: resolve_name(rule) if isinstance(rule, str) else rule for name, rule in parts.items()})

    def threads(self, wanted: int | None) -> int | None:
        """Rules in Python run on the caller's thread, and any number is ignored: released programs may give 0 or -1."""
        return wanted if self.is_compiled or self.moves is None else 1

    def native(self) -> object:
        """The rules as the extension takes them."""
        if not self.is_compiled:
            return self
        return _compiled.addresses(
            is_scored=self.is_scored,
            moves=self.moves,
            outcome=self.outcome,
            canonical=self.canonical,
            score=self.score,
            tier=self.tier,
        )


def require_function(name: str, rule: object) -> None:
    if not callable(rule):
        raise ArgumentError(f"{name} must be a function, not {rule!r}")
