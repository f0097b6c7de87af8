"""Explaining a cell of delta, alpha or beta from the column beside it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from seqviz.core.arrays import Floats
from seqviz.figures.lattice import cell, word
from seqviz.scenes.chain.contests import Contest, contests
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.scene import Change, Line, Link, Note, Slot, Term

Kind = Literal["delta", "alpha", "beta"]
MarkOf = Callable[[int, int], str]

_RULES = {
    "delta": r"\val\delta_t(j) = \max_i\,[\val\delta_{t-1}(i) \mul \val\Move] \Node",
    "alpha": r"\val\alpha_t(j) = \Sum_i [\val\alpha_{t-1}(i) \mul \val\Move] \Node",
    "beta": r"\val\beta_t(i) = \Sum_j [\val\NextMove \NextNode \mul \val\beta_{t+1}(j)]",
}


def named(prefix: str) -> MarkOf:
    return lambda t, j: f"{prefix}:{t},{j}"


def shares(log_values: Floats) -> Floats:
    """Each value over the largest along the last axis, for shading; 0 if none is possible."""
    best = log_values.max(axis=-1, keepdims=True)
    relative: Floats = np.exp(log_values - np.where(best > -np.inf, best, 0))
    return relative


@dataclass(frozen=True)
class Sweep:
    """One of a chain's three tables, whose cells are the marks `mark(t, j)`."""

    chain: Chain
    kind: Kind
    mark: MarkOf = cell

    @property
    def table(self) -> Floats:
        table: Floats = getattr(self.chain.lattice, f"log_{self.kind}")
        return table

    def marks(self) -> Change:
        """Every cell's value and note, position by position; hidden labels too."""
        cells = list(np.ndindex(self.table.shape))
        explain = self._leaving if self.kind == "beta" else self._arriving
        return Change(
            [self.mark(t, j) for t, j in cells],
            text=[self.chain.scale.show(value) for value in self.table.ravel().tolist()],
            level=shares(self.table).ravel().tolist(),
            note=[explain(t, j) for t, j in cells],
        )

    def contest(self, t: int, j: int) -> Contest:
        """What each label in the neighbouring column offers to a cell."""
        gap = t if self.kind == "beta" else t - 1
        return self._contests[gap * self.chain.size + j]

    @cached_property
    def _contests(self) -> list[Contest]:
        scores, table = self.chain.scores, self.table
        if self.kind == "beta":
            offers = scores.moves + scores.node[1:, None] + table[1:, None]
        else:  # before the cell's own factor
            offers = table[:-1, None] + scores.moves.transpose(0, 2, 1)
        return contests(offers.reshape(-1, self.chain.size), maximum=self.kind == "delta")

    @cached_property
    def _terms(self) -> list[list[Term]]:
        labels = range(self.chain.size)
        return [[Term(self.mark(t, j)) for j in labels] for t in range(self.chain.length)]

    @cached_property
    def _rule(self) -> Line:
        return self.chain.scale.line(_RULES[self.kind], style="rule")

    def _result(self, t: int, j: int, *factors: Slot) -> Line:
        """The cell's value, as the product of its factors if it has several or they lead on."""
        slots = factors if len(factors) > 1 or any(isinstance(f, Term) for f in factors) else ()
        working = "{}= " + r" \mul ".join("#" * len(slots)) if slots else ""
        latex = rf"\val\{self.kind}_{{#}}(#) & {working} & {{}}= #"
        return self.chain.scale.line(
            latex, str(t + 1), self.chain.label(j), *slots, self._terms[t][j]
        )

    def _arriving(self, t: int, j: int) -> Note:
        chain, scale, here = self.chain, self.chain.scale, self.mark(t, j)
        if t == 0:
            rule = rf"\val\{self.kind}_1(j) = \val\Start \FirstNode"
            result = self._result(t, j, chain.start(j), *chain.own(t, j))
            lines = [scale.line(rule, style="rule"), result]
            return Note(chain.say("lattice.first", t, j), lines, [here], [word(t)])

        contest, before = self.contest(t, j), self._terms[t - 1]
        combined = scale.show(contest.result)
        rows = contest.rows(chain, lambda i: [before[i], chain.move(t - 1, i, j)])
        if not contest.maximum:
            rows.append(scale.line(r"\Sum & & {}= #", combined, style="row"))
        lines = [self._rule, *rows, self._result(t, j, combined, *chain.own(t, j))]
        links = self._links(j, contest, lambda i: (cell(t - 1, i), here))
        return Note(self._caption(t, j, contest), lines, [here], [word(t)], links)

    def _caption(self, t: int, j: int, contest: Contest) -> str:
        chain, won = self.chain, contest.winners
        if chain.scores.node[t, j] == -np.inf:
            return chain.say("lattice.cannot_emit", t, j)
        if contest.result == -np.inf:
            return chain.say("lattice.unreachable", t, j)
        if self.kind == "alpha":
            return chain.say("lattice.summed", t, j)
        key = "lattice.tied" if len(won) > 1 else "lattice.won"
        return chain.say(key, t, j, previous=chain.chip(won[0]), count=len(won))

    def _leaving(self, t: int, i: int) -> Note:
        chain, scale, here = self.chain, self.chain.scale, self.mark(t, i)
        if t == chain.length - 1:
            stop = chain.stop(i)
            rule = r"\val\beta_T(i) = \val " + ("s_i" if stop else "1")
            result = self._result(t, i, stop or "")
            caption = chain.say("lattice.last_stop" if stop else "lattice.last", t, i)
            return Note(caption, [scale.line(rule, style="rule"), result], [here])

        contest, after = self.contest(t, i), self._terms[t + 1]
        rows = contest.rows(chain, lambda j: [chain.move(t, i, j), *chain.own(t + 1, j), after[j]])
        lines = [self._rule, *rows, self._result(t, i)]
        links = self._links(i, contest, lambda j: (here, cell(t + 1, j)))
        return Note(chain.say("lattice.onward", t, i), lines, [here], [word(t + 1)], links)

    def _links(
        self, own: int, contest: Contest, ends: Callable[[int], tuple[str, str]]
    ) -> list[Link]:
        """Only cells that are drawn in the lattice have lines between them."""
        if self.mark is not cell or own not in self.chain.shown:
            return []
        values, best = contest.values, max(contest.values)
        return [
            Link(
                *ends(i),
                "loser" if contest.maximum and i not in contest.winners else "flow",
                round(math.exp(values[i] - best), 2),
            )
            for i in self.chain.shown
            if values[i] > -np.inf
        ]
