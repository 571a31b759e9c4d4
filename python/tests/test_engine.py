"""Rules in Python, and compiled with Numba."""

import _thread
import gc
import itertools
import random
import threading
import traceback
import weakref
from collections.abc import Mapping

import outplay
import pytest
from numba import cfunc, uint64

MOVES = "intc(uint64, CPointer(uint64), intc)"


def sticks(count):
    return range(max(0, count - 3), count)


@pytest.mark.parametrize("seed", range(10))
def test_rules_agree_with_the_token_game(seed):
    chance = random.Random(seed)
    edges = sorted({(chance.randrange(40), chance.randrange(40)) for _ in range(70)})
    answer = outplay.token(edges, line=9)
    solution = outplay.solve(lambda state: [b for a, b in edges if a == state], list(answer.values))
    assert {state: (value.outcome, value.plies) for state, value in solution.items()} == {
        state: (value["outcome"], value["plies"]) for state, value in answer.values.items()
    }
    assert list(itertools.islice(solution.line(min(solution)), 9)) == answer.line
    solution.verify()


def test_a_solution_is_a_mapping():
    solution = outplay.solve(sticks, [10_000])
    assert isinstance(solution, Mapping) and sorted(solution) == list(range(10_001))
    assert solution.get(-1) is None and solution[1] == solution[2] != solution[4]
    for lookup in (solution.__getitem__, solution.best_moves, solution.line):
        with pytest.raises(KeyError):
            lookup(-1)


def test_extra_turns_and_symmetry():
    def moves(state):
        yield from (outplay.again(state - state // abs(state)), 2 * state // abs(state))

    solution = outplay.solve(moves, [-3], outcome=lambda state: None if state else "win", canonical=abs)
    assert (len(solution), str(solution[3]), list(solution.line(-3))) == (4, "win in 3 plies", [-2, -1, 0])
    assert [step.again for step in solution.moves(3)] == [True, False]


def test_a_solution_in_a_cycle_is_freed():
    class Owner:
        def moves(self, _):
            return [self]

    owner = Owner()
    owner.solution, alive = outplay.solve(owner.moves, [0]), weakref.ref(owner)
    del owner
    gc.collect()
    assert alive() is None


class Touchy:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        return broken(other)


def broken(_):
    raise ZeroDivisionError("mine")


@pytest.mark.parametrize(
    "call",
    [
        lambda: outplay.solve(broken, [1]),
        lambda: outplay.solve(lambda state: map(broken, [state]), [1]),
        lambda: outplay.solve(sticks, map(broken, [1])),
        lambda: outplay.solve(sticks, [9], outcome=broken),
        lambda: outplay.solve(sticks, [9], canonical=broken),
        lambda: outplay.solve(lambda _: [Touchy()], [Touchy()]),
        lambda: outplay.solve(lambda _: [], [Touchy()])[Touchy()],
        lambda: outplay.nimbers(broken, [1]),
    ],
)
def test_an_exception_arrives_with_its_traceback(call):
    with pytest.raises(ZeroDivisionError, match="mine") as caught:
        call()
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"
    assert len(outplay.solve(sticks, [3])) == 4


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: outplay.solve(sticks, (1, 2)), TypeError, r"write \[\(1, 2\)\]"),
        (lambda: outplay.solve(sticks, 5), TypeError, r"write \[5\]"),
        (lambda: outplay.solve(lambda state: [[state]], [1]), TypeError, "a tuple for a list"),
        (lambda: outplay.solve(lambda _: None, [1]), TypeError, "must yield"),
        (lambda: outplay.solve(sticks, [1], outcome=lambda _: True), ValueError, "not True"),
        (lambda: outplay.solve(sticks, [5], canonical=lambda count: count + 1), ValueError, "canonical changes"),
        (lambda: outplay.nimbers(sticks, [1]), TypeError, "list of parts"),
        (lambda: outplay.nimbers(lambda state: [[state]], [1]), ValueError, "from itself"),
        (
            lambda: outplay.solve(lambda n: [(n[0] + 1, bytes(n[0] % 9 + 9999))], [(0,)], max_memory=2**25),
            MemoryError,
            "listing",
        ),
        (lambda: outplay.solve(itertools.count, [0], max_memory=2**25), MemoryError, "budget"),
        (lambda: outplay.nimbers(lambda n: [[n + 1]], [0], max_memory=2**25), MemoryError, "budget"),
    ],
)
def test_faults_are_named(call, kind, words):
    with pytest.raises(kind, match=words) as caught:
        call()
    assert isinstance(caught.value, outplay.OutplayError)


