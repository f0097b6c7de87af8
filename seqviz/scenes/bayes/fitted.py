"""Naive Bayes fitted to a labelled table: a mark for each count and probability, with its note."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from seqviz.core.naive_bayes import NaiveBayes
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Labelled
from seqviz.scenes.class_tables import count, ratio, theta
from seqviz.scenes.numerals import number, whole
from seqviz.scenes.scene import Change, Line, Note, Slot, Term


@dataclass(frozen=True)
class Fitted:
    """The tables for one amount of smoothing. `prefix` keeps apart the marks of two amounts."""

    data: Labelled
    smoothing: float
    smooth_prior: bool
    text: Text
    prefix: str = ""

    @cached_property
    def model(self) -> NaiveBayes:
        return self.data.model(self.smoothing, self.smooth_prior)

    @cached_property
    def _totals(self) -> list[list[float]]:
        totals: list[list[float]] = self.data.categories.totals(self.data.counts.values).tolist()
        return totals

    def prior(self, c: int) -> Term:
        return Term(f"{self.prefix}prior:{c}")

    def theta(self, c: int, column: int) -> Term:
        return Term(self.prefix + theta(c, column))

    def count_marks(self) -> list[Change]:
        data, classes = self.data, range(len(self.data.classes))
        entries = list(product(classes, data.names))
        return [
            Change(
                [count(*at) for at in entries],
                [whole(int(data.counts.values[at])) for at in entries],
                note=[count_note(data, *at, self.text) for at in entries],
            ),
            Change(
                [f"size:{c}" for c in classes],
                [whole(int(size)) for size in data.counts.classes],
                note=[count_note(data, c, None, self.text) for c in classes],
            ),
        ]

    def prior_marks(self) -> Change:
        values = self.model.prior.tolist()
        notes = [self._prior_note(c) for c in range(len(values))]
        return Change([note.focus[0] for note in notes], [*map(number, values)], values, notes)

    def table_marks(self, feature: int | None = None) -> Change:
        """One feature's probabilities, or all of them."""
        owner = self.data.categories.feature
        columns = [k for k in self.data.names if feature in (None, owner[k])]
        entries = list(product(range(len(self.data.classes)), columns))
        values = [float(self.model.table[at]) for at in entries]
        notes = [self.theta_note(*at) for at in entries]
        return Change([note.focus[0] for note in notes], [*map(number, values)], values, notes)

    def marks(self) -> list[Change]:
        return [*self.count_marks(), self.prior_marks(), self.table_marks()]

    def _prior_note(self, c: int) -> Note:
        data, added = self.data, self.smoothing * self.smooth_prior
        latex, slots = ratio(Term(f"size:{c}"), whole(len(data.labels)), added, len(data.classes))
        line = Line(f"P(#) & {{}}= {latex} = #", [data.label(c), *slots, self.prior(c)])
        return Note(
            self.text("bayes.prior", label=data.chip(c)), [line], [f"{self.prefix}prior:{c}"]
        )

    def theta_note(self, c: int, column: int) -> Note:
        data, name, total = self.data, self.data.names[column], self._totals[c][column]
        kinds = len(data.categories.values[data.categories.feature[column]])
        below = Term(f"size:{c}") if total == data.counts.classes[c] else whole(int(total))
        latex, slots = ratio(Term(count(c, column)), below, self.smoothing, kinds)
        key = "bayes.theta" if isinstance(below, Term) else "bayes.theta_gaps"
        if not total + self.smoothing:
            latex, slots, key = r"\dfrac{1}{#}", [str(kinds)], "bayes.theta_unknown"
        line = Line(
            rf"P(# \mid #) & {{}}= {latex} = #",
            [name, data.label(c), *slots, self.theta(c, column)],
        )
        caption = self.text(key, value=name, label=data.chip(c))
        return Note(caption, [line], [self.prefix + theta(c, column)])


def count_note(data: Labelled, c: int, column: int | None, text: Text, rows: int = 0) -> Note:
    """A count, which lights those of the first `rows` rows that are in it."""
    counted, feature = data.labels[:rows] == c, -1
    mark, caption = f"size:{c}", text("bayes.size", label=data.chip(c))
    if column is not None:
        feature = int(data.categories.feature[column])
        counted &= data.cells[:rows, feature] == column
        mark = count(c, column)
        caption = text("bayes.count", value=data.names[column], label=data.chip(c))
    lit = [f"cell:{n},{j}" for n in np.flatnonzero(counted) for j in (feature, -1)]
    return Note(caption, [Line("#", [Term(mark)])], [mark], lit)


def posterior_line(data: Labelled, c: int, joints: list[Term], result: Term) -> Line:
    """Bayes' rule: class c's product over the sum of them all."""
    pieces = "#" * len(joints)
    share = rf"\dfrac{{#}}{{{' + '.join(pieces)}}}"
    if len(joints) > 3:  # a fraction cannot wrap
        share = rf"# \div ({' & {}+ '.join(pieces)})"
    slots: list[Slot] = [data.label(c), joints[c], *joints, result]
    return Line(rf"P(# \mid x) & {{}}= {share} & {{}}= #", slots)
