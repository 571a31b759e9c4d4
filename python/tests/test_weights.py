"""Weights as Python's users hold them: each holding gives networkx's costs, and each fault names its place."""

import collections
import csv
import itertools
import json
import tracemalloc
from decimal import Decimal
from fractions import Fraction

import igraph
import networkx as nx
import numpy as np
import outplay
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import rustworkx as rx
from scipy import io, sparse

# The cheapest way from 1 to 4 costs 6, and is not the shortest.
ROADS = [(1, 2, 1), (2, 3, 2), (1, 3, 9), (3, 4, 3)]
FRAMES = [pd.DataFrame, pl.DataFrame, pa.table, dict]
Road = collections.namedtuple("Road", "weight target source")


def cost(graph, weight="weight", **options):
    return outplay.race(graph, weight=weight, **options).cost


def columns_of(rows, *names):
    return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))


def random_graph(seed):
    """It has no isolated vertex, and its weights are integers or, for some seeds, quarters."""
    random = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(7, 11, seed, directed=seed % 2 == 1)
    graph.add_edges_from([(0, 1), (2, 3), (4, 5), (6, 0), (3, 3)])
    for _, _, attributes in graph.edges(data=True):
        weight = int(random.integers(1, 20))
        attributes["weight"] = weight / 4 if seed % 4 > 1 else weight
    return graph


def rusty(graph, payload):
    held = rx.PyDiGraph() if graph.is_directed() else rx.PyGraph()
    held.add_nodes_from(graph)
    held.add_edges_from([(source, target, payload(data)) for source, target, data in graph.edges(data=True)])
    return held


def holdings_with_names(graph, name):
    """Each with whether it states its direction."""
    rows = list(graph.edges(data=name))
    multigraph = nx.MultiDiGraph(graph) if graph.is_directed() else nx.MultiGraph(graph)
    for held in (graph, multigraph, igraph.Graph.from_networkx(graph), rusty(graph, dict)):
        yield held, True
    for held in (graph.edges(data=True), graph.edges, multigraph.edges, graph.adj, multigraph.adj):
        yield held, False
    columns = {"road": ["A1"] * len(rows), **columns_of([row[::-1] for row in rows], name, "target", "source")}
    for frame in FRAMES:
        yield frame(columns), False
    yield pd.DataFrame(columns).to_records(index=False), False
    yield pd.DataFrame(columns).to_dict("records"), False


