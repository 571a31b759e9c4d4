"""A wrong `canonical` is caught, with every kind of rules."""

import pickle

import outplay
import pytest
from numba import cfunc


def take(n):
    return [n - taken for taken in (1, 2) if taken <= n]


def dominoes(state):
    free, (down, right) = state
    for row, column in free:
        if (row + down, column + right) in free:
            yield free - {(row, column), (row + down, column + right)}, (right, down)


def transposed(free):
    return frozenset((column, row) for row, column in free)


BOARD = (frozenset((row, column) for row in range(4) for column in range(4)), (1, 0))


@pytest.mark.parametrize("tabulates", [False, True])
def test_a_wrong_period(tabulates, tmp_path):
    table = tmp_path / "table" if tabulates else None
    with pytest.raises(outplay.RulesError, match="canonical merges 2 with 0"):
        outplay.solve(take, [3], canonical=lambda n: n % 2, table=table)
    assert not list(tmp_path.iterdir())


def test_a_wrong_period_in_compiled_rules():
    @cfunc("intc(uint64, CPointer(uint64), intc)")
    def moves(n, out, capacity):
        for taken in range(min(n, 2)):
            out[taken] = n - taken - 1
        return min(n, 2)

    with pytest.raises(outplay.RulesError, match="canonical merges 2 with 0"):
        outplay.solve(moves, [3], canonical=cfunc("uint64(uint64)")(lambda n: n & 1))


def test_a_transposition_must_swap_the_players():
    def wrong(state):
        return min(state[0], transposed(state[0]), key=sorted), state[1]

    def right(state):
        return state if state[1] == (1, 0) else (transposed(state[0]), (1, 0))

    with pytest.raises(outplay.RulesError, match=r"canonical merges \(frozenset.* with \(frozenset"):
        outplay.solve(dominoes, [BOARD], canonical=wrong)
    outplay.solve(dominoes, [BOARD], canonical=right).verify()


@pytest.mark.parametrize("tabulates", [False, True])
def test_only_verify_minds_plies(tabulates, tmp_path):
    table = tmp_path / "table" if tabulates else None
    solution = outplay.solve(take, [0, 1, 2, 10], canonical=lambda n: n % 3, table=table)
    assert solution[10].outcome == "win"
    with pytest.raises(outplay.VerifyError, match="canonical merges 9 with 0"):
        solution.verify()


@pytest.mark.parametrize("tabulates", [False, True])
def test_rules_that_know_only_canonical_states_are_still_solved(tabulates, tmp_path):
    def solve(refusal):
        def moves(n):
            if n < 0:
                raise refusal
            return [1 - n] if n else []

        return outplay.solve(moves, [5], canonical=abs, table=tmp_path / "table" if tabulates else None)

    solution = solve(ValueError("not canonical"))
    assert solution[5].plies == 5
    with pytest.raises(ValueError, match="not canonical"):
        solution.verify()
    with pytest.raises(KeyboardInterrupt):
        solve(KeyboardInterrupt())


def test_a_start_is_checked_though_its_moves_were_never_solved():
    with pytest.raises(
        outplay.RulesError, match=r"merges 4 with 0.* the first a win.* let the starts and the moves be"
    ):
        outplay.solve(take, [4], canonical=lambda n: n % 4)


def period(n):
    return n % 3


@pytest.mark.parametrize("tabulates", [False, True])
def test_a_pickle_keeps_the_real_starts(tabulates, tmp_path):
    solution = outplay.solve(take, [3], canonical=period, table=tmp_path / "table" if tabulates else None)
    with pytest.raises(outplay.VerifyError, match="canonical merges 3 with 0"):
        pickle.loads(pickle.dumps(solution)).verify()


def test_real_states_that_grow_without_bound_end_the_checks():
    solution = outplay.solve(lambda n: [n**3], [2], canonical=lambda n: n % 11)
    assert solution[2].outcome == "draw"
    solution.verify()


def test_rules_for_canonical_states_alone_pass_if_they_give_such_states():
    def nim(heaps):
        for index, heap in enumerate(heaps):
            for left in range(heap):
                yield (*heaps[:index], left, *heaps[index + 1 :])

    def ordered(heaps):
        return tuple(sorted(heaps))

    rules = {"canonical": ordered, "outcome": lambda heaps: None if heaps[-1] else "win"}
    with pytest.raises(outplay.RulesError, match="meant for canonical states alone"):
        outplay.solve(nim, [(3, 5, 7)], **rules)
    assert outplay.solve(lambda heaps: map(ordered, nim(heaps)), [(3, 5, 7)], **rules)[3, 5, 7].outcome == "win"
