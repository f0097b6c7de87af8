"""A mixture of two coins: each row picks one, unseen, and tosses it. EM small enough to draw."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr, xlogy

from seqviz.core.arrays import Floats, log
from seqviz.core.bags import word_counts
from seqviz.core.categories import Categories
from seqviz.core.em import EMStep, expectation_maximisation
from seqviz.core.naive_bayes import NaiveBayes, Responsibilities, e_step, m_step

FACES = ["H", "T"]


class Bound(NamedTuple):
    """log-likelihood = q + entropy + gap, for any shares r. The gap is never negative."""

    q: Floats  # sum_n sum_c r_n(c) ln P(c, x_n)
    entropy: float  # -sum_n sum_c r_n(c) ln r_n(c)
    gap: Floats  # KL(r || the posterior)


def coins(weight: float, heads_a: float, heads_b: float) -> NaiveBayes:
    """Coin A is picked with probability `weight`."""
    table = np.array([[heads_a, 1 - heads_a], [heads_b, 1 - heads_b]])
    return NaiveBayes(["A", "B"], Categories([FACES]), np.array([weight, 1 - weight]), table)


def learn(
    start: NaiveBayes,
    rows: Sequence[str],
    iterations: int,
    hold_weight: bool = False,
    hold_b: bool = False,
) -> Iterator[EMStep[NaiveBayes, Responsibilities]]:
    """EM. The M step maximises each parameter apart, so any of them can be held still."""
    tosses = word_counts(FACES, rows)

    def maximise(expected: Responsibilities) -> NaiveBayes:
        best = m_step(start.classes, start.categories, expected.counts)
        table = np.array([best.table[0], (start if hold_b else best).table[1]])
        return replace(best, prior=(start if hold_weight else best).prior, table=table)

    return expectation_maximisation(
        start, lambda model: e_step(model, tosses), maximise, lambda model: 0.0, iterations
    )


def tallies(rows: Sequence[str], shares: Floats) -> Floats:
    """Each coin's heads and tails, when the rows are shared between them: [coin, face]."""
    return shares.T @ word_counts(FACES, rows)


def log_joint(rows: Sequence[str], weight: float, heads_a: ArrayLike, heads_b: ArrayLike) -> Floats:
    """ln P(coin, row) for whole grids of the two biases at once: (..., N, 2)."""
    heads, tails = word_counts(FACES, rows).T[:, :, None]
    bias = np.stack(np.broadcast_arrays(heads_a, heads_b), axis=-1)[..., None, :]
    joint: Floats = log([weight, 1 - weight]) + xlogy(heads, bias) + xlogy(tails, 1 - bias)
    return joint


def log_likelihood(joint: Floats) -> Floats:
    """sum_n ln sum_c P(c, x_n): the sum inside the logarithm is the whole difficulty."""
    total: Floats = np.logaddexp.reduce(joint, axis=-1).sum(axis=-1)
    return total


def lower_bound(joint: Floats, shares: Floats) -> Bound:
    """Split the log-likelihood by Jensen's inequality, with the (N, 2) shares held still."""
    log_posterior = joint - np.logaddexp.reduce(joint, axis=-1, keepdims=True)
    entropy = float(entr(shares).sum())
    cross_entropy = -(shares * log_posterior).sum(axis=(-2, -1))
    return Bound((shares * joint).sum(axis=(-2, -1)), entropy, cross_entropy - entropy)
