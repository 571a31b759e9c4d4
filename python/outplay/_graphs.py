"""Tells what kind of graph the caller holds. Other libraries' graphs are known by their methods, and never imported."""

from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any

from ._adjacency import from_dict
from ._boards import Board, is_missing
from ._builder import GraphBuilder
from ._errors import ArgumentError, InputError
from ._frames import from_frame, is_frame
from ._mazes import Maze
from ._numbers import from_sparse
from ._request import Request
from ._rows import from_array, from_rows
from ._weights import WeightList

GRAPHS = (
    "rows of edges, a data frame, a dict of lists, an (m, 2) array, a SciPy sparse matrix, "
    "a graph of networkx, igraph or rustworkx, an outplay.maze or a path"
)


def from_graph(graph: Any, request: Request) -> Board:
    if isinstance(graph, Maze):
        request.refuse_columns(graph)
        if request.weight is not None:
            raise InputError("the game needs weights, and a maze has none")
        return graph._board
    # A frame has an attribute for each of its columns, so it comes first.
    if is_frame(graph):
        return from_frame(graph, request)
    if (board := from_library(graph, request)) is not None:
        return board
    if hasattr(graph, "__array__"):
        return from_array(graph, request)
    # networkx's view of edges is both.
    if isinstance(graph, Mapping) and not isinstance(graph, Set):
        return from_dict(graph, request)
    # In a multigraph's view, the third field is a key and no weight.
    if isinstance(graph, Mapping) and request.weight is not None:
        return from_rows(((*edge[:2], attributes) for edge, attributes in graph.items()), request)
    if not isinstance(graph, Iterable):
        raise ArgumentError(f"a graph is {GRAPHS}, not {type(graph).__name__}")
    return from_rows(graph, request)


def from_library(graph: Any, request: Request) -> Board | None:
    """The board of a graph that lists its own vertices and states its direction, if this is one."""
    is_weighted = request.weight is not None

    def listed(vertices: Iterable[Hashable], edges: Iterable[Any], stated: bool, *, is_named: bool = False) -> Board:
        """With weights, an edge's third field is its attributes, or else the weight itself, which `is_named` or not."""
        request.refuse_columns(graph)
        builder = GraphBuilder(request.limits, vertices)
        if is_weighted:
            weights = WeightList(request.weight, takes_numbers=is_named or not request.names_its_weights)
            builder.add_weighted_edges(edges, weights)
        else:
            builder.add_edges(edges)
        return builder.build(request.is_directed(stated))

    if hasattr(graph, "is_directed") and hasattr(graph, "nodes"):
        return listed(graph.nodes, graph.edges(data=True) if is_weighted else graph.edges(), graph.is_directed())
    if hasattr(graph, "get_edgelist") and hasattr(graph, "vs"):
        names = igraph_names(graph)
        edges: Iterable[Any] = ((names[source], names[target]) for source, target in graph.get_edgelist())
        if is_weighted:
            edges = ((*ends, weight) for ends, weight in zip(edges, igraph_weights(graph, request), strict=True))
        return listed(names, edges, graph.is_directed(), is_named=True)
    if hasattr(graph, "node_indices") and hasattr(graph, "edge_list"):
        edges = graph.weighted_edge_list() if is_weighted else graph.edge_list()
        return listed(graph.node_indices(), edges, hasattr(graph, "predecessors"))
    if hasattr(graph, "tocoo"):
        request.refuse_columns(graph)
        return from_sparse(graph, request)
    return None


def igraph_names(graph: Any) -> list[Any]:
    """The attribute `name` if every vertex has its own, or else the indices."""
    indices = list(range(graph.vcount()))
    if "name" not in graph.vs.attributes():
        return indices
    names = list(graph.vs["name"])
    are_vertices = all(isinstance(name, Hashable) and not is_missing(name) for name in names)
    return names if are_vertices and len(set(names)) == len(names) else indices


def igraph_weights(graph: Any, request: Request) -> list[Any]:
    """Each edge's weight or, where no edge has one, its attributes, for the error to show."""
    attributes = graph.es.attributes()
    if request.weight in attributes:
        return list(graph.es[request.weight])
    return [dict.fromkeys(attributes)] * int(graph.ecount())
