"""`search`, with plain and compiled rules. Its scores are tested with the other methods'."""

import random
import signal
import subprocess
import sys

import outplay
import pytest
from numba import cfunc


@pytest.mark.parametrize("seed", range(20))
def test_outcomes_agree_with_solve(seed):
    chance = random.Random(seed)
    endings = [chance.choice([None] * 15 + ["win", "loss", "draw"]) for _ in range(50)]
    table = [
        [outplay.move(after, again=chance.random() < 0.2) for after in chance.sample(range(number), min(number, 3))]
        for number in range(50)
    ]
    solution = outplay.solve(table.__getitem__, range(50), outcome=endings.__getitem__)
    for state, value in solution.items():
        found = outplay.search(table.__getitem__, state, outcome=endings.__getitem__, max_memory=[1, None][seed % 2])
        assert (found.value.outcome, found.value.plies, found.value.score) == (value.outcome, None, None)
        keeping = [(step.state, step.again) for step in solution.moves(state) if step.value.outcome == value.outcome]
        assert (found.step and (found.step.state, found.step.again)) in (keeping or [None])


def test_an_answer_reads_well():
    found = outplay.search(range, 3)
    assert repr(found) == "Found(value=<Value: win>, step=Step(state=0, again=False, value=<Value: win>))"
    assert outplay.search(range, 0).step is None


def test_a_deep_game_needs_no_deep_stack():
    assert outplay.search(lambda count: [count - 1] if count else [], 200_000).value.outcome == "loss"


def test_the_cache_has_its_room_back_after_a_long_line():
    asked = 0

    def moves(state):
        nonlocal asked
        asked += 1
        assert asked < 200_000, "it thrashes"
        if state == "start":
            return [outplay.again(70_000), outplay.again((9, 10, 11, 12))]
        if isinstance(state, int):
            return [outplay.again(state - 1)] if state else []
        return [(*state[:index], left, *state[index + 1 :]) for index, heap in enumerate(state) for left in range(heap)]

    assert outplay.search(moves, "start", max_memory=10 * 2**20).step.state == (9, 10, 11, 12)


def test_states_with_one_hash_stay_apart():
    assert hash(-1) == hash(-2)
    moves = {0: [-2, -1], -2: [-1], -1: []}
    assert outplay.search(moves.get, 0).step.state == -1


def test_the_rules_may_list_moves_in_any_order():
    chance = random.Random(1)
    for _ in range(20):
        assert outplay.search(lambda heap: chance.sample(range(heap), heap), 9).step.state == 0


def test_a_repeat_points_to_solve():
    with pytest.raises(outplay.RulesError, match=r"position 'a' can repeat.*use outplay\.solve"):
        outplay.search({"a": ["b"], "b": ["a"]}.get, "a")


def test_a_list_is_no_start():
    with pytest.raises(outplay.ArgumentError, match="takes no list"):
        outplay.search(range, [3])


def test_an_infinite_game_ends_at_the_budget():
    with pytest.raises(outplay.LimitError, match=r"moves long.*outplay\.solve"):
        outplay.search(lambda count: [count + 1], 0, max_memory=2**22)


@pytest.mark.parametrize("threads", [1, 3])
def test_compiled_rules_play_nim(threads):
    @cfunc("intc(uint64, CPointer(uint64), intc)")
    def takes(heaps, out, capacity):
        count = 0
        for shift in range(0, 20, 4):
            for taken in range(1, (int(heaps) >> shift & 15) + 1):
                if count < capacity:
                    out[count] = int(heaps) - (taken << shift)
                count += 1
        return count

    assert outplay.search(takes, 0x9A5F9, threads=threads).value.outcome == "loss"
    assert outplay.search(takes, 0x76C3F, threads=threads).step.state in (0x66C3F, 0x76C2F, 0x76C3E)


# Far too large to be decided. A state is much larger than it looks, and each is an object of its own.
ENDLESS = """
import outplay, resource, sys

def moves(state):
    heaps, _ = state
    for index, heap in enumerate(heaps):
        for left in range(max(0, heap - 2), heap):
            yield (*heaps[:index], left, *heaps[index + 1:]), b"x" * (2000 + left)

START = (7,) * 20, b""
"""


def test_ctrl_c_ends_a_search():
    script = ENDLESS + "outplay.search(moves, START, progress=True)"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as child:
        assert b"searching positions" in child.stderr.read(30)
        child.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]


PEAK = """
def peak():
    return int(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]) * 1024
"""
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what states take")


@linux
def test_huge_states_end_a_search_only_if_one_line_of_them_does_not_fit():
    script = """
import outplay

def tree(state):
    number, _ = state
    return [(2 * number + bit, b"x" * 2**20) for bit in (0, 1) if number < 2**9]

before = peak()
assert outplay.search(tree, (1, b""), max_memory=30 * 2**20).value.outcome == "win"
try:
    outplay.search(lambda state: [(state[0] + 1, b"x" * 2**20)], (1, b""), max_memory=30 * 2**20)
except outplay.LimitError:
    print(peak() - before)
"""
    assert int(subprocess.check_output([sys.executable, "-c", PEAK + script])) < 100 * 2**20


@linux
def test_the_cache_replaces_once_its_states_fill_the_budget():
    script = """
asked, before = 0, peak()

def counted(state):
    global asked
    asked += 1
    if asked == 100_000:
        print(peak() - before)
        sys.exit()
    return moves(state)

outplay.search(counted, START, max_memory=8 * 2**20)
"""
    grown = int(subprocess.check_output([sys.executable, "-c", ENDLESS + PEAK + script]))
    # The line of play takes up to 8 MiB beside the budget.
    assert grown < 20 * 2**20
