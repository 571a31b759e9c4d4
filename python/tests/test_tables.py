"""Games that are solved into a file, saved and loaded, held against the same games in memory."""

import enum
import gc
import itertools
import json
import random
import subprocess
import sys
import weakref
from fractions import Fraction
from pathlib import Path

import numpy as np
import outplay
import pytest
from numba import cfunc, uint64

MOVES = "intc(uint64, CPointer(uint64), intc)"
NUMBER = "uint64(uint64)"
MIB = 2**20


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.outplay"


def sticks(count):
    return range(max(0, count - 3), count)


def heaps(state):
    left, right = state
    return [(fewer, right) for fewer in sticks(left)] + [(left, fewer) for fewer in sticks(right)]


PAIRS = {"pack": lambda state: 100 * state[0] + state[1], "unpack": lambda key: divmod(key, 100)}


class RandomGame:
    """A state is a node and a sign, which `canonical` drops. It has cycles, extra turns, endings and skipped tiers."""

    def __init__(self, seed):
        chance = random.Random(seed)
        nodes = range(chance.choice([1, 30, 300]))
        tiers = sorted(chance.randrange(chance.choice([1, 5, 2**64])) for _ in nodes)
        endings = [chance.choice(["win", "loss", "draw", *[None] * 20]) for _ in nodes]
        width = chance.choice([10, 64, 128])
        keys = list({chance.getrandbits(width): None for _ in range(3 * len(nodes))})[: len(nodes)]

        def random_move(node):
            state = (chance.randrange(tiers.index(tiers[node]), len(nodes)), chance.choice("+-"))
            return outplay.again(state) if chance.random() < 0.2 else state

        moves = [[random_move(node) for _ in range(chance.randrange(5))] for node in nodes]
        self.starts = [(node, "-") for node in chance.choices(nodes, k=5)]
        self.states = list(itertools.product(nodes, "+-"))
        self.moves = lambda state: moves[state[0]]
        self.rules = {"outcome": lambda state: endings[state[0]], "canonical": lambda state: (state[0], "+")}
        self.tier = lambda state: tiers[state[0]]
        self.packing = {"pack": lambda state: keys[state[0]], "unpack": lambda key: (keys.index(key), "+")}


def assert_same_values(table, memory, states):
    assert isinstance(table, outplay.Solution) and len(table) == len(memory)
    assert dict(table.items()) == {state: memory[state] for state in memory}
    assert sorted(table) == sorted(memory)
    assert list(table.values()) == [table[state] for state in table]
    assert [table.get(state) for state in states] == [memory.get(state) for state in states]
    table.verify()


def assert_same_play(table, memory, states):
    for state in filter(memory.__contains__, states):
        assert table.moves(state) == memory.moves(state)
        assert list(itertools.islice(table.line(state), 9)) == list(itertools.islice(memory.line(state), 9))


@pytest.mark.parametrize("seed", range(25))
def test_a_table_is_the_solution(seed, path, tmp_path):
    game = RandomGame(seed)
    rules = game.rules | game.packing
    memory = outplay.solve(game.moves, game.starts, tier=game.tier, **rules)
    budget = [None, 2**16][seed % 2]
    table = outplay.solve(game.moves, game.starts, table=path, tier=game.tier, max_memory=budget, **rules)

    with_moves = [
        table,
        outplay.load(path, game.moves, tier=game.tier, **rules),
        outplay.load(path, game.moves, **rules),
    ]
    without = [outplay.load(str(path), tier=game.tier, **rules), outplay.load(path, **rules)]
    for solution in with_moves + without:
        assert_same_values(solution, memory, game.states)
    for solution in with_moves:
        assert_same_play(solution, memory, game.states)

    for solution in [memory, *with_moves, *without]:
        solution.save(tmp_path / "saved")
        assert (tmp_path / "saved").read_bytes() == path.read_bytes()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["game.outplay", "saved"]


