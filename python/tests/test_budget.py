"""Copies and answers count against the budget, and Ctrl-C is heard while they are made."""

import itertools
import signal
import tracemalloc

import numpy as np
import outplay
import pytest
from scipy import sparse

MIB = 2**20


def star(leaves):
    return np.column_stack([np.zeros(leaves, int), np.arange(1, leaves + 1)])


@pytest.mark.parametrize(
    ("game", "board"),
    [
        (outplay.fire, lambda: np.broadcast_to(np.array([0, 1], "u1"), (2**40, 2))),
        (outplay.fire, lambda: np.broadcast_to(np.array([0, -1]), (900_000, 2))),
        (outplay.fire, lambda: sparse.eye_array(2_000_000, format="dia")),
        (outplay.fire, lambda: zip(itertools.count(), itertools.count(1))),
        (outplay.siege, lambda: np.broadcast_to(-1.0, (2**20, 2**20))),
        (outplay.siege, lambda: np.broadcast_to(-1, (5000, 5000))),
        (outplay.siege, lambda: [[-1] * 5000] * 5000),
    ],
)
def test_a_board_is_not_copied_beyond_the_budget(game, board):
    board = board()
    tracemalloc.start()
    try:
        with pytest.raises(outplay.LimitError, match="budget is 16 MiB"):
            game(board, max_memory=16 * MIB)
        assert tracemalloc.get_traced_memory()[1] < 16 * MIB
    finally:
        tracemalloc.stop()


def test_heavy_stones_count():
    with pytest.raises(outplay.LimitError, match="budget is 4 MiB"):
        outplay.siege(np.broadcast_to(1000, (1000, 1000)), max_memory=4 * MIB)


@pytest.mark.parametrize("attribute", ["moves", "values"])
def test_a_list_that_does_not_fit_is_refused(attribute):
    answer = outplay.token(star(200_000), max_memory=16 * MIB)
    with pytest.raises(outplay.LimitError, match="budget is 16 MiB"):
        getattr(answer, attribute)
    assert answer.line == [1]
    assert len(getattr(outplay.token(star(200_000), max_memory=128 * MIB), attribute)) >= 200_000


def test_the_budget_covers_what_moves_take():
    answer = outplay.fire(star(100_000))
    tracemalloc.start()
    moves = answer.moves
    taken = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(moves) == 100_000
    with pytest.raises(outplay.LimitError):
        _ = outplay.fire(star(100_000), max_memory=taken).moves


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs timers")
def test_a_signal_stops_the_listing_of_moves():
    answer = outplay.fire(star(1_000_000))
    finished = []

    def interrupt(*_):
        finished.append(tracemalloc.get_traced_memory()[1] > 100 * MIB)
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGVTALRM, interrupt)
    tracemalloc.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
            _ = answer.moves
    finally:
        tracemalloc.stop()
        signal.signal(signal.SIGVTALRM, before)
    assert finished == [False]
    assert answer.line == [1]
