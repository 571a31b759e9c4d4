"""Pickles and copies: of this release, and those that are stored."""

import copy
import multiprocessing
import pickle
import pickletools
from importlib import import_module
from pathlib import Path

import networkx as nx
import numpy as np
import outplay
import pytest
from numba import cfunc

STORED = Path(__file__).parents[2] / "tests" / "stored"
FIELDS = ["game", "board", "outcome", "plies", "line", "line_complete", "played", "to_move", "verified"]
FACTS = ["cost", "steps", "safe_hits", "nimber", "cop_number", "rounds"]


@pytest.fixture
def objects(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(STORED)
    return import_module("pickled_rules").objects(tmp_path)


def again(item):
    return pickle.loads(pickle.dumps(item))


def assert_same_answer(twin, answer):
    for field in [*FIELDS, *FACTS, "moves", "values"]:
        assert getattr(twin, field) == getattr(answer, field), field
    assert (repr(twin), twin.svg(), twin.html()) == (repr(answer), answer.svg(), answer.html())


def assert_same(twins, objects):
    for kind in ("values", "steps", "found"):
        assert twins[kind] == objects[kind]
    for twin, summary in zip(twins["summaries"], objects["summaries"], strict=True):
        assert (twin.positions, twin.wins, twin.histogram) == (summary.positions, summary.wins, summary.histogram)
        assert twin.starts == summary.starts
        assert [value for _, value in twin.deepest] == [value for _, value in summary.deepest]
        assert f"{summary.positions} positions" in str(twin) and "<svg" in twin._repr_html_()
    for twin, solution in zip(twins["solutions"], objects["solutions"], strict=True):
        assert twin == solution
        assert all(twin.moves(state) == solution.moves(state) for state in solution)
        twin.verify()
        assert twin.summary().starts == solution.summary().starts
    assert repr(twins["moves"]) == repr(objects["moves"])
    for twin, answer in zip(twins["answers"], objects["answers"], strict=True):
        assert_same_answer(twin, answer)
    assert outplay.race(twins["maze"], start="é").line == outplay.race(objects["maze"], start="é").line


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_everything_comes_back(objects, protocol):
    assert_same(pickle.loads(pickle.dumps(again(objects), protocol)), objects)


def test_the_stored_pickle_of_version_1_opens(objects):
    assert_same(pickle.loads((STORED / "version-1.pickle").read_bytes()), objects)


def test_answers_with_weights_fires_and_exits_come_back(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(STORED)
    answers = import_module("pickled_answers").answers(tmp_path)
    stored = pickle.loads((STORED / "answers-1.pickle").read_bytes())
    for twins in (again(answers), stored):
        for twin, answer in zip(twins, answers, strict=True):
            assert_same_answer(twin, answer)


def test_a_pickle_names_one_function_of_ours(objects):
    lines = [
        argument for opcode, argument, _ in pickletools.genops(pickle.dumps(objects, 3)) if opcode.name == "GLOBAL"
    ]
    assert {line for line in lines if not line.startswith("pickled_rules ")} == {"outplay._pickles load"}


def test_a_later_version_is_refused():
    load, (version, *parts) = outplay.solve(range, [1])[1].__reduce__()
    with pytest.raises(outplay.InputError, match="later release"):
        load(version + 1, *parts)


def test_copies(objects):
    assert_same(copy.deepcopy(objects), objects)
    shallow = {kind: list(map(copy.copy, items)) for kind, items in objects.items() if kind != "maze"}
    assert_same({**shallow, "maze": copy.copy(objects["maze"])}, objects)

    answer = objects["answers"][0]
    copy.deepcopy(answer).line.append("mine")
    assert "mine" not in answer.line


def test_rules_are_held_as_pickle_holds_a_function():
    solution = outplay.solve(lambda n: range(n), [3])
    assert copy.deepcopy(solution).best_moves(3) == [0]
    with pytest.raises((pickle.PicklingError, AttributeError), match="lambda"):
        pickle.dumps(solution)
    local = cfunc("intc(uint64, CPointer(uint64), intc)")(lambda state, out, capacity: 0)
    with pytest.raises(pickle.PicklingError, match="compiled rule"):
        pickle.dumps(outplay.solve(local, [3]))


def test_a_pickle_holds_the_values_and_not_the_file(tmp_path):
    solution = outplay.solve(range, [40], table=tmp_path / "table")
    pickled = pickle.dumps([solution, outplay.load(tmp_path / "table")])
    (tmp_path / "table").unlink()
    with_moves, without = pickle.loads(pickled)
    assert with_moves == without == solution
    assert with_moves.best_moves(40) == [0]


def test_a_solution_that_came_back_can_be_saved(tmp_path):
    solution = outplay.solve(range, [20, 40])
    solution.save(tmp_path / "one")
    again(solution).save(tmp_path / "other")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "other").read_bytes()


@pytest.mark.parametrize(
    "graph",
    [np.array([[5, 9], [9, 70]]), np.array([[-5, 2**40]]), nx.empty_graph(["a", 1, "1"]), nx.MultiGraph([(0, 0)] * 2)],
)
def test_an_answer_keeps_the_callers_vertices(graph):
    assert_same_answer(again(outplay.token(graph)), outplay.token(graph))


def test_a_pool_maps_a_game_over_graphs():
    graphs = [nx.petersen_graph(), nx.cycle_graph(5), nx.path_graph(4)]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        answers = pool.map(outplay.cops, graphs)
        with pytest.raises(outplay.InputError, match="no vertices"):
            pool.map(outplay.cops, [nx.Graph()])
    assert [answer.cop_number for answer in answers] == [3, 2, 1]
    assert_same_answer(answers[0], outplay.cops(graphs[0]))
