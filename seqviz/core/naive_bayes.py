"""Naive Bayes for categorical features: P(y, x) = P(y) * prod_j P_j(x_j | y).

With labels, it is estimated from counts. Without them, from expected counts, by EM.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from seqviz.core.arrays import Floats, Ints, check_smoothing, log, normalise
from seqviz.core.categories import Categories, Indicators, Row, is_missing
from seqviz.core.em import EMStep, expectation_maximisation
from seqviz.errors import InputError

_NEVER = -1e290  # stands for log 0 inside one product, since 0 * -inf would be NaN

Constraint = Callable[[Floats], Floats]  # rules out some classes for some rows: (N, C) to (N, C)


@dataclass(frozen=True, eq=False)
class Counts:
    """Whole counts when the labels are known, and fractional ones when they are not."""

    classes: Floats  # (C,) rows in each class
    values: Floats  # (C, columns) rows in each class that have each value


@dataclass(frozen=True, eq=False)
class Responsibilities:
    """The result of an E step on N rows."""

    log_joint: Floats  # (N, C) log P(y, x)
    log_evidence: Floats  # (N,) log P(x)
    shares: Floats  # (N, C) P(y | x)
    counts: Counts

    @property
    def log_likelihood(self) -> float:
        return float(self.log_evidence.sum())


@dataclass(frozen=True, eq=False)
class NaiveBayes:
    classes: list[Any]
    categories: Categories
    prior: Floats  # (C,) P(y)
    table: Floats  # (C, columns) P_j(value | y), the features side by side

    @staticmethod
    def fit(
        rows: Sequence[Row],
        labels: Sequence[Hashable],
        smoothing: float = 1.0,
        prior_smoothing: float = 0.0,
    ) -> "NaiveBayes":
        """Count the labelled rows. The smoothing is added to every count."""
        check_smoothing(smoothing)
        check_smoothing(prior_smoothing)
        categories = Categories.of(rows)
        classes, counts = count_labelled(categories.indicators(rows), labels)
        return m_step(classes, categories, counts, smoothing, prior_smoothing)

    @staticmethod
    def random(categories: Categories, classes: int, seed: int) -> "NaiveBayes":
        """Equal classes whose tables are noise, well away from 0 and 1: a start for EM."""
        if classes < 1:
            raise InputError("too_small", name="classes", value=classes, least=1)
        noise = np.random.default_rng(seed).uniform(0.25, 0.75, (classes, len(categories.feature)))
        prior = np.full(classes, 1 / classes)
        return NaiveBayes(list(range(classes)), categories, prior, categories.normalise(noise))

    @staticmethod
    def leaning(categories: Categories, lean: float) -> "NaiveBayes":
        """Two equal classes. One weighs each feature's first value by `lean` and its others by
        1 - lean; the other does the opposite. At 0.5 nothing tells them apart."""
        first = np.diff(categories.feature, prepend=-1) > 0
        weights = np.array([np.where(first, lean, 1 - lean), np.where(first, 1 - lean, lean)])
        return NaiveBayes([0, 1], categories, np.full(2, 0.5), categories.normalise(weights))

    @staticmethod
    def em(
        rows: Sequence[Row],
        classes: int = 2,
        seed: int = 0,
        iterations: int = 50,
        smoothing: float = 0.0,
        start: "NaiveBayes | None" = None,
        constrain: Constraint = lambda log_joint: log_joint,
    ) -> Iterator[EMStep["NaiveBayes", Responsibilities]]:
        """Learn from rows with no labels, from `start` or else from random tables."""
        check_smoothing(smoothing)
        first = start or NaiveBayes.random(Categories.of(rows), classes, seed)
        return learn(first, first.categories.indicators(rows), iterations, smoothing, constrain)

    def posterior(self, row: Row) -> dict[Any, float]:
        """P(y | x) for each class. Missing cells and unseen values are left out of the product."""
        shares = e_step(self, self.categories.indicators([row])).shares[0]
        return dict(zip(self.classes, shares.tolist(), strict=True))


def count(indicators: Indicators, shares: Floats) -> Counts:
    """Each row adds its share of itself, (N, C), to each class."""
    return Counts(classes=shares.sum(axis=0), values=(indicators.T @ shares).T)


def count_labelled(indicators: Indicators, labels: Sequence[Hashable]) -> tuple[list[Any], Counts]:
    """The classes, in order of appearance, and their counts: each row wholly in its own class."""
    if len(labels) != indicators.shape[0]:
        raise InputError("label_count", labels=len(labels), rows=indicators.shape[0])
    for number, label in enumerate(labels, start=1):
        if is_missing(label):
            raise InputError("missing_label", row=number)
    index = {label: c for c, label in enumerate(dict.fromkeys(labels))}
    return list(index), count(indicators, np.eye(len(index))[[index[y] for y in labels]])


def log_likelihoods(model: NaiveBayes, indicators: Indicators) -> Floats:
    """log P(x | y) = sum of count * log P(value | y), where 0 * log 0 is 0: (N, C)."""
    # Stored class by class, so that each later operation across the classes runs along the rows.
    sums = np.asfortranarray(indicators @ np.maximum(log(model.table), _NEVER).T)
    return np.where(sums <= _NEVER, -np.inf, sums)


def log_factors(model: NaiveBayes, columns: Sequence[int]) -> Floats:
    """The terms of log P(y, x) for one row: the prior, then each of its values: (1 + F, C)."""
    return log(np.vstack([model.prior, model.table[:, list(columns)].T]))


def e_step(
    model: NaiveBayes, indicators: Indicators, constrain: Constraint = lambda log_joint: log_joint
) -> Responsibilities:
    """Share each row among the classes by Bayes' rule, and count the shares."""
    log_joint = constrain(log_likelihoods(model, indicators) + log(model.prior))
    best = log_joint.max(axis=1, keepdims=True)
    if best.min() == -np.inf:
        raise InputError("impossible_row", row=int(best.argmin()) + 1)
    shares = np.exp(log_joint - best)
    totals = shares.sum(axis=1, keepdims=True)
    shares /= totals
    log_evidence = (best + np.log(totals))[:, 0]
    return Responsibilities(log_joint, log_evidence, shares, count(indicators, shares))


