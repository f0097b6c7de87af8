"""Numbers in rows and columns: each as a bar, or as a shaded cell of a square matrix."""

from collections.abc import Mapping, Sequence

from seqviz.figures import theme
from seqviz.figures.bars import Series
from seqviz.figures.canvas import Canvas, Figure, Spot, shorten, text_width

Placed = Mapping[tuple[int, int], str]  # the mark in each (row, column) that has one

_ROWS_IN_VIEW, _ROWS_IN_A_BAND = 24, 13


def measures_figure(
    rows: Sequence[Series],
    columns: Sequence[str],
    bars: Mapping[tuple[int, int], tuple[str, float]],
) -> Figure:
    """Each bar is a mark, and the share of its track that it fills."""
    left = 16 + max(text_width(row.name, 16) for row in rows)
    canvas = Canvas(1030, 30 + 44 * len(rows))
    pitch = (canvas.width - left) / len(columns)
    track, ys = pitch - 78, [30 + 44 * (r + 0.5) for r in range(len(rows))]
    heads = [Spot(left + pitch * c, 14, "", name, theme.MUTED) for c, name in enumerate(columns)]
    canvas.texts(heads, 15, position="middle right")
    names = [Spot(left - 10, y, "", row.name) for y, row in zip(ys, rows, strict=True)]
    canvas.texts(names, 16, "pinned", "middle left")
    starts = [
        Spot(left + pitch * c, ys[r], mark, "", theme.label_colour(rows[r].tone))
        for (r, c), (mark, _) in bars.items()
    ]
    lengths = [max(2.0, share * track) for _, share in bars.values()]
    canvas.boxes([s._replace(x=s.x + track / 2, mark="") for s in starts], (track, 26), "track", 3)
    filled = [s._replace(x=s.x + length / 2) for s, length in zip(starts, lengths, strict=True)]
    canvas.boxes(filled, (lengths, 26), "block", 3)
    numbers = [s._replace(x=s.x + track + 4, colour=theme.INK) for s in starts]
    canvas.texts(numbers, 16, "value number", "middle right")
    figure = canvas.figure()
    figure["layout"]["meta"] = {"gutter": left - 4}
    return figure


def matrix_figure(labels: Sequence[str], cells: Placed) -> Figure:
    """The same labels down and across. The diagonal has one colour, and the rest another.

    A matrix so tall that it scrolls has its columns named again every few rows.
    """
    names = [shorten(label, 16) for label in labels]
    gutter = 10 + max(text_width(name, 13) for name in names)
    top = 14 + 0.75 * gutter
    wide = min(96, max(28, (545 - gutter - top / 2) / len(names)))
    tall = min(80, max(20, (460 - top) / len(names)))
    band = _ROWS_IN_A_BAND if len(names) > _ROWS_IN_VIEW else len(names)
    xs = [gutter + wide * (j + 0.5) for j in range(len(names))]
    ys = [top * (1 + i // band) + tall * (i + 0.5) for i in range(len(names))]
    canvas = Canvas(gutter + wide * len(names) + top / 2, ys[-1] + tall / 2)
    canvas.lines(([(gutter, y), (xs[-1] + wide / 2, y)] for y in ys), theme.WASH, 1)
    canvas.lines(([(x, top), (x, canvas.height)] for x in xs), theme.WASH, 1)
    spots = [
        Spot(xs[j], ys[i], mark, "", theme.label_colour(int(i != j)))
        for (i, j), mark in cells.items()
    ]
    canvas.boxes(spots, (wide - 2, tall - 2), "cell heat", 3)
    canvas.texts([s._replace(colour=theme.INK) for s in spots], 16 if wide > 56 else 11.5, "value")
    across = [
        Spot(x - 6, y - tall / 2 - 7, "", name)
        for y in ys[::band]
        for x, name in zip(xs, names, strict=True)
    ]
    canvas.texts(across, 13, "slanted", "middle right")
    down = [Spot(gutter - 2, y, "", name) for y, name in zip(ys, names, strict=True)]
    canvas.texts(down, 13, "pinned", "middle left")
    figure = canvas.figure()
    figure["layout"]["meta"] = {"gutter": gutter}
    return figure
