"""Functions on the set of all distributions over a few values."""

from itertools import combinations

import numpy as np
from scipy.special import xlogy

from seqviz.core.arrays import Floats


def triangle(divisions: int) -> Floats:
    """Every distribution over three values whose probabilities are multiples of 1 / divisions."""
    whole = [
        (a, b, divisions - a - b) for a in range(divisions + 1) for b in range(divisions + 1 - a)
    ]
    return np.array(whole, dtype=np.float64) / divisions


def log_likelihood(counts: Floats, distributions: Floats) -> Floats:
    """sum_v n_v ln theta_v, for each distribution theta. A value never seen adds nothing."""
    total: Floats = xlogy(counts, distributions).sum(axis=-1)
    return total


def entropy(distributions: Floats) -> Floats:
    """-sum_v p_v ln p_v."""
    return -log_likelihood(distributions, distributions)


def segment(feature: Floats, target: float) -> Floats:
    """The two ends of the stretch of the triangle on which E[feature] = target: (2, 3)."""
    ends = []
    for a, b in combinations(range(3), 2):
        if (
            min(feature[a], feature[b])
            <= target
            <= max(feature[a], feature[b])
            != min(feature[a], feature[b])
        ):
            share = (target - feature[a]) / (feature[b] - feature[a])
            ends.append((1 - share) * np.eye(3)[a] + share * np.eye(3)[b])
    return np.unique(np.round(ends, 12), axis=0)[[0, -1]]
