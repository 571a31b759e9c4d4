"""Times Outplay beside its peers, on two threads, and prints a Markdown table."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from measure import Command, Measure, measure, median, once

import cluster as hosts

HERE = Path(__file__).parent
WORK = Path("target/bench")
OUTPLAY = ["target/release/outplay", "--threads", "2"]
EXAMPLES = Path("target/release/examples")
TEXTBOOK = "textbook solver on 5×4"
NATIVE = WORK / "release/examples/outplay-bench"
TABLE = WORK / "game.outplay"
FIVE_BY_FIVE = ['"positions":69763700,', '"wins":27296634,"losses":28047793']
DOBUTSU = ['"positions":246803167,"outcome":"loss","plies":78', "56474473 won, 40328395 lost, 2682700 drawn", "173"]
LARGEST_BOARDS = [
    ("sgu520", "fire", 1000, "random"),
    ("lala", "race", 9999, "dense"),
    ("hdu4101", "siege", 300, "rings"),
    ("uva11624", "escape", 1000, "random"),
    ("abc261ex", "toll", 200_000, "random"),
]


def workload(name: str, seed: int) -> tuple[Path, dict[str, int]]:
    path = WORK / f"{name}-{seed}.txt"
    facts = Path(f"{path}.json")
    if not facts.exists():
        subprocess.run([sys.executable, HERE / "workloads.py", name, str(seed), path], check=True)
    return path, json.loads(facts.read_text())


def random_graph(path: Path, seed: int, millions: int) -> None:
    """Writes it in the format of its extension, and waits for the disk, whose work would take a core from a run."""
    subprocess.run([sys.executable, HERE / "formats.py", str(seed), str(millions), path], check=True)
    os.sync()


def compiled(name: str) -> Path:
    subprocess.run(["c++", "-O2", "-std=c++17", "-o", WORK / name, HERE / f"peers/{name}.cpp"], check=True)
    return WORK / name


def row(work: str, ours: Measure, name: str = "–", peer: Measure | None = None) -> None:
    def cells(measured: Measure) -> str:
        time = f"{measured.seconds:.3f} s" if measured.seconds >= 0.01 else f"{measured.seconds * 1000:.3f} ms"
        return f"{time} | {measured.peak / 2**20:.0f} MiB"

    def ratio(speed: float) -> str:
        return f"{speed:.2f}×" if speed >= 0.5 else f"1/{1 / speed:.1f}"

    beside = f"{cells(peer)} | {ratio(peer.seconds / ours.seconds)}" if peer else "– | – | –"
    print(f"| {work} | {cells(ours)} | {name} | {beside} |", flush=True)


def judges(seed: int) -> None:
    for problem in ("lala", "hdu4101"):
        path, _ = workload(problem, seed)
        peer = measure([compiled(problem)], stdin=path)
        ours = measure([*OUTPLAY, "judge", problem], peer.output, stdin=path)
        row(f"judge {problem}, {path.stat().st_size / 1e6:.0f} MB", ours, "`scanf` solution", peer)


def fire(seed: int) -> None:
    for name in ("kronecker", "lattice"):
        path, facts = workload(name, seed)
        start, reached = facts["start"], f"{facts['reached']}\n"
        ours = measure([*OUTPLAY, "solve", "fire", path, "--json", "--start", start], f'"plies":{facts["plies"]},')
        work = f"fire, {name}, {path.stat().st_size / 1e6:.0f} MB"
        scipy = measure([sys.executable, HERE / "peers/scipy_bfs.py", path, start], reached, runs=3)
        row(work, ours, "Polars + SciPy, search only", scipy)
        row(work, ours, "`graph_builder`, search only", measure([NATIVE, "graph-builder", path, start], reached))


def named(seed: int) -> None:
    path = WORK / f"named-{seed}.csv"
    random_graph(path, seed, 10)
    peer = measure([sys.executable, HERE / "peers/scipy_named.py", path], runs=3)
    ours = measure([*OUTPLAY, "solve", "fire", path, "--json"], f'"vertices":{peer.output.strip()},')
    row(f"fire, 10 M named edges, {path.stat().st_size / 1e6:.0f} MB", ours, "Polars + SciPy, search only", peer)
    path.unlink()


def bfs(seed: int) -> None:
    for name in ("kronecker", "lattice"):
        path, facts = workload(name, seed)
        row(f"search alone, {name}", measure([NATIVE, "bfs", path, facts["start"]], f"{facts['reached']}\n", runs=1))


def flood(seed: int) -> None:
    for name in ("stones", "spiral"):
        path, facts = workload(name, seed)
        reached = f"{facts['reached']}\n"
        peer = measure([sys.executable, HERE / "peers/opencv_flood.py", f"{path}.npy"], reached, runs=1)
        row(f"flood of 8192², {name}", measure([NATIVE, "flood", path], reached, runs=1), "OpenCV `floodFill`", peer)


def maze(seed: int) -> None:
    path, facts = workload("maze", seed)
    row("race in a maze of 8192²", measure([*OUTPLAY, "solve", "race", path, "--json"], f'"steps":{facts["steps"]},'))


def board(name: str, seed: int, side: int) -> Path:
    path = WORK / f"{name}-{side}-{seed}.txt"
    if not path.exists():
        unfinished = path.with_suffix(".part")
        subprocess.run([sys.executable, HERE / "games.py", name, str(seed), str(side), unfinished], check=True)
        unfinished.rename(path)
    return path


def escape(seed: int) -> None:
    """The smaller maze has a tenth of the cells."""
    for name, exits, side in (("open", "open", 2590), ("open", "open", 8192), ("one-exit", "one exit", 8192)):
        path = board(name, seed, side)
        peer = measure([compiled("two_queues")], stdin=path, runs=3)
        ours = measure([*OUTPLAY, "solve", "escape", path, "--json"], f'"steps":{peer.output.strip()},')
        row(f"escape from {side}² cells, {exits}", ours, "two plain queues", peer)


def weights(seed: int) -> None:
    """The smaller lattice has a tenth of the vertices."""
    for name, side in (("integers", 632), ("integers", 2000), ("fractions", 2000)):
        path = board(name, seed, side)
        peer = measure([sys.executable, HERE / "peers/scipy_dijkstra.py", path, 0, side * side - 1], runs=3)
        cost = float(peer.output) if name == "fractions" else int(peer.output)
        ours = measure([*OUTPLAY, "solve", "race", "--weights", path, "--json"], f'"cost":{cost},')
        row(f"race on a {side}² lattice, {name}, {path.stat().st_size / 1e6:.0f} MB", ours, "Polars + SciPy", peer)


@cache
def textbook() -> Measure:
    return measure([compiled("textbook"), 5, 4], "3945711 1390516 1251559", runs=2)


def connect4(_: int) -> None:
    small = measure([EXAMPLES / "connect4", 5, 4], '"positions":3945711,', '"wins":1390516,"losses":1251559')
    row("Connect Four 5×4", small, TEXTBOOK, textbook())
    row("Connect Four 5×4, `Vec` states", measure([NATIVE, "heap-connect4"], "3945711", runs=2), TEXTBOOK, textbook())
    large = measure([EXAMPLES / "connect4", 5, 5], *FIVE_BY_FIVE, runs=2)
    row("Connect Four 5×5", large, TEXTBOOK, textbook())


def dobutsu(_: int) -> None:
    row("Dōbutsu shōgi", measure([EXAMPLES / "dobutsu"], *DOBUTSU, runs=1), TEXTBOOK, textbook())


def tabulated(work: str, command: Command, budget: str | None, *known: str, runs: int = 1) -> None:
    """Builds `TABLE` from nothing. The textbook runs anew just before, since the machine's speed drifts."""
    for stale in WORK.glob(f"{TABLE.name}*"):
        stale.unlink()
    peer = textbook.__wrapped__()
    ours = measure([*command, "--table", TABLE, *(["--max-memory", budget] if budget else [])], *known, runs=runs)
    positions = json.loads(ours.output.splitlines()[-1])["positions"]
    within = f", within {budget}" if budget else ""
    row(f"table of {work}{within}, {TABLE.stat().st_size / positions:.2f} bytes a position", ours, TEXTBOOK, peer)


