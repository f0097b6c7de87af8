"""The MEMM: a MaxEnt classifier at each position, which also sees the previous label."""

import numpy as np

from seqviz.core import maxent
from seqviz.core.arrays import Floats, Ints
from seqviz.core.chain import Scores
from seqviz.core.linear import Labelled, globally, split
from seqviz.core.optimise import Loss


def loss(data: Labelled, penalty: float, forbidden: Floats | float = 0.0) -> Loss:
    """Training knows the true previous label, so it needs no lattice.

    `forbidden` is added to the moves' weights: -inf rules a move out.
    """
    observed, history = data.observed(), data.history()

    def at(weights: Floats) -> tuple[float, Floats]:
        state, moves = split(weights)
        scores = data.properties @ state
        scores += history @ (moves + forbidden)
        shares, log_z = maxent.normalise_scores(scores)
        expected = np.vstack([data.properties.T @ shares, history.T @ shares])
        return maxent.penalised(float(log_z.sum()), expected, observed, weights, penalty)

    return at


def for_decoding(node: Floats, moves: Floats, lengths: Ints) -> Scores:
    """Scores with the MEMM's best paths and shared transitions, for sequences laid end to end.

    The normaliser of a move depends only on the label that it leaves, so it joins that node.
    """
    top = node.max(axis=1, keepdims=True)
    leaving = np.roll(np.log(np.exp(node - top) @ np.exp(moves[:-1].T)) + top, -1, axis=0)
    leaving[np.cumsum(lengths) - 1] = 0
    return globally(node - leaving, moves)
