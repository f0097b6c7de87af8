"""Why count over total: the log-likelihood over every distribution on three values."""

from collections.abc import Sequence

import numpy as np

from seqviz.core.arrays import normalise
from seqviz.core.simplex import log_likelihood, triangle
from seqviz.errors import InputError
from seqviz.figures.simplex import mark_peak, simplex_canvas
from seqviz.lessons import Text
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Slot, Step

VALUES = "abc"

_DIVISIONS, _STRIDES = 30, 6
_DEPTH = 12  # how far below the peak the gauge reaches


def peak_scene(counts: Sequence[int], text: Text) -> Scene:
    tally = np.array(counts, dtype=np.float64)
    if not tally.any():
        raise InputError("no_counts")
    peak = normalise(tally)
    grid = np.vstack([triangle(_DIVISIONS), peak])
    values = log_likelihood(tally, grid)
    marks = [*(f"point:{n}" for n in range(len(grid) - 1)), "peak"]
    notes = [
        Note(text("peak.point"), _working(counts, p, value, text), [mark])
        for mark, p, value in zip(marks, grid.tolist(), values.tolist(), strict=True)
    ]
    ratios = Line(
        r"\theta = " + ", & ".join([r"\dfrac{#}{#}"] * 3),
        [s for n in counts for s in (str(n), str(sum(counts)))],
    )
    key = "peak.top" if all(counts) else "peak.edge"
    notes[-1] = Note(text(key, total=sum(counts)), [*notes[-1].lines, ratios], ["peak"])

    # Walk in a straight line from near the least likely corner, by way of the nearest points.
    start = np.where(np.arange(3) == tally.argmin(), 0.8, 0.1)
    walk = [
        int(np.abs(grid[:-1] - p).sum(axis=1).argmin())
        for p in np.linspace(start, peak, _STRIDES + 1)[:-1]
    ]
    steps = [
        Step(notes[n]._replace(caption=text("peak.climb" if stride else "peak.start")))
        for stride, n in enumerate(dict.fromkeys(walk))
    ]
    heights = np.clip(1 + (values - values[-1]) / _DEPTH, 0, 1)
    shading = np.ceil(np.exp((values - values[-1]) / 2) * 8) / 8  # in bands, as contours
    canvas = simplex_canvas(
        [f"θ({value}) = 1" for value in VALUES],
        dict(zip(marks[:-1], grid[:-1].tolist(), strict=True)),
        dict(zip(marks, heights.tolist(), strict=True)),
        (f"ℓ ≤ {fixed(values[-1] - _DEPTH, 2)}", f"ℓ = {fixed(values[-1], 2)}"),
        _DIVISIONS,
    )
    picture = Picture(text("peak.title"), mark_peak(canvas, peak.tolist(), "peak"))
    change = Change(marks, level=shading.tolist(), note=notes)
    return Scene(
        {"simplex": picture}, '"simplex note" 1fr / 2.9fr 2fr', [change], [*steps, Step(notes[-1])]
    )


def _working(counts: Sequence[int], point: Sequence[float], value: float, text: Text) -> list[Line]:
    seen = [(str(n), number(p, 3)) for n, p in zip(counts, point, strict=True) if n]
    latex = r"\ell = " + " & {}+ ".join([r"# \times \ln #"] * len(seen)) + " & {}= #"
    header: list[Slot] = [text("peak.slope")]
    lines = [Line(latex, [*(slot for pair in seen for slot in pair), fixed(value)])]
    lines.append(Line(r"& n & \theta & # \; n / \theta", header, "row"))
    for name, n, p in zip(VALUES, counts, point, strict=True):
        slope = number(n / p, 3) if p else "∞" if n else "0"
        lines.append(Line("# & # & # & #", [name, str(n), number(p, 3), slope], "row"))
    return lines