def asked(width: int, height: int, positions: int) -> None:
    board: Command = [width, height, TABLE]
    row("opening that table", measure([NATIVE, "open", *board], f"{positions}\n", runs=1), TEXTBOOK, textbook())
    look_up = measure([NATIVE, "look-up", *board])
    if look_up.output != "0\n":
        raise SystemExit(f"{look_up.output.strip()} look-ups gave a wrong value")
    row("a look-up in it, with no block cached", look_up)


def tables(_: int) -> None:
    tabulated("Connect Four 5×5", [EXAMPLES / "connect4", 5, 5], None, *FIVE_BY_FIVE, runs=3)
    asked(5, 5, 69763700)


def large_tables(_: int) -> None:
    tabulated("Dōbutsu shōgi", [EXAMPLES / "dobutsu"], "2G", *DOBUTSU)
    tabulated("Connect Four 5×6", [EXAMPLES / "connect4", 5, 6], "256M", '"positions":1044334437,"outcome":"draw"')
    split = '"wins":1197631916,"losses":1325883893,"draws":295456833'
    tabulated("Connect Four 6×5", [EXAMPLES / "connect4", 6, 5], "2G", '"positions":2818972642,"outcome":"draw"', split)
    asked(6, 5, 2818972642)
    countdowns = measure([NATIVE, "countdowns", TABLE, 1024], f"{33 << 27}\n", runs=1)
    row("table of 2²⁷ countdowns from 32, within 1G", countdowns)
    TABLE.unlink()


