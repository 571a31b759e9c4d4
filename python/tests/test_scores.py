"""Scored games, with plain and compiled rules, against a plain negamax."""

import gc
import random
import traceback
import weakref
from functools import cache

import numpy as np
import outplay
import pytest
from numba import cfunc, int64, uint64
from outplay import move

STEPS = "intc(uint64, CPointer(uint64), CPointer(int64), CPointer(uint8), intc)"
LEAST, MOST = -(2**63), 2**63 - 1


class RandomGame:
    """A state is a number and a sign that means nothing. Every move leads to a lower number."""

    def __init__(self, seed, bound):
        chance = random.Random(seed)
        self.margins = [chance.randint(-bound, bound) for _ in range(60)]
        self.choices = [
            [
                ((chance.randrange(number), chance.choice("+-")), chance.randint(-bound, bound), chance.random() < 0.3)
                for _ in range(min(number, chance.randrange(6)))
            ]
            for number in range(60)
        ]
        self.negamax = cache(self.negamax)

    def moves(self, state):
        for after, gain, again in self.choices[state[0]]:
            yield move(after, gain=gain, again=again)

    def score(self, state):
        assert not self.choices[state[0]]
        return self.margins[state[0]]

    def worths(self, state):
        return [
            (after, again, gain, gain + (1 if again else -1) * self.negamax(after))
            for after, gain, again in self.choices[state[0]]
        ]

    def negamax(self, state):
        return max((worth for *_, worth in self.worths(state)), default=self.margins[state[0]])


def canonical(state):
    return state[0], "+"


PACKING = {"pack": lambda state: state[0], "unpack": lambda key: (key, "+")}
STATES = [(number, "-") for number in range(60)]


def fields(step):
    return step.state, step.again, step.gain, step.value.score


def check_solution(solution, game):
    assert {state: value.score for state, value in solution.items()} == {
        canonical(state): game.negamax(state) for state in STATES
    }
    for state in STATES:
        score, value = game.negamax(state), solution[state]
        assert (value.outcome, value.plies) == ("win" if score > 0 else "loss" if score else "draw", None)
        assert list(map(fields, solution.moves(state))) == game.worths(state)
        best = [after for after, *_, worth in game.worths(state) if worth == score]
        assert solution.best_moves(state) == best and list(solution.line(state))[:1] == best[:1]
    solution.verify()


@pytest.mark.parametrize("bound", [1, 9, 2**55])
@pytest.mark.parametrize("seed", range(3))
def test_every_method_agrees_with_negamax(seed, bound, tmp_path):
    game, solved, saved = RandomGame(seed, bound), tmp_path / "solved", tmp_path / "saved"
    rules = {"canonical": canonical, "score": game.score}
    solution = outplay.solve(game.moves, STATES, **rules)
    check_solution(solution, game)
    check_solution(outplay.solve(game.moves, STATES, table=solved, **rules, **PACKING), game)
    solution.save(saved, **PACKING)
    check_solution(outplay.load(saved, game.moves, **rules, **PACKING), game)
    assert outplay.load(solved)[59].score == game.negamax(STATES[59])
    for state in STATES:
        found = outplay.search(game.moves, state, max_memory=[1, None][seed % 2], **rules)
        assert found.value == solution[state]
        best = [step for step in solution.moves(state) if step.value == found.value]
        assert found.step in (best or [None])


def countdown(count):
    if count:
        yield move(count - 1, gain=count)


def test_a_table_knows_whether_it_is_scored(tmp_path):
    scored, copy, plain = tmp_path / "scored", tmp_path / "copy", tmp_path / "plain"
    outplay.solve(countdown, [5], scored=True).save(scored)
    table = outplay.load(scored, countdown)
    assert table.moves(5) == [outplay.Step(4, False, table[5], 5)]
    table.save(copy, pack=lambda count: count + 1, unpack=lambda key: key - 1)
    assert outplay.load(copy)[6].score == 3

    outplay.solve(range, [5], table=plain)
    with pytest.raises(outplay.RulesError, match="other rules"):
        outplay.load(plain, range, score=abs)
    with pytest.raises(outplay.RulesError, match="other rules"):
        outplay.load(scored, countdown, score=lambda _: 1)


