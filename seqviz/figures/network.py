"""A graph with named nodes: its cliques outlined, its moral edges, its factor graph."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, product

import networkx as nx
import numpy as np

from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Point, Spot, shorten, text_width
from seqviz.figures.graph import edge_mark, node_mark
from seqviz.figures.layered import lay_out

RADIUS, _SQUARE = 25, 26


def value_mark(node: str) -> str:
    return f"value:{node}"


class Drawing:
    """Add what is wanted, and then take the `figure`. Points are complex numbers here."""

    def __init__(self, graph: nx.Graph, pitch: int = 92, margin: int = 48) -> None:
        def point(place: Point) -> complex:
            return complex(margin + pitch * (place[0] - 1), margin + pitch * place[1])

        self.graph = graph.copy()
        if any(place is None for _, place in graph.nodes("place")):
            lay_out(self.graph)
        self.at = {node: point(place) for node, place in self.graph.nodes("place")}
        self.routes = {
            (a, b): [self.at[a], *map(point, via), self.at[b]]
            for a, b, via in self.graph.edges(data="via", default=())
        }
        points = [*self.at.values(), *(p for route in self.routes.values() for p in route)]
        self.canvas = Canvas(
            max(p.real for p in points) + margin, max(p.imag for p in points) + margin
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

    def factors(self, scopes: Mapping[str, Sequence[str]], names: Sequence[str]) -> None:
        """A named square for each factor, by its mark. Those with most variables go first."""
        taken, places = list(self.at.values()), {}
        for mark, scope in sorted(scopes.items(), key=lambda item: -len(item[1])):
            square = places[mark] = self._room_near([self.at[name] for name in scope], taken)
            for name in scope:
                spoke = self.at[name] - square
                rim = square + spoke * _SQUARE / 2 / max(abs(spoke.real), abs(spoke.imag), 1)
                ends = [(rim.real, rim.imag), _trimmed([square, self.at[name]])[-1]]
                self.canvas.edge(ends, f"{mark}~{name}", False)
                taken += [square, square + spoke / 2]
        spots = [
            Spot(places[mark].real, places[mark].imag, mark, name, theme.label_colour(tone))
            for tone, (mark, name) in enumerate(zip(scopes, names, strict=True))
        ]
        for role in "hidden", "state":  # the first covers any edge beneath
            self.canvas.dots(spots, _SQUARE, role, "square")
        self.canvas.texts([spot._replace(colour=theme.INK) for spot in spots], 15, "name")

    def _room_near(self, points: Sequence[complex], taken: Sequence[complex]) -> complex:
        """As near the middle of the points as there is room for a square."""
        middle, width, height = complex(np.mean(points)), self.canvas.width, self.canvas.height
        around = (
            middle + r * 1j ** (turn / 2)
            for r, turn in product((0, 25, 52, 70), (4, 0, 6, 2, 5, 7, 1, 3))
        )
        inside = [
            p for p in around if min(p.real, p.imag, width - p.real, height - p.imag) > _SQUARE / 2
        ]
        return max(inside or [middle], key=lambda p: min(_clearance([p], taken), RADIUS + _SQUARE))

    def figure(self, observed: Collection[str], valued: bool = True) -> Figure:
        """Draw the nodes. If `valued`, each has room under its name for a value."""
        spots = {
            node: Spot(point.real, point.imag, node_mark(node), shorten(node, 9), theme.MUTED)
            for node, point in self.at.items()
        }
        for role, seen in ("hidden", False), ("observed", True):
            chosen = [spot for node, spot in spots.items() if (node in observed) == seen]
            self.canvas.dots(chosen, 2 * RADIUS, role)
        names: dict[float, list[Spot]] = {}  # by the size at which they fit
        for spot in spots.values():
            size = min(18, 18 * 1.6 * RADIUS / text_width(spot.text, 18))
            name = spot._replace(y=spot.y - 5 * valued, colour=theme.INK)
            names.setdefault(size, []).append(name)
        for size, alike in names.items():
            self.canvas.texts(alike, size, "name")
        values = [Spot(spot.x, spot.y + 13, value_mark(node)) for node, spot in spots.items()]
        self.canvas.texts(values * valued, 12, "value")
        return self.canvas.figure()


def _clearance(points: Sequence[complex], others: Sequence[complex]) -> float:
    return min((abs(p - other) for p in points for other in others), default=np.inf)


def _trimmed(route: Sequence[complex]) -> list[Point]:
    """A route that begins and ends at the rims of its nodes."""
    first, last = (
        end + (RADIUS + 1) * (near - end) / (abs(near - end) or 1)
        for end, near in (route[:2], route[:-3:-1])
    )
    return [(p.real, p.imag) for p in (first, *route[1:-1], last)]
