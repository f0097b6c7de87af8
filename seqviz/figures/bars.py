"""Bars: stacked, diverging from a centre line, and columns whose heights a scene changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Spot, shorten, text_width
from seqviz.figures.gutter import with_gutter


class Segment(NamedTuple):
    mark: str
    size: float
    tone: int
    pale: bool = False  # drawn dashed: not really there, as a pseudo-count


class Stack(NamedTuple):
    title: str
    segments: Sequence[Segment]
    remark: str = ""  # a mark whose text stands at the right


class Evidence(NamedTuple):
    title: str
    mark: str
    value: float
    tone: int | None = None  # by default, that of the side that it favours


class Series(NamedTuple):
    name: str
    tone: int


def stacks_figure(
    stacks: Sequence[Stack],
    legend: Sequence[Series],
    height: int,
    least: int = 46,
    width: int = 600,
    reach: float = 0,
) -> Figure:
    """One bar a row, with room for `reach`. A segment narrower than `least` shows no number."""
    canvas, ys, left = _rows([stack.title for stack in stacks], width, height, bool(legend))
    thickness = min(36, 0.76 * (canvas.height - ys[-1]) * 2)
    right = canvas.width - (72 if any(stack.remark for stack in stacks) else 4)
    longest = max(reach, *(sum(s.size for s in stack.segments) for stack in stacks))
    unit = (right - left) / (longest or 1)
    drawn: list[tuple[Spot, float, bool]] = []
    for y, stack in zip(ys, stacks, strict=True):
        x = left
        for mark, size, tone, pale in stack.segments:
            length = max(size * unit, 1.5)
            drawn.append(
                (Spot(x + length / 2, y, mark, "", theme.label_colour(tone)), length, pale)
            )
            x += size * unit
    for role, wanted in ("block", False), ("block pale", True):
        chosen = [(spot, width) for spot, width, pale in drawn if pale == wanted]
        canvas.boxes([s for s, _ in chosen], ([w for _, w in chosen], thickness), role, 2)
    roomy = [spot._replace(colour=theme.INK) for spot, w, _ in drawn if w >= least]
    canvas.texts(roomy, 14, "value")
    remarks = [
        Spot(canvas.width - 2, y, s.remark) for y, s in zip(ys, stacks, strict=True) if s.remark
    ]
    canvas.texts(remarks, 15, "number", "middle left")
    _legend(canvas, legend, left)
    return canvas.figure()


def evidence_figure(
    rows: Sequence[Evidence],
    sides: Sequence[Series],
    reach: float,
    size: tuple[int, int] = (370, 280),
) -> Figure:
    """Positive values go right, towards `sides[0]`. `reach` is the longest bar to make room for."""
    canvas, ys, left = _rows([row.title for row in rows], *size, legend=True)
    middle, unit = (left + canvas.width) / 2, ((canvas.width - left) / 2 - 6) / max(reach, 1e-9)
    canvas.lines([[(middle, 22), (middle, canvas.height)]], theme.MUTED, 1)
    bars = [
        Spot(
            middle + r.value * unit / 2,
            y,
            r.mark,
            "",
            theme.label_colour(sides[r.value < 0].tone if r.tone is None else r.tone),
        )
        for y, r in zip(ys, rows, strict=True)
    ]
    widths = [max(2.0, abs(row.value) * unit) for row in rows]
    canvas.boxes(bars, (widths, min(26, 1.5 * (canvas.height - ys[-1]))), "block", 2)
    for sign, position in (1, "middle left"), (-1, "middle right"):  # on the bar's empty side
        chosen = [(y, r) for y, r in zip(ys, rows, strict=True) if (r.value >= 0) == (sign > 0)]
        canvas.texts(
            [Spot(middle - 6 * sign, y, r.mark) for y, r in chosen], 14, "value number", position
        )
    for side, x, text, position in (
        (sides[0], middle + 8, "{} →", "middle right"),
        (sides[1], middle - 8, "← {}", "middle left"),
    ):
        spot = Spot(x, 11, "", text.format(shorten(side.name, 14)), theme.label_colour(side.tone))
        canvas.texts([spot], 15, position=position)
    return canvas.figure()


def columns_figure(
    names: Sequence[str],
    series: Sequence[Series],
    mark: Callable[[int, int], str],
    size: tuple[int, int],
    least: int = 30,
) -> Figure:
    """A row of columns for each series. The height of each is the level of `mark(series, name)`.

    Columns less than `least` apart show no numbers.
    """
    left = 8 + max(text_width(shorten(one.name, 12), 15) for one in series)
    pitch = max((size[0] - left) / len(names), 2 + max(text_width(n, 11) for n in names) * 0.9)
    band = max(18, (size[1] - 22) / len(series))
    canvas = Canvas(left + pitch * len(names), 22 + band * len(series))
    numbered = pitch >= least and band >= 40
    xs = [left + pitch * (n + 0.5) for n in range(len(names))]
    titles = []
    for s, (name, tone) in enumerate(series):
        top = band * s + (24 if numbered else 4)
        height = band * (s + 1) - top
        colour = theme.label_colour(tone)
        spots = [Spot(x, top + height / 2, mark(s, n), "", colour) for n, x in enumerate(xs)]
        canvas.boxes(spots, (0.8 * pitch, height), "track", 2)
        canvas.boxes(spots, (0.8 * pitch, height), "column", 0)
        if numbered:
            numbers = [spot._replace(y=top - 9, colour=theme.INK) for spot in spots]
            canvas.texts(numbers, 14 if pitch > 50 else 11, "value")
        titles.append(Spot(left - 4, top + height / 2, "", shorten(name, 12)))
    small = max(text_width(name, 15) for name in names) > pitch
    labels = [Spot(x, canvas.height - 10, "", name) for x, name in zip(xs, names, strict=True)]
    canvas.texts(labels, 10.5 if small else 15)
    return with_gutter(canvas, titles, 15, left - 3)


def pairs_figure(
    names: Sequence[str],
    series: Sequence[Series],
    mark: Callable[[int, int], str],
    size: tuple[int, int],
) -> Figure:
    """For each name, a column for each series side by side, as tall as `mark(series, name)`."""
    pitch = max(size[0] / len(names), 12 + max(text_width(shorten(n, 18), 13) for n in names))
    canvas, width = Canvas(pitch * len(names), size[1]), min(44, 0.8 * pitch / len(series))
    height = size[1] - 70
    for s, (_, tone) in enumerate(series):
        shift = width * (s - (len(series) - 1) / 2)
        spots = [
            Spot(
                pitch * (n + 0.5) + shift, 46 + height / 2, mark(s, n), "", theme.label_colour(tone)
            )
            for n in range(len(names))
        ]
        canvas.boxes(spots, (width - 3, height), "track", 2)
        canvas.boxes(spots, (width - 3, height), "column", 0)
        canvas.texts(
            [spot._replace(y=36, colour=theme.INK) for spot in spots],
            13 if width > 36 else 10.5,
            "value",
        )
    labels = [
        Spot(pitch * (n + 0.5), size[1] - 11, "", shorten(name, 18)) for n, name in enumerate(names)
    ]
    canvas.texts(labels, 15 if pitch > 110 else 13)
    _legend(canvas, series, 8)
    return canvas.figure()


def _rows(
    titles: Sequence[str], width: int, height: int, legend: bool
) -> tuple[Canvas, list[float], float]:
    """A canvas with a title for each row; each row's y; and the x at which bars may begin."""
    titles = [shorten(title, 30) for title in titles]
    top, left = 26 * legend, 14 + max(text_width(title, 14) for title in titles)
    pitch = min(56, max(21, (height - top) / len(titles)))
    canvas = Canvas(width, top + pitch * len(titles))
    ys = [top + pitch * (r + 0.5) for r in range(len(titles))]
    spots = [Spot(left - 8, y, "", title) for y, title in zip(ys, titles, strict=True)]
    canvas.texts(spots, 14, position="middle left")
    return canvas, ys, left


def _legend(canvas: Canvas, series: Sequence[Series], x: float) -> None:
    for name, tone in series:
        canvas.dots([Spot(x + 6, 12, colour=theme.label_colour(tone))], 11, "plain", "square")
        canvas.texts([Spot(x + 15, 12, "", shorten(name, 14))], 14, position="middle right")
        x += 30 + text_width(shorten(name, 14), 14)
