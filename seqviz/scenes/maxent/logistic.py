"""MaxEnt as logistic regression: one label against the other, or against all the others."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit

from seqviz.core.arrays import Floats
from seqviz.figures import theme
from seqviz.figures.canvas import shorten
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Labelled, TableSource, labelled
from seqviz.scenes.maxent.fitted import BIAS, score_line, weight_marks, weights_of
from seqviz.scenes.numerals import fixed, from_log, whole
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Step, Term

_ALGEBRA = Line(r"\dfrac{e^{s_1}}{e^{s_0} + e^{s_1}} = \dfrac{1}{1 + e^{-(s_1 - s_0)}}")
_POOLING = Line(r"s_0 = \ln (e^{s_2} + e^{s_3} + \cdots)")
_MOST_ROWS = 15


def logistic_scene(source: TableSource, c: int, text: Text) -> Scene:
    """The curve gives the probability of class `c`."""
    data = labelled(source)
    contest = _Contest(data, c, text)
    opening = Note(text("logistic.start"), [_ALGEBRA])
    if contest.pooled:
        opening = Note(text("logistic.start_pooled", label=data.chip(c)), [_POOLING, _ALGEBRA])
    marks, steps = [weight_marks(data, text)], [Step(opening)]
    rows = data.spread(_MOST_ROWS)
    for n in rows:
        note = contest.note(n)
        marks += [*contest.marks(n), Change(note.focus, note=[note], style="pending")]
        steps.append(Step(note, [Change(note.focus, style="")]))
    key = "logistic.title" if len(rows) == len(data.labels) else "logistic.title_sample"
    picture = Picture(text(key, count=len(rows)), contest.chart(rows).figure())
    return Scene({"curve": picture}, '"curve note" 1fr / 2.8fr 2fr', marks, steps)


@dataclass(frozen=True)
class _Contest:
    """Class c against its rivals, whose scores are pooled into one if there are several."""

    data: Labelled
    c: int
    text: Text

    @property
    def rivals(self) -> list[int]:
        return [k for k in range(len(self.data.classes)) if k != self.c]

    @property
    def pooled(self) -> bool:
        return len(self.rivals) > 1

    def marks(self, n: int) -> list[Change]:
        """Each class's score for row n, and the rivals' together."""
        data, scores = self.data, self._scores(n)
        names = [f"score:{n},{k}" for k in range(len(scores))]
        sums = [
            Note(
                self.text("maxent.score", label=data.chip(k)),
                [score_line([BIAS, *data.row_columns(n)], k, name)],
            )
            for k, name in enumerate(names)
        ]
        together = Note(self.text("logistic.rest"), [self._pooling(n)])
        rest = Change([f"rest:{n}"], [fixed(self._rest(n))], note=[together])
        return [Change(names, [*map(fixed, scores)], note=sums), *[rest] * self.pooled]

    def note(self, n: int) -> Note:
        """The probability by MaxEnt's formula, and by the logistic function."""
        own, margin = Term(f"score:{n},{self.c}"), self._margin(n)
        rest = Term(f"rest:{n}" if self.pooled else f"score:{n},{self.rivals[0]}")
        share = from_log(float(log_expit(margin)), 3)
        lines = [
            *[self._pooling(n)] * self.pooled,
            Line(r"\dfrac{\exp(#)}{\exp(#) + \exp(#)} & {}= #", [own, rest, own, share]),
            Line(r"s = # - (#) = #", [own, rest, fixed(margin)]),
            Line(r"1 \div (1 + \exp(-(#))) & {}= #", [fixed(margin), share]),
        ]
        truth, label = self.data.chip(self.data.labels[n]), self.data.chip(self.c)
        caption = self.text("logistic.row", row=whole(n + 1), truth=truth, label=label)
        return Note(caption, lines, [f"row:{n}"])

    def chart(self, rows: list[int]) -> Chart:
        data, margins = self.data, {n: self._margin(n) for n in rows}
        reach = max(4, 1.1 * max(map(abs, margins.values())))
        xs = np.linspace(-reach, reach, 161).round(3)
        y_axis = axis(f"P({shorten(data.classes[self.c], 14)} | x)", range=[-0.04, 1.04])
        chart = Chart(600, 400, axis(self.text("logistic.axis"), range=[-reach, reach]), y_axis)
        chart.curve([0, 0], [0, 1], theme.FAINT, dash="dot")
        chart.curve(xs.tolist(), expit(xs).tolist(), theme.MUTED)
        for k, name in enumerate(data.classes):
            symbol, sign = ("circle", "●") if k == self.c else ("diamond", "◆")
            own = {f"row:{n}": margin for n, margin in margins.items() if data.labels[n] == k}
            at, colour = list(own.values()), theme.label_colour(k)
            chart.points(at, expit(at).tolist(), colour, list(own), symbol, 13)
            legend = f"{sign} {shorten(name, 20)}"
            chart.label(-0.95 * reach, 0.95 - 0.07 * k, legend, "middle right", colour)
        return chart

    def _scores(self, n: int) -> Floats:
        scores: Floats = weights_of(self.data)[[BIAS, *self.data.row_columns(n)]].sum(axis=0)
        return scores

    def _rest(self, n: int) -> float:
        return float(np.logaddexp.reduce(self._scores(n)[self.rivals]))

    def _margin(self, n: int) -> float:
        return float(self._scores(n)[self.c]) - self._rest(n)

    def _pooling(self, n: int) -> Line:
        total = " & {}+ ".join([r"\exp(#)"] * len(self.rivals))
        scores = [Term(f"score:{n},{k}") for k in self.rivals]
        return Line(rf"s_0 = \ln({total}) & {{}}= #", [*scores, Term(f"rest:{n}")])
