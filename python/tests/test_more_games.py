"""Escape, geography and toll, against their literal rules and against the command."""

import functools
import json
import math
import random
import subprocess
import sys

import networkx as nx
import numpy as np
import outplay
import pytest

HOUSE = ["#####", "#J.F#", "#.#F#", "#.E.#", "#.###"]
TOLLS = [(1, 2, 1), (1, 3, 10), (2, 4, 2), (2, 5, 5)]


def literal_escape(graph, start, fires, exits):
    """The outcome and the plies, from the places where the runner can be after each ply."""
    burning = set(fires)
    places = {start} - burning
    for ply in range(2 * len(graph)):
        if places & set(exits):
            return "win", ply
        if not places:
            return "loss", max(ply - 1, 0)
        burning |= {other for vertex in burning for other in graph[vertex]}
        places = (places | {other for vertex in places for other in graph[vertex]}) - burning
    return "draw", None


@pytest.mark.parametrize("seed", range(40))
def test_escape_keeps_its_rules(seed):
    draw = random.Random(seed)
    graph = nx.gnm_random_graph(10, 12, seed, directed=seed % 2 == 1)
    fires = draw.sample(range(10), draw.randrange(3))
    exits = draw.sample(range(10), draw.randrange(3))
    answer = outplay.escape(graph, start=0, fires=fires, exits=exits, verify=True)
    assert (answer.outcome, answer.plies) == literal_escape(graph, 0, fires, exits)
    assert answer.steps == (answer.plies if answer.outcome == "win" else None)


@pytest.mark.parametrize("seed", range(20))
def test_geography_keeps_its_rules(seed):
    graph = nx.gnm_random_graph(9, 11, seed)

    @functools.cache
    def wins(vertex, seen):
        return any(not wins(other, seen | {other}) for other in graph[vertex] if other not in seen)

    answer = outplay.geography(graph, start=4, verify=True)
    assert (answer.outcome, answer.plies) == ("win" if wins(4, frozenset([4])) else "loss", None)
    outcomes = {other: "loss" if wins(other, frozenset([4, other])) else "win" for other in graph[4]}
    assert answer.moves == [{"move": other, "outcome": outcomes[other], "plies": None} for other in sorted(outcomes)]


@pytest.mark.parametrize("seed", range(30))
def test_toll_keeps_its_rules(seed):
    draw = random.Random(seed)
    graph = nx.gnm_random_graph(8, 11, seed, directed=True)
    nx.set_edge_attributes(graph, {edge: draw.randrange(6) for edge in graph.edges}, "weight")

    @functools.cache
    def total(vertex, plies_left):
        """The first player moves where an even number of plies are left."""
        if not graph[vertex] or plies_left == 0:
            return math.inf if graph[vertex] else 0
        totals = [data["weight"] + total(other, plies_left - 1) for other, data in graph[vertex].items()]
        return max(totals) if plies_left % 2 else min(totals)

    def as_cost(total):
        return None if total == math.inf else total

    plies = 2 * len(graph)
    answer = outplay.toll(graph, verify=True)
    assert (answer.cost, answer.plies) == (as_cost(total(0, plies)), None)
    assert answer.outcome == ("draw" if answer.cost is None else "win")
    costs = {other: as_cost(data["weight"] + total(other, plies - 1)) for other, data in graph[0].items()}
    assert {move["move"]: move["cost"] for move in answer.moves} == costs


