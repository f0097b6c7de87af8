"""A panel's numbers at full precision, as CSV or LaTeX, for students to check their own code."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from html import unescape
from typing import Any, NamedTuple

from seqviz.scenes.numerals import Numeral
from seqviz.scenes.scene import Picture, Scene, Slot, Table, Term

Cell = str | Decimal
Rows = list[list[Cell]]

_ALIGNED = 3  # pixels within which two texts are in one row or column
_LATEX = {char: "\\" + char for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "→": r"$\to$",
    "≥": r"$\geq$",
}


class _Written(NamedTuple):
    x: float
    y: float
    mark: str
    text: str


def rows_of(scene: Scene, name: str, step: int) -> Rows:
    """The panel as it stands at a step."""
    texts: dict[str, str] = {}
    for change in [*scene.marks, *(c for s in scene.steps[: step + 1] for c in s.changes)]:
        texts.update(zip(change.marks, change.text or (), strict=False))
    match scene.panels.get(name):
        case Table(_, header, rows):
            return [[_slot(slot, texts) for slot in row] for row in (header, *rows)]
        case Picture(_, figure) if figure["layout"]["xaxis"].get("visible", True):
            return [["series", "x", "y"], *_points(figure["data"], figure["layout"]["xaxis"])]
        case Picture(_, figure):
            return _grid(figure["data"], texts)
    return []


def latex_of(rows: Rows) -> str:
    def typeset(cell: Cell) -> str:
        if isinstance(cell, str):
            return "".join(_LATEX.get(char, char) for char in cell)
        digits = str(cell).replace("Infinity", r"\infty")
        return "$" + re.sub(r"E\+?(-?\d+)", r" \\times 10^{\1}", digits) + "$"

    lines = [" & ".join(map(typeset, row)) + r" \\" for row in rows]
    columns = "l" + "r" * (max(map(len, rows), default=1) - 1)
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{columns}}}",
            *lines[:1],
            r"\hline",
            *lines[1:],
            r"\end{tabular}",
            "",
        ]
    )


def _cell(text: str) -> Cell:
    return text.exact if isinstance(text, Numeral) else re.sub("\ue000\\d+\ue001|\ue002", "", text)


def _slot(slot: Slot, texts: dict[str, str]) -> Cell:
    if not isinstance(slot, Term):
        return _cell(slot)
    return _cell(texts.get(slot.mark or "", "") if slot.text is None else slot.text)


def _points(traces: Sequence[dict[str, Any]], axis: dict[str, Any]) -> Iterator[list[Cell]]:
    """A chart's curves and markers. Where the axis names its places, x is that name."""
    named = dict(zip(axis.get("tickvals", ()), axis.get("ticktext", ()), strict=False))
    drawn = [t for t in traces if t.get("meta", {}).get("role") in ("curve", "point")]
    for n, trace in enumerate(drawn, start=1):
        for x, y in zip(trace["x"], trace["y"], strict=True):
            if x is not None and y is not None:
                place = unescape(named[x]) if x in named else Decimal(repr(float(x)))
                yield [trace["meta"].get("mark") or str(n), place, Decimal(repr(float(y)))]


def _grid(traces: Sequence[dict[str, Any]], texts: dict[str, str]) -> Rows:
    """A diagram's values where they stand, under the words above them and beside those at left."""
    values, words, shapes = [], [], []
    for trace in (t for t in traces if "x" in t):
        marks, role = (
            trace.get("ids", [""] * len(trace["x"])),
            trace.get("meta", {}).get("role", ""),
        )
        for n, (x, y, mark) in enumerate(zip(trace["x"], trace["y"], marks, strict=True)):
            if trace.get("mode") != "text":
                shapes += [mark] * (mark in texts)
            elif {"value", "number"} & set(role.split()):
                values.append(_Written(x, y, mark, texts.get(mark, "")))
            else:
                words.append(_Written(x, y, mark, unescape(trace["text"][n]).strip()))
    if not values:
        return [["name", "value"], *([mark, _cell(texts[mark])] for mark in dict.fromkeys(shapes))]
    xs, ys = sorted({round(v.x) for v in values}), sorted({round(v.y) for v in values})
    at = {(round(value.x), round(value.y)): _cell(value.text) for value in values}
    above = [sorted((w.y, w.text) for w in words if abs(w.x - x) < _ALIGNED) for x in xs]
    beside = [sorted((w.x, w.text) for w in words if abs(w.y - y) < _ALIGNED) for y in ys]
    heads = ["", *(" ".join(t for y, t in found if y < ys[0] or y > ys[-1]) for found in above)]
    rows: Rows = [
        [" ".join(t for x, t in found if x < xs[0]), *(at.get((x, y), "") for x in xs)]
        for y, found in zip(ys, beside, strict=True)
    ]
    return [[*heads], *rows]
