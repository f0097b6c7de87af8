"""Three pictures of one algorithm: a table to do by hand, digits, and a crowd of real rows."""

from collections.abc import Hashable, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from seqviz.core.categories import Categories
from seqviz.core.naive_bayes import NaiveBayes
from seqviz.data.samples import digits
from seqviz.data.scores import majorities, purity
from seqviz.data.table import parse_table, read_table
from seqviz.errors import InputError
from seqviz.figures.mixtures import SIDE, class_images_figure, crowd_figure, shares_figure
from seqviz.lessons import Text
from seqviz.scenes.em.run import Run, count, share, theta, until_converged
from seqviz.scenes.em.steps import em_steps, ending, lasting_marks, likelihood_curve
from seqviz.scenes.numerals import percent, whole
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Table, Term

MOST_ITERATIONS = 30
MOST_TYPED_ROWS, MOST_TYPED_VALUES = 100, 60
_MOST_ROWS_DRAWN = 450
_DIGITS_DRAWN = 5


def by_hand_scene(typed: str, lean: float, text: Text) -> Scene:
    """Class A starts by giving `lean` to each feature's first value, and class B the opposite."""
    table = parse_table(typed.splitlines())
    categories = Categories.of(table.rows)
    if len(table.rows) > MOST_TYPED_ROWS or len(categories.feature) > MOST_TYPED_VALUES:
        raise InputError("table_too_large", rows=MOST_TYPED_ROWS, values=MOST_TYPED_VALUES)
    rounds = NaiveBayes.em(
        table.rows, iterations=MOST_ITERATIONS, start=NaiveBayes.leaning(categories, lean)
    )
    names = _column_names(table.columns, categories)
    run = Run(until_converged(rounds), table.rows, range(len(table.rows)), names, text)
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
        "model": _model_table(run),
        "curve": likelihood_curve(run, 380, 160),
    }
    grid = '"rows model model" 1.05fr "note note curve" 1fr / 4fr 1fr 3fr'
    steps = [*em_steps(run, 0, 0), Step(Note(ending(run)))]
    return Scene(panels, grid, lasting_marks(run), steps)


def digits_scene(seed: int, text: Text) -> Scene:
    images, truth = digits()
    categories = Categories([[0, 1]] * SIDE**2)
    start = NaiveBayes.random(categories, classes=10, seed=seed)
    rounds = until_converged(NaiveBayes.em(images, iterations=MOST_ITERATIONS, start=start))
    inked = {
        2 * p + 1: text("em.pixel", row=p // SIDE + 1, column=p % SIDE + 1) for p in range(SIDE**2)
    }
    run = Run(rounds, images, range(_DIGITS_DRAWN), inked, text, digits=2)
    priors = [f"prior:{c}" for c in range(len(run.classes))]
    pictures = class_images_figure(run.classes, lambda c, p: theta(c, 2 * p + 1), priors)
    panels: dict[str, Panel] = {
        "classes": Picture(text("em.class_images"), pictures),
        "rows": Picture(
            text("em.some_images", count=_DIGITS_DRAWN, total=whole(len(images))),
            shares_figure(images[:_DIGITS_DRAWN], run.classes, share),
        ),
        "curve": likelihood_curve(run, 410, 160),
    }
    middle = 2 * (SIDE * SIDE // 2 + SIDE // 2) + 1
    steps = [*em_steps(run, 0, middle), _reveal(run, truth)]
    return Scene(
        panels, '"classes note" 1.4fr "rows curve" 1fr / 3fr 2fr', lasting_marks(run), steps
    )


def crowd_scene(path: Path, seed: int, text: Text) -> Scene:
    table = read_table(path)
    rounds = until_converged(NaiveBayes.em(table.rows, 2, seed, MOST_ITERATIONS))
    categories = rounds[0].model.categories
    names = _column_names(table.columns, categories)
    for feature, values in enumerate(categories.values):
        if len(values) == 2:  # one value says it all: keep the last in the alphabet, as y of y/n
            del names[int(np.argmax(categories.feature == feature)) + values.index(min(values))]
    drawn = range(0, len(table.rows), -(-len(table.rows) // _MOST_ROWS_DRAWN))
    run = Run(rounds, table.rows, drawn, names, text)
    groups = {
        text("em.truly", label=truth): [share(n, 0) for n in drawn if table.labels[n] == truth]
        for truth in sorted(set(table.labels), key=str)
    }
    key = "em.crowd" if len(drawn) == len(table.rows) else "em.crowd_sample"
    panels: dict[str, Panel] = {
        "rows": Picture(text(key, count=len(drawn)), crowd_figure(groups)),
        "model": _model_table(run),
        "curve": likelihood_curve(run, 340, 150),
    }
    steps = [*em_steps(run, 0, next(iter(names))), _reveal(run, table.labels)]
    grid = '"rows model note" 1.5fr "curve model note" 1fr / 1fr 1.6fr 1fr'
    return Scene(panels, grid, lasting_marks(run), steps)


def _column_names(features: Sequence[str], categories: Categories) -> dict[int, str]:
    pairs = zip(features, categories.values, strict=True)
    return dict(enumerate(f"{feature} = {value}" for feature, values in pairs for value in values))


def _model_table(run: Run) -> Table:
    classes, text = range(len(run.classes)), run.text
    header = [
        Term(text=text(key, name=run.classes[c]), tone=c)
        for key, c in product(("em.count_header", "em.table_header"), classes)
    ]
    sizes = [*(Term(f"size:{c}") for c in classes), *(Term(f"prior:{c}", tone=c) for c in classes)]
    rows: list[list[Slot]] = [[text("em.all_rows"), *sizes]]
    rows += [
        [name, *(Term(count(c, k)) for c in classes), *(Term(theta(c, k), tone=c) for c in classes)]
        for k, name in run.shown_columns.items()
    ]
    return Table(text("em.model"), ["", *header], rows)


def _reveal(run: Run, truth: Sequence[Hashable]) -> Step:
    """Only now are the true labels used: to name each class, and to score the grouping."""
    clusters = run.rounds[-1].expected.shares.argmax(axis=1).tolist()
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
    return Step(Note(f"{ending(run)} {run.text('em.reveal')}", lines), [change])
