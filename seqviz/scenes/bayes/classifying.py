"""Using the tables: one row classified factor by factor, and one factor counted again and again."""

from collections.abc import Sequence

import numpy as np

from seqviz.core.arrays import Floats
from seqviz.core.chain import log_normalise
from seqviz.core.naive_bayes import log_factors
from seqviz.errors import InputError
from seqviz.figures.bars import Segment, Stack, stacks_figure
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Labelled, TableSource, labelled
from seqviz.scenes.bayes.fitted import Fitted, posterior_line
from seqviz.scenes.class_tables import JOINT_RULE, model_table, value_name
from seqviz.scenes.numerals import from_log
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Term

_GRID = '"race note" 1fr "race model" 1fr / 2.7fr 2fr'
_COPIES, _FEW_BARS = 7, 14


def left_out(data: Labelled, query: Sequence[str | None]) -> list[str]:
    """The query's values that the table never had."""
    cells = zip(data.table.columns, query, data.categories.columns([query])[0], strict=True)
    return [value_name(feature, cell) for feature, cell, column in cells if cell and column < 0]


def classify_scene(
    source: TableSource, typed: str, smoothing: float, smooth_prior: bool, text: Text
) -> Scene:
    fitted = Fitted(labelled(source), smoothing, smooth_prior, text)
    data, columns = fitted.data, fitted.data.query_columns(typed)
    joint = log_factors(fitted.model, columns).cumsum(axis=0)
    titles = [text("classify.prior"), *(f"× {data.names[k]}" for k in columns)]
    factors = [[fitted.theta(c, k) for c in range(len(data.classes))] for k in columns]
    race = _Race(fitted, joint, [[fitted.prior(c) for c in range(len(data.classes))]], factors)
    captions = [
        text("classify.start"),
        *(text("classify.factor", value=data.names[k]) for k in columns),
    ]
    steps = [race.step(r, caption) for r, caption in enumerate(captions)]

    best = np.flatnonzero(np.isclose(joint[-1], joint[-1].max(), rtol=1e-12, atol=0)).tolist()
    key = "classify.tie" if len(best) > 1 else "classify.verdict"
    verdict = race.share_note(len(columns), best[0])
    steps.append(Step(verdict._replace(caption=text(key, label=data.chip(best[0])))))
    return race.scene(text("classify.title"), titles, steps, columns)


def naive_scene(source: TableSource, typed: str, feature: int | None, text: Text) -> Scene:
    """Add-one smoothing, so that no factor settles the matter alone."""
    fitted = Fitted(labelled(source), 1.0, False, text)
    data, columns = fitted.data, fitted.data.query_columns(typed)
    if not columns:
        raise InputError("nothing_known")
    factors, classes = log_factors(fitted.model, columns), range(len(data.classes))
    chosen = [n for n, k in enumerate(columns) if data.categories.feature[k] == feature]
    leader = factors.sum(axis=0).argmax()
    at = chosen[0] if chosen else int(log_normalise(factors[1:])[:, leader].argmax())
    joint = factors.sum(axis=0) + np.arange(_COPIES + 1)[:, None] * factors[at + 1]
    first = [
        [fitted.prior(c) for c in classes],
        *([fitted.theta(c, k) for c in classes] for k in columns),
    ]
    race = _Race(fitted, joint, first, [first[at + 1]] * _COPIES)

    name, favourite = data.names[columns[at]], int(factors[at + 1].argmax())
    steps = [race.step(0, text("naive.start", value=name))]
    for copies in range(1, _COPIES + 1):
        share = from_log(log_normalise(joint[copies])[favourite], 3)
        caption = text(
            "naive.copy", copies=copies, value=name, label=data.chip(favourite), share=share
        )
        steps.append(race.step(copies, caption))
    titles = [text("naive.original"), *(text("naive.copies", copies=n + 1) for n in range(_COPIES))]
    return race.scene(text("naive.title", value=name), titles, steps, columns)


class _Race:
    """A product for each class that grows by one factor a row, drawn as each class's share."""

    def __init__(
        self, fitted: Fitted, joint: Floats, first: list[list[Term]], factors: list[list[Term]]
    ) -> None:
        if joint[-1].max() == -np.inf:
            raise InputError("impossible_query")
        self.fitted, self.joint, self.first, self.factors = fitted, joint, first, factors
        self.data, self.classes = fitted.data, range(joint.shape[1])

    def _product(self, r: int, c: int) -> Line:
        slots: list[Slot] = [terms[c] for terms in self.first]
        if r:
            slots = [Term(f"joint:{r - 1},{c}"), self.factors[r - 1][c]]
        wraps = len(slots) > 3
        latex = "# & " + (r" & {}\times " if wraps else r" \times ").join("#" * len(slots))
        result = [Term(f"joint:{r},{c}")] if len(slots) > 1 else []
        style = "" if wraps else "row"
        return Line(latex + " & {}= #" * len(result), [self.data.label(c), *slots, *result], style)

    def share_note(self, r: int, c: int) -> Note:
        joints = [Term(f"joint:{r},{k}") for k in self.classes]
        line = posterior_line(self.data, c, joints, Term(f"share:{r},{c}"))
        return Note(
            self.fitted.text("classify.share", label=self.data.chip(c)), [line], [f"share:{r},{c}"]
        )

    def step(self, r: int, caption: str) -> Step:
        shares = [f"share:{r},{c}" for c in self.classes]
        lines = [self._product(r, c) for c in self.classes]
        if r == 0 and len(self.first) > 6:  # too many factors to list for every class
            lines = [
                Line("# & #", [self.data.label(c), Term(f"joint:0,{c}")], "row")
                for c in self.classes
            ]
        rule = [Line(JOINT_RULE, style="rule")] * (len(self.first) == 1 or r > 0)
        return Step(Note(caption, [*rule, *lines], shares), [Change(shares, style="")])

    def scene(self, title: str, titles: list[str], steps: list[Step], columns: list[int]) -> Scene:
        text, shares = self.fitted.text, log_normalise(self.joint)
        cells = [(r, c) for r in range(len(titles)) for c in self.classes]
        products = [
            Note(text("classify.joint", label=self.data.chip(c)), [self._product(r, c)])
            for r, c in cells
        ]
        marks = [
            *self.fitted.marks(),
            Change(
                [f"joint:{r},{c}" for r, c in cells],
                [*map(from_log, self.joint.flat)],
                note=products,
            ),
            Change(
                [f"share:{r},{c}" for r, c in cells],
                [from_log(share, 3) for share in shares.flat],
                note=[self.share_note(*at) for at in cells],
                style="pending",
            ),
        ]
        stacks = [
            Stack(name, [Segment(f"share:{r},{c}", np.exp(shares[r, c]), c) for c in self.classes])
            for r, name in enumerate(titles)
        ]
        few = len(stacks) <= _FEW_BARS and len(self.classes) == 2
        width = 470 if few else 620  # a narrow picture is scaled up
        used = {k: self.data.names[k] for k in columns}
        panels: dict[str, Panel] = {
            "race": Picture(title, stacks_figure(stacks, self.data.series, 320, width=width)),
            "model": model_table(
                text("classify.table"), self.data.classes, used, text, counts=False
            ),
        }
        return Scene(panels, _GRID, marks, steps)
