"""The manual's page, and the package as it is installed."""

import doctest
import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
OTHERS = {"numpy", "scipy", "networkx", "numba", "pandas", "polars", "pyarrow", "igraph", "rustworkx"}


def test_the_page_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, runner = {}, doctest.DocTestRunner()
    for page in ("docs/python.md", "README.md"):
        for kind, code in re.findall(r"```(python|pycon)\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
            if kind == "python":
                exec(code, names)
            else:
                test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
                runner.run(test, clear_globs=False)
                names = test.globs
    assert runner.tries > 10 and runner.failures == 0


def test_it_needs_no_other_package():
    code = "import outplay, sys; outplay.siege([[-1]]); outplay.fire([{'u': 1, 'v': 2}]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "outplay" in modules and not OTHERS & set(modules)


def test_the_command_is_installed():
    command = [Path(sys.executable).with_name("outplay"), "solve", "fire", "--json"]
    assert json.loads(subprocess.run(command, input=b"2 1\n1 2\n", capture_output=True).stdout)["plies"] == 1
    assert subprocess.run(command, input=b"", capture_output=True).returncode == 2
