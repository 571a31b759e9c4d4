"""Runs the sessions in `python/` as doctests, in the folder of the boards. See README.md before you edit one."""

import doctest
import warnings
from pathlib import Path

import outplay
import pytest

HERE = Path(__file__).parent
FIELDS = "game board outcome plies line line_complete played to_move verified steps safe_hits nimber cop_number rounds"
# The attributes that `show` leaves out while they have these values.
DEFAULTS = {"line_complete": True, "played": [], "to_move": 1, "verified": False}
KEYS = "format vertices edges directed rows columns move outcome plies mistake nimber"
EXCEPTIONS = "InputError ArgumentError RulesError ReadError LimitError VerifyError"


def released(value):
    """`value` without the keys that its dicts have gained since the release."""
    if isinstance(value, list):
        return [released(item) for item in value]
    if isinstance(value, dict):
        return {key: released(value[key]) for key in KEYS.split() if key in value}
    return value


def show(answer):
    """Prints the attributes of an answer, but for those that are None or as they usually are."""
    assert isinstance(answer, outplay.Answer)
    values = {name: released(getattr(answer, name)) for name in FIELDS.split()}
    print(*(f"{name}={value!r}" for name, value in values.items() if value != DEFAULTS.get(name)))


def raised(function, *arguments, **keywords):
    """The name of Outplay's exception that a call raises, or else of the exception's own class."""
    with pytest.raises(Exception) as caught:
        function(*arguments, **keywords)
    names = [name for name in EXCEPTIONS.split() if isinstance(caught.value, getattr(outplay, name))]
    return " ".join(names) or type(caught.value).__name__


@pytest.mark.parametrize(
    "session", ["games", "boards", "engine", "compiled", "package", "more_games", "scores", "tables", "study"]
)
def test_session(session, monkeypatch):
    monkeypatch.chdir(HERE / "boards")
    names = {"outplay": outplay, "released": released, "show": show, "raised": raised}
    # Notes about a file arrive as warnings, and a release may add some.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        path = str(HERE / "python" / f"{session}.txt")
        result = doctest.testfile(path, module_relative=False, globs=names, encoding="utf-8", verbose=False)
    assert result.attempted > 0
    assert result.failed == 0
