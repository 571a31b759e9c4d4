"""Names, summaries, arrays, play and pictures of a user's own game."""

import gc
import io
import weakref
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import outplay
import pandas as pd
import polars as pl
import pytest
from numba import cfunc
from outplay import move

SIGNS = {"win": 1, "draw": 0, "loss": -1}
HOSTILE = "</script><img src=x>&\x1b[2J\udc80"


def sticks(n):
    return [move(n - taken, name=f"take {taken}") for taken in (1, 2) if taken <= n]


def tangle(n):
    """It has cycles, and so draws."""
    return [(n * n + step) % 211 for step in range(n % 3)]


def coins(n):
    return [move(n - taken, gain=n % 7 - 2, again=taken == 2) for taken in (1, 2) if taken <= n]


@cfunc("intc(uint64, CPointer(uint64), intc)")
def compiled(n, out, capacity):
    for taken in range(min(n, 2)):
        out[taken] = n - taken - 1
    return min(n, 2)


GAMES = {
    "plain": (tangle, list(range(211)), {}),
    "scored": (coins, [300], {"scored": True}),
    "compiled": (compiled, [300_000], {}),
}


@pytest.fixture(params=["memory", "table"])
def solve(request, tmp_path):
    table = tmp_path / "table" if request.param == "table" else None
    return lambda *args, **options: outplay.solve(*args, table=table, **options)


