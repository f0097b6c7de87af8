"""From pure EM to plain counting: the digits, with a share of them keeping their labels."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from seqviz.core.arrays import Ints
from seqviz.core.em import until_converged
from seqviz.core.naive_bayes import NaiveBayes, count, e_step, learn, m_step, only_labels
from seqviz.core.threads import one_thread
from seqviz.data.samples import digits
from seqviz.data.scores import confusion, matching
from seqviz.figures import theme
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.climbs import ending
from seqviz.scenes.em.run import Round
from seqviz.scenes.em.views import MOST_ITERATIONS, digit_rows, digits_run, digits_steps
from seqviz.scenes.numerals import percent, whole
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Step, Term

PERCENTAGES = (0, 0.5, 1, 2, 5, 20, 100)  # of the rows that may keep their label

_CLASSES = 10


def few_labels_scene(percentage: float, seed: int, text: Text) -> Scene:
    held = dict.fromkeys(np.flatnonzero(_labels(percentage, seed) >= 0).tolist(), "labelled")
    run = replace(digits_run(_learn(percentage, seed), text), held=held)
    scene = digits_steps(run, text("few.start", count=whole(len(held))) if held else "")
    everyone = len(held) == len(run.rows)
    verdict = text("few.everyone") if everyone else ending(run.rounds, text)

    ticks = {"tickvals": [*range(len(PERCENTAGES))], "ticktext": [f"{p}%" for p in PERCENTAGES]}
    chart = Chart(410, 175, axis(text("few.axis"), **ticks), axis(tickformat=".0%", nticks=5))
    chart.band(PERCENTAGES.index(percentage) - 0.3, PERCENTAGES.index(percentage) + 0.3)
    marks = [_accuracies(name, seed, chart, text) for name in ("counting", "em")]
    scores = [
        Line("# & #", [text(f"few.{name}_name"), Term(f"{name}:{percentage:g}")], "row")
        for name in ["counting", "em"][not held :]
    ]
    return replace(
        scene,
        panels=scene.panels | {"curve": Picture(text("few.accuracy"), chart.figure())},
        marks=[*scene.marks, *marks],
        steps=[*scene.steps, Step(Note(verdict, scores))],
    )


def _labels(percentage: float, seed: int) -> Ints:
    """The same share of each digit keeps its label, and the rest get -1."""
    truth, generator = np.array(digits()[1]), np.random.default_rng(seed)
    labels = np.full(len(truth), -1)
    for digit in range(_CLASSES):
        rows = generator.permutation(np.flatnonzero(truth == digit))
        labels[rows[: round(len(rows) * percentage / 100)]] = digit
    return labels


def _learn(percentage: float, seed: int) -> list[Round]:
    """Start from the labelled rows' own counts, smoothed, if there are any."""
    images, labels = digit_rows(), _labels(percentage, seed)
    start = NaiveBayes.random(images.categories, _CLASSES, seed)
    if percentage:
        certain = (labels[:, None] == np.arange(_CLASSES)).astype(np.float64)
        with one_thread():
            counts = count(images.indicators, certain)
        start = m_step(start.classes, images.categories, counts, 1)
    constrain = only_labels(labels)
    return until_converged(learn(start, images.indicators, MOST_ITERATIONS, constrain=constrain))


@lru_cache(maxsize=256)
def _right(percentage: float, seed: int) -> dict[str, int]:
    """How many digits the model gets right, from the labels alone and after EM."""
    rounds, found = _learn(percentage, seed), {}
    for name, step in ("counting", rounds[0]), ("em", rounds[-1]):
        with one_thread():
            guesses = e_step(step.model, digit_rows().indicators).shares.argmax(axis=1)
        table = confusion(guesses.tolist(), digits()[1], _CLASSES)
        found[name] = int(
            table[range(_CLASSES), range(_CLASSES) if percentage else matching(table)].sum()
        )
    return found


def _accuracies(name: str, seed: int, chart: Chart, text: Text) -> Change:
    """Draw one of the two curves, and give its points their notes."""
    size, kept = len(digits()[1]), PERCENTAGES[name == "counting" :]
    rights, points = [_right(p, seed)[name] for p in kept], [f"{name}:{p}" for p in kept]
    xs, ys = [*map(PERCENTAGES.index, kept)], [right / size for right in rights]
    tone, dash, symbol = (0, "solid", "circle") if name == "em" else (1, "dot", "diamond")
    chart.curve(xs, ys, theme.label_colour(tone), dash=dash)
    chart.points(xs, ys, theme.label_colour(tone), points, symbol)
    notes = [
        Note(
            text(f"few.{name}", percentage=p),
            [Line(r"# \div # = #", [whole(right), whole(size), Term(mark)])],
            [mark],
        )
        for p, right, mark in zip(kept, rights, points, strict=True)
    ]
    return Change(points, [*map(percent, ys)], note=notes)
