"""Three pictures of one algorithm: a table to do by hand, digits, and a crowd of real rows."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from seqviz.core.categories import Categories
from seqviz.core.em import until_converged
from seqviz.core.naive_bayes import NaiveBayes, learn
from seqviz.data.own import OwnTable
from seqviz.data.samples import digits, iris
from seqviz.data.scores import majorities, purity
from seqviz.data.table import Table as Cells
from seqviz.data.table import parse_table
from seqviz.data.wording import translated, words_of
from seqviz.errors import InputError
from seqviz.figures.mixtures import SIDE, class_images_figure, crowd_figure, shares_figure
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import (
    MOST_CLASSES,
    RealTable,
    TableSource,
    binned,
    while_alive,
)
from seqviz.scenes.class_tables import column_names, model_table, theta
from seqviz.scenes.em.run import Round, Rows, Run, share
from seqviz.scenes.em.steps import em_steps, lasting_marks, likelihood_curve, verdict
from seqviz.scenes.numerals import number, percent, whole
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Table, Term

MOST_ITERATIONS = 30
MOST_TYPED_ROWS, MOST_TYPED_VALUES = 100, 60
_MOST_ROWS_DRAWN, _MOST_CELLS_DRAWN = 450, 7000  # each drawn cell is a term in two notes
_MOST_VALUES_LISTED = 16
_DIGITS_DRAWN, _FAINT = 5, 0.005


def by_hand_scene(typed: str, lean: float, smoothing: float, text: Text) -> Scene:
    """Class A starts by giving `lean` to each feature's first value, and class B the opposite."""
    table = parse_table(typed.splitlines())
    categories = Categories.of(table.rows)
    if len(table.rows) > MOST_TYPED_ROWS or len(categories.feature) > MOST_TYPED_VALUES:
        raise InputError("table_too_large", rows=MOST_TYPED_ROWS, values=MOST_TYPED_VALUES)
    for name, values in zip(table.columns, categories.values, strict=True):
        if not values:
            raise InputError("empty_column", name=name)
    data, names = Rows(table.rows, categories), column_names(table.columns, categories)
    start = NaiveBayes.leaning(categories, lean)
    rounds = until_converged(learn(start, data.indicators, MOST_ITERATIONS, smoothing))
    run = Run(rounds, data, range(len(data)), names, text, smoothing=smoothing)
    rows: list[list[Slot]] = [
        [str(n + 1), *(cell or "?" for cell in row), *(Term(share(n, c), tone=c) for c in (0, 1))]
        for n, row in enumerate(table.rows)
    ]
    header: list[Slot] = [
        "",
        *table.columns,
        *(Term(text=f"r({run.classes[c]})", tone=c) for c in (0, 1)),
    ]
    panels: dict[str, Panel] = {
        "rows": Table(text("em.rows"), header, rows),
        "model": model_table(text("em.model"), run.classes, names, text),
        "curve": likelihood_curve(run, 380, 160),
    }
    grid = '"rows model model" 1.05fr "note note curve" 1fr / 4fr 1fr 3fr'
    guess = text("em.guess_leaning", lean=number(lean), rest=number(1 - lean))
    steps = [*em_steps(run, 0, 0, guess), Step(Note(verdict(run)))]
    return Scene(panels, grid, lasting_marks(run), steps)


@cache
def digit_rows() -> Rows:
    return Rows(digits()[0], Categories([[0, 1]] * SIDE**2))


def digits_scene(seed: int, text: Text) -> Scene:
    images = digit_rows()
    start = NaiveBayes.random(images.categories, classes=10, seed=seed)
    run = digits_run(until_converged(learn(start, images.indicators, MOST_ITERATIONS)), text)
    scene = digits_steps(run)
    return replace(scene, steps=[*scene.steps, _reveal(run, digits()[1])])