def clustered(work: str, runs: list[hosts.Run], known: list[str], peer: Measure) -> None:
    """The first of several runs is a warm-up."""
    ours = median(work, [run.whole for run in runs], *known, runs=max(len(runs) - 1, 1))
    sent = runs[-1].bytes_sent / json.loads(ours.output)["positions"]
    row(f"{work}, {sent:.2f} bytes sent a position", ours, "one process of one thread", peer)


def cluster(_: int) -> None:
    """The runs take turns, since the machine's speed drifts."""
    turns = 9
    alone = []
    shared: dict[int, list[hosts.Run]] = {2: [], 4: []}
    for _ in range(turns + 1):
        alone.append(once([EXAMPLES / "connect4", 5, 5, "--table", TABLE, "--threads", 1]))
        for count, runs in shared.items():
            runs.append(hosts.run([EXAMPLES / "connect4_cluster", 5, 5], count, WORK))
    peer = median("connect4", alone, *FIVE_BY_FIVE, runs=turns)
    for count, runs in shared.items():
        clustered(f"table of Connect Four 5×5 on {count} hosts", runs, FIVE_BY_FIVE, peer)


def large_cluster(_: int) -> None:
    known = ['"positions":1044334437,"outcome":"draw"']
    peer = measure([EXAMPLES / "connect4", 5, 6, "--table", TABLE, "--threads", 1], *known, runs=1)
    TABLE.unlink()
    run = hosts.run([EXAMPLES / "connect4_cluster", 5, 6], 16, WORK)
    clustered("table of Connect Four 5×6 on 16 hosts", [run], known, peer)


def cops(_: int) -> None:
    listing = ["nauty-geng", "-cq", "10"]
    graphs, grid = WORK / "connected-10.g6", WORK / "grid-30.txt"
    with graphs.open("wb") as file:
        subprocess.run(listing, stdout=file, check=True)
    counts = '"boards":11716571,', '"3":1}'
    ours = measure([*OUTPLAY, "solve", "cops", "--tally", "--json", graphs], *counts)
    peer = measure([*listing, os.devnull], runs=2)
    row("cop numbers of the connected graphs on 10 vertices", ours, "`nauty-geng` listing them", peer)
    edges = [(v, v + 1) for v in range(900) if v % 30 < 29] + [(v, v + 30) for v in range(870)]
    grid.write_text("".join(f"{a} {b}\n" for a, b in edges))
    solve = [*OUTPLAY, "solve", "cops", "--json"]
    row("two cops on a 30 × 30 grid", measure([*solve, "--cops", "2", "--format", "edges", grid], '"rounds":29,'))
    row("four cops on the Robertson graph", measure([*solve, "boards/robertson.g6"], '"cop_number":4,'))


def readers(seed: int) -> None:
    for name in ("gr", "mtx", "s6", "dot", "graphml", "net", "gml", "json", "adjlist"):
        for millions in (1, 10):
            path = WORK / f"readers.{name}"
            random_graph(path, seed, millions)
            ours = measure([*OUTPLAY, "solve", "fire", path, "--json"], f'"edges":{millions}000000,', runs=2)
            row(f"fire from `.{name}`, {millions} M edges, {path.stat().st_size / 1e6:.0f} MB", ours)
            path.unlink()


