"""Maximum entropy: P(y | x) = exp(sum_i w_i f_i(x, y)) / Z(x).

Each feature pairs a property of x with one label, so the weights form a (properties, labels) table.
"""

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np
from scipy.linalg.blas import daxpy
from scipy.special import logsumexp, softmax

from seqviz.core.arrays import Floats, Ints
from seqviz.core.optimise import TOLERANCE, Iterate, minimise


class Properties(Protocol):
    """An (N, properties) matrix: dense, sparse, or anything that multiplies like one."""

    @property
    def T(self) -> Any: ...

    def __getitem__(self, rows: Ints, /) -> Any: ...

    def __matmul__(self, other: Floats, /) -> Any: ...


def normalise_scores(scores: Floats) -> tuple[Floats, Floats]:
    """P(y | x) and log Z(x) from the (N, K) scores, which are overwritten."""
    shift = scores.max(initial=0) if np.ptp(scores) < 600 else scores.max(axis=1, keepdims=True)
    scores -= shift
    np.exp(scores, out=scores)
    totals = scores @ np.ones((scores.shape[1], 1))
    scores *= 1 / totals
    return scores, (np.log(totals) + shift)[:, 0]


def probabilities(properties: Properties, weights: Floats) -> Floats:
    return normalise_scores(properties @ weights)[0]


def observed_counts(properties: Properties, labels: Ints, classes: int) -> Floats:
    """How often each feature fires in the data: (properties, K)."""
    counts: Floats = properties.T @ np.eye(classes)[labels]
    return counts


def loss(
    properties: Properties, observed: Floats, weights: Floats, penalty: float
) -> tuple[float, Floats]:
    """Minus the log-likelihood plus penalty * |w|^2. Its gradient is expected minus observed."""
    shares, log_z = normalise_scores(properties @ weights)
    return penalised(float(log_z.sum()), properties.T @ shares, observed, weights, penalty)


def penalised(
    log_z: float, expected: Floats, observed: Floats, weights: Floats, penalty: float
) -> tuple[float, Floats]:
    """The loss and gradient of any log-linear model. The gradient overwrites `expected`."""
    value = log_z - np.vdot(observed, weights) + penalty * np.vdot(weights, weights)
    expected -= observed
    gradient = daxpy(weights.ravel(), expected.ravel(), a=2 * penalty)  # in place: += a * weights
    return float(value), gradient.reshape(weights.shape)


def step_scales(observed: Floats) -> Floats:
    """The loss curves more sharply along a common feature, so its weight takes smaller steps."""
    scales: Floats = (1 + observed.sum(axis=1, keepdims=True)) ** -0.35
    return scales


def fit(
    properties: Properties,
    observed: Floats,
    penalty: float,
    free: Floats | None = None,
    tolerance: float = TOLERANCE,
) -> Iterator[Iterate]:
    """Train from zero weights. Where `free` is 0, a weight stays 0: that feature is left out."""

    def objective(weights: Floats) -> tuple[float, Floats]:
        value, gradient = loss(properties, observed, weights, penalty)
        return value, gradient if free is None else gradient * free

    return minimise(objective, np.zeros(observed.shape), step_scales(observed), tolerance)


def most_even(features: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """The distribution of greatest entropy with E[f_i] = targets[i], and its weights.

    `features` is (constraints, outcomes). The weights are the Lagrange multipliers, and minimise
    the dual, log Z(w) - w . targets. If no distribution meets the targets, nor does the result.
    """

    def dual(weights: Floats) -> tuple[float, Floats]:
        scores = weights @ features
        return float(logsumexp(scores) - weights @ targets), features @ softmax(scores) - targets

    *_, last = minimise(dual, np.zeros(len(targets)), tolerance=1e-15, iterations=100)
    return softmax(last.weights @ features), last.weights
