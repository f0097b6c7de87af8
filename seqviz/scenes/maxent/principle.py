"""The principle: of all distributions that fit what we know, take the most even."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from scipy.special import softmax

from seqviz.core import simplex
from seqviz.core.arrays import Floats, normalise
from seqviz.core.maxent import most_even
from seqviz.errors import InputError
from seqviz.figures import theme
from seqviz.figures.bars import Series, columns_figure
from seqviz.figures.canvas import Canvas, Spot
from seqviz.figures.simplex import place, simplex_canvas
from seqviz.lessons import Text
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Slot, Step, Term

FACES = np.array([1.0, 2.0, 3.0])
OUTCOMES = "ABCDE"

_DIVISIONS, _STRIDES = 30, 3
_GRID = '"simplex note" 1fr / 2.9fr 2fr'


def solve(
    features: Sequence[Sequence[float]], targets: Sequence[float], size: int
) -> tuple[Floats, Floats]:
    table = np.reshape(np.array(features, dtype=np.float64), (len(targets), size))
    distribution, weights = most_even(table, np.array(targets, dtype=np.float64))
    if not np.allclose(table @ distribution, targets, atol=1e-6) or distribution.min() < 1e-5:
        raise InputError("no_distribution")
    return distribution, weights


def principle_scene(mean: float, middle: float, text: Text) -> Scene:
    """A three-sided die. First its mean is known, and then also how often it shows 2."""
    features, targets = [FACES.tolist(), [0, 1, 0]], [mean, middle]
    points, steps = {}, []
    with suppress(InputError):  # the two lines may not cross inside the triangle
        for n in range(3):
            points[f"best:{n}"] = solve(features[:n], targets[:n], 3)[0]
    canvas, marks = _entropy_field(points, text)
    for n in range(3):
        if n:
            ends = simplex.segment(np.array(features[n - 1]), targets[n - 1])
            _curve(canvas, ends, f"line:{n}", n)
            known = Line(
                r"1 p_1 + 2 p_2 + 3 p_3 = #" if n == 1 else "p_2 = #", [number(targets[n - 1])]
            )
            steps.append(
                Step(
                    Note(text(f"principle.line_{n}"), [known], [f"line:{n}"]),
                    [Change([f"line:{n}"], style="")],
                )
            )
        if (mark := f"best:{n}") not in points:
            steps.append(Step(Note(text("principle.no_crossing"), lit=["line:1", "line:2"])))
            break
        note = _entropy_note(text(f"principle.best_{n}"), points[mark], mark)
        steps.append(Step(note, [Change([mark], note=[note], style="")]))
    _stars(canvas, points)
    hidden = Change([*points, "line:1", "line:2"], style="gone")
    return Scene(
        {"simplex": Picture(text("principle.title"), canvas.figure())},
        _GRID,
        [marks, hidden],
        steps,
    )


def duality_scene(counts: Sequence[int], text: Text) -> Scene:
    """Along the line, climb the entropy. Along the curve, climb the likelihood. They meet."""
    tally = np.array(counts, dtype=np.float64)
    if not tally.any():
        raise InputError("no_counts")
    mean = float(normalise(tally) @ FACES)
    best, [weight] = solve([FACES.tolist()], [mean], 3)
    ends = simplex.segment(FACES, mean)
    far = max(ends, key=lambda end: float(np.abs(end - best).sum()))
    on_line = np.linspace(0.9 * far + 0.1 * best, best, _STRIDES + 1)
    tried = np.linspace(weight - 1.5 * (np.sign(weight) or 1), weight, _STRIDES + 1)
    points = {f"even:{n}": p for n, p in enumerate(on_line)}
    points |= {f"likely:{n}": softmax(w * FACES) for n, w in enumerate(tried)}
    canvas, marks = _entropy_field(points, text)
    _curve(canvas, ends, "line", 1)
    _curve(canvas, softmax(np.linspace(-6, 6, 61)[:, None] * FACES, axis=1), "curve", 2)
    _stars(canvas, points, "circle")

    steps = []
    for n, distribution in enumerate(on_line):
        caption = text("duality.line" if n < _STRIDES else "duality.line_top", mean=number(mean))
        note = _entropy_note(caption, distribution, f"even:{n}")
        steps.append(
            Step(note, [Change([f"even:{n}"], note=[note], style=""), Change(["line"], style="")])
        )
    for n, w in enumerate(tried):
        distribution = points[f"likely:{n}"]
        slots = [
            s
            for count, p in zip(counts, distribution, strict=True)
            for s in (str(count), number(p))
        ]
        value = fixed(float(simplex.log_likelihood(tally, distribution)))
        lines = [
            Line(r"p_k = e^{w k} / Z, & \quad w = #", [fixed(w)]),
            Line(
                r"\ell = " + " & {}+ ".join([r"# \times \ln #"] * 3) + " & {}= #", [*slots, value]
            ),
        ]
        note = Note(
            text("duality.curve" if n < _STRIDES else "duality.same"), lines, [f"likely:{n}"]
        )
        steps.append(
            Step(
                note, [Change([f"likely:{n}"], note=[note], style=""), Change(["curve"], style="")]
            )
        )
    hidden = Change([*points, "line", "curve"], style="gone")
    return Scene(
        {"simplex": Picture(text("duality.title"), canvas.figure())}, _GRID, [marks, hidden], steps
    )


def five_outcomes_scene(first: float, second: float, text: Text) -> Scene:
    """Li Hang's example: P(A) + P(B) is known, and then also P(A) + P(C)."""
    features, targets = [[1, 1, 0, 0, 0], [1, 0, 1, 0, 0]], [first, second]
    bars, steps = [f"bar:{v}" for v in range(len(OUTCOMES))], []
    solved = [solve(features[:n], targets[:n], len(OUTCOMES)) for n in range(3)]
    tallest = max(distribution.max() for distribution, _ in solved)
    for n, (distribution, weights) in enumerate(solved):
        scores = weights @ np.reshape(features[:n], (n, len(OUTCOMES)))
        z, notes = Term("z"), []
        for v, mark in enumerate(bars):
            fired = [fixed(w) for w, row in zip(weights, features, strict=False) if row[v]]
            latex = r"P(#) = \exp(" + (" + ".join(["(#)"] * len(fired)) or "0") + r") \div # = #"
            notes.append(
                Note(
                    text("five.outcome"),
                    [Line(latex, [OUTCOMES[v], *fired, z, Term(mark)])],
                    [mark],
                )
            )
        total = Note(text("five.z"), [sum_line([*map(number, np.exp(scores))], z, "Z")])
        lines = [
            Line(
                rf"P(A) + P({OUTCOMES[k + 1]}) = # + # = #",
                [Term(bars[0]), Term(bars[k + 1]), number(targets[k])],
            )
            for k in range(n)
        ]
        changes = [
            Change(["z"], [number(np.exp(scores).sum())], note=[total]),
            Change(bars, [*map(number, distribution)], (distribution / tallest).tolist(), notes),
        ]
        entropy = Line("H = #", [fixed(float(simplex.entropy(distribution)), 4)])
        steps.append(Step(Note(text(f"five.step_{n}"), [*lines, entropy]), changes))
    steps.append(Step(Note(text("five.form"), [line for note in notes[:4] for line in note.lines])))
    figure = columns_figure(list(OUTCOMES), [Series("", 0)], lambda s, v: bars[v], (520, 380))
    return Scene(
        {"bars": Picture(text("five.title"), figure)}, '"bars note" 1fr / 1.1fr 1fr', [], steps
    )