def test_values_and_steps_show_their_points():
    scored, plain = outplay.solve(countdown, [3], scored=True), outplay.solve(range, [1])
    assert repr(scored.moves(3)) == "[Step(state=2, again=False, value=<Value: win by 2>, gain=3)]"
    assert repr(plain.moves(1)) == "[Step(state=0, again=False, value=<Value: win in 1 ply>)]"
    assert plain[1].score is None and plain.moves(1)[0].gain == 0
    assert repr(move("a", gain=np.int8(-2), again=np.True_)) == "move('a', gain=-2, again=True)"


def solved(moves, start, **rules):
    return outplay.solve(moves, [start], **rules)[start]


def searched(moves, start, **rules):
    return outplay.search(moves, start, **rules).value


@pytest.fixture(params=["solve", "table", "search"])
def value_of(request, tmp_path):
    def tabulated(moves, start, **rules):
        packing = {"pack": ord, "unpack": chr} if isinstance(start, str) else {}
        return solved(moves, start, table=tmp_path / "table", **packing, **rules)

    return {"solve": solved, "table": tabulated, "search": searched}[request.param]


def one_move(**keywords):
    """Rules that lead from "a" to "b", where the game ends."""
    return lambda state: [move("b", **keywords)] if state == "a" else []


@pytest.mark.parametrize("points", [LEAST, MOST, np.int64(LEAST), np.uint64(MOST), np.int8(-3), True])
def test_any_integer_of_64_bits_is_exact(value_of, points):
    assert value_of(one_move(gain=points), "a", scored=True).score == points
    assert value_of(one_move(again=True), "a", score=lambda _: points).score == points


@pytest.mark.parametrize("points", [1.0, None, "1", np.float64(2), MOST + 1, LEAST - 1, np.uint64(MOST + 1)])
def test_other_points_are_refused(value_of, points):
    with pytest.raises(outplay.OutplayError, match="a gain must be an integer") as caught:
        value_of(one_move(gain=points), "a", scored=True)
    assert repr(points) in str(caught.value)
    with pytest.raises(outplay.RulesError, match=r"score\(\) must return an integer .* for the state 'b'"):
        value_of(one_move(), "a", score=lambda _: points)


@pytest.mark.parametrize(
    ("moves", "rules", "kind", "words"),
    [
        (one_move(gain=1), {}, ValueError, "from 'a' gains points.*scored=True"),
        (one_move(), {"scored": True, "outcome": {"b": "win"}.get}, ValueError, "ends the game at 'b'"),
        (one_move(gain=MOST), {"score": lambda _: -1}, ValueError, "overflows 64 bits at the position 'a'"),
        (lambda _: ["b"], {"scored": True}, ValueError, "'b' .*repeat"),
        (lambda _: [move(outplay.again("b"))], {}, TypeError, "a move already"),
        (lambda _: [outplay.again(move("b"))], {}, TypeError, "a move already"),
        (lambda _: [outplay.again(outplay.again("b"))], {}, TypeError, "a move already"),
        (lambda _: [move(["b"])], {}, TypeError, "hashable"),
        (one_move(), {"scored": abs}, TypeError, "goes in score="),
        (one_move(), {"score": 3}, TypeError, "score must be a function"),
    ],
)
def test_faults_are_named(value_of, moves, rules, kind, words):
    with pytest.raises(kind, match=words) as caught:
        value_of(moves, "a", **rules)
    assert isinstance(caught.value, outplay.OutplayError) and "`" not in str(caught.value)


class Touchy:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        return broken(other)

    def __index__(self):
        return broken(self)


def broken(_):
    raise ZeroDivisionError("mine")


