"""Fire, race, siege, token and cops, on every kind of board."""

import inspect
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import outplay
import pytest
from scipy import sparse

BOARDS = Path(__file__).parents[2] / "boards"
EDGES = [(1, 2), (1, 3), (2, 4)]
# The options whose keywords differ from their flags.
KEYWORDS = {"fire": "fires", "exit": "exits", "weights": "weight"}
RING = [[1, 1, 1], [1, -1, 1], [1, 1, 1]]


@pytest.mark.parametrize(
    ("game", "file", "moves"),
    [
        ("fire", "country.txt", ["2"]),
        ("race", "country.txt", []),
        ("siege", "fort.txt", [[1, 3]]),
        ("token", "maze.txt", []),
        ("cops", "petersen.g6", [["0", "1", "2"]]),
    ],
)
def test_attributes_are_the_fields_of_the_json(game, file, moves):
    flags = [f"--move={move if isinstance(move, str) else ','.join(map(str, move))}" for move in moves]
    flags += ["--json", "--each-move", "--verify"] + ["--all"] * (game == "token")
    fields = json.loads(
        subprocess.check_output([sys.executable, "-m", "outplay", "solve", game, BOARDS / file, *flags])
    )
    answer = getattr(outplay, game)(BOARDS / file, play=moves, verify=True)
    assert {name: getattr(answer, name) for name in fields} == fields
    assert ElementTree.fromstring(answer._repr_svg_())[0].text == str(answer) and "<script>" in answer.html()


@pytest.mark.parametrize("seed", range(20))
def test_every_kind_of_graph_gives_networkx_s_distance(seed):
    graph = nx.gnm_random_graph(12, 18, seed, directed=seed % 2 == 1)
    graph.add_edges_from([(0, 1), (10, 11)])
    steps = nx.shortest_path_length(graph, 0).get(11)
    edges, options = list(graph.edges), {"directed": graph.is_directed()}
    matrix = nx.to_scipy_sparse_array(graph, format=["csr", "coo", "lil", "csc", "dok"][seed % 5])
    answers = [
        outplay.race(graph),
        outplay.race(matrix),
        outplay.race(iter(edges), **options),
        outplay.race(np.array(edges), **options),
    ]
    assert all((answer.steps, answer.line) == (steps, answers[0].line) for answer in answers)
    assert all(answer.board["edges"] == len(edges) for answer in answers)


@pytest.mark.parametrize("kind", ["i1", "u1", ">i2", "u4", ">u4", "i8", "u8", "O"])
def test_arrays_of_any_type_and_layout(kind):
    edges = np.array(EDGES, kind)
    for layout in (edges, np.asfortranarray(edges), edges[::-1, ::-1], np.repeat(edges, 2, axis=1)[:, ::2]):
        assert outplay.fire(layout, start=np.int16(1)).line == [3]
    if "u" not in kind:
        assert outplay.siege(np.array([[1, 1, 1, 1], [1, -1, 3, 1], [1, 1, 1, 1]], kind).T).safe_hits == 9


def test_numbers_of_any_size_stay_themselves():
    assert outplay.race(np.array([[2**64 - 1, 5], [5, 2**63]], "u8")).line == [2**64 - 1]
    assert outplay.race(np.array([[7, -3], [7, 4_000_000_000]])).line == [7, 4_000_000_000]
    assert outplay.race([(10**30, 2), (2, -1)]).line == [2, 10**30]
    assert outplay.siege(np.array(RING) ** 2 * [[2**40, 1, 1], [1, -1, 1], [1, 1, 1]]).safe_hits == 2**40 + 3


def test_answers_hold_the_caller_s_own_objects():
    nodes = [object(), 1, "1", (2, "a,b"), frozenset({'"'}), "<b>"]
    graph = nx.path_graph(nodes, nx.MultiDiGraph)
    graph.add_node("alone")
    answer = outplay.token(graph, play=[1])
    assert all(ours is theirs for ours, theirs in zip(answer.line, nodes[2:], strict=True))
    assert list(answer.values) == [*nodes, "alone"] and answer.played[0]["move"] == 1
    assert outplay.token(graph, starts=nodes[3:5], play=[nodes[3:5]]).moves[0]["move"] == nodes[4:]
    assert outplay.token(graph, start=nodes[3], play=[nodes[4]], misere=True).outcome == "loss"
    assert outplay.cops(graph, directed=False).cop_number == 2
    assert "&lt;b&gt;" in answer.svg()


def test_cops_take_a_digraph_whose_every_arc_has_its_reverse():
    graph = nx.petersen_graph()
    assert outplay.cops(graph.to_directed()).line == outplay.cops(graph).line