def only_labels(labels: Ints) -> Constraint:
    """Hold each row to its class. A label of -1 leaves the row free."""

    def constrain(log_joint: Floats) -> Floats:
        allowed = (labels[:, None] < 0) | (labels[:, None] == np.arange(log_joint.shape[1]))
        return np.where(allowed, log_joint, -np.inf)

    return constrain


def only_the_best(log_joint: Floats) -> Floats:
    """Hard EM: hold each row to the class that explains it best."""
    return only_labels(log_joint.argmax(axis=1))(log_joint)


def m_step(
    classes: list[Any],
    categories: Categories,
    counts: Counts,
    smoothing: float = 0.0,
    prior_smoothing: float = 0.0,
) -> NaiveBayes:
    """Count over total, whether the counts are whole or fractional."""
    prior = normalise(counts.classes + prior_smoothing)
    return NaiveBayes(classes, categories, prior, categories.normalise(counts.values + smoothing))


def learn(
    start: NaiveBayes,
    indicators: Indicators,
    iterations: int,
    smoothing: float = 0.0,
    constrain: Constraint = lambda log_joint: log_joint,
) -> Iterator[EMStep[NaiveBayes, Responsibilities]]:
    """EM: the two steps in turn. Smoothing is a prior on the tables."""
    return expectation_maximisation(
        start,
        lambda model: e_step(model, indicators, constrain),
        lambda expected: m_step(start.classes, start.categories, expected.counts, smoothing),
        lambda model: smoothing * float(log(model.table).sum()) if smoothing else 0.0,
        iterations,
    )
