"""The lattice: one column for each position, one row for each label."""

from collections.abc import Sequence
from itertools import accumulate, product
from typing import NamedTuple

from seqviz.core.arrays import Bools
from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Spot, shorten, text_width
from seqviz.figures.gutter import with_gutter

_HEADER = 48
_FOOTER = 40
_MOST_EDGES_DRAWN = 1500
_MOST_ROWS_WITH_EDGES = 5
_WIDEST = 1.19  # times its room: the player shrinks a picture that far, and scrolls a wider one


class Row(NamedTuple):
    index_: int  # among all the model's labels, of which some may be hidden
    name: str
    tone: int


class Column(NamedTuple):
    word: str
    remark: str = ""


class Size(NamedTuple):
    """The room that a lattice has, and the width that its numbers need."""

    width: int = 600
    height: int = 400
    cell: int = 76
    gap: int = 30  # the least room between columns
    heat: bool = False  # cells fill their room, as in a heat map


FULL = Size()  # the whole left side of the player


def cell(t: int, j: int) -> str:
    return f"cell:{t},{j}"


def cell_at(mark: str) -> tuple[int, int]:
    t, j = map(int, mark.removeprefix("cell:").split(","))
    return t, j


def word(t: int) -> str:
    return f"word:{t}"


def footer(t: int) -> str:
    return f"footer:{t}"


def lattice_figure(
    columns: Sequence[Column],
    rows: Sequence[Row],
    size: Size,
    footer_title: str = "",
    allowed: Bools | None = None,
) -> Figure:
    """Empty cells under the observations, with a row of totals if that has a title.

    Only the moves that are `allowed[t, previous, next]` get a line.
    """
    names = [shorten(row.name, 16) for row in rows]
    gutter = round(18 + max(text_width(name, 15) for name in (*names, footer_title)))
    words = [shorten(column.word) for column in columns]
    widths = [max(34, text_width(text, 15) + 18) for text in words]
    pitches = _pitches(widths, size, gutter)
    xs = [gutter + end - pitch / 2 for end, pitch in zip(accumulate(pitches), pitches, strict=True)]

    below = _FOOTER if footer_title else 0
    pitch = min(120, max(22, (size.height - _HEADER - below) / len(rows)))
    ys = [_HEADER + pitch * (r + 0.5) for r in range(len(rows))]
    canvas = Canvas(gutter + sum(pitches), _HEADER + pitch * len(rows) + below)

    few = len(rows) <= _MOST_ROWS_WITH_EDGES and len(rows) ** 2 * len(xs) <= _MOST_EDGES_DRAWN
    if few and not size.heat:
        half = size.cell / 2
        mesh = [
            ((xs[t] + half, y), (xs[t + 1] - half, z))
            for t in range(len(xs) - 1)
            for (y, i), (z, j) in product(zip(ys, rows, strict=True), repeat=2)
            if allowed is None or allowed[t, i.index_, j.index_]
        ]
        canvas.lines(mesh, theme.FAINT, 1)

    heads = [Spot(x, 31, word(t), words[t], theme.PAPER) for t, x in enumerate(xs)]
    canvas.boxes([head._replace(colour=theme.MUTED) for head in heads], (widths, 24), "seen", 12)
    canvas.texts(heads, 15, "seen-text")
    numbers = [f"{t} {column.remark}".strip() for t, column in enumerate(columns, start=1)]
    canvas.texts([Spot(x, 9, "", n, theme.MUTED) for x, n in zip(xs, numbers, strict=True)], 12)

    cells = [
        Spot(x, y, cell(t, row.index_), "", theme.label_colour(row.tone))
        for t, x in enumerate(xs)
        for y, row in zip(ys, rows, strict=True)
    ]
    height = min(44, max(19, 0.62 * pitch))
    if size.heat:
        room = min(pitches)
        canvas.boxes(cells, (max(size.cell, 0.72 * room), 0.86 * pitch), "cell heat", 3)
    else:
        canvas.boxes(cells, (size.cell, height), "cell", min(10, round(height / 4)))
    font = 16 if height > 36 else 14
    canvas.texts([spot._replace(colour=theme.INK) for spot in cells], font, "value")

    titles = [Spot(gutter - 6, y, "", name) for y, name in zip(ys, names, strict=True)]
    if footer_title:
        y = canvas.height - _FOOTER / 2
        totals = [Spot(x, y, footer(t)) for t, x in enumerate(xs)]
        canvas.boxes(totals, (size.cell, 26), "cell", 4)
        canvas.texts(totals, font, "value")
        titles.append(Spot(gutter - 6, y, "", footer_title, theme.MUTED))
    return with_gutter(canvas, titles, 15, gutter)


def _pitches(widths: Sequence[float], size: Size, gutter: int) -> list[float]:
    """The room for each column. The gaps give way by up to half, if that saves scrolling."""
    spread = min(190, (size.width - gutter) / len(widths))
    options = [
        [max(spread, size.cell + gap, width + 8) for width in widths]
        for gap in range(size.gap, size.gap // 2 - 1, -1)
    ]
    return next((p for p in options if gutter + sum(p) <= _WIDEST * size.width), options[0])
