"""Why one path beats another: each model's labels in aligned rows, and a waterfall of terms."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from seqviz.figures import theme
from seqviz.figures.bars import Evidence, Series
from seqviz.figures.canvas import Canvas, Figure, Spot, shorten, text_width
from seqviz.figures.lattice import word

_ROW, _BAR = 25, 20.5


class Tag(NamedTuple):
    mark: str
    label: str
    tone: int


def aligned_figure(words: Sequence[str], rows: dict[str, list[Tag]], width: int) -> Figure:
    """A column for each word. A tag's mark holds its confidence, and is shaded by it."""
    gutter = 14 + max(text_width(name, 14) for name in rows)
    columns = list(zip(*rows.values(), strict=True))
    needs = [
        max(
            text_width(shorten(w), 15) + 20,
            *(text_width(shorten(t.label, 18), 13) + 54 for t in tags),
        )
        for w, tags in zip(words, columns, strict=True)
    ]
    spare = min(40, max(0, width - gutter - sum(needs)) / len(words))
    pitches = [need + spare for need in needs]
    lefts = list(accumulate(pitches, initial=gutter))
    canvas, widths = Canvas(lefts[-1], _ROW * (len(rows) + 1) + 4), [p - 5 for p in pitches]
    xs = [left + pitch / 2 for left, pitch in zip(lefts, pitches, strict=False)]
    heads = [Spot(x, 14, word(t), shorten(words[t]), theme.MUTED) for t, x in enumerate(xs)]
    canvas.boxes(heads, (widths, 23), "seen", 11)
    canvas.texts([head._replace(colour=theme.PAPER) for head in heads], 15, "seen-text")
    titles = []
    for r, (name, tags) in enumerate(rows.items(), start=1):
        y = 16 + _ROW * r
        cells = [
            Spot(x, y, t.mark, "", theme.label_colour(t.tone))
            for x, t in zip(xs, tags, strict=True)
        ]
        canvas.boxes(cells, (widths, _ROW - 3), "cell", 4)
        names = [Spot(lefts[t] + 6, y, "", shorten(tag.label, 18)) for t, tag in enumerate(tags)]
        canvas.texts(names, 13, position="middle right")
        shares = [Spot(lefts[t + 1] - 5, y, tag.mark) for t, tag in enumerate(tags)]
        canvas.texts(shares, 12, "value", "middle left")
        titles.append(Spot(gutter - 4, y, "", name))
    canvas.texts(titles, 14, "pinned", "middle left")
    figure = canvas.figure()
    figure["layout"]["meta"] = {"gutter": gutter}
    return figure


def waterfall_figure(total: Evidence, parts: Sequence[Evidence], sides: Sequence[Series]) -> Figure:
    """The total, then the parts that build it. Each begins where the one above it ended."""
    rows, ends = [total, *parts], list(accumulate((part.value for part in parts), initial=0.0))
    titles = [shorten(row.title, 46) for row in rows]
    left = 16 + max(text_width(title, 13.5) for title in titles)
    canvas = Canvas(max(610, left + 300), 22 + _BAR * len(rows))
    unit = (canvas.width - 66 - left) / max(max(ends) - min(ends), 1e-9)
    zero, ys = left - min(ends) * unit, [22 + _BAR * (r + 0.5) for r in range(len(rows))]
    canvas.lines([[(zero, 20), (zero, canvas.height)]], theme.FAINT, 1.5)
    joins = (
        [(zero + end * unit, y), (zero + end * unit, y + _BAR)]
        for end, y in zip(ends[1:-1], ys[1:], strict=False)
    )
    canvas.lines(joins, theme.MUTED, 1)
    colours = [theme.INK, *(theme.label_colour(sides[p.value < 0].tone) for p in parts)]
    bars = [
        Spot(zero + (start + row.value / 2) * unit, y, row.mark, "", colour)
        for row, start, y, colour in zip(rows, [0, *ends], ys, colours, strict=False)
    ]
    canvas.boxes(bars, ([max(2.0, abs(row.value) * unit) for row in rows], _BAR - 6), "block", 2)
    names = [Spot(left - 8, y, "", title) for y, title in zip(ys, titles, strict=True)]
    canvas.texts(names, 13.5, position="middle left")
    numbers = [bar._replace(x=canvas.width - 2, colour=theme.INK) for bar in bars]
    canvas.texts(numbers, 13.5, "value number", "middle left")
    for side, x, text, position in (
        (sides[1], left, "← {}", "middle right"),
        (sides[0], canvas.width - 60, "{} →", "middle left"),
    ):
        spot = Spot(x, 10, "", text.format(shorten(side.name, 18)), theme.label_colour(side.tone))
        canvas.texts([spot], 14, position=position)
    return canvas.figure()