def token(seed: int) -> None:
    path, _ = workload("kronecker", seed)
    solve = [*OUTPLAY, "solve", "token", str(path), "--json"]
    checked = measure([*solve, "--verify"], runs=1).output
    row("token, kronecker", measure(solve, checked.replace(',"verified":true', "")))


def geography(seed: int) -> None:
    probe = subprocess.run(["c++", "-E", "-x", "c++", "-"], input=b"#include <lemon/matching.h>", capture_output=True)
    if probe.returncode:
        raise SystemExit("the group geography needs LEMON's headers: on Debian, install liblemon-dev")
    lemon = compiled("lemon_matching")
    for name in ("small_geography", "geography"):
        path, facts = workload(name, seed)
        peer = measure([lemon, path, facts["start"]], runs=3)
        solve: Command = [*OUTPLAY, "solve", "geography", path, "--json", "--start", facts["start"]]
        outcome = f'"outcome":"{peer.output.strip()}"'
        measure([*solve, "--verify"], outcome, runs=1)
        work = f"geography, {facts['vertices']:,} vertices, {path.stat().st_size / 1e6:.0f} MB"
        row(work, measure(solve, outcome), "LEMON `MaxMatching`, matching only", peer)


def python(_: int) -> None:
    def solved(how: str, answer: str, runs: int) -> Measure:
        return measure([sys.executable, HERE / "connect4.py", how], answer, runs=runs)

    ours, work = solved("outplay", "161029 draw", 5), "Connect Four 4×4, rules in Python"
    row(work, ours, "a dict and a queue", solved("dict", "161029 draw", 5))
    row(work, ours, "OpenSpiel value iteration", solved("openspiel", "161029 draw", 1))
    row("Connect Four 5×4, rules in Numba", solved("numba", "3945711 draw", 5), TEXTBOOK, textbook())
    loop = solved("loop", "1390516 wins", 3)
    row("its wins, by `summary`", solved("summary", "1390516 wins", 5), "a loop over its values", loop)
    row("its wins, by `to_numpy`", solved("array", "1390516 wins", 5), "a loop over its values", loop)


def search(_: int) -> None:
    connect4 = measure([EXAMPLES / "connect4", 6, 5, "--search"], '{"outcome":"draw"}')
    row("search of Connect Four 6×5", connect4, TEXTBOOK, textbook.__wrapped__())
    domineering = measure([EXAMPLES / "domineering", 7, 7, "--search"], '{"outcome":"win"}')
    row("search of Domineering 7×7", domineering, TEXTBOOK, textbook.__wrapped__())


def scores(_: int) -> None:
    kalah: Command = [sys.executable, HERE / "kalah.py"]
    negamax = measure([*kalah, "negamax"], "+8")
    for method in ("solve", "search"):
        row(
            f"Kalah(4,3) by `{method}`, rules in Python", measure([*kalah, method], "+8"), "a memoised negamax", negamax
        )


def browser(seed: int) -> None:
    """The memory in these rows is that of the harness, and says nothing of the page's."""
    subprocess.run(["web/build"], check=True, stdout=subprocess.DEVNULL)
    for problem, game, size, shape in LARGEST_BOARDS:
        path = WORK / f"{problem}-largest-{seed}.txt"
        with path.open("wb") as board:
            flags = ["--size", str(size), "--shape", shape, "--seed", str(seed)]
            subprocess.run([*OUTPLAY, "gen", problem, *flags], stdout=board, check=True)
        command = measure([*OUTPLAY, "judge", problem, path])
        page: Command = [sys.executable, HERE / "browser.py", game, path]
        work = f"{problem} in Chromium, {path.stat().st_size / 1e3:.0f} kB"
        row(work, measure([*page, "answer"], command.output), "`judge` alone", command)
        row("a move there", measure([*page, "move"], command.output))


USUAL = (
    judges,
    fire,
    named,
    bfs,
    flood,
    maze,
    escape,
    weights,
    token,
    geography,
    readers,
    connect4,
    dobutsu,
    tables,
    cluster,
    search,
    scores,
    cops,
    python,
    browser,
)
GROUPS: dict[str, Callable[[int], None]] = {group.__name__: group for group in (*USUAL, large_tables, large_cluster)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    choice = f"any of {', '.join(GROUPS)}; by default all but the last two"
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=choice)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print("| work | Outplay | its memory | peer | its time | its memory | ratio |\n" + "| --- " * 7 + "|")
    for chosen in options.groups or [group.__name__ for group in USUAL]:
        GROUPS[chosen](options.seed)
