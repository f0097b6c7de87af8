"""Training by hand and by the optimiser, on a few features of the tennis table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from seqviz.core import maxent
from seqviz.core.arrays import Floats
from seqviz.core.optimise import Iterate
from seqviz.data.samples import typed_example
from seqviz.figures import theme
from seqviz.figures.bars import Series, pairs_figure
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import labelled
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import (
    Change,
    Line,
    Link,
    Note,
    Panel,
    Picture,
    Scene,
    Slot,
    Step,
    Table,
    Term,
    draw,
)

LEARNING_RATE = 0.3
PENALTIES = (1.0, 0.1, 0.01, 0.0)

_MOST_STEPS = 25
_CLOSE = 0.02


@dataclass(frozen=True)
class Problem:
    """The bias and some of the table's values, each paired with Yes. No always scores 0."""

    values: tuple[str, ...]

    @property
    def size(self) -> int:
        return 1 + len(self.values)

    @cached_property
    def properties(self) -> Floats:
        rows = labelled(typed_example("tables", "tennis").typed).table.rows
        return np.array([[1, *(v in row for v in self.values)] for row in rows], float)

    @cached_property
    def observed(self) -> Floats:
        labels = labelled(typed_example("tables", "tennis").typed).labels
        return maxent.observed_counts(self.properties, labels, 2)

    def names(self, text: Text) -> list[str]:
        return [text("maxent.bias"), *self.values]

    def loss(self, weights: Sequence[float], penalty: float = 0) -> tuple[float, Floats]:
        value, gradient = maxent.loss(self.properties, self.observed, _table(weights), penalty)
        return value, gradient[:, 1]

    def hints(self, weights: Sequence[float], penalty: float = 0) -> list[str]:
        """Which way each weight should move."""
        return [
            "✓" if abs(g) < _CLOSE else "↑" if g < 0 else "↓"
            for g in self.loss(weights, penalty)[1]
        ]

    @cache  # noqa: B019 - there are only two problems
    def train(self, penalty: float) -> list[Iterate]:
        return list(maxent.fit(self.properties, self.observed, penalty, np.array([0, 1.0]), 1e-7))[
            : _MOST_STEPS + 1
        ]


BY_HAND = Problem(("Sunny", "High", "Strong"))
NEVER_WRONG = Problem(("Overcast",))  # every overcast day is a Yes


def _table(weights: Sequence[float]) -> Floats:
    return np.column_stack([np.zeros(len(weights)), weights])


def gradient_step(weights: Sequence[float]) -> list[float]:
    return [
        w - LEARNING_RATE * g
        for w, g in zip(weights, BY_HAND.loss(weights)[1].tolist(), strict=True)
    ]


def solution() -> list[float]:
    return list(BY_HAND.train(0.0)[-1].weights[:, 1])


def _state(problem: Problem, weights: Sequence[float], penalty: float, text: Text) -> list[Change]:
    """Every number at one setting of the weights, with its note."""
    names, each, rows = problem.names(text), range(problem.size), range(len(problem.properties))
    shares = maxent.probabilities(problem.properties, _table(weights))[:, 1]
    observed, expected = problem.observed[:, 1], problem.properties.T @ shares
    value, gradient = problem.loss(weights, penalty)

    def day(n: int) -> Note:
        fired = [Term(f"w:{i}") for i in np.flatnonzero(problem.properties[n])]
        latex = r"1 \div (1 + \exp(-(" + " + ".join(["(#)"] * len(fired)) + "))) & {}= #"
        return Note(text("training.day", row=n + 1), [Line(latex, [*fired, Term(f"day:{n}")])])

    def expectation(i: int) -> Note:
        days = [Term(f"day:{n}") for n in np.flatnonzero(problem.properties[:, i])]
        return Note(
            text("training.expected", name=names[i]),
            [sum_line(days, Term(f"expected:{i}"))],
            [f"expected:{i}"],
        )

    def slope(i: int) -> Note:
        slots: list[Slot] = [Term(f"observed:{i}"), Term(f"expected:{i}")]
        slots += [number(penalty), Term(f"w:{i}")] * (penalty > 0)
        latex = "# - #" + r" - 2 \times # \times (#)" * (penalty > 0) + " = #"
        key = "met" if abs(gradient[i]) < _CLOSE else "raise" if gradient[i] < 0 else "lower"
        lines = [*expectation(i).lines, Line(latex, [*slots, Term(f"slope:{i}")])]
        return Note(text(f"training.{key}", name=names[i]), lines, [f"slope:{i}"])

    most = len(rows)
    hints = problem.hints(weights, penalty)
    counted = [
        Note(text("training.observed", name=name), focus=[f"observed:{i}"])
        for i, name in enumerate(names)
    ]
    formula = r"\sum_n \ln P(y_n \mid x_n)" + r" - \lambda \sum_i w_i^2" * (penalty > 0)
    objective = Note(text("training.objective"), [Line(formula + " = #", [Term("objective")])])
    return [
        Change([f"w:{i}" for i in each], [*map(fixed, weights)]),
        Change([f"day:{n}" for n in rows], [number(p, 3) for p in shares], note=[*map(day, rows)]),
        Change(
            [f"observed:{i}" for i in each],
            [*map(number, observed)],
            (observed / most).tolist(),
            counted,
        ),
        Change(
            [f"expected:{i}" for i in each],
            [*map(number, expected)],
            (expected / most).tolist(),
            [*map(expectation, each)],
        ),
        Change([f"hint:{i}" for i in each], hints),
        Change(["objective"], [fixed(-value)], note=[objective]),
        Change(
            [f"slope:{i}" for i in each], [fixed(-g) for g in gradient], note=[*map(slope, each)]
        ),
    ]


