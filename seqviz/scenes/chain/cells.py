"""Explaining a cell of delta, alpha or beta from the column beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from seqviz.core import paths
from seqviz.core.arrays import Floats
from seqviz.figures.lattice import cell, word
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.scene import Change, Line, Link, Note, Slot, Term

Kind = Literal["delta", "alpha", "beta"]
MarkOf = Callable[[int, int], str]

MOST_CANDIDATES_LISTED = 5

_RULES = {
    "delta": r"\val\delta_t(j) = \max_i\,[\val\delta_{t-1}(i) \mul \val\Move] \Node",
    "alpha": r"\val\alpha_t(j) = \Sum_i [\val\alpha_{t-1}(i) \mul \val\Move] \Node",
    "beta": r"\val\beta_t(i) = \Sum_j [\val\Move \NextNode \mul \val\beta_{t+1}(j)]",
}


def named(prefix: str) -> MarkOf:
    return lambda t, j: f"{prefix}:{t},{j}"


def shares(log_values: Floats) -> Floats:
    """Each value over the largest along the last axis, for shading; 0 if none is possible."""
    best = log_values.max(axis=-1, keepdims=True)
    relative: Floats = np.exp(log_values - np.where(best > -np.inf, best, 0))
    return relative


def candidate_rows(
    chain: Chain, candidates: Floats, factors: Callable[[int], list[Slot]], maximum: bool
) -> list[Line]:
    """One row for each label's candidate. Of many, the largest few, and a row for the rest."""
    scale, order = chain.scale, list(range(len(candidates)))
    listed = order
    if len(order) > MOST_CANDIDATES_LISTED:
        order = np.argsort(-candidates, kind="stable").tolist()
        listed = order[: MOST_CANDIDATES_LISTED - 1]
        listed = [i for i in listed if candidates[i] > -np.inf] or listed[:1]
    won, rows = paths.winners(candidates) & maximum, []
    for i in listed:
        slots = factors(i)
        latex = "# & " + r" \mul ".join("#" * len(slots)) + " & {}= #"
        result = scale.show(candidates[i])
        style = "row win" if won[i] else "row"
        rows.append(scale.line(latex, chain.label(i), *slots, result, style=style))
    if rest := order[len(listed) :]:
        combined = (np.maximum if maximum else np.logaddexp).reduce(candidates[rest])
        others = chain.text("lattice.rest_max" if maximum else "lattice.rest_sum", count=len(rest))
        latex = r"\cdots & # & {}= #"
        rows.append(scale.line(latex, others, scale.show(combined), style="row"))
    return rows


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

    def candidates(self, t: int, j: int) -> Floats:
        """What each previous label offers to the cell, before the cell's own factor."""
        offered: Floats = self.table[t - 1] + self.chain.scores.moves[t - 1, :, j]
        return offered

    def _result(self, t: int, j: int, *factors: Slot) -> Line:
        """The cell's value, as the product of its factors if it has several or they lead on."""
        slots = factors if len(factors) > 1 or any(isinstance(f, Term) for f in factors) else ()
        working = "{}= " + r" \mul ".join("#" * len(slots)) if slots else ""
        latex = rf"\val\{self.kind}_{{#}}(#) & {working} & {{}}= #"
        return self.chain.scale.line(
            latex, str(t + 1), self.chain.label(j), *slots, Term(self.mark(t, j))
        )

    def _arriving(self, t: int, j: int) -> Note:
        chain, scale, here = self.chain, self.chain.scale, self.mark(t, j)
        if t == 0:
            rule = rf"\val\{self.kind}_1(j) = \val\Start \FirstNode"
            result = self._result(t, j, chain.start(j), *chain.own(t, j))
            lines = [scale.line(rule, style="rule"), result]
            return Note(chain.say("lattice.first", t, j), lines, [here], [word(t)])

        maximum, offered = self.kind == "delta", self.candidates(t, j)
        combined = offered.max() if maximum else np.logaddexp.reduce(offered)
        rows = candidate_rows(
            chain, offered, lambda i: [Term(self.mark(t - 1, i)), chain.move(t - 1, i, j)], maximum
        )
        if not maximum:
            rows.append(scale.line(r"\Sum & & {}= #", scale.show(combined), style="row"))
        result = self._result(t, j, scale.show(combined), *chain.own(t, j))
        lines = [scale.line(_RULES[self.kind], style="rule"), *rows, result]
        links = self._links(offered, lambda i: (self.mark(t - 1, i), here))
        return Note(self._caption(t, j, offered), lines, [here], [word(t)], links)

    def _caption(self, t: int, j: int, offered: Floats) -> str:
        chain = self.chain
        if chain.scores.node[t, j] == -np.inf:
            return chain.say("lattice.cannot_emit", t, j)
        if offered.max() == -np.inf:
            return chain.say("lattice.unreachable", t, j)
        if self.kind == "alpha":
            return chain.say("lattice.summed", t, j)
        won = np.flatnonzero(paths.winners(offered))
        key = "lattice.tied" if len(won) > 1 else "lattice.won"
        return chain.say(key, t, j, previous=chain.chip(int(offered.argmax())), count=len(won))

    def _leaving(self, t: int, i: int) -> Note:
        chain, scale, here = self.chain, self.chain.scale, self.mark(t, i)
        if t == chain.length - 1:
            stop = chain.stop(i)
            rule = r"\val\beta_T(i) = \val " + ("s_i" if stop else "1")
            result = self._result(t, i, stop or "")
            caption = chain.say("lattice.last_stop" if stop else "lattice.last", t, i)
            return Note(caption, [scale.line(rule, style="rule"), result], [here])

        def factors(j: int) -> list[Slot]:
            return [chain.move(t, i, j), *chain.own(t + 1, j), Term(self.mark(t + 1, j))]

        onward = chain.scores.moves[t, i] + chain.scores.node[t + 1] + self.table[t + 1]
        rows = candidate_rows(chain, onward, factors, maximum=False)
        lines = [scale.line(_RULES["beta"], style="rule"), *rows, self._result(t, i)]
        links = self._links(onward, lambda j: (here, self.mark(t + 1, j)))
        return Note(chain.say("lattice.onward", t, i), lines, [here], [word(t + 1)], links)

    def _links(self, candidates: Floats, ends: Callable[[int], tuple[str, str]]) -> list[Link]:
        """Only the table that is drawn as the lattice has lines between its cells."""
        if self.mark is not cell:
            return []
        weights = shares(candidates).round(2).tolist()
        won = paths.winners(candidates) if self.kind == "delta" else candidates > -np.inf
        return [
            Link(*ends(i), "flow" if won[i] else "loser", weights[i])
            for i in self.chain.shown
            if candidates[i] > -np.inf
        ]