@pytest.mark.parametrize("method", [solved, searched])
@pytest.mark.parametrize(
    "rules",
    [
        {"moves": broken},
        {"outcome": broken},
        {"canonical": broken},
        {"score": broken},
        {"score": lambda _: Touchy()},
        {"moves": lambda _: [move(0, gain=Touchy())]},
        {"moves": lambda _: [Touchy()], "start": Touchy()},
    ],
)
def test_an_exception_arrives_with_its_traceback(method, rules):
    with pytest.raises(ZeroDivisionError, match="mine") as caught:
        method(**({"moves": countdown, "start": 9, "scored": True} | rules))
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"
    assert method(countdown, 3, scored=True).score == 2


def test_a_solution_in_a_cycle_with_its_score_is_freed():
    class Owner:
        def score(self, _):
            return 0

    owner = Owner()
    owner.solution, alive = outplay.solve(countdown, [1], score=owner.score), weakref.ref(owner)
    del owner
    gc.collect()
    assert alive() is None


def fan(state, out, gain, again, capacity):
    """A move to each lower number. It counts on zeros, and leaves none behind where there is too little room."""
    count = int64(state)
    for index in range(min(count, int64(capacity))):
        out[index] = index
        if (count + index) % 3 == 0 or count > capacity:
            gain[index] += count * index % 11 - 4
        if (count + index) % 4 == 0 or count > capacity:
            again[index] += 2
    return count


def plain_fan(count):
    for index in range(count):
        gain = count * index % 11 - 4 if (count + index) % 3 == 0 else 0
        yield move(index, gain=gain, again=(count + index) % 4 == 0)


@pytest.mark.parametrize("capacity", ["intc", "int64"])
def test_compiled_rules_agree_with_negamax(capacity, tmp_path):
    moves, path = cfunc(STEPS.replace("intc)", f"{capacity})"))(fan), tmp_path / "table"
    score = cfunc("int64(uint64)")(lambda _: -7)
    plain = outplay.solve(plain_fan, [70], score=lambda _: -7)
    scores = [-7]
    for count in range(1, 71):
        steps = plain.moves(count)
        scores.append(max(step.gain + (1 if step.again else -1) * scores[step.state] for step in steps))

    in_memory = outplay.solve(moves, [70], score=score, threads=2)
    for solution in (
        in_memory,
        outplay.solve(moves, [70], score=score, table=path),
        outplay.load(path, moves, score=score),
    ):
        assert [solution[count].score for count in range(71)] == scores
        assert all(solution.moves(count) == plain.moves(count) for count in plain)
        solution.verify()
    assert [searched(moves, count, score=score, threads=2).score for count in range(71)] == scores


def test_compiled_rules_keep_the_turn_without_scores():
    @cfunc(STEPS)
    def walk(state, out, gain, again, capacity):
        out[0] = state - uint64(1)
        again[0] = state > 1
        return state > 0

    solution = outplay.solve(walk, [4])
    assert str(solution[4]) == "win in 4 plies" and solution.moves(4)[0].again


def test_compiled_faults_are_named(value_of):
    moves = cfunc(STEPS)(fan)
    for rules, kind, words in [
        ({}, outplay.RulesError, "gains points.*scored=True"),
        ({"score": abs}, outplay.ArgumentError, r"int64\(uint64\)"),
        ({"score": cfunc("float64(uint64)")(lambda _: 0.5)}, outplay.ArgumentError, "wrong signature"),
        ({"score": cfunc("int64(uint64)")(lambda state: 1 // state)}, ZeroDivisionError, "zero"),
        ({"scored": True, "start": -1}, outplay.ArgumentError, "from 0"),
        ({"scored": True, "start": 2**30, "max_memory": 2**25}, outplay.LimitError, "1073741824 moves"),
    ]:
        with pytest.raises(kind, match=words):
            value_of(**({"moves": moves, "start": 9} | rules))
