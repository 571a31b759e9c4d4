"""Tries one file of a release, as a user would: `smoke.py command FILE`, `smoke.py package` or `smoke.py page FILE`.

`package` tries the Python package that is installed.
"""

import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BOARD = ROOT / "boards/country.txt"
BEST_LINE = ["4", "7", "10"]
STORED_TABLE = ROOT / "tests/stored/countdown.outplay"
STORED_POSITIONS = 10_001
PAGE_IS_IDLE = "body[data-state=idle]"


def expect(found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"error: expected {expected!r}, found {found!r}")


def ask(command: Path, *arguments: str | Path) -> dict[str, object]:
    """The command's answer. Any status but 0 is a failure."""
    answer: dict[str, object] = json.loads(subprocess.check_output([command, *arguments, "--json"]))
    return answer


def try_command(command: Path) -> None:
    expect(ask(command, "solve", "fire", BOARD)["line"], BEST_LINE)
    expect(ask(command, "table", STORED_TABLE, "--verify")["positions"], STORED_POSITIONS)


def subtract_a_square(number: int) -> Iterator[int]:
    for root in range(1, number + 1):
        if root * root <= number:
            yield number - root * root


def try_package() -> None:
    import outplay

    start = 29
    solution = outplay.solve(subtract_a_square, [start])
    expect(str(solution[start]), "win in 7 plies")

    # Windows cannot delete a table that is still open.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        table = Path(folder) / "squares.outplay"
        outplay.solve(subtract_a_square, [start], table=table)
        expect(dict(outplay.load(table)), dict(solution))

    name = "outplay.exe" if sys.platform == "win32" else "outplay"
    try_command(Path(sysconfig.get_path("scripts")) / name)


def try_page(file: Path) -> None:
    from playwright.sync_api import sync_playwright

    browser = shutil.which("google-chrome") or shutil.which("chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page()
        page.goto(file.as_uri())
        page.wait_for_selector(PAGE_IS_IDLE)
        page.click("#games label:has([value=fire])")
        page.wait_for_selector(PAGE_IS_IDLE)

        # Not one of the page's examples, so that only solving it gives the answer.
        page.fill("#text", "2 1\n1 2\n")
        page.wait_for_selector("#headline:has-text('wins in 1 ply')")


def main() -> None:
    match sys.argv[1:]:
        case ["command", file]:
            try_command(Path(file).resolve())
        case ["package"]:
            try_package()
        case ["page", file]:
            try_page(Path(file).resolve())
        case _:
            sys.exit(__doc__)
    print(f"the {sys.argv[1]} works")


if __name__ == "__main__":
    main()