def holdings_without_names(graph):
    rows = list(graph.edges(data="weight"))
    matrix = nx.to_scipy_sparse_array(graph)
    for held in (*map(matrix.asformat, ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"]), sparse.csr_matrix(matrix)):
        yield held, True
    yield nx.to_pandas_adjacency(graph, dtype=matrix.dtype).rename(columns=str), True
    yield rusty(graph, lambda data: data["weight"]), True
    lists = {vertex: [(other, data["weight"]) for other, data in graph[vertex].items()] for vertex in graph}
    for held in (
        rows,
        [Road(*row[::-1]) for row in rows],
        np.array(rows),
        np.array(rows, object),
        list(np.array(rows)),
        pd.DataFrame(rows),
        pl.DataFrame(columns_of(rows, "from", "to", "km")),
        lists,
        {vertex: dict(pairs) for vertex, pairs in lists.items()},
        nx.get_edge_attributes(graph, "weight"),
    ):
        yield held, False


def assert_holds(held, is_stated, graph, name):
    options = {"weight": name} if is_stated else {"weight": name, "directed": graph.is_directed()}
    for start in graph:
        costs = nx.single_source_dijkstra_path_length(graph, start, weight=name)
        for goal in graph:
            answer = outplay.race(held, start=start, goal=goal, **options)
            assert repr(answer.cost) == repr(costs.get(goal)) or start == goal, held
    assert answer.board == {**outplay.race(graph).board, "format": answer.board["format"]}, held


@pytest.mark.parametrize("seed", range(4))
def test_every_holding_gives_networkx_s_costs(seed):
    graph = random_graph(seed)
    for held, is_stated in [*holdings_with_names(graph, "weight"), *holdings_without_names(graph)]:
        assert_holds(held, is_stated, graph, "weight")


@pytest.mark.parametrize("seed", range(2))
def test_weights_go_by_their_name(seed):
    graph = random_graph(seed)
    for _, _, attributes in graph.edges(data=True):
        attributes["km"] = 21 - attributes["weight"]
    for held, is_stated in holdings_with_names(graph, "km"):
        assert_holds(held, is_stated, graph, "km")
        with pytest.raises(outplay.InputError, match="'miles'"):
            cost(held, "miles")


def test_a_name_that_nothing_has_is_refused():
    for held, _ in holdings_without_names(random_graph(0)):
        with pytest.raises(outplay.InputError, match="'miles'"):
            cost(held, "miles")


def write_csv(graph, path):
    nx.to_pandas_edgelist(graph).iloc[:, ::-1].to_csv(path)


def write_json(graph, path):
    path.write_text(json.dumps(nx.node_link_data(graph)))


def write_dot(graph, path):
    arcs = [f"{u} -> {v} [weight={data['weight']}, km={data['km']}]" for u, v, data in graph.edges(data=True)]
    path.write_text(f"digraph {{ {'; '.join(arcs)} }}")


@pytest.mark.parametrize("write", [write_csv, write_json, write_dot, nx.write_gml, nx.write_graphml, nx.write_edgelist])
@pytest.mark.parametrize("name", ["weight", "km"])
def test_a_file_s_weights_go_by_their_name(write, name, tmp_path):
    graph = random_graph(1)
    for _, _, attributes in graph.edges(data=True):
        attributes["km"] = 5.25 - attributes["weight"] / 4
    write(graph, tmp_path / "roads")
    assert_holds(tmp_path / "roads", False, graph, name)
    with pytest.raises(outplay.InputError, match=r"roads.*(miles|no weight)"):
        cost(tmp_path / "roads", "miles")


def test_a_file_whose_weights_have_no_name(tmp_path):
    path = tmp_path / "roads.in"
    path.write_text("4 4\n" + "".join(f"{source} {target} {weight}\n" for source, target, weight in ROADS))
    assert cost(path) == 6
    with pytest.raises(outplay.InputError, match='"km"'):
        cost(path, "km")


@pytest.mark.parametrize("frame", FRAMES)
def test_the_column_of_the_weights(frame):
    table = frame(columns_of([(*ends, 1, km) for *ends, km in ROADS], "from", "to", "lanes", "km"))
    assert cost(table, "km") == cost(table, "KM") == cost(table, 4) == 6
    assert cost(table, columns=("from", "to", "km")) == cost(table, "km", columns=("to", "from")) == 6
    with pytest.warns(UserWarning, match=r"columns=\('from', 'to', 'lanes'\)"):
        assert cost(table) == 2
    assert cost(table, columns=("from", "to", "lanes")) == 2


def test_the_ends_are_the_first_columns_beside_the_weights():
    assert cost(pd.DataFrame(columns_of([row[::-1] for row in ROADS], "Weight", "home", "away"))) == 6
    assert cost(pd.DataFrame(ROADS[:3], columns=["home", "away", "km"])) == 3
    assert cost(pd.DataFrame(ROADS[:3])) == 3
    assert cost(pd.DataFrame(ROADS, columns=["from", "to", "weight"]).assign(lanes=1).set_index("weight")) == 6
    assert cost(columns_of(ROADS, "u", "v", "weight")) == 6
    assert cost(pd.DataFrame([(0, 1, 1), (1, 0, 1), (1, 1, 0)], columns=["u", "v", "weight"])) == 1


def test_columns_choose_among_plain_fields():
    rows = [(*ends, 1, km) for *ends, km in ROADS]
    assert cost(rows, 4, columns=(1, 2)) == cost(np.array(rows), columns=(1, 2, 4)) == 6
    with pytest.warns(UserWarning, match=r"columns=\(1, 2, 4\)"):
        assert cost(rows, 4) == 6
    multigraph = nx.MultiGraph([(*ends, {"km": km}) for *ends, km in ROADS])
    assert cost(multigraph.edges(keys=True, data=True), "km", columns=(1, 2)) == 6


def test_integers_stay_exact():
    most = 2**64 - 1
    for graph in (
        [(0, 1, most)],
        [(0, 1, np.uint64(most))],
        np.array([(0, 1, most)], "u8"),
        pd.DataFrame({"from": [0.0], "to": [1.0], "weight": pd.array([most], "UInt64")}),
        pl.DataFrame({"from": [0], "to": [1], "weight": pl.Series([most], dtype=pl.UInt64)}),
        sparse.csr_array(np.array([[0, most], [0, 0]], "u8")),
        pd.DataFrame({"a": np.array([0, 0], "i8"), "b": np.array([most, 0], "u8")}, index=["a", "b"]),
    ):
        assert repr(outplay.toll(graph).cost) == repr(most)
    with pytest.raises(outplay.InputError):
        outplay.toll([(0, 1, most), (1, 2, 1)])


@pytest.mark.parametrize("half", [0.5, np.float16(0.5), np.longdouble(0.5), Fraction(1, 2), Decimal("0.5")])
def test_other_numbers_are_doubles(half):
    assert repr(cost([(0, 1, 2), (1, 2, half), (2, 3, np.int8(1))])) == "3.5"


@pytest.mark.parametrize("kind", ["u1", ">i4", "f2", ">f8", "g"])
def test_arrays_of_any_type_and_layout(kind):
    assert cost(np.array(ROADS, kind)) == cost(np.asfortranarray(ROADS, kind)[::-1]) == 6


def test_vertices_may_be_any_numbers():
    assert cost(np.array([(-5, 2**40, 7), (2**40, 2**41, 1)])) == 8


def test_repeated_edges_are_separate_moves():
    graph = nx.MultiDiGraph([(0, 1, {"weight": 5}), (0, 1, {"weight": 2.5})])
    assert sorted(move["cost"] for move in outplay.toll(graph).moves) == [2.5, 5]
    assert not outplay.toll(graph, play=[1]).played[0]["mistake"]
    (played,) = outplay.toll(graph, play=[(1, 5)]).played
    assert (played["move"], played["weight"], played["cost"], played["mistake"]) == (1, 5, 5, True)
    with pytest.raises(outplay.InputError, match="weight"):
        outplay.toll(graph, play=[(1, 4)])


def test_a_stored_zero_is_an_edge_that_costs_nothing(tmp_path):
    matrix = sparse.coo_array(([0, 4, 9], ([0, 1, 0], [1, 2, 2])), shape=(3, 3))
    io.mmwrite(tmp_path / "matrix.mtx", matrix)
    assert cost(matrix) == cost(matrix.tocsr()) == cost(tmp_path / "matrix.mtx") == 4
    assert outplay.race(matrix).board["edges"] == 2
    # Blocks are padded with zeros.
    assert cost(matrix.tobsr(blocksize=(3, 3))) == 9


def test_a_matrix_is_undirected_only_if_its_weights_are_symmetric():
    for hold in (sparse.csr_array, lambda cells: pd.DataFrame(cells, ["a", "b"], ["a", "b"])):
        assert outplay.toll(hold([[0, 2], [2, 0]])).board["edges"] == 1
        assert outplay.toll(hold([[0, 2], [2, 0]]), directed=True).board["edges"] == 2
        assert outplay.toll(hold([[0, 2], [3, 0]])).board["directed"]


@pytest.mark.parametrize(
    ("graph", "words"),
    [
        ({0: {1: 5}, 1: {0: 2}}, r"\(0, 1\) has another weight.*directed=True"),
        ({0: [(5, 1)], 1: [(7, 0)]}, r"\(neighbour, weight\)"),
        (np.array([[0, 1, 5], [1, 0, 2], [5, 2, 0]]), "adjacency matrix"),
        (pd.DataFrame([[0, 1, 5], [1, 0, 2], [5, 2, 0]]), r"columns=\(0, 1, 2\)"),
        (sparse.coo_array(([0, 4], ([0, 0], [0, 1])), shape=(2, 2)), "eliminate_zeros"),
        (pd.DataFrame({"home": [1], "away": [2], "year": [1999], "weight": [3]}), "'home', 'away', 'weight'"),
    ],
)
def test_a_doubt_gets_a_warning(graph, words):
    with pytest.warns(UserWarning, match=words):
        cost(graph)


def spoiled(weight):
    """Graphs whose third edge, from 1 to 3, has this weight."""
    rows = [*ROADS[:2], (1, 3, weight), ROADS[3]]
    graph = nx.Graph([(*ends, {"weight": weight}) for *ends, weight in rows])
    for held in (rows, pd.DataFrame(rows, dtype=object), list(map(Road._make, map(reversed, rows)))):
        yield held, r"row 2 \(counted from 0\)"
    for held in (graph, nx.to_dict_of_dicts(graph), igraph.Graph.TupleList(rows, weights=True)):
        yield held, r"the edge \(1, 3\)"
    if isinstance(weight, float):
        for held in (np.array(rows), *(frame(columns_of(np.array(rows), "from", "to", "weight")) for frame in FRAMES)):
            yield held, r"row 2 \(counted from 0\)"
        yield sparse.csr_array([[0, 0], [weight, 0]]), r"the entry \(1, 0\)"
        yield pd.DataFrame([[0, 0], [weight, 0]], ["a", "b"], ["a", "b"]), "column 'a'.*index is 'b'"


@pytest.mark.parametrize(
    ("weight", "words"),
    [
        *((weight, "negative") for weight in (-1, -0.5, np.int8(-1))),
        *((weight, "no weight") for weight in (None, np.nan, pd.NA, Decimal("sNaN"))),
        *((weight, "infinite") for weight in (np.inf, Fraction(10**400))),
        *((weight, "not a number") for weight in ("9", True, np.True_, 1j, (9,), np.timedelta64(9, "s"))),
        pytest.param(2**64, r"2\*\*64 - 1", id="2**64"),
        pytest.param(10**5000, r"2\*\*64 - 1", id="10**5000"),
    ],
)
def test_a_bad_weight_names_its_place(weight, words):
    for held, place in spoiled(weight):
        with pytest.raises(outplay.InputError, match=f"{place}.*{words}"):
            cost(held)


def table(**columns):
    return pd.DataFrame({"from": [1, 2], "to": [2, 3], **columns})


@pytest.mark.parametrize(
    ("graph", "options", "words"),
    [
        ([(1, 2, 3), (2, 3)], {}, "row 1 .* no weight"),
        ([(1, 2, 3, 4)], {}, r"columns=\(1, 2, 3\)"),
        ([{1, 2, 3}], {}, "from, to, weight"),
        ([(1, None, 3)], {}, "row 0 .* lacks an end"),
        ([(1, 2, {"km": 3})], {}, r"no weight called 'weight', among \['km'\]"),
        (np.array([(1, 2)]), {}, "no weights"),
        (np.array(ROADS).T, {}, "transpose"),
        (np.array([(1, 2.5, 3)]), {}, "the end 2.5"),
        (np.ma.masked_equal(ROADS, 9), {}, "row 2 .* no weight"),
        (csv.DictReader(["from,to,weight", "a,b,3"]), {}, r"int\(\) or float\(\)"),
        (table(), {}, "no weights"),
        (table(weight=pd.array([1, None], "Int64")), {}, "row 1 .* no weight"),
        (pl.from_pandas(table(weight=[1, None])), {}, "row 1 .* no weight"),
        (table(weight=[True, False]), {}, "row 0 .* not a number"),
        (table(km=1)[["km", "from", "to"]], {}, "weight="),
        (table(km=1), {"weight": "to"}, "both an end and the weight"),
        (table(km=1, miles=1), {"weight": "km", "columns": (1, 2, "miles")}, "leave one out"),
        ({1: [2]}, {}, "1 lists 2 without a weight"),
        ({(0, 0): [(0, 1)]}, {}, "without a weight"),
        ({1: 2}, {}, "neighbours with weights"),
        ({1: {None: 2}}, {}, "an edge of 1 lacks an end"),
        (nx.path_graph(2), {}, r"the edge \(0, 1\) has no weight"),
        (igraph.Graph([(0, 1)]), {}, r"the edge \(0, 1\) has no weight"),
        (rx.generators.path_graph(2), {}, r"the edge \(0, 1\) has no weight"),
        (sparse.eye_array(2, dtype=bool), {}, "holds no weights"),
        (outplay.maze("A.B"), {}, "a maze has none"),
        *((ROADS, {"weight": weight}, 'such as "weight"') for weight in (None, True, len, [1, 2, 9, 3])),
    ],
)
def test_faults_are_named(graph, options, words):
    with pytest.raises(outplay.OutplayError, match=words):
        outplay.toll(graph, **options)


def test_an_option_that_conflicts_is_called_by_its_keyword():
    with pytest.raises(outplay.InputError, match="weight= cannot be combined with shared_token="):
        cost(ROADS, shared_token=2)


def test_a_graph_without_edges_lacks_no_weights():
    for graph in (nx.empty_graph(1), igraph.Graph(1), {0: {}}, sparse.csr_array((1, 1))):
        assert outplay.toll(graph).cost == 0


@pytest.mark.parametrize("hold", [np.asarray, pd.DataFrame, pl.DataFrame])
def test_columns_of_numbers_make_no_objects(hold):
    edges = 200_000
    graph = hold(np.column_stack([np.arange(edges), np.arange(edges) + 1, np.arange(edges) + 0.5]))
    tracemalloc.start()
    assert cost(graph) == edges**2 / 2
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 24 * edges


@pytest.mark.parametrize(
    "board",
    [
        lambda: np.broadcast_to(np.array([0, 1, 1], "u1"), (2**40, 3)),
        lambda: sparse.eye_array(300_000, format="dia"),
        lambda: zip(itertools.repeat(0), itertools.repeat(1), itertools.count()),
    ],
)
def test_weights_are_not_copied_beyond_the_budget(board):
    board = board()
    tracemalloc.start()
    try:
        with pytest.raises(outplay.LimitError, match="budget is 16 MiB"):
            outplay.toll(board, max_memory="16M")
        assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
    finally:
        tracemalloc.stop()