def test_a_stored_zero_is_no_edge():
    matrix = sparse.coo_matrix(([1, 0, 2, -2], ([0, 1, 1, 1], [1, 2, 2, 2])), shape=(4, 4))
    assert outplay.fire(matrix).board == {"format": None, "vertices": 4, "edges": 1, "directed": True}
    assert matrix.nnz == 4


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: outplay.fire([]), ValueError, "no vertices"),
        (lambda: outplay.fire(np.empty((0, 2), int)), ValueError, "no vertices"),
        (lambda: outplay.fire([(1, 2, 3)]), ValueError, "row 0"),
        (lambda: outplay.fire(["ab"]), ValueError, "pair"),
        (lambda: outplay.fire(7), TypeError, "not int"),
        (lambda: outplay.fire(np.eye(3, dtype=int)), ValueError, "adjacency"),
        (lambda: outplay.fire(np.array(EDGES) / 2), ValueError, "integers"),
        (lambda: outplay.fire(EDGES, start="1"), ValueError, "no vertex '1'"),
        (lambda: outplay.fire(np.array(EDGES), start=9), ValueError, "no vertex"),
        (lambda: outplay.fire(EDGES, play=[4]), ValueError, "Legal moves"),
        (lambda: outplay.fire(EDGES, play=2), TypeError, r"play=\[2\]"),
        (lambda: outplay.fire(BOARDS / "country.txt", header=0), TypeError, "True or False"),
        (lambda: outplay.fire(BOARDS / "country.txt", format=3), TypeError, "format must be a string"),
        (lambda: outplay.fire(BOARDS / "country.txt", wall=1), TypeError, "wall must be a string"),
        (lambda: outplay.nimbers(None, [1]), TypeError, "options must be a function"),
        (lambda: outplay.fire(EDGES, line=-1), ValueError, "line"),
        (lambda: outplay.fire(EDGES, goal=1), TypeError, "goal"),
        (lambda: outplay.fire("no such file"), FileNotFoundError, "no such file"),
        (lambda: outplay.race([("a", "b")]), ValueError, "goal"),
        (lambda: outplay.token(EDGES, start=1, starts=[2]), TypeError, "either"),
        (lambda: outplay.cops(nx.DiGraph(EDGES)), ValueError, "directed=False"),
        (lambda: outplay.cops(BOARDS / "robertson.g6", max_memory=400_000), MemoryError, "more than 3 cops"),
        (lambda: outplay.siege([[1, -1], [1]]), ValueError, "row 2"),
        (lambda: outplay.siege([{0: 5, -1: 3}]), ValueError, "not a dict"),
        (lambda: outplay.siege([{1, -1}]), ValueError, "not a set"),
        (lambda: outplay.siege({(1, 1), (1, -1)}), ValueError, "not a set"),
        (lambda: outplay.siege([[1.5, -1]]), ValueError, "1.5"),
        (lambda: outplay.siege(np.array([[np.nan, -1]])), ValueError, "a cell is"),
        (lambda: outplay.siege(np.array([[255, 1]], "u1")), ValueError, "no treasure"),
    ],
)
def test_faults_are_named(call, kind, words):
    with pytest.raises(kind, match=words) as caught:
        call()
    assert isinstance(caught.value, outplay.OutplayError)


def test_an_option_that_is_none_is_left_out():
    unset = dict.fromkeys(["play", "directed", "format", "header", "columns", "wall"])
    assert outplay.fire(EDGES, **unset).line == outplay.fire(EDGES).line
    assert outplay.siege(RING, **unset).line == outplay.siege(RING).line


def test_directed_is_any_truth_value_with_a_path_too():
    assert outplay.race(BOARDS / "country.txt", directed=1).board["directed"] is True


def test_a_move_of_several_parts_may_be_an_array():
    assert outplay.siege(RING, play=np.array([[1, 2]])).played[0]["move"] == [1, 2]
    assert outplay.cops(EDGES, cops=2, play=np.array([[1, 2]])).played[0]["move"] == [1, 2]


def test_a_second_board_is_not_passed_over_in_silence(tmp_path):
    (tmp_path / "two.in").write_text("2 1\n1 2\n1 0\n")
    with pytest.warns(UserWarning, match="first board"):
        assert outplay.fire(tmp_path / "two.in", start=2).line == ["1"]


def test_every_listed_game_has_a_function_that_takes_its_options():
    for name, game in outplay._native.games().items():
        keywords = {KEYWORDS.get(option, option) for option in game.options}
        assert keywords <= set(inspect.signature(getattr(outplay, name)).parameters)


def test_later_questions_do_not_solve_again(monkeypatch):
    answer = outplay.token(EDGES, play=[2])
    monkeypatch.delattr(outplay._native, "Session")
    assert answer.moves == [{"move": 4, "outcome": "win", "plies": 1}]
    assert answer.values[4] == {"outcome": "loss", "plies": 0, "nimber": 0}
    assert str(answer) in answer.svg()
    assert str(answer) in answer.html()


def test_the_parts_of_a_move_are_not_parsed():
    names = [' a,"b" ', "c;d", "e\\n"]
    answer = outplay.token([names[:2], names[1:]], starts=names[:2], play=[names[:2], names[1:]])
    assert [played["move"] for played in answer.played] == [names[:2], names[1:]]
