"""A problem on Baum-Welch: expected counts from given α and β, and one new probability."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from seqviz.core.arrays import normalise
from seqviz.lessons import Text
from seqviz.practice.answers import Number
from seqviz.practice.boxes import LENGTH, STATES, Boxes, by_state, cell_name
from seqviz.practice.dice import Dice
from seqviz.practice.problem import Place, Problem, Question, equation, share, total
from seqviz.scenes.baum_welch.examples import diary_scene
from seqviz.scenes.baum_welch.notes import Entry
from seqviz.scenes.numerals import subscript
from seqviz.scenes.scene import Line


class _Counted:
    """One round of Baum-Welch. The lesson works out box A and the first colour."""

    def __init__(self, boxes: Boxes) -> None:
        before, after = boxes.hmm.baum_welch([boxes.words], iterations=1)
        self.boxes, self.counts, self.learned = boxes, before.expected.counts, after.model
        self.lattice, self.drawn = boxes.lattice, np.array(boxes.codes) == 0
        self.alpha, self.beta = np.exp(self.lattice.log_alpha), np.exp(self.lattice.log_beta)
        self.evidence, self.gamma = np.exp(self.lattice.log_z), self.lattice.marginals[:, 0]

    def emissions(self) -> Number:
        count = self.counts.emission[0, 0]
        mistakes = {
            "no_evidence": count * self.evidence,
            "every_position": self.gamma.sum(),
            "no_beta": normalise(self.alpha)[self.drawn, 0].sum(),
        }
        return Number(count, mistakes)

    def estimate(self) -> Number:
        count = self.counts.emission[0, 0]
        mistakes = {
            "no_total": count,
            "over_length": count / LENGTH,
            "over_value": count / self.drawn.sum(),
        }
        return Number(self.learned.emission[0, 0], mistakes)

    def moves(self, i: int, j: int) -> Number:
        count, xi = self.counts.transition[i, j], self.lattice.edge_marginals[:, i, j]
        gamma = self.lattice.marginals
        mistakes = {
            "no_evidence": count * self.evidence,
            "no_emission": (xi / self.boxes.emitted[1:, j]).sum(),
            "transposed": count * self.boxes.hmm.transition[j, i] / self.boxes.hmm.transition[i, j],
            "first_gap": xi[0],
            "independent": gamma[:-1, i] @ gamma[1:, j],
        }
        return Number(count, mistakes)

    def gamma_lines(self, positions: Sequence[int]) -> list[Line]:
        latex, alpha, beta = r"\dfrac{# \times #}{#} & {}= #", self.alpha[:, 0], self.beta[:, 0]
        return [
            equation(cell_name("γ", t, 0), latex, alpha[t], beta[t], self.evidence, self.gamma[t])
            for t in positions
        ]

    def emissions_working(self) -> list[Line]:
        return [
            total("P(x)", self.alpha[-1], self.evidence),
            *self.gamma_lines(np.flatnonzero(self.drawn).tolist()),
            total("Σ γ", self.gamma[self.drawn], self.counts.emission[0, 0]),
        ]

    def estimate_working(self) -> list[Line]:
        name, count = f"b({self.boxes.hmm.symbols[0]} | A)", self.counts.emission[0, 0]
        ratio = share(name, count, self.gamma.tolist(), self.learned.emission[0, 0])
        return [*self.gamma_lines(np.flatnonzero(~self.drawn).tolist()), ratio]

    def moves_working(self, i: int, j: int) -> list[Line]:
        xi, boxes, lines = self.lattice.edge_marginals[:, i, j], self.boxes, []
        latex = r"\dfrac{# \times # \times # \times #}{#} & {}= #"
        for t in range(LENGTH - 1):
            onward = boxes.hmm.transition[i, j], boxes.emitted[t + 1, j], self.beta[t + 1, j]
            name = f"ξ{subscript(t + 1)}({STATES[i]}, {STATES[j]})"
            lines.append(equation(name, latex, self.alpha[t, i], *onward, self.evidence, xi[t]))
        return [*lines, total("Σ ξ", xi, self.counts.transition[i, j])]


def counts(dice: Dice, text: Text) -> Problem:
    boxes, i = Boxes(dice, text), dice.below(2)
    run, j, ball = _Counted(boxes), 1 - i, boxes.hmm.symbols[0]
    choices = {"draft.diary": boxes.draft, "rounds": 1}
    place = partial(
        Place, "baum-welch", "diary", choices, partial(diary_scene, boxes.draft, 1, text)
    )
    emission, move = Entry("emission", 0, 0).mark, Entry("transition", i, j).mark
    questions = [
        Question(
            "emissions",
            text("practice.baum-welch.emissions", ball=ball),
            run.emissions(),
            run.emissions_working(),
            place(f"count-{emission}"),
        ),
        Question(
            "estimate",
            text("practice.baum-welch.estimate", ball=ball),
            run.estimate(),
            run.estimate_working(),
            place(emission, last=True),
        ),
        Question(
            "moves",
            text("practice.baum-welch.moves", a=STATES[i], b=STATES[j]),
            run.moves(i, j),
            run.moves_working(i, j),
            place(f"count-{move}"),
        ),
    ]
    columns = [f"t = {t + 1}" for t in range(LENGTH)]
    alpha = by_state(text("practice.baum-welch.alpha"), columns, run.alpha.T)
    beta = by_state(text("practice.baum-welch.beta"), columns, run.beta.T)
    return boxes.problem("baum-welch", questions, alpha, beta)
