"""What the MEMM and the CRF share: weights for a word's properties, and for the label before.

Their weights are one table with a column for each label. Its rows are the F properties, then the
K previous labels, then the start. They differ only in where they normalise.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from seqviz.core.arrays import Floats, Ints
from seqviz.core.chain import Scores
from seqviz.core.maxent import Properties, step_scales
from seqviz.core.optimise import TOLERANCE, Iterate, Loss, minimise


class Labelled(NamedTuple):
    """Sequences laid end to end."""

    properties: Properties  # (N, F)
    labels: Ints  # (N,)
    lengths: Ints
    classes: int

    def previous(self) -> Ints:
        """Each token's previous label, with K for the start."""
        previous = np.roll(self.labels, 1)
        previous[np.cumsum(self.lengths) - self.lengths] = self.classes
        return previous

    def history(self) -> csr_array:
        """The previous label as indicators: (N, K + 1)."""
        size = len(self.labels)
        entries = np.ones(size), self.previous(), np.arange(size + 1)
        return csr_array(entries, shape=(size, self.classes + 1))

    def observed(self) -> Floats:
        """How often each feature fires on the true labels: (F + K + 1, K)."""
        return self.tally(np.eye(self.classes)[self.labels])

    def tally(self, shares: Floats) -> Floats:
        """Each token adds its row of `shares` to its properties, and to the label before."""
        return np.vstack([self.properties.T @ shares, self.history().T @ shares])


def fit(
    loss: Callable[[Labelled, float, Floats | float], Loss],
    data: Labelled,
    penalty: float,
    forbidden: Floats | float = 0.0,
    tolerance: float = TOLERANCE,
) -> Iterator[Iterate]:
    """Train from zero weights, with the MEMM's loss or the CRF's."""
    totals = data.tally(np.ones((len(data.labels), 1)))
    start = np.zeros((len(totals), data.classes))
    return minimise(loss(data, penalty, forbidden), start, step_scales(totals), tolerance)


def split(weights: Floats) -> tuple[Floats, Floats]:
    """The (F, K) state weights, and the (K + 1, K) weights of moves, from the start last."""
    properties = len(weights) - weights.shape[1] - 1
    return weights[:properties], weights[properties:]


def globally(node: Floats, moves: Floats) -> Scores:
    """The CRF leaves its scores as they are. `moves` is (K + 1, K), or one for each position."""
    start, transition = (
        (moves[-1], moves[:-1]) if moves.ndim == 2 else (moves[0, -1], moves[1:, :-1])
    )
    return Scores(start, node, transition, np.zeros(node.shape[1]))


def local_log_z(node: Floats, moves: Floats) -> Floats:
    """log Z[t, i]: the sum over the next labels, from each previous one: (T, K + 1)."""
    totals: Floats = np.logaddexp.reduce(node[:, None, :] + moves, axis=2)
    return totals


def locally(node: Floats, moves: Floats) -> Scores:
    """The MEMM makes the ways out of each label sum to 1. A label with no way out stays so."""
    log_z = local_log_z(node, moves)[:, :, None]
    return globally(
        np.zeros_like(node), node[:, None, :] + moves - np.where(log_z > -np.inf, log_z, 0)
    )
