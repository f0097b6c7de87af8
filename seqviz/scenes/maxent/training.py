"""Training by hand and by the optimiser, on a few features of the tennis table."""

from collections.abc import Sequence

import numpy as np

from seqviz.core import maxent
from seqviz.figures import theme
from seqviz.figures.bars import Series, pairs_figure
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.maxent.problem import Problem, gradient_rule, numbers_at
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
BY_HAND = Problem(("Sunny", "High", "Strong"))
NEVER_WRONG = Problem(("Overcast",))  # every overcast day is a Yes


def gradient_step(weights: Sequence[float]) -> list[float]:
    return [
        w - LEARNING_RATE * g
        for w, g in zip(weights, BY_HAND.loss(weights)[1].tolist(), strict=True)
    ]


def solution() -> list[float]:
    return list(BY_HAND.train(0.0)[-1].weights[:, 1])


def _panels(problem: Problem, text: Text) -> dict[str, Panel]:
    names, kinds = problem.names(text), ("observed", "expected")
    series = [Series(text(f"training.{kind}_name"), tone) for tone, kind in enumerate(kinds)]
    titles = [
        text("training.of_days", name=name, days=number(days))
        for name, days in zip(names, problem.days, strict=True)
    ]
    figure = pairs_figure(titles, series, lambda s, i: f"{kinds[s]}:{i}", (560, 260))
    header = ["", "w", text("training.gradient"), ""]
    rows: list[list[Slot]] = [
        [name, *(Term(f"{kind}:{i}") for kind in ("w", "slope", "hint"))]
        for i, name in enumerate(names)
    ]
    return {"counts": Picture(text("training.counts"), figure), "weights": Table("", header, rows)}


def by_hand_scene(weights: Sequence[float], text: Text) -> Scene:
    marks = numbers_at(BY_HAND, weights, 0, text)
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
        changes = numbers_at(BY_HAND, step.weights[:, 1].tolist(), penalty, text)
        widest = (changes[-1].note or ())[int(np.abs(step.gradient[:, 1]).argmax())]
        key = "start" if i == 0 else "step"
        if step.converged:
            key = "done_penalised" if penalty else "done"
        reached = Note(text("training.objective"), [Line("#", [fixed(ys[i])])], [points[i]])
        changes += [
            Change([points[i]], note=[reached], style=""),
            draw(f"climb:{i}", [Link(points[i - 1], points[i], "curve")] * (i > 0)),
        ]
        caption = text(f"training.{key}", step=i)
        steps.append(Step(Note(caption, widest.lines[-2:], [points[i], *widest.focus]), changes))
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
        note = _settling(penalty, text)._replace(focus=marks)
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


def _settling(penalty: float, text: Text) -> Note:
    """Where the last weight ends: what its two counts then are."""
    problem, weights = NEVER_WRONG, NEVER_WRONG.train(penalty)[-1].weights
    expected = problem.properties[:, -1] @ maxent.probabilities(problem.properties, weights)[:, 1]
    counts = [number(problem.observed[-1, 1]), number(float(expected), 4 if penalty else 9)]
    weight, rule = fixed(weights[-1, 1]), gradient_rule(penalty, text)
    if penalty:
        line = Line(r"# - # - 2 \times # \times # = 0", [*counts, number(penalty), weight])
    else:
        line = Line("# - # > 0", counts)
    key = "penalty.finite" if penalty else "penalty.infinite"
    return Note(text(key, penalty=number(penalty), weight=weight), [rule, line])
