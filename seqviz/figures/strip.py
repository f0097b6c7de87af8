"""Many values at a glance: rows of thin shaded cells."""

from collections.abc import Callable, Sequence

from seqviz.figures import theme
from seqviz.figures.bars import Series
from seqviz.figures.canvas import Canvas, Figure, Spot, shorten, text_width
from seqviz.figures.gutter import with_gutter


def strip_figure(
    length: int,
    rows: Sequence[Series],
    mark: Callable[[int, int], str],
    height: int = 110,
    path: Sequence[int] = (),
    beneath: Sequence[tuple[float, str]] = (),
) -> Figure:
    """`mark(column, row)` is shaded by its level. `path` is a line through one row of each
    column, and `beneath` puts words under some columns."""
    gutter = 10 + max(text_width(shorten(row.name, 16), 13) for row in rows)
    canvas = Canvas(600, height)
    width, pitch = (canvas.width - gutter) / length, (height - 18 * bool(beneath)) / len(rows)
    xs = [gutter + width * (t + 0.5) for t in range(length)]
    ys = [pitch * (r + 0.5) for r in range(len(rows))]
    cells = [
        Spot(x, ys[r], mark(t, r), "", theme.label_colour(row.tone))
        for t, x in enumerate(xs)
        for r, row in enumerate(rows)
    ]
    canvas.boxes(cells, (width - (width > 8), pitch - 1), "strip", 0)
    if path:
        canvas.lines([[(x, ys[r]) for x, r in zip(xs, path, strict=True)]], theme.INK, 2, False)
    names = [
        Spot(gutter - 2, y, "", shorten(row.name, 16)) for y, row in zip(ys, rows, strict=True)
    ]
    words = [Spot(gutter + width * (t + 0.5), height - 8, "", word) for t, word in beneath]
    canvas.texts(words, 13)
    return with_gutter(canvas, names, min(13, pitch), gutter - 1)
