"""One candidate from each label, of which the best is kept or all are summed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seqviz.core import paths
from seqviz.core.arrays import Floats
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.scene import Line, Slot

MOST_CANDIDATES_LISTED = 5

Factors = Callable[[int], list[Slot]]  # what a label's candidate is the product of


class Contest(NamedTuple):
    values: list[float]  # in logs
    maximum: bool
    result: float
    winners: list[int]  # a sum has none
    listed: list[int]  # every label; or of many, those with the largest candidates
    rest: float  # the best or the sum of the others

    def rows(self, chain: Chain, factors: Factors) -> list[Line]:
        show, rows = chain.scale.show, []
        for i in self.listed:
            slots = factors(i)
            style = "row win" if i in self.winners else "row"
            result = [show(self.values[i])] if len(slots) > 1 else []
            rows.append(Line(chain.row_latex[len(slots)], (chain.label(i), *slots, *result), style))
        if count := len(self.values) - len(self.listed):
            others = chain.text(f"lattice.rest_{'max' if self.maximum else 'sum'}", count=count)
            rows.append(Line(r"\cdots & # & {}= #", (others, show(self.rest)), "row"))
        return rows


def contests(candidates: Floats, maximum: bool) -> list[Contest]:
    """One for each row of (N, K) candidates. A lattice has thousands, judged all at once."""
    combine, (count, size) = np.maximum if maximum else np.logaddexp, candidates.shape
    listed, rests = [list(range(size))] * count, [-np.inf] * count
    if size > MOST_CANDIDATES_LISTED:
        order, most = np.argsort(-candidates, axis=1, kind="stable"), MOST_CANDIDATES_LISTED - 1
        ranked = np.take_along_axis(candidates, order, axis=1)
        possible = (ranked > -np.inf).sum(axis=1).clip(1, most).tolist()
        listed = [top[:n] for top, n in zip(order[:, :most].tolist(), possible, strict=True)]
        rests = combine.reduce(ranked[:, most:], axis=1).tolist()
    winners: list[list[int]] = [[] for _ in range(count)]
    for n, i in np.argwhere(paths.winners(candidates.T).T & maximum).tolist():
        winners[n].append(i)
    results = combine.reduce(candidates, axis=1).tolist()
    return [*map(Contest, candidates.tolist(), [maximum] * count, results, winners, listed, rests)]


def candidate_rows(chain: Chain, candidates: Floats, factors: Factors, maximum: bool) -> list[Line]:
    """One row for each label's candidate. Of many, the largest few, and a row for the rest."""
    return contests(candidates[None], maximum)[0].rows(chain, factors)
