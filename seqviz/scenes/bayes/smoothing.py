"""One zero wipes out a product, and pseudo-counts bring it back."""

import numpy as np

from seqviz.core.chain import log_normalise
from seqviz.core.naive_bayes import e_step, log_factors
from seqviz.figures import theme
from seqviz.figures.bars import Segment, Stack, stacks_figure
from seqviz.figures.canvas import shorten
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Fitted, Labelled, TableSource, labelled
from seqviz.scenes.class_tables import count
from seqviz.scenes.numerals import from_log, number
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Term

MOST_SMOOTHING = 5.0


def smoothing_scene(source: TableSource, smoothing: float, text: Text) -> Scene:
    data = labelled(source)
    c, column, row = _victim(data)
    columns = data.cells[row][data.cells[row] >= 0].tolist()
    raw, smoothed = Fitted(data, 0, False, text, "raw-"), Fitted(data, smoothing, False, text)
    feature = data.categories.feature[column]
    siblings = np.flatnonzero(data.categories.feature == feature).tolist()
    entries = [(k, sibling) for k in range(len(data.classes)) for sibling in siblings]
    pseudo, shown = ([f"{kind}:{k},{v}" for k, v in entries] for kind in ("pseudo", "shown"))

    def probabilities(fitted: Fitted) -> Change:
        notes = [
            fitted.theta_note(*at)._replace(focus=[f"shown:{at[0]},{at[1]}"]) for at in entries
        ]
        return Change(shown, [number(float(fitted.model.table[at])) for at in entries], note=notes)

    values = {"value": data.names[column], "label": data.chip(c), "row": row + 1}
    zero = "zero" if data.counts.values[c, column] == 0 else "rare"
    before, after = (_verdict(fitted, columns, c) for fitted in (raw, smoothed))
    added = Note(text("smoothing.pseudo", amount=number(smoothing)), lit=pseudo)
    here, rule = [f"shown:{c},{column}"], r"P_j(v \mid y) = \dfrac{n_v + \lambda}{n + V \lambda}"
    steps = [
        Step(Note(text(f"smoothing.{zero}", **values), raw.theta_note(c, column).lines, here)),
        Step(
            Note(text(f"smoothing.{zero}_product", **values), before[1], ["raw-posterior"]),
            before[0],
        ),
        Step(added._replace(lines=[Line(rule)]), [Change(pseudo, style="")]),
        Step(
            Note(text("smoothing.divide"), smoothed.theta_note(c, column).lines, here),
            [probabilities(smoothed)],
        ),
        Step(Note(text("smoothing.again", **values), after[1], ["posterior"]), after[0]),
    ]
    stacks = [
        Stack(
            f"{shorten(data.classes[k], 10)}: {data.categories.values[feature][siblings.index(v)]}",
            [Segment(count(k, v), data.counts.values[k, v], k), Segment(mark, smoothing, k, True)],
            f"shown:{k},{v}",
        )
        for (k, v), mark in zip(entries, pseudo, strict=True)
    ]
    marks = [
        *raw.marks(),
        *smoothed.marks(),
        probabilities(raw),
        Change(pseudo, [number(smoothing)] * len(pseudo), note=[added] * len(pseudo), style="gone"),
        Change(["raw-posterior", "posterior"], style="gone"),
    ]
    title = text("smoothing.counts", feature=data.table.columns[feature])
    panels: dict[str, Panel] = {
        "counts": Picture(title, stacks_figure(stacks, [], 230, least=26)),
        "curve": Picture(
            text("smoothing.curve", row=row + 1, label=data.classes[c]),
            _curve(data, columns, c, smoothing).figure(),
        ),
    }
    return Scene(panels, '"counts note" 1.3fr "curve note" 1fr / 2.8fr 2fr', marks, steps)


def _victim(data: Labelled) -> tuple[int, int, int]:
    """A class, its rarest value, and the row with that value that suits the class best."""
    seen = data.counts.values.sum(axis=0) > 0
    rarity = np.where(seen, data.counts.values, np.inf)
    c, column = map(int, np.unravel_index(rarity.argmin(), rarity.shape))
    rows = np.flatnonzero(data.cells[:, data.categories.feature[column]] == column)
    shares = e_step(
        data.model(1), data.categories.indicators([data.table.rows[n] for n in rows])
    ).shares
    return c, column, int(rows[shares[:, c].argmax()])


def _verdict(fitted: Fitted, columns: list[int], c: int) -> tuple[list[Change], list[Line]]:
    """Classify the row: the marks that this makes, and the working for class c."""
    data, joint = fitted.data, log_factors(fitted.model, columns).sum(axis=0)
    names, posterior = (
        [f"{fitted.prefix}joint:{k}" for k in range(len(joint))],
        fitted.prefix + "posterior",
    )
    products = []
    for k, name in enumerate(names):
        slots: list[Slot] = [fitted.prior(k), *(fitted.theta(k, column) for column in columns)]
        latex = "# & " + r" & {}\times ".join("#" * len(slots)) + " & {}= #"
        products.append(Line(latex, [data.label(k), *slots, Term(name)]))
    below = " + ".join("#" * len(names))
    slots = [data.label(c), Term(names[c]), *map(Term, names), Term(posterior)]
    bayes = Line(rf"P(# \mid x) & {{}}= \dfrac{{#}}{{{below}}} & {{}}= #", slots)
    notes = [
        Note(fitted.text("classify.joint", label=data.chip(k)), [p]) for k, p in enumerate(products)
    ]
    share = Note(fitted.text("classify.share", label=data.chip(c)), [bayes], [posterior])
    changes = [
        Change(names, [*map(from_log, joint)], note=notes),
        Change([posterior], [from_log(log_normalise(joint)[c], 3)], note=[share], style=""),
    ]
    return changes, [*(products if len(columns) < 6 else [products[c]]), bayes]


def _curve(data: Labelled, columns: list[int], c: int, smoothing: float) -> Chart:
    def posterior(amount: float) -> float:
        return float(np.exp(log_normalise(log_factors(data.model(amount), columns).sum(axis=0))[c]))

    amounts = (MOST_SMOOTHING * np.linspace(0, 1, 41) ** 2).tolist()
    chart = Chart(
        600, 160, axis("λ", range=[-0.1, MOST_SMOOTHING + 0.1]), axis(rangemode="tozero", nticks=4)
    )
    chart.curve(amounts, [*map(posterior, amounts)], theme.label_colour(c))
    ends = [0, smoothing]
    chart.points(ends, [*map(posterior, ends)], theme.INK, ["raw-posterior", "posterior"])
    return chart