def hops(state, out, capacity):
    """The tier is the high bits, so the first move stays in it. The bit of 16 does not matter."""
    state &= ~uint64(16)
    out[0] = state & ~uint64(1023) | (state * uint64(77) + uint64(5)) & uint64(1023)
    out[1] = state + uint64(1030)
    out[2] = state + uint64(4099)
    return 3


def ending(state):
    state &= ~uint64(16)
    return state % uint64(4) | uint64(state % uint64(4) == 0) if state > 60_000 or state % uint64(29) == 28 else 0


@pytest.fixture(scope="module")
def compiled():
    return {
        "moves": cfunc(MOVES)(hops),
        "outcome": cfunc("intc(uint64)")(ending),
        "canonical": cfunc(NUMBER)(lambda state: state & ~uint64(16)),
        "tier": cfunc(NUMBER)(lambda state: state >> uint64(10)),
    }


def plain_hops(state):
    out = [0] * 3
    hops(np.uint64(state), out, 3)
    return out


PLAIN = {
    "moves": plain_hops,
    "outcome": lambda state: [None, "win", "loss", "draw"][ending(np.uint64(state))],
    "canonical": lambda state: int(state) & ~16,
    "tier": lambda state: state >> 10,
}


@pytest.mark.parametrize(("threads", "budget"), [(1, None), (2, 2**16), (5, 64 * MIB)])
def test_a_compiled_table_is_the_solution(threads, budget, compiled, path, tmp_path):
    memory = outplay.solve(starts=range(200), **compiled)
    table = outplay.solve(starts=range(200), table=path, threads=threads, max_memory=budget, **compiled)
    states = [*range(0, 70_000, 97), -1, 2**64, "text"]
    assert len(memory) > 2**14 and table[5.0] == table[5] and 5.5 not in table
    for solution in (table, outplay.load(path, threads=threads, **compiled | {"tier": None})):
        assert_same_values(solution, memory, states)
        assert_same_play(solution, memory, states)
    assert_same_values(outplay.load(path, **compiled | {"moves": None}), memory, states)

    memory.save(tmp_path / "saved")
    assert (tmp_path / "saved").read_bytes() == path.read_bytes()


def test_tables_cross_between_plain_rules_compiled_ones_and_the_command(compiled, path, tmp_path):
    table = outplay.solve(starts=[50_000], table=path, **PLAIN)
    outplay.solve(starts=[50_000], table=tmp_path / "compiled", **compiled)
    assert (tmp_path / "compiled").read_bytes() == path.read_bytes()
    assert outplay.load(path, **compiled).moves(50_000) == table.moves(50_000)

    command = [sys.executable, "-m", "outplay", "table", path, "--json"]
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["positions"] == len(table)


def test_a_table_from_rust_opens():
    def countdown(number):
        return range(number)[-1:]

    frozen = Path(__file__).parents[2] / "tests/stored/countdown.outplay"
    table = outplay.load(frozen, countdown, tier=lambda number: 2**32 - 1 - number)
    assert_same_values(table, outplay.solve(countdown, [10_000]), [0, 10_000, 10_001])


def test_the_least_budget_has_room_for_some_moves(path):
    @cfunc(MOVES)
    def fan(state, out, capacity):
        for index in range(min(state, capacity)):
            out[index] = index
        return state

    assert len(outplay.solve(range, [300], table=path, max_memory=1)) == 301
    assert len(outplay.solve(fan, [300], table=path, max_memory=1)) == 301


def test_saving_takes_other_keys(path, tmp_path):
    memory = outplay.solve(heaps, [(9, 7), (2, 12)], tier=lambda state: 99 - sum(state))
    memory.save(path, **PAIRS)
    assert outplay.load(path)[907] == memory[9, 7]

    swapped = {"pack": lambda state: 100 * state[1] + state[0], "unpack": lambda key: divmod(key, 100)[::-1]}
    outplay.load(path, tier=lambda state: 99 - sum(state), **PAIRS).save(path, **swapped)
    memory.save(tmp_path / "direct", **swapped)
    assert path.read_bytes() == (tmp_path / "direct").read_bytes()
    assert outplay.load(path, heaps, **swapped) == memory


