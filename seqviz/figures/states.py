"""An HMM's state diagram: one node for each state, and a curved arrow for each possible move."""

import math
from collections.abc import Callable, Sequence

import networkx as nx
import numpy as np

from seqviz.figures import theme
from seqviz.figures.bars import Series
from seqviz.figures.canvas import Canvas, Figure, Spot, shorten, text_width

_RADIUS, _RING, _MARGIN = 31, 100, 96
_MOST_STATES_NUMBERED = 4


def state_mark(j: int) -> str:
    return f"state:{j}"


def diagram_figure(
    graph: nx.DiGraph, states: Sequence[Series], move_mark: Callable[[int, int], str]
) -> Figure:
    """The states on a circle. With few of them, each arrow has room for its probability."""
    ring = _RING * max(1, len(states) / 4)
    layout = nx.circular_layout(graph, scale=ring) if len(graph) > 1 else {0: np.zeros(2)}
    places = {j: complex(-x, y) for j, (x, y) in layout.items()}
    corner = complex(min(p.real for p in places.values()), min(p.imag for p in places.values()))
    at = {j: place - corner + complex(_MARGIN, _MARGIN * 0.9) for j, place in places.items()}
    canvas = Canvas(
        max(p.real for p in at.values()) + _MARGIN, max(p.imag for p in at.values()) + _MARGIN * 0.9
    )
    numbers = []
    for i, j in graph.edges:
        outward = places[i] / abs(places[i]) if abs(places[i]) else -1j
        curve, beside = _loop(at[i], outward) if i == j else _arc(at[i], at[j])
        canvas.edge([(p.real, p.imag) for p in curve], move_mark(i, j), directed=True)
        numbers.append(Spot(beside.real, beside.imag, move_mark(i, j)))
    if len(states) <= _MOST_STATES_NUMBERED:
        canvas.texts(numbers, 15, "number")
    for j, (name, tone) in enumerate(states):
        spot = Spot(at[j].real, at[j].imag, state_mark(j), shorten(name, 9))
        canvas.dots([spot._replace(colour=theme.label_colour(tone))], 2 * _RADIUS, "state")
        canvas.texts([spot], min(19, 19 * 1.8 * _RADIUS / text_width(spot.text, 19)), "name")
    return canvas.figure()


def _arc(start: complex, end: complex) -> tuple[list[complex], complex]:
    """A curve that bends to one side, so that the way back has the other; and a place beside it."""
    side = (end - start) / abs(end - start) * -1j
    control = (start + end) / 2 + 34 * side
    points = [
        (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in np.linspace(0, 1, 81)
    ]
    outside = [p for p in points if min(abs(p - start), abs(p - end)) > _RADIUS + 1]
    return outside, (start + end) / 2 + 34 * side


def _loop(centre: complex, outward: complex) -> tuple[list[complex], complex]:
    middle, turns = centre + outward * (_RADIUS + 8), np.linspace(-math.pi, math.pi, 61)
    points = [middle + 20 * outward * complex(math.cos(a), math.sin(a)) for a in turns]
    return [p for p in points if abs(p - centre) > _RADIUS + 1], middle + 39 * outward