def digits_run(rounds: Sequence[Round], text: Text) -> Run:
    inked = {
        2 * p + 1: text("em.pixel", row=p // SIDE + 1, column=p % SIDE + 1) for p in range(SIDE**2)
    }
    return Run(rounds, digit_rows(), range(_DIGITS_DRAWN), inked, text, digits=2, faint=_FAINT)


def digits_steps(run: Run, guess: str = "") -> Scene:
    images, text = run.rows.rows, run.text
    priors = [f"prior:{c}" for c in range(len(run.classes))]
    pictures = class_images_figure(run.classes, lambda c, p: theta(c, 2 * p + 1), priors)
    panels: dict[str, Panel] = {
        "classes": Picture(text("em.class_images"), pictures),
        "rows": Picture(
            text("em.some_images", count=_DIGITS_DRAWN, total=whole(len(images)), faint=_FAINT),
            shares_figure(images[:_DIGITS_DRAWN], run.classes, share),
        ),
        "curve": likelihood_curve(run, 410, 160),
    }
    middle = 2 * (SIDE * SIDE // 2 + SIDE // 2) + 1
    steps = em_steps(run, 0, middle, guess)
    return Scene(
        panels, '"classes note" 1.4fr "rows curve" 1fr / 3fr 2fr', lasting_marks(run), steps
    )


def crowd_scene(source: TableSource, seed: int, text: Text) -> Scene:
    table, data = _own(source) if isinstance(source, OwnTable) else _ours(source)
    start = NaiveBayes.random(data.categories, classes=2, seed=seed)
    rounds = until_converged(learn(start, data.indicators, MOST_ITERATIONS))
    names = _telling_columns(table.columns, data.categories)
    most = min(_MOST_ROWS_DRAWN, _MOST_CELLS_DRAWN // len(table.columns))
    drawn = range(0, len(table.rows), math.ceil(len(table.rows) / most))
    run = Run(rounds, data, drawn, names, text)
    panels: dict[str, Panel] = {
        "rows": _crowd(run, table.labels),
        "model": model_table(text("em.model"), run.classes, names, text),
        "curve": likelihood_curve(run, 320, 150),
    }
    last = _reveal(run, table.labels) if any(table.labels) else Step(Note(verdict(run)))
    grid = '"rows model note" 1.6fr "curve model note" 1fr / 1.03fr 1.68fr 1fr'
    return Scene(panels, grid, lasting_marks(run), [*em_steps(run, 0, next(iter(names))), last])


@cache
def _ours(source: RealTable | str) -> tuple[Cells, Rows]:
    return _prepared(
        parse_table(source.splitlines(), -1) if isinstance(source, str) else source.read()
    )


def two_irises(language: str) -> str:
    """A real table of two classes that needs no download: the species that look alike."""
    rows = (row for row in iris().splitlines() if "setosa" not in row)
    return translated("\n".join(rows), words_of("iris", language))


@while_alive
def _own(own: OwnTable) -> tuple[Cells, Rows]:
    return _prepared(own.table)


def _prepared(raw: Cells) -> tuple[Cells, Rows]:
    _, table, categories = binned(raw)
    return table, Rows(table.rows, categories)


def _telling_columns(features: Sequence[str], categories: Categories) -> dict[int, str]:
    """In a long table, one of two values says it all: the last in the alphabet, as y of y/n."""
    names = column_names(features, categories)
    for feature, values in enumerate(categories.values):
        if len(values) == 2 and len(categories.feature) > _MOST_VALUES_LISTED:
            del names[int(np.argmax(categories.feature == feature)) + values.index(min(values))]
    return names


def _crowd(run: Run, truth: Sequence[str | None]) -> Picture:
    """The shown rows, in a block for each true label if there are a few."""
    text, drawn = run.text, run.shown_rows
    groups = {text("em.every_row"): [share(n, 0) for n in drawn]}
    labels = sorted({truth[n] or "" for n in drawn}) if any(truth) else []
    if 0 < len(labels) <= MOST_CLASSES + ("" in labels):
        groups = {}
        for label in labels:
            title = text("em.truly" if label else "em.unlabelled", label=label)
            groups[title] = [share(n, 0) for n in drawn if (truth[n] or "") == label]
    key = "em.crowd" if len(drawn) == len(run.rows) else "em.crowd_sample"
    return Picture(text(key, count=len(drawn)), crowd_figure(groups))


def _reveal(run: Run, labels: Sequence[Hashable]) -> Step:
    """Only now are the true labels used: to name each class, and to score the grouping."""
    known = [n for n, label in enumerate(labels) if label is not None]
    clusters = run.rounds[-1].expected.shares[known].argmax(axis=1).tolist()
    truth = [labels[n] for n in known]
    found = majorities(clusters, truth)
    marks = [f"majority:{c}" for c in found]
    captions = [
        run.text("em.majority", name=run.classes[c], label=label, agreeing=agreeing, size=size)
        for c, (label, agreeing, size) in found.items()
    ]
    counts = [str(agreeing) for _, agreeing, _ in found.values()]
    change = Change(marks, counts, note=[Note(caption) for caption in captions])
    matches = [slot for c, (label, _, _) in found.items() for slot in (run.label(c), str(label))]
    score: list[Slot] = [*map(Term, marks), whole(len(truth)), percent(purity(clusters, truth))]
    lines = [
        Line(r" & ".join([r"# \to # \quad"] * len(found)), matches),
        Line("(" + " & {}+ ".join("#" * len(found)) + r") & {}\div # = #", score),
    ]
    return Step(Note(run.text.joined(verdict(run), run.text("em.reveal")), lines), [change])
