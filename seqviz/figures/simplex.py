"""The triangle of all distributions over three values, with a gauge for what is being maximised."""

import math
from collections.abc import Mapping, Sequence

from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Point, Spot

Distribution = Sequence[float]

_SIDE, _LEFT, _TOP = 372, 36, 32
_HEIGHT = _SIDE * math.sqrt(3) / 2
_CORNERS = [(_LEFT + _SIDE / 2, _TOP), (_LEFT, _TOP + _HEIGHT), (_LEFT + _SIDE, _TOP + _HEIGHT)]
_GAUGE_WIDTH = 88


def place(distribution: Distribution) -> Point:
    """Each corner pulls in proportion to its probability."""
    x, y = (
        sum(p * corner[axis] for p, corner in zip(distribution, _CORNERS, strict=True))
        for axis in (0, 1)
    )
    return x, y


def simplex_canvas(
    corners: Sequence[str],
    points: Mapping[str, Distribution],
    heights: Mapping[str, float],
    gauge: tuple[str, str],
    divisions: int,
) -> Canvas:
    """Each point is a mark, shaded by its level, with a twin on the gauge at its height from 0
    to 1. `gauge` names the gauge's bottom and top."""
    canvas = Canvas(_SIDE + 80, _TOP + _HEIGHT + 34)
    colour = theme.label_colour(0)
    spots = [Spot(*place(p), mark, "", colour) for mark, p in points.items()]
    canvas.dots(spots, 1.17 * _SIDE / divisions, "field", "hexagon")
    canvas.lines([[*_CORNERS, _CORNERS[0]]], theme.MUTED, 1.5)
    for (x, y), name, shift in zip(_CORNERS, corners, (-20, 22, 22), strict=True):
        canvas.texts([Spot(x, y + shift, "", name)], 16)
    add_gauge(canvas, heights, gauge)
    return canvas


def add_gauge(
    canvas: Canvas, heights: Mapping[str, float], ends: tuple[str, str], tone: int = 0
) -> None:
    """Widen the canvas by a gauge, whose needle stands at the height of the mark in focus."""
    x, bottom, colour = canvas.width + _GAUGE_WIDTH / 2, _TOP + _HEIGHT, theme.label_colour(tone)
    canvas.width += _GAUGE_WIDTH
    canvas.lines([[(x, _TOP), (x, bottom)]], theme.FAINT, 10)
    canvas.lines([[(x - 16, _TOP), (x + 16, _TOP)]], theme.INK, 2)
    twins = [Spot(x, bottom - _HEIGHT * h, mark, "", colour) for mark, h in heights.items()]
    canvas.dots(twins, 18, "needle")
    canvas.texts([Spot(x, bottom + 22, "", ends[0]), Spot(x, _TOP - 20, "", ends[1])], 15)


def mark_peak(canvas: Canvas, distribution: Distribution, mark: str) -> Figure:
    canvas.dots([Spot(*place(distribution), mark)], 15, "point", "star")
    return canvas.figure()