def test_starts_may_be_none_or_more_than_the_budget_holds(path):
    assert list(outplay.solve(sticks, [], table=path).items()) == list(outplay.load(path, sticks)) == []
    assert len(outplay.solve(lambda _: [], iter(range(50_000)), table=path, max_memory=MIB)) == 50_000


def test_integers_need_no_pack(path):
    after = {0: [True, np.uint8(2)], 1: [2**63, np.uint64(2**64 - 1)], 2: [2**64, 2**128 - 1]}
    memory = outplay.solve(lambda state: after.get(state, []), [np.int64(0)])
    table = outplay.solve(lambda state: after.get(state, []), [np.int64(0)], table=path)
    assert {type(state) for state in table} == {int}

    equal = [False, 1.0, np.float32(2), Fraction(2), np.int8(1), float(2**64), enum.IntEnum("Side", "LEFT").LEFT]
    others = [-1, 2**128, 2**128 + 1, 0.5, -1.0, float("nan"), float("inf"), "1", b"1", (1,), None]
    for solution in (table, outplay.load(path)):
        assert_same_values(solution, memory, equal + others)
        assert all(state in solution for state in equal) and not any(state in solution for state in others)
    assert [type(step.state) for step in table.moves(0.0)] == [bool, np.uint8]
    with pytest.raises(KeyError):
        table.moves("1")


def test_a_state_that_is_never_reached_is_not_taken_for_another(path):
    table = outplay.solve(heaps, [(5, 5)], table=path, tier=lambda state: 10 - sum(state), **PAIRS)
    assert (1, 3) in table
    # The first shares the key of (1, 3), the second has none, and the third has no tier.
    assert not any(state in table for state in [(0, 103), (-1, 0), (9, 9)])


def test_a_table_without_rules_only_looks_up(path):
    outplay.solve(sticks, [9]).save(path)
    table = outplay.load(path)
    assert str(table[9]) == "win in 5 plies"
    for ask in (table.moves, table.best_moves, table.line):
        with pytest.raises(outplay.ArgumentError, match=r"load\(path, moves"):
            ask(9)


def test_a_table_in_a_cycle_is_freed(path):
    class Owner:
        def tier(self, _):
            return 0

    owner = Owner()
    owner.table = outplay.solve(sticks, [3], table=path, tier=owner.tier)
    alive = weakref.ref(owner)
    del owner
    gc.collect()
    assert alive() is None


Colour = enum.IntEnum("Colour", "RED")


@pytest.mark.parametrize(
    ("rules", "kind", "words"),
    [
        ({"moves": heaps, "starts": [(2, 1)]}, TypeError, r"state \(\d, \d\) is not one: give pack=.* unpack="),
        ({"moves": lambda state: [-1] * (state > 0)}, TypeError, "state -1 is not one: give pack="),
        ({"moves": lambda _: [2**128]}, TypeError, f"state {2**128} is not one: give pack="),
        ({"moves": lambda _: [2.0]}, TypeError, r"state 2\.0 is not one"),
        ({"moves": lambda _: [Colour.RED]}, TypeError, "pack=int and unpack=Colour"),
        ({"pack": int}, TypeError, "pack needs unpack"),
        ({"unpack": int}, TypeError, "unpack needs pack"),
        ({"tier": 3}, TypeError, "tier must be a function"),
        ({"pack": str, "unpack": int}, ValueError, r"pack\(\) must return an integer .* gave '(\d)' for the state \1"),
        ({"pack": lambda state: state - 1, "unpack": lambda key: key + 1}, ValueError, "gave -1 for the state 0"),
        ({"pack": lambda state: state or 1, "unpack": int}, ValueError, "state 0 packs to 1, which unpacks to 1"),
        ({"tier": lambda state: 8 - state}, ValueError, r"tier\(\) must return .* gave -1 for the state 9"),
        ({"tier": lambda _: 2**64}, ValueError, rf"2\*\*64 - 1, but gave {2**64}"),
        ({"tier": lambda _: 1.0}, ValueError, r"gave 1\.0"),
        ({"tier": lambda _: None}, ValueError, "gave None"),
    ],
)
@pytest.mark.parametrize("is_saved", [False, True])
def test_faults_are_named(rules, kind, words, is_saved, path):
    rules = {"moves": sticks, "starts": [9]} | rules
    with pytest.raises(kind, match=words) as caught:
        outplay.solve(**rules).save(path) if is_saved else outplay.solve(**rules, table=path)
    assert isinstance(caught.value, outplay.OutplayError) and not path.exists()


