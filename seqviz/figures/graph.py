"""A graphical model: observed nodes filled, hidden ones hollow, arrowheads where directed."""

import math

import networkx as nx

from seqviz.core.graphs import Variable
from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Spot

_RADIUS, _ROW = 27, 140


def node_mark(node: Variable | str, prefix: str = "") -> str:
    return f"{prefix}node:{node}"


def edge_mark(a: Variable | str, b: Variable | str, prefix: str = "") -> str:
    return "~".join(sorted(node_mark(node, prefix) for node in (a, b)))


def graph_figure(
    graph: nx.Graph, prefix: str = "", column: int = 125, valued: bool = False
) -> Figure:
    """Draw each node at its `place`. `prefix` keeps apart the marks of several graphs.

    If `valued`, the scene writes what is in each node.
    """
    at = {node: (column * (c - 0.5), 40 + _ROW * r) for node, (c, r) in graph.nodes("place")}
    width, height = (max(point[axis] for point in at.values()) for axis in (0, 1))
    canvas = Canvas(width + column / 2, height + 40)

    for a, b in graph.edges:
        (ax, ay), (bx, by) = at[a], at[b]
        rim = (_RADIUS + 1) / math.dist(at[a], at[b])
        dx, dy = rim * (bx - ax), rim * (by - ay)
        mark = edge_mark(a, b, prefix)
        canvas.edge([(ax + dx, ay + dy), (bx - dx, by - dy)], mark, graph.is_directed())

    for observed, role in (False, "hidden"), (True, "observed"):
        nodes = [node for node in graph if graph.nodes[node]["observed"] == observed]
        spots = [
            Spot(*at[node], node_mark(node, prefix), " " if valued else _name(node))
            for node in nodes
        ]
        canvas.dots([s._replace(colour=theme.MUTED) for s in spots], 2 * _RADIUS, role)
        canvas.texts(spots, 15 if valued else 24, "name value" if valued else "name", markup=True)
    return canvas.figure()


def _name(node: Variable) -> str:
    return f"<i>{node.letter}</i>" + (f"<sub>{node.position}</sub>" if node.position else "")