def _panels(problem: Problem, text: Text) -> dict[str, Panel]:
    names, kinds = problem.names(text), ("observed", "expected")
    series = [Series(text(f"training.{kind}_name"), tone) for tone, kind in enumerate(kinds)]
    figure = pairs_figure(names, series, lambda s, i: f"{kinds[s]}:{i}", (560, 260))
    header = ["", "w", text("training.gradient"), ""]
    rows: list[list[Slot]] = [
        [name, *(Term(f"{kind}:{i}") for kind in ("w", "slope", "hint"))]
        for i, name in enumerate(names)
    ]
    return {"counts": Picture(text("training.counts"), figure), "weights": Table("", header, rows)}


def by_hand_scene(weights: Sequence[float], text: Text) -> Scene:
    marks = _state(BY_HAND, weights, 0, text)
    best = Line(
        r"\ell = #, & \quad \max \ell = #", [Term("objective"), fixed(-BY_HAND.train(0.0)[-1].loss)]
    )
    steps = [Step(note._replace(lines=[*note.lines, best])) for note in marks[-1].note or ()]
    return Scene(
        _panels(BY_HAND, text), '"counts note" 2.1fr "weights note" 1fr / 2.8fr 2fr', marks, steps
    )


def training_scene(penalty: float, text: Text) -> Scene:
    iterates, steps = BY_HAND.train(penalty), []
    ys, points = [-step.loss for step in iterates], [f"point:{step.iteration}" for step in iterates]
    for i, step in enumerate(iterates):
        changes = _state(BY_HAND, step.weights[:, 1].tolist(), penalty, text)
        widest = (changes[-1].note or ())[int(np.abs(step.gradient[:, 1]).argmax())]
        key = (
            "start"
            if i == 0
            else "step"
            if not step.converged
            else "done_penalised"
            if penalty
            else "done"
        )
        reached = Note(text("training.objective"), [Line("#", [fixed(ys[i])])], [points[i]])
        changes += [
            Change([points[i]], note=[reached], style=""),
            draw(f"climb:{i}", [Link(points[i - 1], points[i], "curve")] * (i > 0)),
        ]
        steps.append(
            Step(
                Note(
                    text(f"training.{key}", step=i), widest.lines[-1:], [points[i], *widest.focus]
                ),
                changes,
            )
        )
    chart = Chart(410, 230, axis(text("training.axis")), axis(nticks=6))
    chart.points(range(len(ys)), ys, theme.INK, points)
    panels = _panels(BY_HAND, text) | {"curve": Picture(text("training.curve"), chart.figure())}
    grid = '"counts note" 1.3fr "counts curve" 0.8fr "weights curve" 1fr / 2.8fr 2fr'
    return Scene(panels, grid, [Change(points, style="gone")], steps)


def penalty_scene(text: Text) -> Scene:
    """The weight of a feature that is never wrong, as the penalty is taken away."""
    problem, xs = NEVER_WRONG, np.linspace(-1, 10, 67).tolist()
    paths = Chart(500, 290, axis(text("training.axis")), axis("w"), left=46)
    hills = Chart(500, 290, axis("w", range=[-1, 10]), axis(range=[-10.5, -6.6]), left=46)
    steps, hidden = [], []
    for n, penalty in enumerate(PENALTIES):
        iterates, colour = problem.train(penalty), theme.label_colour(n)
        *others, weight = iterates[-1].weights[:, 1].tolist()
        marks = [f"path:{n}", f"hill:{n}", f"end:{n}"]
        paths.curve(
            range(len(iterates)), [step.weights[-1, 1] for step in iterates], colour, marks[0]
        )
        paths.points([len(iterates) - 1], [weight], colour, marks[2:])
        side = "middle right" if penalty else "middle left"
        paths.label(len(iterates) - 1, weight, f"   λ = {penalty:g}     ", side, colour, marks[0])
        hills.curve(xs, [-problem.loss([*others, x], penalty)[0] for x in xs], colour, marks[1])
        if penalty:
            hills.points([weight], [-iterates[-1].loss], colour, marks[2:])
        expected = (
            problem.properties[:, -1]
            @ maxent.probabilities(problem.properties, iterates[-1].weights)[:, 1]
        )
        counts = [number(problem.observed[-1, 1]), number(float(expected), 9 if not penalty else 4)]
        line = (
            Line(r"# - # = 2 \times # \times #", [*counts, number(penalty), fixed(weight)])
            if penalty
            else Line("# > #", counts)
        )
        note = Note(
            text(
                "penalty.finite" if penalty else "penalty.infinite",
                penalty=number(penalty),
                weight=fixed(weight, 2),
            ),
            [line],
            marks,
        )
        steps.append(Step(note, [Change(marks, note=[note] * 3, style="")]))
        hidden += marks
    panels: dict[str, Panel] = {
        "hills": Picture(text("penalty.hills"), hills.figure()),
        "paths": Picture(text("penalty.paths"), paths.figure()),
    }
    return Scene(
        panels,
        '"hills paths" 2.3fr "note note" 1fr / 1fr 1fr',
        [Change(hidden, style="gone")],
        steps,
    )
