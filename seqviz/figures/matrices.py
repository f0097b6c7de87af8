"""A product of 2 x 2 matrices, each under the gap of the lattice that it describes."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from seqviz.core.arrays import Bools
from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Point, Spot

_WIDTH, _HEIGHT, _MARGIN = 1020, 322, 42
_NODE, _ROW = 74, 29  # a node's width, and an entry's height
_NODE_YS, _MATRIX_Y, _PRODUCT_Y = (36, 102), 184, 286


def entry(t: int, i: int, j: int) -> str:
    return f"m:{t},{i},{j}"


def running(t: int, i: int, j: int) -> str:
    """An entry of the product of the matrices up to t."""
    return f"product:{t},{i},{j}"


def product_figure(
    allowed: Bools, columns: Sequence[str], factors: Sequence[str], products: Sequence[str]
) -> Figure:
    """An edge is the same mark as its matrix's entry, and a node as its product's.

    `allowed[t, i, j]` says which edges exist. `columns` are named from the start to the stop.
    """
    canvas, last = Canvas(_WIDTH, _HEIGHT), len(allowed)
    pitch = (_WIDTH - 2 * _MARGIN) / last
    xs, width = [_MARGIN + pitch * t for t in range(last + 1)], min(76, pitch / 2 - 16)

    def node(t: int, j: int) -> Point:
        return xs[t], _NODE_YS[j] if 0 < t < last else sum(_NODE_YS) / 2

    for t, i, j in np.argwhere(allowed).tolist():
        (x, y), (u, v) = node(t, i), node(t + 1, j)
        canvas.edge([(x + _NODE / 2, y), (u - _NODE / 2, v)], entry(t, i, j), directed=False)
    nodes = [
        Spot(*node(t + 1, j), running(t, 0, j), "", theme.label_colour(j))
        for t, j in product(range(last - 1), (0, 1))
    ]
    nodes += [Spot(*node(0, 0), "", "1"), Spot(*node(last, 0), running(last - 1, 0, 0))]
    canvas.boxes(nodes, (_NODE, 34), "cell", 8)
    canvas.texts([spot._replace(colour=theme.INK) for spot in nodes], 15, "value")
    names = [Spot(x, node(t, 0)[1] - 28, "", columns[t], theme.MUTED) for t, x in enumerate(xs)]

    names += [Spot(8, y, "", str(j + 1), theme.label_colour(j)) for j, y in enumerate(_NODE_YS)]

    entries = []
    for mark, y, titles in (entry, _MATRIX_Y, factors), (running, _PRODUCT_Y, products):
        for t, title in enumerate(titles):
            x = xs[t] + pitch / 2
            names.append(Spot(x, y - _ROW - 12, "", title))
            canvas.lines(_brackets(x, y, width + 4, _ROW + 2), theme.MUTED, 1.5)
            entries += [
                Spot(x + width * (j - 0.5), y + _ROW * (i - 0.5), mark(t, i, j), "", colour)
                for i in (0, 1)
                for j, colour in enumerate(map(theme.label_colour, (0, 1)))
            ]
    canvas.boxes(entries, (width - 4, _ROW - 4), "cell", 3)
    inked = [spot._replace(colour=theme.INK) for spot in entries]
    canvas.texts(inked, 15 if width > 70 else 13, "value")
    canvas.texts(names, 15)
    signs = ((_MATRIX_Y, "×"), (_PRODUCT_Y, "→"))
    canvas.texts([Spot(x, y, "", sign) for x, (y, sign) in product(xs[1:-1], signs)], 20)
    return canvas.figure()


def _brackets(x: float, y: float, across: float, down: float) -> list[list[Point]]:
    corners = [(across - 5, -down), (across, -down), (across, down), (across - 5, down)]
    return [[(x + side * dx, y + dy) for dx, dy in corners] for side in (-1, 1)]
