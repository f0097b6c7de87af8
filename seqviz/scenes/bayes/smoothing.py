"""One zero wipes out a product, and pseudo-counts bring it back."""

from itertools import product

import numpy as np

from seqviz.core.chain import log_normalise
from seqviz.core.naive_bayes import e_step, log_factors
from seqviz.figures import theme
from seqviz.figures.bars import Segment, Stack, stacks_figure
from seqviz.figures.canvas import shorten
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Labelled, TableSource, labelled
from seqviz.scenes.bayes.fitted import Fitted, posterior_line
from seqviz.scenes.class_tables import count
from seqviz.scenes.notation import product_line
from seqviz.scenes.numerals import from_log, number
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Step, Term

MOST_SMOOTHING = 5.0

_MOST_BARS, _MOST_FACTORS = 12, 12
_RULE = Line(r"P_j(v \mid y) = \dfrac{n_v + \lambda}{n + V \lambda}")

Entry = tuple[int, int]  # a class and a column


def smoothing_scene(source: TableSource, smoothing: float, text: Text) -> Scene:
    data = labelled(source)
    c, column, row = _victim(data)
    columns, entries = data.row_columns(row), _neighbours(data, c, column)
    raw, smoothed = Fitted(data, 0, False, text, "raw-"), Fitted(data, smoothing, False, text)
    pseudo, here = [f"pseudo:{k},{v}" for k, v in entries], [f"shown:{c},{column}"]

    def say(key: str) -> str:
        values = {"value": data.names[column], "label": data.chip(c), "row": row + 1}
        return text(f"smoothing.{key}", amount=number(smoothing), **values)

    zero = "zero" if data.counts.values[c, column] == 0 else "rare"
    (first, before), (second, after) = (_verdict(fitted, columns, c) for fitted in (raw, smoothed))
    added = Note(say("pseudo"), lit=pseudo)
    divided = Note(say("divide" if smoothing else "none"), smoothed.theta_note(c, column).lines)
    steps = [
        Step(Note(say(zero), raw.theta_note(c, column).lines, here)),
        Step(Note(say(f"{zero}_product"), before, ["raw-posterior"]), first),
        Step(added._replace(lines=[_RULE]), [Change(pseudo, style="")]),
        Step(divided._replace(focus=here), [_shown(smoothed, entries)]),
        Step(Note(say("again"), after, ["posterior"]), second),
    ]
    marks = [
        *raw.marks(),
        smoothed.prior_marks(),
        smoothed.table_marks(),
        _shown(raw, entries),
        Change(pseudo, [number(smoothing)] * len(pseudo), note=[added] * len(pseudo), style="gone"),
        Change(["raw-posterior", "posterior"], style="gone"),
    ]
    title = text("smoothing.curve", row=row + 1, label=data.classes[c])
    panels: dict[str, Panel] = {
        "counts": _bars(smoothed, entries),
        "curve": Picture(title, _curve(data, columns, c, smoothing).figure()),
    }
    return Scene(panels, '"counts note" 1.3fr "curve note" 1fr / 2.8fr 2fr', marks, steps)


def _victim(data: Labelled) -> tuple[int, int, int]:
    """A class, its rarest value, and the row with that value that suits the class best."""
    counts = data.counts.values
    known = (counts.sum(axis=0) > 0) & (data.categories.totals(counts) > 0)
    c, column = map(int, np.unravel_index(np.where(known, counts, np.inf).argmin(), counts.shape))
    rows = np.flatnonzero(data.cells[:, data.categories.feature[column]] == column)
    shares = e_step(data.model(1), data.indicators[rows]).shares
    return c, column, int(rows[shares[:, c].argmax()])


def _neighbours(data: Labelled, c: int, column: int) -> list[Entry]:
    """The entries of a column's feature. Of many: class c's first, and the column's own."""
    siblings = np.flatnonzero(data.categories.feature == data.categories.feature[column]).tolist()
    entries = product(range(len(data.classes)), siblings)
    return sorted(sorted(entries, key=lambda at: (at[0] != c, at[1] != column))[:_MOST_BARS])


def _shown(fitted: Fitted, entries: list[Entry]) -> Change:
    """The probabilities beside the bars."""
    marks = [f"shown:{k},{v}" for k, v in entries]
    notes = [
        fitted.theta_note(*at)._replace(focus=[m]) for at, m in zip(entries, marks, strict=True)
    ]
    return Change(marks, [number(float(fitted.model.table[at])) for at in entries], note=notes)


def _bars(fitted: Fitted, entries: list[Entry]) -> Picture:
    data = fitted.data
    values = [value for feature in data.categories.values for value in feature]
    stacks = [
        Stack(
            f"{shorten(data.classes[k], 10)}: {values[v]}",
            [
                Segment(count(k, v), data.counts.values[k, v], k),
                Segment(f"pseudo:{k},{v}", fitted.smoothing, k, pale=True),
            ],
            f"shown:{k},{v}",
        )
        for k, v in entries
    ]
    j = data.categories.feature[entries[0][1]]
    every = len(entries) == len(data.classes) * len(data.categories.values[j])
    key = "smoothing.counts" if every else "smoothing.some_counts"
    title = fitted.text(key, feature=data.table.columns[j])
    return Picture(title, stacks_figure(stacks, [], 185, least=26, width=480))


def _verdict(fitted: Fitted, columns: list[int], c: int) -> tuple[list[Change], list[Line]]:
    """Classify the row: the marks that this makes, and the working for class c."""
    data, joint = fitted.data, log_factors(fitted.model, columns).sum(axis=0)
    names, posterior = (
        [f"{fitted.prefix}joint:{k}" for k in range(len(joint))],
        fitted.prefix + "posterior",
    )
    products = []
    for k, name in enumerate(names):
        factors = [fitted.prior(k), *(fitted.theta(k, column) for column in columns)]
        line = product_line(factors, Term(name))
        products.append(Line(f"# & {line.latex}", [data.label(k), *line.slots]))
    bayes = posterior_line(data, c, [*map(Term, names)], Term(posterior))
    notes = [
        Note(fitted.text("classify.joint", label=data.chip(k)), [p]) for k, p in enumerate(products)
    ]
    share = Note(fitted.text("classify.share", label=data.chip(c)), [bayes], [posterior])
    changes = [
        Change(names, [*map(from_log, joint)], note=notes),
        Change([posterior], [from_log(log_normalise(joint)[c], 3)], note=[share], style=""),
    ]
    few = len(columns) * len(products) <= _MOST_FACTORS
    return changes, [*(products if few else [products[c]]), bayes]


def _curve(data: Labelled, columns: list[int], c: int, smoothing: float) -> Chart:
    def posterior(amount: float) -> float:
        return float(np.exp(log_normalise(log_factors(data.model(amount), columns).sum(axis=0))[c]))

    amounts = (MOST_SMOOTHING * np.linspace(0, 1, 41) ** 2).tolist()
    chart = Chart(
        480, 135, axis("λ", range=[-0.1, MOST_SMOOTHING + 0.1]), axis(rangemode="tozero", nticks=4)
    )
    chart.curve(amounts, [*map(posterior, amounts)], theme.label_colour(c))
    ends = [0, smoothing]
    chart.points(ends, [*map(posterior, ends)], theme.INK, ["raw-posterior", "posterior"])
    return chart
