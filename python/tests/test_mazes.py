"""Mazes, whose vertices are (row, column)."""

import random
import tracemalloc
from pathlib import Path

import networkx as nx
import numpy as np
import outplay
import pytest

ROWS = ["#####", "#A.B#", "#.###"]
TEXT = "\n".join(ROWS)
WAY = [(2, 3), (2, 4)]


@pytest.mark.parametrize("seed", range(10))
def test_every_game_sees_the_graph_of_the_open_cells(seed):
    draw = random.Random(seed)
    rows = ["." + "".join(draw.choices(".#", [3, 1], k=4)) for _ in range(4)]
    graph = nx.grid_2d_graph(range(1, 5), range(1, 6))
    graph.remove_nodes_from([(row, column) for row, column in graph if rows[row - 1][column - 1] == "#"])
    maze = outplay.maze(rows)
    for game, options in (
        (outplay.fire, {"start": (1, 1), "play": [(2, 1)]}),
        (outplay.race, {"start": (1, 1), "goal": list(graph)[-1]}),
        (outplay.token, {"start": (2, 1)}),
        (outplay.cops, {}),
    ):
        ours = game(maze, verify=True, **options)
        theirs = game(graph, **options)
        for field in ("outcome", "plies", "line", "played", "moves", "values"):
            assert getattr(ours, field) == getattr(theirs, field), (game, field)


def test_marks_stand_for_cells():
    maze = outplay.maze(TEXT)
    assert (maze.rows, maze.columns, repr(maze)) == (3, 5, "<Maze of 3 × 5 cells>")
    answer = outplay.race(maze)
    assert answer.line == WAY
    assert answer.board == {"format": "maze", "vertices": 4, "edges": 3, "directed": False, "rows": 3, "columns": 5}
    assert outplay.race(maze, start="B", goal=np.array([3, 2]), play=[[2, 3], "A"]).line == [(3, 2)]
    assert outplay.cops(maze, cops=2, play=[["A", (2, 4)]]).played[0]["move"] == [(2, 2), (2, 4)]
    assert outplay.cops(maze, play=[(2, 3)]).played[0]["move"] == [(2, 3)]


def test_every_way_to_write_a_maze():
    indented = """
        #####
        #A.B#
        #.###
    """
    cells = [list(row) for row in ROWS]
    for text in (indented, TEXT.replace("\n", "\r\n"), (row + "\n" for row in ROWS), cells, np.array(cells)):
        assert outplay.race(outplay.maze(text)).line == WAY
    assert outplay.race(outplay.maze(TEXT.replace("#", "█"), wall="█")).board["vertices"] == 4
    assert outplay.race(outplay.maze([[0, 1], [0, 0]], wall="1"), start=(1, 1), goal=(2, 2)).steps == 2


def test_a_maze_in_a_file_has_names_and_takes_tuples(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text(TEXT.replace("#", "+"))
    answer = outplay.race(path, format="maze", wall="+", start=(3, 2), play=["A"])
    assert (answer.line, answer.board["vertices"]) == (["r2c3", "r2c4"], 4)


def test_a_cell_is_no_python_object():
    side = 1000
    text = "\n".join(["." * side] * side)
    tracemalloc.start()
    steps = outplay.race(outplay.maze(text), start=(1, 1), goal=(side, side)).steps
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert steps == 2 * (side - 1)
    assert peak < 4 * len(text)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: outplay.maze(""), "no board"),
        (lambda: outplay.maze(["#..", "#."]), "2"),
        (lambda: outplay.maze(__file__), "not its path"),
        (lambda: outplay.maze(Path("maze.txt")), "not its path"),
        (lambda: outplay.maze(7), "not int"),
        (lambda: outplay.maze({"A.", ".B"}), "not set"),
        (lambda: outplay.maze([{"A": "#", "B": "."}]), "not dict"),
        (lambda: outplay.maze([[0, 1]]), "wall="),
        (lambda: outplay.maze([["ab"]]), "one character"),
        (lambda: outplay.maze(TEXT, wall=1), "string"),
        (lambda: outplay.fire(outplay.maze(TEXT), start=(1, 1)), "wall"),
        (lambda: outplay.fire(outplay.maze(TEXT), start=(0, 2)), "r0c2"),
        (lambda: outplay.fire(outplay.maze(TEXT), start=3), "no vertex 3"),
        (lambda: outplay.fire(outplay.maze("#..")), "start="),
        (lambda: outplay.fire(outplay.maze(TEXT), columns=(1, 2)), "for tables"),
        (lambda: outplay.siege(outplay.maze(TEXT)), "a grid is"),
        (lambda: outplay.siege("1 1\n1 -1\n"), "list of rows"),
    ],
)
def test_faults_are_named(call, words):
    with pytest.raises(outplay.OutplayError, match=words):
        call()


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_is_read_by_its_rows(library):
    frame = pytest.importorskip(library).DataFrame({"x": ["A", "#"], "y": [".", "#"], "z": [".", "B"]})
    assert outplay.race(outplay.maze(frame)).line == [(1, 2), (1, 3), (2, 3)]