def test_a_broken_contract_shows_the_user_s_states(path):
    with pytest.raises(outplay.RulesError, match=r"lowers the tier: from \(3, 4\) in tier 7 to \(0, 4\) in tier 4"):
        outplay.solve(heaps, [(3, 4)], table=path, tier=sum, **PAIRS)
    with pytest.raises(outplay.RulesError, match="canonical changes"):
        outplay.solve(sticks, [5], table=path, canonical=lambda count: count + 1)
    with pytest.raises(outplay.ArgumentError, match="hashable"):
        outplay.solve(heaps, [[3, 4]], table=path, **PAIRS)
    assert not list(path.parent.iterdir())


def test_compiled_rules_are_checked(compiled, path):
    for rules, kind, words in [
        ({"tier": PLAIN["tier"]}, outplay.ArgumentError, r'give tier a @numba.cfunc\("uint64\(uint64\)"\)'),
        (PLAIN | {"tier": compiled["tier"]}, outplay.ArgumentError, "all rules"),
        ({"tier": compiled["outcome"]}, outplay.ArgumentError, "tier has the wrong signature"),
        ({"pack": int, "unpack": int}, outplay.ArgumentError, "only with plain rules"),
        ({"starts": [2**64]}, outplay.ArgumentError, f"not {2**64}"),
        ({"tier": cfunc(NUMBER)(lambda state: ~state)}, outplay.RulesError, "lowers the tier: from 0 "),
    ]:
        with pytest.raises(kind, match=words):
            outplay.solve(**compiled | {"starts": [0]} | rules, table=path)

    outplay.solve(lambda _: [], [2**64], table=path)
    with pytest.raises(outplay.RulesError, match="wider than the 64 bits"):
        outplay.load(path, **compiled)


def test_other_rules_are_refused(path):
    outplay.solve(sticks, [50], table=path)
    with pytest.raises(outplay.RulesError, match="other rules"):
        outplay.load(path, lambda count: range(max(0, count - 2), count))
    with pytest.raises(outplay.RulesError, match="round-trip"):
        outplay.load(path, pack=int, unpack=lambda key: key + 1)[3]
    with pytest.raises(TypeError) as caught:
        outplay.load(path, heaps)
    assert "pack= and unpack=" in caught.value.__notes__[0]


def test_rules_that_change_fail_the_check(path):
    sign = [1]
    table = outplay.solve(sticks, [50], table=path, canonical=lambda count: sign[0] * count % 51)
    sign[0] = -1
    with pytest.raises(outplay.VerifyError):
        table.verify()


def test_bad_files_and_paths(path, tmp_path):
    solution = outplay.solve(sticks, [999], table=path)
    for call in (
        lambda: outplay.load(tmp_path / "missing"),
        lambda: solution.save(tmp_path / "missing" / "game"),
        lambda: outplay.solve(sticks, [9]).save(tmp_path / "missing" / "game"),
        lambda: outplay.solve(sticks, [9], table=tmp_path / "missing" / "game"),
    ):
        with pytest.raises(FileNotFoundError, match="missing") as caught:
            call()
        assert isinstance(caught.value, outplay.ReadError)
    for call in (lambda: outplay.load(3), lambda: solution.save(None), lambda: outplay.solve(sticks, [9], table=True)):
        with pytest.raises(outplay.ArgumentError, match="path of a file"):
            call()

    whole = path.read_bytes()
    damaged = tmp_path / "damaged"
    flipped = [whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :] for place in range(0, len(whole), 23)]
    for content in [b"", b"from,to\n1,2\n" * 9, whole[:-1], *flipped]:
        damaged.write_bytes(content)
        with pytest.raises(outplay.InputError, match="damaged: "):
            outplay.load(damaged).verify()


