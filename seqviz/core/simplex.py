"""Functions on the set of all distributions over a few values."""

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
