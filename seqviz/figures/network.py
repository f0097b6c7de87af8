"""A graph with named nodes: its cliques outlined, its moral edges, its factor graph."""

from collections.abc import Collection, Sequence
from itertools import combinations, product

import networkx as nx
import numpy as np

from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Point, Spot, shorten, text_width
from seqviz.figures.graph import edge_mark, node_mark
from seqviz.figures.layered import lay_out

RADIUS, _PITCH, _MARGIN = 25, 92, 48


def value_mark(node: str) -> str:
    return f"value:{node}"


class Drawing:
    """Add what is wanted, and then take the `figure`. Points are complex numbers here."""

    def __init__(self, graph: nx.Graph) -> None:
        self.graph = graph.copy()
        if any(place is None for _, place in graph.nodes("place")):
            lay_out(self.graph)
        self.at = {node: _point(place) for node, place in self.graph.nodes("place")}
        self.routes = {
            (a, b): [self.at[a], *map(_point, via), self.at[b]]
            for a, b, via in self.graph.edges(data="via", default=())
        }
        points = [*self.at.values(), *(p for route in self.routes.values() for p in route)]
        self.canvas = Canvas(
            max(p.real for p in points) + _MARGIN, max(p.imag for p in points) + _MARGIN
        )

    def edges(self, prefix: str = "", directed: bool | None = None) -> None:
        arrows = self.graph.is_directed() if directed is None else directed
        for (a, b), route in self.routes.items():
            self.canvas.edge(_trimmed(route), edge_mark(a, b, prefix), arrows)

    def outline(self, clique: Sequence[str], mark: str, tone: int) -> None:
        """A broad band along the clique's own edges, so that it takes in no other node."""
        routes = [self.routes.get((a, b)) or self.routes[b, a] for a, b in combinations(clique, 2)]
        lines = [
            [(p.real, p.imag) for p in route] for route in routes or [[self.at[clique[0]]] * 2]
        ]
        self.canvas.lines(lines, theme.label_colour(tone), 2 * RADIUS + 14 + 6 * (tone % 2))
        self.canvas.traces[-1]["meta"] = {"role": "clique", "mark": mark}

    def extra_edge(self, a: str, b: str) -> None:
        """An edge that the layout made no room for. It bends as little as will clear the nodes."""
        start, end, others = (
            self.at[a],
            self.at[b],
            [p for n, p in self.at.items() if n not in (a, b)],
        )
        t, side = np.linspace(0, 1, 41), (end - start) / abs(end - start) * 1j
        curves = [
            start + t * (end - start) + 4 * t * (1 - t) * bend * side
            for bend in (0, -40, 40, -60, 60)
        ]
        curve = max(curves, key=lambda c: min(_clearance(c, others), RADIUS + 6))
        outside = [p for p in curve.tolist() if min(abs(p - start), abs(p - end)) > RADIUS]
        self.canvas.edge([(p.real, p.imag) for p in outside], edge_mark(a, b, "extra"), False)

    def factors(self, scopes: Sequence[Sequence[str]], marks: Sequence[str]) -> None:
        """A square for each factor, as near the middle of its variables as there is room."""
        taken = list(self.at.values())
        for scope, mark in zip(scopes, marks, strict=True):
            middle = complex(np.mean([self.at[name] for name in scope]))
            around = (
                middle + r * 1j ** (turn / 2)
                for r, turn in product((0, 22, 43, 60), (4, 6, 0, 2, 5, 7, 1, 3))
            )
            inside = [
                p
                for p in around
                if 8 < p.real < self.canvas.width - 8 and 8 < p.imag < self.canvas.height - 8
            ] or [middle]
            square = max(inside, key=lambda p: min(_clearance([p], taken), RADIUS + 14))
            taken.append(square)
            for name in scope:
                self.canvas.edge(
                    [(square.real, square.imag), _trimmed([square, self.at[name]])[-1]],
                    f"{mark}~{name}",
                    False,
                )
            self.canvas.dots([Spot(square.real, square.imag, mark)], 15, "point", "square")

    def figure(self, observed: Collection[str]) -> Figure:
        """Draw the nodes, each with room under its name for a value."""
        for node, point in self.at.items():
            spot = Spot(point.real, point.imag, node_mark(node), shorten(node, 9))
            self.canvas.dots(
                [spot._replace(colour=theme.MUTED)],
                2 * RADIUS,
                "observed" if node in observed else "hidden",
            )
            size = min(18, 18 * 1.6 * RADIUS / text_width(spot.text, 18))
            self.canvas.texts([spot._replace(y=spot.y - 5)], size, "name")
        values = [Spot(p.real, p.imag + 13, value_mark(node)) for node, p in self.at.items()]
        self.canvas.texts(values, 12, "value")
        return self.canvas.figure()


def _point(place: tuple[float, float]) -> complex:
    return complex(_MARGIN + _PITCH * (place[0] - 1), _MARGIN + _PITCH * place[1])


def _clearance(points: Sequence[complex], others: Sequence[complex]) -> float:
    return min((abs(p - other) for p in points for other in others), default=np.inf)


def _trimmed(route: Sequence[complex]) -> list[Point]:
    """A route that begins and ends at the rims of its nodes."""
    first, last = (
        end + (RADIUS + 1) * (near - end) / (abs(near - end) or 1)
        for end, near in (route[:2], route[:-3:-1])
    )
    return [(p.real, p.imag) for p in (first, *route[1:-1], last)]
