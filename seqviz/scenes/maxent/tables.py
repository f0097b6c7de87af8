"""MaxEnt on a labelled table: its formula in steps, and beside logistic regression and Bayes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from seqviz.core import maxent
from seqviz.core.arrays import Floats, log
from seqviz.core.chain import log_normalise
from seqviz.core.naive_bayes import log_factors
from seqviz.data.samples import typed_example
from seqviz.errors import InputError
from seqviz.figures import theme
from seqviz.figures.bars import Evidence, Segment, Series, Stack, evidence_figure, stacks_figure
from seqviz.figures.canvas import shorten
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Labelled, TableSource, labelled
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, from_log, number
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Table, Term

PENALTY = 0.5

_FORMULA = Line(r"P(y \mid x) = \exp(\sum_i w_i f_i(x, y)) \div Z(x)", style="rule")
_MOST_ROWS, _COPIES = 14, 5


@lru_cache(maxsize=32)
def _train(data: Labelled, penalty: float, copied: tuple[int, ...] = ()) -> Floats:
    """A row of weights for each column, then for each copied column again, and last the bias."""
    indicators = csr_array(data.categories.indicators(data.table.rows))
    properties = hstack(
        [indicators, indicators[:, list(copied)], np.ones((len(data.labels), 1))]
    ).tocsr()
    observed = maxent.observed_counts(properties, data.labels, len(data.classes))
    *_, last = maxent.fit(properties, observed, penalty, tolerance=1e-10)
    return last.weights


def _weight_marks(data: Labelled, weights: Floats, text: Text) -> Change:
    names = data.names | {-1: text("maxent.bias")}
    cells = list(product(names, range(len(data.classes))))
    notes = [
        Note(
            text("maxent.weight", value=names[k], label=data.chip(c)),
            [Line("w = #", [Term(f"w:{k},{c}")])],
            [f"w:{k},{c}"],
        )
        for k, c in cells
    ]
    return Change(
        [f"w:{k},{c}" for k, c in cells], [fixed(weights[at]) for at in cells], note=notes
    )


def _signed_sum(marks: Sequence[str], result: str, left: str = "") -> Line:
    return sum_line([*map(Term, marks)], Term(result), left, signed=True)


def formula_scene(source: TableSource, typed: str, text: Text) -> Scene:
    data = labelled(source)
    weights, classes = _train(data, PENALTY), range(len(data.classes))
    firing = [
        -1,
        *(k for k in data.categories.columns([data.read_query(typed)])[0].tolist() if k >= 0),
    ]
    scores = weights[firing].sum(axis=0)
    shares, exps = log_normalise(scores), [Term(f"exp:{c}") for c in classes]
    lines = {
        "score": [_signed_sum([f"w:{k},{c}" for k in firing], f"score:{c}") for c in classes],
        "exp": [Line(r"\exp(#) = #", [Term(f"score:{c}"), exps[c]]) for c in classes],
        "p": [Line(r"# \div # = #", [exps[c], Term("z"), Term(f"p:{c}")]) for c in classes],
    }
    texts = {
        "score": [*map(fixed, scores)],
        "exp": [*map(from_log, scores)],
        "p": [from_log(s, 3) for s in shares],
    }
    notes = {
        kind: [
            Note(text(f"maxent.{kind}", label=data.chip(c)), [lines[kind][c]], [f"{kind}:{c}"])
            for c in classes
        ]
        for kind in lines
    }
    changes = {
        kind: Change([f"{kind}:{c}" for c in classes], texts[kind], note=notes[kind])
        for kind in lines
    }
    total = Note(text("maxent.z"), [sum_line(exps, Term("z"), "Z(x)")])
    lit = [f"w:{k},{c}" for k in firing for c in classes]
    steps = [Step(Note(text("maxent.fire", count=len(firing)), [_FORMULA], lit=lit))]
    steps += [Step(note, [Change(note.focus, style="")]) for note in notes["score"]]
    steps += [
        Step(
            Note(text("maxent.all_exp"), lines["exp"], changes["exp"].marks),
            [Change(changes["exp"].marks, style="")],
        ),
        Step(total),
        Step(
            Note(text("maxent.all_p"), lines["p"], changes["p"].marks),
            [Change(changes["p"].marks, style="")],
        ),
    ]

    names = {-1: text("maxent.bias")} | data.names
    rows: list[list[Slot]] = [
        [name, *(Term(f"w:{k},{c}") for c in classes)] for k, name in names.items()
    ]
    bars = [Evidence(data.classes[c], f"score:{c}", scores[c], c) for c in classes]
    sides = [Series(text("maxent.for"), 8), Series(text("maxent.against"), 8)]
    z = float(np.exp(scores).sum())
    stacks = [
        Stack("exp", [Segment(f"exp:{c}", np.exp(scores[c]), c) for c in classes]),
        Stack("÷ Z(x)", [Segment(f"p:{c}", np.exp(shares[c]) * z, c) for c in classes]),
    ]
    panels: dict[str, Panel] = {
        "weights": Table(text("maxent.weights"), ["", *map(data.label, classes)], rows),
        "scores": Picture(
            text("maxent.scores"),
            evidence_figure(bars, sides, float(np.abs(scores).max()), (340, 150)),
        ),
        "shares": Picture(
            text("maxent.shares"), stacks_figure(stacks, data.series, 150, width=360)
        ),
    }
    marks = [
        _weight_marks(data, weights, text),
        Change(["z"], [number(z)], note=[total]),
        *(change._replace(style="pending") for change in changes.values()),
    ]
    return Scene(
        panels,
        '"weights scores shares" 1fr "weights note note" 1.2fr / 0.95fr 1fr 1.05fr',
        marks,
        steps,
    )


def logistic_scene(source: TableSource, text: Text) -> Scene:
    data = labelled(source)
    if len(data.classes) != 2:
        raise InputError("two_classes", found=len(data.classes))
    weights = _train(data, PENALTY)
    rows = np.unique(np.linspace(0, len(data.labels) - 1, _MOST_ROWS).round().astype(int)).tolist()
    marks, steps, margins = [_weight_marks(data, weights, text)], [], []
    for n in rows:
        firing = [-1, *data.cells[n][data.cells[n] >= 0].tolist()]
        scores, names = weights[firing].sum(axis=0), [f"score:{n},{c}" for c in (0, 1)]
        sums = [
            Note(
                text("maxent.score", label=data.chip(c)),
                [_signed_sum([f"w:{k},{c}" for k in firing], names[c])],
            )
            for c in (0, 1)
        ]
        margins.append(scores[1] - scores[0])
        first, second, share = Term(names[0]), Term(names[1]), number(expit(margins[-1]), 3)
        lines = [
            Line(r"\exp(#) \div (\exp(#) + \exp(#)) & {}= #", [second, first, second, share]),
            Line(r"s = # - (#) = #", [second, first, fixed(margins[-1])]),
            Line(r"1 \div (1 + \exp(-(#))) & {}= #", [fixed(margins[-1]), share]),
        ]
        note = Note(
            text("logistic.row", row=n + 1, truth=data.chip(data.labels[n]), label=data.chip(1)),
            lines,
            [f"row:{n}"],
        )
        marks += [
            Change(names, [*map(fixed, scores)], note=sums),
            Change([f"row:{n}"], note=[note], style="pending"),
        ]
        steps.append(Step(note, [Change([f"row:{n}"], style="")]))

    reach = max(4, 1.1 * np.abs(margins).max())
    xs = np.linspace(-reach, reach, 81)
    chart = Chart(
        600,
        400,
        axis(text("logistic.axis")),
        axis(f"P({shorten(data.classes[1], 14)} | x)", range=[-0.04, 1.04]),
    )
    chart.curve(xs.tolist(), expit(xs).tolist(), theme.MUTED)
    for c, symbol in enumerate(("diamond", "circle")):
        own = [
            (margin, f"row:{n}")
            for margin, n in zip(margins, rows, strict=True)
            if data.labels[n] == c
        ]
        chart.points(
            [m for m, _ in own],
            [expit(m) for m, _ in own],
            theme.label_colour(c),
            [mark for _, mark in own],
            symbol,
            13,
        )
    algebra = [Line(r"\dfrac{e^{s_1}}{e^{s_0} + e^{s_1}} = \dfrac{1}{1 + e^{-(s_1 - s_0)}}")]
    title = text("logistic.title", first=data.classes[0], second=data.classes[1])
    steps.insert(0, Step(Note(text("logistic.start"), algebra)))
    return Scene(
        {"curve": Picture(title, chart.figure())}, '"curve note" 1fr / 2.8fr 2fr', marks, steps
    )


def copies_scene(penalty: float, text: Text) -> Scene:
    """On Li Hang's table, which no weights separate, so that training needs no penalty."""
    preset = typed_example("tables", "li-hang-4-1")
    data, feature = labelled(preset.typed), 1  # the query's other value favours neither class
    firing = data.categories.columns([data.read_query(preset.query)])[0].tolist()
    own = np.flatnonzero(data.categories.feature == feature).tolist()
    factors = log_factors(data.model(0), firing).T
    # Only the difference between two values of a column is pinned down by the data.
    table, rival = data.model(0).table, next(k for k in reversed(own) if k != firing[feature])
    curves: dict[str, list[float]] = {"bayes": [], "free": [], "penalised": []}
    marks, steps = [], []
    for copies in range(_COPIES + 1):
        twins = [
            firing[feature],
            *(len(data.names) + n * len(own) + own.index(firing[feature]) for n in range(copies)),
        ]
        evidence = {
            "bayes": -np.diff(factors, axis=0)[
                0, [*range(len(firing) + 1), *[feature + 1] * copies]
            ]
        }
        each = {
            "bayes": float(np.diff(np.diff(log(table[:, [firing[feature], rival]])), axis=0)[0, 0])
        }
        for name, amount in ("free", 0.0), ("penalised", penalty):
            margins = -np.diff(_train(data, amount, tuple(own * copies)), axis=1)[:, 0]
            evidence[name], each[name] = (
                margins[[-1, *firing, *twins[1:]]],
                float(margins[firing[feature]] - margins[rival]),
            )
        lines = [
            Line(
                "& # & # & P(# \\mid x)",
                [text("copies.each"), text("copies.together"), data.label(0)],
                "row",
            )
        ]
        for name, terms in evidence.items():
            curves[name].append(float(expit(terms.sum())))
            mark, total = f"{name}:{copies}", fixed(terms.sum())
            working = [
                sum_line([*map(fixed, terms)], total, signed=True),
                Line(r"1 \div (1 + \exp(-(#))) = #", [total, Term(mark)]),
            ]
            marks.append(
                Change(
                    [mark],
                    [number(curves[name][-1], 3)],
                    note=[Note(text("copies.odds"), working, [mark])],
                    style="pending",
                )
            )
            lines.append(
                Line(
                    "# & # & # & #",
                    [
                        text(f"copies.{name}"),
                        fixed(each[name]),
                        fixed(each[name] * (copies + 1)),
                        Term(mark),
                    ],
                    "row",
                )
            )
        caption = text(
            "copies.step" if copies else "copies.start",
            copies=copies,
            value=data.names[firing[feature]],
            rival=data.names[rival],
        )
        steps.append(
            Step(Note(caption, lines), [Change([f"{name}:{copies}" for name in curves], style="")])
        )

    chart = Chart(540, 400, axis(text("copies.axis"), dtick=1), axis(f"P({data.classes[0]} | x)"))
    for tone, ((name, ys), symbol) in enumerate(
        zip(curves.items(), ("circle", "square", "diamond"), strict=True)
    ):
        chart.curve(range(len(ys)), ys, theme.label_colour(tone))
        chart.points(
            range(len(ys)),
            ys,
            theme.label_colour(tone),
            [f"{name}:{n}" for n in range(len(ys))],
            symbol,
            11,
        )
    return Scene(
        {"curves": Picture(text("copies.title"), chart.figure())},
        '"curves note" 1fr / 1.1fr 1fr',
        marks,
        steps,
    )
