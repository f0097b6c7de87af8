"""MaxEnt trained on a labelled table: a weight for each value with each label."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.sparse import csr_array, hstack

from seqviz.core import maxent
from seqviz.core.arrays import Floats
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Labelled, while_alive
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, whole
from seqviz.scenes.scene import Change, Line, Note, Term

PENALTY = 0.5
BIAS = -1  # the row of the weights that always fire

_MOST_WORK = 2_000_000  # rows times weights: more than this is no longer trained at once


def training_rows(data: Labelled) -> list[int]:
    return data.spread(_MOST_WORK // (len(data.names) * len(data.classes)))


def train(data: Labelled, penalty: float, copied: Sequence[int] = ()) -> Floats:
    """A row of weights for each column, then for each copied column again, and last the bias."""
    rows = training_rows(data)
    indicators = csr_array(data.indicators[rows])
    properties = hstack([indicators, indicators[:, list(copied)], np.ones((len(rows), 1))]).tocsr()
    observed = maxent.observed_counts(properties, data.labels[rows], len(data.classes))
    *_, last = maxent.fit(properties, observed, penalty, tolerance=1e-10)
    return last.weights


@while_alive
def weights_of(data: Labelled) -> Floats:
    return train(data, PENALTY)


def weight(column: int, c: int) -> Term:
    return Term(f"w:{column},{c}")


def feature_names(data: Labelled, text: Text) -> dict[int, str]:
    return {BIAS: text("maxent.bias")} | data.names


def weight_marks(data: Labelled, text: Text) -> Change:
    names, used = feature_names(data, text), len(training_rows(data))
    key = "maxent.weight" if used == len(data.labels) else "maxent.weight_sampled"
    cells = list(product(names, range(len(data.classes))))
    marks = [str(weight(*at).mark) for at in cells]
    notes = [
        Note(
            text(key, value=names[k], label=data.chip(c), rows=whole(used), penalty=PENALTY),
            [Line("w = #", [Term(mark)])],
            [mark],
        )
        for (k, c), mark in zip(cells, marks, strict=True)
    ]
    return Change(marks, [fixed(weights_of(data)[at]) for at in cells], note=notes)


def score_line(firing: Sequence[int], c: int, result: str) -> Line:
    return sum_line([weight(k, c) for k in firing], Term(result), signed=True)
