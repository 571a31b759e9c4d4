"""A table's run that is interrupted loses nothing, and keeps nothing that was made after the fault."""

import _thread
import ctypes
import functools
import itertools
import signal
import subprocess
import sys
import threading
import time

import outplay
import pytest
from numba import cfunc, uint64

MOVES = "intc(uint64, CPointer(uint64), intc)"
NUMBER = "uint64(uint64)"

# Four tiers, each too large to be merged with the next. A state's low bits are its place in the tier.
BITS = 15
WIDTH = 2**BITS
LAST = 3 * WIDTH
STARTS = range(WIDTH)
RULES = {
    "moves": lambda state: [state + WIDTH, (state + WIDTH) ^ 5],
    "outcome": lambda state: None if state < LAST else "win" if state % 3 else "loss",
    "canonical": lambda state: state,
    "tier": lambda state: state >> BITS,
}
PACKING = {"pack": int, "unpack": int}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "game.outplay"
    outplay.solve(starts=STARTS, table=path, **RULES)
    return path.read_bytes()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.outplay"


def assert_finished(path, expected):
    assert path.read_bytes() == expected and list(path.parent.iterdir()) == [path]


def failing_once(rule, error, state, visit):
    visits = itertools.count(1)

    def failing(argument):
        if argument == state and next(visits) == visit:
            raise error
        return rule(argument)

    return failing


@pytest.mark.parametrize("name", [*RULES, *PACKING])
@pytest.mark.parametrize(("error", "visit"), [(ZeroDivisionError, 1), (KeyboardInterrupt, 2)])
def test_an_exception_in_any_rule_arrives_and_the_next_run_resumes(name, error, visit, path, expected, capsys):
    rules = RULES | PACKING
    rules[name] = failing_once(rules[name], error, 2 * WIDTH + 77, visit)
    with pytest.raises(error):
        outplay.solve(starts=STARTS, table=path, **rules)
    assert not path.exists()

    outplay.solve(starts=STARTS, table=path, **rules)
    assert "note: resuming" in capsys.readouterr().err
    assert_finished(path, expected)


def test_ctrl_c_says_whether_work_is_kept(path):
    def notes(state):
        moves = failing_once(RULES["moves"], KeyboardInterrupt, state, visit=1)
        with pytest.raises(KeyboardInterrupt) as caught:
            outplay.solve(starts=STARTS, table=path, **RULES | {"moves": moves})
        return "".join(getattr(caught.value, "__notes__", []))

    assert notes(0) == ""
    assert f"kept in {path}.partial*" in notes(2 * WIDTH + 77)
    with pytest.raises(FileNotFoundError, match="the table is unfinished"):
        outplay.load(path)


def interrupt(path):
    with pytest.raises(ZeroDivisionError):
        moves = failing_once(RULES["moves"], ZeroDivisionError, 77, visit=2)
        outplay.solve(starts=STARTS, table=path, **RULES | {"moves": moves})


def test_a_fault_while_resuming_spoils_nothing(path, expected, capsys):
    interrupt(path)
    for name, rule in RULES.items():
        with pytest.raises(OSError, match="mine"):
            failing = failing_once(rule, OSError("mine"), WIDTH, visit=1)
            outplay.solve(starts=STARTS, table=path, **RULES | {name: failing})
    with pytest.raises(OSError, match="mine"):
        outplay.solve(starts=map(failing_once(int, OSError("mine"), 9999, visit=1), STARTS), table=path, **RULES)
    assert "afresh" not in capsys.readouterr().err

    outplay.solve(starts=STARTS, table=path, **RULES)
    assert "solved down to tier 1" in capsys.readouterr().err
    assert_finished(path, expected)


@pytest.mark.parametrize(("progress", "is_told"), [(None, True), (True, True), (False, False)])
def test_a_note_is_shown_unless_progress_is_refused(progress, is_told, path, capsys):
    interrupt(path)
    assert len(outplay.solve(starts=[LAST], table=path, progress=progress, **RULES)) == 1
    assert ("afresh" in capsys.readouterr().err) == is_told


def test_progress_shows_the_tier_and_the_time_left(path, monkeypatch, capsys):
    monkeypatch.setattr("outplay._run.DELAY_SECONDS", 0)
    monkeypatch.setattr("outplay._run.REDRAW_SECONDS", 0)

    def slow(state):
        if state == WIDTH + 77:
            time.sleep(0.06)
        return RULES["outcome"](state)

    outplay.solve(starts=STARTS, table=path, progress=True, **RULES | {"outcome": slow})
    assert any("tier 1" in line and "left" in line for line in capsys.readouterr().err.split("\r"))