@pytest.mark.parametrize(
    ("game", "flags", "options", "text"),
    [
        ("escape", ["--move=r3c2"], {"play": [(3, 2)]}, "\n".join(HOUSE)),
        ("escape", ["--fire=F", "--exit=E"], {"fires": "F", "exits": "E"}, "\n".join(HOUSE)),
        ("geography", ["--move=2"], {"play": [2]}, "from,to\n1,2\n2,3\n3,1\n3,4\n"),
        ("toll", ["--move=3"], {"play": [3]}, "from,to,weight\n1,2,1\n1,3,10\n2,2,2\n3,4,5\n"),
        ("race", ["--weights", "--move=3"], {"weight": "weight", "play": [3]}, "1 2 0.5\n2 3 1\n1 3 9\n3 4 1\n"),
    ],
)
def test_attributes_are_the_fields_of_the_json(game, flags, options, text, tmp_path):
    path = tmp_path / "board"
    path.write_text(text)
    command = [sys.executable, "-m", "outplay", "solve", game, path, *flags, "--json", "--each-move", "--verify"]
    fields = json.loads(subprocess.check_output(command))
    answer = getattr(outplay, game)(path, verify=True, **options)
    assert {name: getattr(answer, name) for name in fields} == fields


def test_only_games_with_weights_have_costs():
    answer = outplay.race([(1, 2), (2, 3)], play=[2])
    assert answer.cost is None and "cost" not in answer.moves[0] and "cost" not in answer.played[0]
    assert repr(outplay.toll(TOLLS)) == "<Answer to toll: win, cost=6, line=[2, 5]>"


def test_a_maze_s_marks_are_defaults_that_an_empty_list_replaces():
    maze = outplay.maze(["#####", "#J#F.", "#...#", "#####"])
    assert outplay.escape(maze).outcome == "loss"
    assert outplay.escape(maze, fires=[]).steps == 5
    assert outplay.escape(maze, fires=(), exits=set()).outcome == "draw"


@pytest.mark.parametrize("exits", ["E", ["E"], (4, 3), [4, 3], np.array([4, 3]), [(4, 3)], np.array([[4, 3]]), "r4c3"])
def test_one_cell_needs_no_list(exits):
    assert outplay.escape(outplay.maze(HOUSE), fires=[], exits=exits).line == [(3, 2), (4, 2), (4, 3)]


def test_a_mark_stands_for_all_its_cells():
    maze = outplay.maze(["x..J...x"])
    assert outplay.escape(maze, exits="x").line[-1] == (1, 1)
    assert outplay.escape(maze, exits="x", fires=(1, 2)).line[-1] == (1, 8)


def test_one_vertex_needs_no_list():
    path = np.array([(0, 1), (1, 2), (2, 3)])
    for exits in (2, np.int8(2), np.array(2), (3, 2), range(2, 4), iter([2]), np.array([2])):
        assert outplay.escape(path, exits=exits).steps == 2
    assert outplay.escape([("a", "b"), ("b", "ab")], exits="ab").steps == 2
    assert outplay.escape(nx.grid_2d_graph(3, 3), exits=(1, 2)).steps == 3


@pytest.mark.parametrize(
    ("graph", "options", "words"),
    [
        ([(1, 2)], {}, "exits="),
        ([(1, 2)], {"exits": [2], "fires": 7}, "no vertex 7"),
        ([(0, 1)], {"exits": [False, True]}, "mask"),
        ([(1, 2), (2, (1, 2))], {"exits": (1, 2)}, r"pass \[\(1, 2\)\] or \[1, 2\]"),
        (outplay.maze(HOUSE), {"fires": "FE"}, 'no cell "FE"'),
        (outplay.maze(HOUSE), {"exits": (1, 1)}, "wall"),
    ],
)
def test_faults_in_fires_and_exits_are_named(graph, options, words):
    with pytest.raises(outplay.InputError, match=words):
        outplay.escape(graph, **options)


def test_geography_needs_edges_that_go_both_ways():
    with pytest.raises(outplay.InputError, match="directed=False"):
        outplay.geography(nx.DiGraph([(1, 2)]))


def test_a_question_keeps_its_answer_back():
    for answer in (outplay.toll(TOLLS), outplay.escape(outplay.maze(HOUSE)), outplay.geography(nx.path_graph(4))):
        for draw in (answer.svg, answer.html):
            assert str(answer) in draw() and str(answer) not in draw(question=True)