def _entropy_note(caption: str, distribution: Floats, mark: str) -> Note:
    shown = [number(p, 3) for p in distribution]
    slots: list[Slot] = [text for text in shown if text != "0" for _ in (0, 1)]
    terms = " & {}- ".join([r"# \times \ln #"] * (len(slots) // 2))
    lines = [
        Line("p = (#, #, #)", shown),
        Line(f"H = -{terms} & {{}}= #", [*slots, fixed(float(simplex.entropy(distribution)))]),
    ]
    return Note(caption, lines, [mark])


def _entropy_field(points: dict[str, Floats], text: Text) -> tuple[Canvas, Change]:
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
    notes = [_entropy_note(text("principle.point"), p, mark) for mark, p in grid.items()]
    bands = [0.8 * np.ceil(8 * heights[mark] ** 4) / 8 for mark in grid]
    return canvas, Change(list(grid), level=bands, note=notes)


def _curve(canvas: Canvas, distributions: Floats, mark: str, tone: int) -> None:
    canvas.lines([[place(p) for p in distributions]], theme.label_colour(tone), 3.5, under=False)
    canvas.traces[-1]["meta"] = {"role": "curve", "mark": mark}


def _stars(canvas: Canvas, points: dict[str, Floats], symbol: str = "star") -> None:
    spots = [Spot(*place(p.tolist()), mark) for mark, p in points.items()]
    canvas.dots(spots, 15 if symbol == "star" else 10, "point", symbol)