# Compiled rules ask this of each state, and raise if it says so. A test decides what it says.
trip = {}


@ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint64, ctypes.c_int)
def ask(state, rule):
    return trip["rule"] == rule and next(trip["visits"]) == trip["visit"]


@pytest.fixture(scope="module")
def compiled():
    target = 2 * WIDTH + 77

    @cfunc(MOVES)
    def moves(state, out, capacity):
        if state == target and ask(state, 0):
            raise ValueError("mine")
        out[0] = state + uint64(WIDTH)
        out[1] = out[0] ^ uint64(5)
        return 2

    @cfunc("intc(uint64)")
    def outcome(state):
        if state == target and ask(state, 1):
            raise ValueError("mine")
        return 0 if state < LAST else 1 if state % uint64(3) else 2

    @cfunc(NUMBER)
    def canonical(state):
        if state == target and ask(state, 2):
            raise ValueError("mine")
        return state

    @cfunc(NUMBER)
    def tier(state):
        if state == target and ask(state, 3):
            raise ValueError("mine")
        return state >> uint64(BITS)

    return {"moves": moves, "outcome": outcome, "canonical": canonical, "tier": tier}


@pytest.mark.parametrize("rule", range(4))
@pytest.mark.parametrize("threads", [1, 3])
def test_an_exception_in_compiled_rules_is_never_kept(rule, threads, compiled, path, expected):
    """Each visit to one state fails in its turn, on the way up and on the way down."""
    for visit in itertools.count(1):
        path.unlink(missing_ok=True)
        trip.update(rule=rule, visit=visit, visits=itertools.count(1))
        try:
            outplay.solve(starts=STARTS, table=path, threads=threads, **compiled)
            break
        except ValueError as error:
            assert str(error) == "mine" and not path.exists()
        outplay.solve(starts=STARTS, table=path, threads=threads, **compiled)
        assert_finished(path, expected)
    assert visit > 2 and next(trip["visits"]) == visit


def test_an_exception_while_saving_leaves_the_old_file(compiled, path):
    path.write_bytes(b"old")
    trip.update(rule=3, visit=1, visits=itertools.count(1))
    solutions = [outplay.solve(starts=[77], **compiled)]
    for name, visit in [("tier", 1), ("pack", 1), ("unpack", 1), ("unpack", 2)]:
        rules = RULES | PACKING
        rules[name] = failing_once(rules[name], ValueError("mine"), WIDTH + 77, visit)
        solutions.append(outplay.solve(starts=[77], **rules))

    for solution in solutions:
        with pytest.raises(ValueError, match="mine"):
            solution.save(path)
        assert_finished(path, b"old")
        solution.save(path)
        assert outplay.load(path) == solution
        path.write_bytes(b"old")


def test_ctrl_c_stops_compiled_rules(path, monkeypatch):
    """The other thread can only interrupt if the GIL is free."""

    @cfunc(MOVES)
    def endless(state, out, capacity):
        out[0] = state + uint64(1)
        return 1

    shown = threading.Event()
    monkeypatch.setattr("builtins.print", lambda text, **_: "tier" in text and shown.set())
    threading.Thread(target=lambda: shown.wait() and _thread.interrupt_main(), daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        outplay.solve(endless, [0], table=path, tier=cfunc(NUMBER)(lambda state: state), progress=True)


KILLED = """
import itertools, os, runpy, signal, sys, outplay
game = runpy.run_path(sys.argv[1])
calls = itertools.count()

def moves(state):
    if next(calls) == int(sys.argv[3]):
        os.kill(os.getpid(), signal.SIGKILL)
    return game["RULES"]["moves"](state)

outplay.solve(starts=game["STARTS"], table=sys.argv[2], **game["RULES"] | {"moves": moves})
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
@pytest.mark.parametrize("calls", [2 * WIDTH, 5 * WIDTH])
def test_a_run_that_is_killed_resumes(calls, path, expected, capsys):
    killed = subprocess.run([sys.executable, "-c", KILLED, __file__, path, str(calls)])
    assert killed.returncode == -signal.SIGKILL and not path.exists()
    outplay.solve(starts=STARTS, table=path, **RULES)
    assert "note: resuming" in capsys.readouterr().err
    assert_finished(path, expected)


def test_a_second_run_on_a_path_is_refused(path):
    @functools.cache
    def moves(_):
        with pytest.raises(outplay.ReadError, match="another run"):
            outplay.solve(lambda _: [], [1], table=path)
        return []

    assert list(outplay.solve(moves, [0], table=path)) == [0]
