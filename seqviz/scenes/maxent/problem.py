"""A few features of the tennis table, and every number at one setting of their weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

import numpy as np

from seqviz.core import maxent
from seqviz.core.arrays import Floats
from seqviz.core.optimise import Iterate
from seqviz.data.samples import typed_example
from seqviz.data.wording import words_of
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import labelled
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import Change, Line, Note, Slot, Term

_MOST_STEPS = 25
_CLOSE = 0.02


@dataclass(frozen=True)
class Problem:
    """The bias and some of the table's values, each paired with Yes. No always scores 0."""

    values: tuple[str, ...]

    @property
    def size(self) -> int:
        return 1 + len(self.values)

    @cached_property
    def properties(self) -> Floats:
        rows = labelled(typed_example("tables", "tennis").typed).table.rows
        return np.array([[1, *(v in row for v in self.values)] for row in rows], float)

    @cached_property
    def observed(self) -> Floats:
        labels = labelled(typed_example("tables", "tennis").typed).labels
        return maxent.observed_counts(self.properties, labels, 2)

    @cached_property
    def days(self) -> Floats:
        """On how many days each feature could fire."""
        days: Floats = self.properties.sum(axis=0)
        return days

    def names(self, text: Text) -> list[str]:
        words = words_of("tennis", text.language)
        return [text("training.any"), *(words.get(value, value) for value in self.values)]

    def loss(self, weights: Sequence[float], penalty: float = 0) -> tuple[float, Floats]:
        value, gradient = maxent.loss(self.properties, self.observed, _table(weights), penalty)
        return value, gradient[:, 1]

    def hints(self, weights: Sequence[float], penalty: float = 0) -> list[str]:
        """Which way each weight should move."""
        return [
            "✓" if abs(g) < _CLOSE else "↑" if g < 0 else "↓"
            for g in self.loss(weights, penalty)[1]
        ]

    @cache  # noqa: B019 - there are only two problems
    def train(self, penalty: float) -> list[Iterate]:
        steps = maxent.fit(self.properties, self.observed, penalty, np.array([0, 1.0]), 1e-7)
        return list(islice(steps, _MOST_STEPS + 1))


def _table(weights: Sequence[float]) -> Floats:
    return np.column_stack([np.zeros(len(weights)), weights])


def gradient_rule(penalty: float, text: Text) -> Line:
    names = [text("training.observed_name"), text("training.expected_name")]
    latex = "# - #" + r" - 2 \lambda w" * (penalty > 0) + " & {}= #"
    return Line(latex, [*names, text("training.gradient")], "rule")


def numbers_at(
    problem: Problem, weights: Sequence[float], penalty: float, text: Text
) -> list[Change]:
    """Every number at one setting of the weights, with its note."""
    names, each, rows = problem.names(text), range(problem.size), range(len(problem.properties))
    shares = maxent.probabilities(problem.properties, _table(weights))[:, 1]
    observed, expected = problem.observed[:, 1], problem.properties.T @ shares
    value, gradient = problem.loss(weights, penalty)

    def day(n: int) -> Note:
        fired = [Term(f"w:{i}") for i in np.flatnonzero(problem.properties[n])]
        latex = r"1 \div (1 + \exp(-(" + " + ".join(["(#)"] * len(fired)) + "))) & {}= #"
        return Note(text("training.day", row=n + 1), [Line(latex, [*fired, Term(f"day:{n}")])])

    def expectation(i: int) -> Note:
        days = [Term(f"day:{n}") for n in np.flatnonzero(problem.properties[:, i])]
        return Note(
            text("training.expected", name=names[i]),
            [sum_line(days, Term(f"expected:{i}"))],
            [f"expected:{i}"],
        )

    def slope(i: int) -> Note:
        slots: list[Slot] = [Term(f"observed:{i}"), Term(f"expected:{i}")]
        slots += [number(penalty), Term(f"w:{i}")] * (penalty > 0)
        latex = "# - #" + r" - 2 \times # \times (#)" * (penalty > 0) + " = #"
        key = "met" if abs(gradient[i]) < _CLOSE else "raise" if gradient[i] < 0 else "lower"
        lines = [
            *expectation(i).lines,
            gradient_rule(penalty, text),
            Line(latex, [*slots, Term(f"slope:{i}")]),
        ]
        return Note(text(f"training.{key}", name=names[i]), lines, [f"slope:{i}"])

    hints = problem.hints(weights, penalty)
    counted = [
        Note(text("training.observed", name=name), focus=[f"observed:{i}"])
        for i, name in enumerate(names)
    ]
    formula = r"\sum_n \ln P(y_n \mid x_n)" + r" - \lambda \sum_i w_i^2" * (penalty > 0)
    objective = Note(text("training.objective"), [Line(formula + " = #", [Term("objective")])])
    return [
        Change([f"w:{i}" for i in each], [*map(fixed, weights)]),
        Change([f"day:{n}" for n in rows], [number(p, 3) for p in shares], note=[*map(day, rows)]),
        Change(
            [f"observed:{i}" for i in each],
            [*map(number, observed)],
            (observed / problem.days).tolist(),
            counted,
        ),
        Change(
            [f"expected:{i}" for i in each],
            [*map(number, expected)],
            (expected / problem.days).tolist(),
            [*map(expectation, each)],
        ),
        Change([f"hint:{i}" for i in each], hints),
        Change(["objective"], [fixed(-value)], note=[objective]),
        Change(
            [f"slope:{i}" for i in each],
            [fixed(round(-g, 3)) for g in gradient],
            note=[*map(slope, each)],
        ),
    ]