@pytest.fixture
def play(monkeypatch, capsys):
    def play(solution, start, typed, **options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        solution.play(start, **options)
        return capsys.readouterr().out

    return play


def test_moves_have_names(solve):
    solution = solve(lambda n: [*sticks(n), move(0, name=(n, "all")), 0][: 4 * n], [5])
    assert [step.name for step in solution.moves(5)] == ["take 1", "take 2", "(5, 'all')", None]
    assert repr(solution.moves(5)[0]).endswith(", name='take 1')")
    assert outplay.search(sticks, 5).step.name == "take 2"
    assert repr(move(1, name="a")) == "move(1, gain=0, again=False, name='a')"


def test_a_name_becomes_text_only_where_it_is_shown():
    class Mute:
        def __str__(self):
            raise LookupError("mine")

    solution = outplay.solve(lambda n: [move(0, name=Mute())] * n, [1])
    with pytest.raises(LookupError, match="mine"):
        solution.moves(1)


def test_winning_moves_include_the_slow_ones(solve):
    solution = solve({4: [3, 1, 0], 3: [1], 1: [0], 0: []}.get, [4])
    assert (solution.best_moves(4), solution.winning_moves(4), solution.winning_moves(3)) == ([0], [3, 0], [])
    with pytest.raises(KeyError):
        solution.winning_moves(2)


def test_values_have_an_order():
    solution = outplay.solve(lambda n: [n] if n < 0 else sticks(n), [-1, 6])
    ordered = ["loss in 0 plies", "loss in 2 plies", "loss in 4 plies", "draw", "win in 3 plies", "win in 1 ply"]
    assert [str(value) for value in sorted(set(solution.values()))] == ordered
    scores = list(outplay.solve(coins, [50], scored=True).values())
    assert sorted(scores) == sorted(scores, key=lambda value: value.score)
    with pytest.raises(TypeError):
        assert solution[6] < 0


@pytest.mark.parametrize("game", GAMES)
def test_a_summary_agrees_with_plain_loops(game, solve):
    moves, starts, options = GAMES[game]
    solution = solve(moves, starts, **options)
    summary = solution.summary()
    values = list(solution.values())

    assert summary.histogram == Counter(v.score if game == "scored" else (v.outcome, v.plies) for v in values)
    outcomes = Counter(value.outcome for value in values)
    assert (summary.wins, summary.losses, summary.draws) == (outcomes["win"], outcomes["loss"], outcomes["draw"])
    assert summary.positions == len(solution)
    depths = sorted((v.score or v.plies for v in values if v.outcome == "win"), reverse=True)
    assert [value.score or value.plies for _, value in summary.deepest] == depths[:10]
    assert all(solution[state] == value for state, value in summary.deepest)
    assert summary.starts == {start: solution.moves(start) for start in starts[:100]}
    assert str(summary).startswith(f"{len(solution)} positions")
    assert ElementTree.fromstring(summary._repr_html_()).find(".//{*}svg") is not None


@pytest.mark.parametrize("game", GAMES)
def test_an_array_agrees_with_plain_loops(game, solve):
    moves, starts, options = GAMES[game]
    solution = solve(moves, starts, **options)
    array = solution.to_numpy()
    rows = [(s, SIGNS[v.outcome], -1 if v.plies is None else v.plies, v.score or 0) for s, v in solution.items()]
    assert array.dtype.names == ("state", "outcome", "plies", "score")
    assert array.tolist() == rows == pl.DataFrame(array).rows()
    assert list(pd.DataFrame(array).itertuples(index=False, name=None)) == rows


@pytest.mark.parametrize(
    ("states", "dtype"),
    [
        ([], np.int64),
        ([-(2**63), 2**63 - 1], np.int64),
        ([0, 2**64 - 1], np.uint64),
        ([-1, 2**63], object),
        ([1, 2**64], object),
        ([2**200], object),
        ([True, False], object),
        ([(1, 2), (3, 4)], object),
        ([(1, (2, "a")), ((), ())], object),
        (["a", "bc"], object),
        ([frozenset({1}), frozenset()], object),
    ],
)
def test_states_reach_an_array_unchanged(states, dtype):
    array = outplay.solve(lambda _: [], states).to_numpy()
    assert array["state"].dtype == dtype
    assert list(map(repr, array["state"].tolist())) == list(map(repr, states))
    assert pd.DataFrame(array)["state"].tolist() == states
    assert pl.DataFrame(array).shape == (len(states), 4)


def test_a_table_without_moves_is_counted_but_not_played(tmp_path):
    path = tmp_path / "table"
    solution = outplay.solve(lambda s: [s[1:]] * bool(s), ["aaa"], pack=len, unpack="a".__mul__, table=path)
    assert solution.to_numpy()["state"].tolist() == ["", "a", "aa", "aaa"]
    bare = outplay.load(path)
    assert bare.summary().histogram == solution.summary().histogram
    assert bare.summary().starts == {3: []}
    assert bare.to_numpy()["state"].tolist() == [0, 1, 2, 3]
    for show in (bare.play, bare.html, bare.svg, bare.winning_moves):
        with pytest.raises(outplay.ArgumentError, match="need the rules"):
            show(3)


def test_an_array_counts_against_the_budget(tmp_path):
    outplay.solve(compiled, [400_000], table=tmp_path / "table")
    with pytest.raises(outplay.LimitError, match="an array of 400001 positions"):
        outplay.load(tmp_path / "table", max_memory="8M").to_numpy()


def test_a_name_that_moves_share_is_none_of_them(play):
    solution = outplay.solve(lambda n: [outplay.move(0, name=name) for name in "aaA"] * n, [1])
    text = play(solution, 1, "a\na (#2)\n")
    assert '"a" is not legal' in text and "plays a (#2)." in text


def test_a_page_stays_small_where_every_value_differs():
    assert len(outplay.solve(sticks, [100_000]).html(100_000)) < 5 * 2**20


def test_a_game_is_played(solve, play):
    text = play(solve(sticks, [9]), 4, "take 2\nundo\nhint\n1\n2\n", show="|".__mul__, rules="Take the last.")
    for words in ("Take the last.", "  ||||\n", "A mistake", "taken back", "Hint: take 1", "You win."):
        assert words in text
        text = text.partition(words)[2]


def test_a_loaded_table_with_compiled_rules_is_played_second(tmp_path, play):
    outplay.solve(compiled, [9], table=tmp_path / "table")
    text = play(outplay.load(tmp_path / "table", compiled), 3, "2\n", second=True)
    assert "The first player moves to 2." in text and "You win." in text


def test_play_ends_with_the_input_or_at_ctrl_c(play, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    solution = outplay.solve(sticks, [9])
    assert play(solution, 9, "").endswith("\nThe game is unfinished.\n")
    monkeypatch.setattr("builtins.input", interrupt)
    with pytest.raises(KeyboardInterrupt):
        solution.play(9)
    assert solution.best_moves(4) == [3]


@pytest.mark.parametrize("method", ["play", "html", "svg"])
def test_what_cannot_be_shown_raises(method, solve):
    def broken(_):
        raise LookupError("mine")

    failing = []
    solution = solve(sticks, [9], outcome=lambda n: broken(n) if n in failing else None)
    show = getattr(solution, method)
    with pytest.raises(LookupError, match="mine"):
        show(9, show=broken)
    with pytest.raises(KeyError):
        show(10)
    with pytest.raises(outplay.ArgumentError, match="show must be a function"):
        show(9, show="board")
    failing.append(9)
    with pytest.raises(LookupError, match="mine"):
        show(9)


def test_a_users_text_stays_text(play):
    solution = outplay.solve(lambda s: [move(s[:-1], name=s)] * (s != HOSTILE), [HOSTILE + "ab"])
    start = HOSTILE + "ab"
    page = solution.html(start, title=HOSTILE, rules=HOSTILE)
    picture = solution.svg(start, title=HOSTILE)
    assert "<img src=x>" in "".join(ElementTree.fromstring(picture).itertext())
    for markup in (page, picture, solution.summary()._repr_html_()):
        assert "<img" not in markup
    for text in (page, picture, str(solution.summary()), play(solution, start, "1\n", rules=HOSTILE)):
        assert b"\x1b" not in text.encode()


def test_a_start_that_refers_to_its_solution_is_collected(tmp_path):
    class Start:
        pass

    for table in (None, tmp_path / "table"):
        start = Start()
        start.solution = outplay.solve(lambda _: [], [start], canonical=lambda _: 0, table=table)
        alive = weakref.ref(start)
        del start
        gc.collect()
        assert alive() is None


def test_max_memory_takes_a_size():
    assert outplay.fire([(1, 2)], max_memory="4G").plies == 1
    with pytest.raises(outplay.LimitError, match="32 MiB"):
        outplay.solve(lambda n: [n + 1], [0], max_memory="32M")
    for size in ("much", "-1G", "", "\udc80"):
        with pytest.raises(outplay.InputError, match='such as "512M"'):
            outplay.solve(sticks, [1], max_memory=size)


def test_nimbers_says_that_it_takes_no_compiled_rules():
    with pytest.raises(outplay.ArgumentError, match="does not take compiled rules"):
        outplay.nimbers(compiled, [3])
