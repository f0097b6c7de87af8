"""Every three-sided die as a point of a triangle, shaded by its entropy."""

import numpy as np

from seqviz.core import simplex
from seqviz.core.arrays import Floats
from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Spot
from seqviz.figures.simplex import place, simplex_canvas
from seqviz.lessons import Text
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import Change, Line, Note, Slot

_DIVISIONS = 30


def entropy_note(caption: str, distribution: Floats, mark: str) -> Note:
    shown = [number(p, 3) for p in distribution]
    slots: list[Slot] = [text for text in shown if text != "0" for _ in (0, 1)]
    terms = " & {}- ".join([r"# \times \ln #"] * (len(slots) // 2))
    lines = [
        Line("p = (#, #, #)", shown),
        Line(f"H = -{terms} & {{}}= #", [*slots, fixed(float(simplex.entropy(distribution)))]),
    ]
    return Note(caption, lines, [mark])


def entropy_field(points: dict[str, Floats], text: Text) -> tuple[Canvas, Change]:
    grid = {f"point:{n}": p for n, p in enumerate(simplex.triangle(_DIVISIONS))}
    heights = {mark: float(simplex.entropy(p) / np.log(3)) for mark, p in (grid | points).items()}
    corners = [text("principle.always", face=face) for face in (1, 2, 3)]
    canvas = simplex_canvas(
        corners,
        {m: p.tolist() for m, p in grid.items()},
        heights,
        ("H = 0", "H = ln 3"),
        _DIVISIONS,
    )
    notes = [entropy_note(text("principle.point"), p, mark) for mark, p in grid.items()]
    bands = [0.8 * np.ceil(8 * heights[mark] ** 4) / 8 for mark in grid]
    return canvas, Change(list(grid), level=bands, note=notes)


def draw_curve(canvas: Canvas, distributions: Floats, mark: str, tone: int) -> None:
    canvas.lines([[place(p) for p in distributions]], theme.label_colour(tone), 3.5, under=False)
    canvas.traces[-1]["meta"] = {"role": "curve", "mark": mark}


def draw_points(canvas: Canvas, points: dict[str, Floats], symbol: str = "star") -> None:
    spots = [Spot(*place(p.tolist()), mark) for mark, p in points.items()]
    canvas.dots(spots, 15 if symbol == "star" else 10, "point", symbol)
