"""Advice is worded for whoever gets it, and errors are coloured as the usage messages are."""

import os
import subprocess
import sys

import outplay
import pytest


def test_a_hint_is_a_keyword(tmp_path):
    path = tmp_path / "matrix.txt"
    path.write_text("0 1 1\n1 0 1\n1 1 0\n")
    with pytest.raises(outplay.InputError, match='format="') as caught:
        outplay.fire(path)
    assert " --" not in str(caught.value)


def test_the_user_s_own_text_is_not_reworded(tmp_path):
    path = tmp_path / "edges.csv"
    path.write_text("from,to\na,b\n")
    with pytest.raises(outplay.InputError, match='no vertex "--undirected"'):
        outplay.fire(path, start="--undirected")


def is_coloured(args, environment):
    """Whether the command's error has colours on a terminal."""
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "outplay", *args]
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name and name != "CI"}
    subprocess.run(command, stderr=terminal, env=inherited | environment, check=False)
    shown = os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"error" in shown
    return b"\x1b[" in shown


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"TERM": "xterm"}, True),
        ({"TERM": "xterm", "NO_COLOR": ""}, True),
        ({"TERM": "xterm", "NO_COLOR": "1"}, False),
        ({"TERM": "dumb"}, False),
    ],
)
def test_errors_have_colours_where_usage_messages_do(environment, expected):
    assert is_coloured(["--no-such-flag"], environment) == expected
    assert is_coloured(["solve", "fire", "no such file"], environment) == expected


def test_an_open_file_is_refused_with_what_to_pass(tmp_path):
    path = tmp_path / "edges.txt"
    path.write_text("a b\n")
    with path.open() as file, pytest.raises(outplay.InputError, match="pass its path"):
        outplay.cops(file)


def test_one_of_a_thing_is_singular():
    with pytest.raises(outplay.InputError, match="row 2 has 1 cell, but"):
        outplay.siege([[1, -1], [1]])
