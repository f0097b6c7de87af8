"""A column copied again and again: what Naive Bayes and MaxEnt each make of it.

The table is Li Hang's, which no weights separate, so that training needs no penalty.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from seqviz.core.arrays import Floats, log
from seqviz.data.samples import typed_example
from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Spot
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import labelled
from seqviz.scenes.maxent.fitted import BIAS, train
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Term

_COPIES = 5
_FEATURE = 1  # the query's other value favours neither class
_SYMBOLS = {"bayes": "circle", "free": "square", "penalised": "diamond"}


def copies_scene(penalty: float, text: Text) -> Scene:
    copying = _Copying(penalty, text)
    panels: dict[str, Panel] = {"curves": copying.curves(), "weights": copying.bars()}
    grid = '"curves weights" 1fr "curves note" 1.15fr / 1.1fr 1fr'
    return Scene(panels, grid, copying.marks(), [*map(copying.step, range(_COPIES + 1))])


class _Verdict(NamedTuple):
    """In log odds for the first class."""

    evidence: Floats  # the prior's, each column's and each copy's
    each: float  # what one copy gives the row's value over its rival

    @property
    def probability(self) -> float:
        return float(expit(self.evidence.sum()))


class _Copying:
    def __init__(self, penalty: float, text: Text) -> None:
        preset = typed_example("tables", "li-hang-4-1")
        self.data, self.text = labelled(preset.typed), text
        self.firing = self.data.query_columns(preset.query)
        self.own = np.flatnonzero(self.data.categories.feature == _FEATURE).tolist()
        # Only the difference between two values of a column is pinned down by the data.
        self.value = self.firing[_FEATURE]
        self.rival = next(k for k in reversed(self.own) if k != self.value)
        self.verdicts = {
            name: [self._verdict(amount, copies) for copies in range(_COPIES + 1)]
            for name, amount in zip(_SYMBOLS, (None, 0.0, penalty), strict=True)
        }

    def _verdict(self, penalty: float | None, copies: int) -> _Verdict:
        """With no penalty named, the weights are Naive Bayes's log probabilities."""
        if penalty is None:
            model = self.data.model(0)
            weights = log(np.vstack([model.table.T, model.prior]))
        else:
            weights = train(self.data, penalty, self.own * copies)
        odds = weights[:, 0] - weights[:, 1]
        # Equal columns get equal weights, so the original's stands for each copy's.
        evidence = odds[[BIAS, *self.firing, *[self.value] * copies]]
        return _Verdict(evidence, float(odds[self.value] - odds[self.rival]))

    def marks(self) -> list[Change]:
        changes = []
        for name, verdicts in self.verdicts.items():
            for copies, verdict in enumerate(verdicts):
                mark, total = f"{name}:{copies}", fixed(verdict.evidence.sum())
                working = [
                    sum_line([*map(fixed, verdict.evidence)], total, signed=True),
                    Line(r"1 \div (1 + \exp(-(#))) = #", [total, Term(mark)]),
                ]
                note = Note(self.text("copies.odds"), working, [mark])
                shown = [number(verdict.probability, 3)]
                changes.append(Change([mark], shown, note=[note], style="pending"))
        return [*changes, *(Change(_all_blocks(n), style="gone") for n in range(_COPIES + 1))]

    def step(self, copies: int) -> Step:
        text, names = self.text, self.data.names
        header: list[Slot] = [text("copies.each"), text("copies.together"), self.data.label(0)]
        lines = [Line(r"& # & # & P(# \mid x)", header, "row")]
        for name, verdicts in self.verdicts.items():
            each, mark = verdicts[copies].each, Term(f"{name}:{copies}")
            cells: list[Slot] = [
                text(f"copies.{name}"),
                fixed(each),
                fixed(each * (copies + 1)),
                mark,
            ]
            lines.append(Line("# & # & # & #", cells, "row"))
        key = "copies.step" if copies else "copies.start"
        caption = text(key, copies=copies, value=names[self.value], rival=names[self.rival])
        shown = [*(f"{name}:{copies}" for name in self.verdicts), *_all_blocks(copies)]
        gone = Change(_all_blocks(copies - 1), style="gone")
        return Step(Note(caption, lines), [gone, Change(shown, style="")])

    def curves(self) -> Picture:
        y_axis = axis(f"P(y = {self.data.classes[0]} | x)")
        chart, xs = (
            Chart(540, 400, axis(self.text("copies.axis"), dtick=1), y_axis),
            range(_COPIES + 1),
        )
        for tone, (name, verdicts) in enumerate(self.verdicts.items()):
            ys, colour = [verdict.probability for verdict in verdicts], theme.label_colour(tone)
            chart.curve(xs, ys, colour)
            chart.points(xs, ys, colour, [f"{name}:{n}" for n in xs], _SYMBOLS[name], 11)
            side, nudge = ("top right", 0.006) if name == "free" else ("bottom right", -0.006)
            chart.label(2.1, ys[2] + nudge, self.text(f"copies.{name}"), side, colour)
        return Picture(self.text("copies.title"), chart.figure())

    def bars(self) -> Picture:
        """A block for each copy's weight. Every step's blocks are drawn, and shown in turn."""
        left, pitch = 100, 50
        canvas = Canvas(490, pitch * len(self.verdicts))
        unit = (canvas.width - left - 4) / (self.verdicts["bayes"][0].each * (_COPIES + 1))
        for tone, (name, verdicts) in enumerate(self.verdicts.items()):
            y, colour = pitch * (tone + 0.5), theme.label_colour(tone)
            title = Spot(left - 8, y, "", self.text(f"copies.{name}"))
            canvas.texts([title], 14, position="middle left")
            for copies, verdict in enumerate(verdicts):
                width = verdict.each * unit
                spots = [
                    Spot(left + width * (n + 0.5), y, mark, "", colour)
                    for n, mark in enumerate(_blocks(name, copies))
                ]
                canvas.boxes(spots, (width, 34), "block", 2)
        return Picture(self.text("copies.bars"), canvas.figure())


def _blocks(name: str, copies: int) -> list[str]:
    return [f"block:{name},{copies},{n}" for n in range(copies + 1)]


def _all_blocks(copies: int) -> list[str]:
    return [mark for name in _SYMBOLS for mark in _blocks(name, copies)]
