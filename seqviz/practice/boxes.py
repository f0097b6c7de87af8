"""A random HMM of two boxes and three draws, with the working for each cell of its tables."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from seqviz.core.arrays import Floats
from seqviz.core.lattice import Lattice
from seqviz.data.hmm_draft import Draft
from seqviz.lessons import Text
from seqviz.practice.answers import decimal
from seqviz.practice.dice import Dice
from seqviz.practice.problem import Grid, Place, Problem, Question, equation, products
from seqviz.scenes.chain.sources import ChainChoice, build_hmm, chain_scene
from seqviz.scenes.numerals import subscript
from seqviz.scenes.scene import Line, Scene

STATES, LENGTH = "AB", 3

_SEQUENCES = ((0, 0, 1), (0, 1, 0), (0, 1, 1), (1, 0, 0), (1, 0, 1), (1, 1, 0))


def spell(path: Sequence[int]) -> str:
    return "".join(STATES[j] for j in path)


def cell_name(letter: str, t: int, j: int) -> str:
    return f"{letter}{subscript(t + 1)}({STATES[j]})"


class Boxes:
    """Every probability is a number of tenths."""

    def __init__(self, dice: Dice, text: Text) -> None:
        start, *rows = ((n / 10, (10 - n) / 10) for n in dice.picks(range(1, 10), 5))
        self.text, self.codes, balls = text, dice.pick(_SEQUENCES), text("practice.balls").split()
        self.words = [balls[code] for code in self.codes]
        self.draft = Draft.of(STATES, balls, (0, 1), (start, rows[:2], rows[2:], None), self.words)
        self.hmm = build_hmm(self.draft)
        self.lattice = self.hmm.lattice(self.words)
        self.emitted: Floats = np.exp(self.lattice.scores.node)  # [t, j]

    def altered(self, **tables: Floats) -> Lattice:
        """The lattice of someone who has misread some of the scores."""
        return Lattice(list(STATES), replace(self.lattice.scores, **tables))

    @property
    def misread(self) -> dict[str, Lattice]:
        scores = self.lattice.scores
        return {
            "transposed": self.altered(transition=scores.transition.T),
            "no_emissions": self.altered(node=np.zeros_like(scores.node)),
            "no_start": self.altered(start=np.zeros_like(scores.start)),
        }

    def arriving(self, letter: str, positions: range) -> list[Line]:
        """The working of whole columns of α or δ."""
        table = np.exp(self.lattice.log_alpha if letter == "α" else self.lattice.log_delta)
        offers = r"(# \times # + # \times #)"
        if letter == "δ":
            offers = r"\max(# \times #,\; # \times #)"

        def line(t: int, j: int) -> Line:
            name, own = cell_name(letter, t, j), self.emitted[t, j]
            if t == 0:
                return products(name, [[self.hmm.start[j], own]], table[t, j])
            factors = np.c_[table[t - 1], self.hmm.transition[:, j]].ravel()
            return equation(name, offers + r" & {}\times # & {}= #", *factors, own, table[t, j])

        return [line(t, j) for t in positions for j in (0, 1)]

    def leaving(self, first: int) -> list[Line]:
        """The working of β's columns, from the end back to `first`."""
        beta = np.exp(self.lattice.log_beta)

        def line(t: int, i: int) -> Line:
            terms = np.c_[self.hmm.transition[i], self.emitted[t + 1], beta[t + 1]].tolist()
            return products(cell_name("β", t, i), terms, beta[t, i])

        return [line(t, i) for t in reversed(range(first, LENGTH - 1)) for i in (0, 1)]

    def place(
        self, page: str, scene: str, build: Callable[..., Scene], mark: str, *options: Hashable
    ) -> Place:
        choices = {
            "example": "boxes",
            "draft.boxes": self.draft,
            "chain.model": "hmm",
            "logs": False,
        }
        made = partial(chain_scene, build, ChainChoice(self.draft), options, self.text)
        return Place(page, scene, choices, made, mark)

    def problem(self, kind: str, questions: Sequence[Question], *more: Grid) -> Problem:
        text, hmm = self.text, self.hmm
        givens = [
            by_state(text("practice.start"), ["π"], hmm.start[:, None]),
            by_state(text("practice.transitions"), [f"→ {s}" for s in STATES], hmm.transition),
            by_state(text("practice.emissions"), hmm.symbols, hmm.emission),
        ]
        story = text("practice.boxes", words=", ".join(self.words))
        return Problem(text(f"practice.{kind}.statement", story=story), [*givens, *more], questions)


def by_state(title: str, columns: Sequence[str], table: Floats) -> Grid:
    rows = [[state, *map(decimal, row)] for state, row in zip(STATES, table, strict=True)]
    return Grid(title, ["", *columns], rows)