def test_running_out_of_memory_points_to_a_table():
    with pytest.raises(outplay.LimitError, match=r"\d so far, and the count was still growing.*table=.*tabulate"):
        outplay.solve(lambda count: [count + 1], [0], max_memory=4 * MIB)


def test_running_out_of_memory_names_the_other_ways_out():
    with pytest.raises(outplay.LimitError) as caught:
        outplay.solve(lambda count: [count + 1], [0], max_memory=16)
    assert all(way in caught.value.__notes__[0] for way in ("max_memory=", "tier=", "outplay.search"))


@pytest.mark.parametrize("moves", [heaps, None])
@pytest.mark.parametrize("side", [9, 99])
def test_another_tier_is_named(moves, side, path):
    def tier(state):
        return 200 - sum(state)

    def wrong_for_some(state):
        return 999 if state[1] == 4 else tier(state)

    outplay.solve(heaps, [(side, side)], table=path, tier=tier, **PAIRS)
    assert (3, 4) in outplay.load(path, moves, tier=tier, **PAIRS)
    with pytest.raises(outplay.RulesError, match=r"tier= puts the position \(\d+, 4\) in tier 999.*leave it out"):
        outplay.load(path, moves, tier=wrong_for_some, **PAIRS)


def test_another_compiled_tier_is_named(path):
    outplay.solve(sticks, [50], table=path, tier=lambda count: 50 - count)
    with pytest.raises(outplay.RulesError, match=r"tier= puts the position (\d+) in tier (\1)00,"):
        outplay.load(path, tier=cfunc(NUMBER)(lambda count: 100 * count))


def test_other_rules_show_the_state_and_the_way_out(path):
    outplay.solve(heaps, [(3, 4)], table=path, score=lambda _: 3, **PAIRS)
    with pytest.raises(outplay.RulesError, match=r"the position \(0, 0\); give the same score=, canonical= and"):
        outplay.load(path, heaps, **PAIRS)
    with pytest.raises(outplay.ArgumentError, match=r"load\(path, moves, score="):
        outplay.load(path, **PAIRS).best_moves((3, 4))

    outplay.solve(heaps, [(3, 4)], table=path, canonical=lambda state: tuple(sorted(state)), **PAIRS)
    with pytest.raises(outplay.RulesError, match=r"the position \(3, 4\); give the same outcome=, canonical= and"):
        outplay.load(path, heaps, **PAIRS)
    with pytest.raises(outplay.ArgumentError, match=r"load\(path, moves, outcome="):
        outplay.load(path, **PAIRS).best_moves((3, 4))


def test_a_state_that_is_no_integer_is_told_of_pack(compiled, path):
    def notes(look_up, state):
        with pytest.raises(KeyError) as caught:
            look_up(state)
        return "".join(getattr(caught.value, "__notes__", []))

    table = outplay.solve(sticks, [5], table=path)
    assert "pack= and unpack=" in notes(outplay.load(path).__getitem__, (3, 4))
    assert "pack= and unpack=" in notes(table.moves, (3, 4))
    assert notes(table.__getitem__, 6) == notes(outplay.solve(sticks, [5]).__getitem__, (3, 4)) == ""
    assert "compiled rules are integers" in notes(outplay.solve(starts=[], **compiled).__getitem__, (3, 4))


def test_an_unpack_that_builds_a_set_is_named(path):
    packing = {"pack": len, "unpack": lambda key: set(range(key))}
    with pytest.raises(outplay.ArgumentError, match=r"unpack\(\) must return a hashable state, but gave \{0, 1\}"):
        outplay.solve(lambda state: [state - {len(state) - 1}], [frozenset({0, 1})], table=path, **packing)
