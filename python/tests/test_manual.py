"""The manual's pages, and the package as it is installed."""

import doctest
import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
OTHERS = {"numpy", "scipy", "networkx", "numba", "pandas", "polars", "pyarrow", "igraph", "rustworkx"}


def run(*pages):
    """Runs the pages' code in one namespace."""
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for page in pages:
        for kind, code in re.findall(r"```(python|pycon)\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
            if kind == "python":
                exec(code, names)
            else:
                test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
                runner.run(test, clear_globs=False)
                names = test.globs
    assert runner.tries > 10 and runner.failures == 0


def test_the_page_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("docs/python.md", "README.md")


def test_the_page_on_one_s_own_game_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("docs/python-own-game.md")


def test_the_game_is_designed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("docs/design-a-game.md")
    assert "every game against its own play" in Path("fade.html").read_text("utf-8")
    is_current = Path("fade.svg").read_bytes() == (ROOT / "docs/fade.svg").read_bytes()
    assert is_current, f"copy {tmp_path / 'fade.svg'} to docs/"


def test_it_needs_no_other_package():
    code = "import outplay, sys; outplay.siege([[-1]]); outplay.fire([{'u': 1, 'v': 2}]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "outplay" in modules and not OTHERS & set(modules)


def test_the_command_is_installed():
    command = [Path(sys.executable).with_name("outplay"), "solve", "fire", "--json"]
    assert json.loads(subprocess.run(command, input=b"2 1\n1 2\n", capture_output=True).stdout)["plies"] == 1
    assert subprocess.run(command, input=b"", capture_output=True).returncode == 2