def test_rules_that_change_fail_the_check():
    most = [3]
    solution = outplay.solve(lambda count: range(max(0, count - most[0]), count), [20])
    most[0] = 2
    with pytest.raises(outplay.VerifyError):
        solution.verify()


def fan(state, out, capacity):
    for index in range(min(state, capacity)):
        out[index] = index
    return state


def endless(state, out, capacity):
    out[0] = state + uint64(1)
    return 1


@pytest.mark.parametrize("compiled", [False, True])
def test_a_long_run_shows_progress_and_ctrl_c_stops_it(compiled, monkeypatch):
    """The other thread can only interrupt compiled rules if the GIL is free."""
    shown = threading.Event()
    monkeypatch.setattr("builtins.print", lambda text, **_: "listing positions" in text and shown.set())
    threading.Thread(target=lambda: shown.wait() and _thread.interrupt_main(), daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        outplay.solve(cfunc(MOVES)(endless) if compiled else lambda state: [state + 1], [0], progress=True)


@pytest.mark.parametrize("capacity", ["intc", "uint64"])
def test_compiled_rules_agree_with_python_s(capacity):
    """The bit of 8 does not matter."""

    def moves(state, out, capacity):
        count = state & ~uint64(8)
        for index in range(min(count, uint64(capacity))):
            out[index] = index
        return count

    def outcome(state):
        form = int(state) & ~8
        return form % 7 if form % 7 < 4 and form < 50 else 0

    def canonical(state):
        return state & ~uint64(8)

    compiled = outplay.solve(
        cfunc(f"intc(uint64, CPointer(uint64), {capacity})")(moves),
        [500],
        outcome=cfunc("intc(uint64)")(outcome),
        canonical=cfunc("uint64(uint64)")(canonical),
    )
    gc.collect()
    words = [None, "win", "loss", "draw"]
    plain = outplay.solve(
        lambda state: range(state & ~8),
        [500],
        outcome=lambda state: words[outcome(state)],
        canonical=lambda state: state & ~8,
    )
    assert compiled == plain and compiled.best_moves(100) == plain.best_moves(100) and "x" not in compiled
    compiled.verify()


def test_compiled_rules_are_checked():
    def raising(state):
        if state == 3:
            raise ValueError("mine")
        return 0

    moves = cfunc(MOVES)(fan)
    for rules, kind, words in [
        ({"moves": cfunc("intc(uint64, CPointer(uint32), intc)")(fan)}, outplay.ArgumentError, "CPointer"),
        ({"outcome": cfunc("float64(uint64)")(raising)}, outplay.ArgumentError, "wrong signature"),
        ({"outcome": raising}, outplay.ArgumentError, "all rules"),
        ({"starts": [2**30], "max_memory": 2**25}, outplay.LimitError, "1073741824 moves"),
        ({"starts": [-1]}, outplay.ArgumentError, "from 0"),
        ({"moves": cfunc(MOVES)(lambda state, out, capacity: -1)}, outplay.RulesError, "returned -1"),
        ({"moves": cfunc(MOVES)(lambda state, out, capacity: capacity + 1)}, outplay.RulesError, "and then"),
        ({"outcome": cfunc("intc(uint64)")(lambda state: 7)}, outplay.RulesError, "gave 7"),
        ({"outcome": cfunc("intc(uint64)")(raising)}, ValueError, "mine"),
    ]:
        with pytest.raises(kind, match=words):
            outplay.solve(**({"moves": moves, "starts": [9]} | rules))
    solution = outplay.solve(moves, [0], canonical=cfunc("uint64(uint64)")(raising))
    with pytest.raises(ValueError, match="mine"):
        solution[3]
