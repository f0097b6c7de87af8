"""The principle: of all distributions that fit what we know, take the most even."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from scipy.special import softmax

from seqviz.core import simplex
from seqviz.core.arrays import Floats, normalise
from seqviz.core.maxent import most_even
from seqviz.errors import InputError
from seqviz.figures.bars import Series, columns_figure
from seqviz.figures.simplex import add_gauge
from seqviz.lessons import Text
from seqviz.scenes.maxent.dice import draw_curve, draw_points, entropy_field, entropy_note
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Table, Term

FACES = np.array([1.0, 2.0, 3.0])
OUTCOMES = "ABCDE"

_STRIDES = 3
_PAIRS = [[1, 1, 0, 0, 0], [1, 0, 1, 0, 0]]  # the outcomes that each constraint adds up
_BARS, _WEIGHTS = [f"bar:{v}" for v in range(len(OUTCOMES))], ["w:0", "w:1"]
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
    canvas, marks = entropy_field(points, text)
    for n in range(3):
        if n:
            ends = simplex.segment(np.array(features[n - 1]), targets[n - 1])
            draw_curve(canvas, ends, f"line:{n}", n)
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
        note = entropy_note(text(f"principle.best_{n}"), points[mark], mark)
        steps.append(Step(note, [Change([mark], note=[note], style="")]))
    draw_points(canvas, points)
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
    even = {f"even:{n}": p for n, p in enumerate(on_line)}
    likely = {f"likely:{n}": softmax(w * FACES) for n, w in enumerate(tried)}
    heights = {mark: float(simplex.log_likelihood(tally, p)) for mark, p in likely.items()}
    canvas, marks = entropy_field(even | {f"likely:{_STRIDES}": best}, text)
    low, top = min(heights.values()), max(heights.values())
    levels = {mark: (height - low) / (top - low) for mark, height in heights.items()}
    add_gauge(canvas, levels, (f"ℓ = {fixed(low, 1)}", f"ℓ = {fixed(top, 1)}"), tone=2)
    draw_curve(canvas, ends, "line", 1)
    draw_curve(canvas, softmax(np.linspace(-6, 6, 61)[:, None] * FACES, axis=1), "curve", 2)
    draw_points(canvas, even | likely, "circle")

    roads: dict[str, list[Note]] = {"line": [], "curve": []}
    for n, (mark, die) in enumerate(even.items()):
        caption = text("duality.line" if n < _STRIDES else "duality.line_top", mean=number(mean))
        roads["line"].append(entropy_note(caption, die, mark))
    for n, (mark, die) in enumerate(likely.items()):
        caption = text("duality.curve" if n < _STRIDES else "duality.same")
        roads["curve"].append(
            Note(caption, _likelihood(counts, die, tried[n], heights[mark]), [mark])
        )
    steps = [
        Step(note, [Change(note.focus, note=[note], style=""), Change([road], style="")])
        for road, notes in roads.items()
        for note in notes
    ]
    hidden = Change([*even, *likely, *roads], style="gone")
    picture = Picture(text("duality.title"), canvas.figure())
    return Scene({"simplex": picture}, '"simplex note" 1fr / 3.5fr 2fr', [marks, hidden], steps)


def _likelihood(counts: Sequence[int], die: Floats, weight: float, value: float) -> list[Line]:
    slots = [s for n, p in zip(counts, die, strict=True) for s in (str(n), number(p, 3))]
    terms = " & {}+ ".join([r"# \times \ln #"] * len(die))
    return [
        Line(r"p_k = e^{w k} / Z, & \quad w = #", [fixed(weight)]),
        Line("p = (#, #, #)", slots[1::2]),
        Line(rf"\ell = {terms} & {{}}= #", [*slots, fixed(value)]),
    ]


def five_outcomes_scene(first: float, second: float, text: Text) -> Scene:
    """Li Hang's example: P(A) + P(B) is known, and then also P(A) + P(C)."""
    targets, steps = [first, second], []
    solved = [solve(_PAIRS[:n], targets[:n], len(OUTCOMES)) for n in range(3)]
    tallest = max(distribution.max() for distribution, _ in solved)
    for n, (distribution, weights) in enumerate(solved):
        exps, marks = np.exp(weights @ np.reshape(_PAIRS[:n], (n, len(OUTCOMES)))), _WEIGHTS[:n]
        notes = [_outcome_note(v, n, text) for v in range(len(OUTCOMES))]
        total = Note(text("five.z"), [sum_line([*map(number, exps)], Term("z"), "Z")])
        changes = [
            Change(marks, [*map(fixed, weights)], note=[Note(text("five.weight"))] * n),
            Change(["z"], [number(exps.sum())], note=[total]),
            Change(_BARS, [*map(number, distribution)], (distribution / tallest).tolist(), notes),
        ]
        lines = [
            sum_line([Term(_BARS[0]), Term(_BARS[k + 1])], number(targets[k]), _sum_name(k))
            for k in range(n)
        ]
        entropy = Line("H = #", [fixed(float(simplex.entropy(distribution)), 4)])
        steps.append(Step(Note(text(f"five.step_{n}"), [*lines, entropy]), changes))
    steps.append(Step(Note(text("five.form"), [line for note in notes for line in note.lines])))
    figure = columns_figure(list(OUTCOMES), [Series("", 0)], lambda s, v: _BARS[v], (500, 380))
    rows: list[list[Slot]] = [
        [f"{_sum_name(k)} = {number(targets[k])}", *map(str, pair), Term(_WEIGHTS[k])]
        for k, pair in enumerate(_PAIRS)
    ]
    panels: dict[str, Panel] = {
        "bars": Picture(text("five.title"), figure),
        "features": Table(text("five.features"), ["", *OUTCOMES, "w"], rows),
    }
    return Scene(panels, '"bars features" 1fr "bars note" 2.7fr / 1fr 1fr', [], steps)


def _sum_name(k: int) -> str:
    return f"P(A) + P({OUTCOMES[k + 1]})"


def _outcome_note(v: int, constraints: int, text: Text) -> Note:
    fired = [Term(_WEIGHTS[k]) for k in range(constraints) if _PAIRS[k][v]]
    score = ("0", "#", "# + (#)")[len(fired)]
    slots: list[Slot] = [OUTCOMES[v], *fired, Term("z"), Term(_BARS[v])]
    line = Line(rf"P(#) = \exp({score}) \div # & {{}}= #", slots)
    return Note(text("five.outcome"), [line], [_BARS[v]])
