"""Naive Bayes for categorical features: P(y, x) = P(y) * prod_j P_j(x_j | y).

With labels, it is estimated from counts. Without them, from expected counts, by EM.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from seqviz.core.arrays import Floats, check_smoothing, log, normalise
from seqviz.core.categories import Categories, Row, is_missing
from seqviz.core.em import EMStep, expectation_maximisation
from seqviz.errors import InputError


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
        if len(labels) != len(rows):
            raise InputError("label_count", labels=len(labels), rows=len(rows))
        for number, label in enumerate(labels, start=1):
            if is_missing(label):
                raise InputError("missing_label", row=number)
        index = {label: c for c, label in enumerate(dict.fromkeys(labels))}
        certain = np.eye(len(index))[[index[label] for label in labels]]
        counts = count(categories.indicators(rows), certain)
        return m_step(list(index), categories, counts, smoothing, prior_smoothing)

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
    ) -> Iterator[EMStep["NaiveBayes", Responsibilities]]:
        """Learn from rows with no labels, from `start` or else from random tables."""
        check_smoothing(smoothing)
        first = start or NaiveBayes.random(Categories.of(rows), classes, seed)
        indicators = first.categories.indicators(rows)
        return expectation_maximisation(
            first,
            lambda model: e_step(model, indicators),
            lambda expected: m_step(first.classes, first.categories, expected.counts, smoothing),
            lambda model: smoothing * float(log(model.table).sum()) if smoothing else 0.0,
            iterations,
        )

    def posterior(self, row: Row) -> dict[Any, float]:
        """P(y | x) for each class. Missing cells and unseen values are left out of the product."""
        shares = e_step(self, self.categories.indicators([row])).shares[0]
        return dict(zip(self.classes, shares.tolist(), strict=True))


def count(indicators: csr_array, shares: Floats) -> Counts:
    """Each row adds its share of itself, (N, C), to each class."""
    return Counts(classes=shares.sum(axis=0), values=(indicators.T @ shares).T)


def e_step(model: NaiveBayes, indicators: csr_array) -> Responsibilities:
    """Share each row among the classes by Bayes' rule, and count the shares."""
    log_joint = log(model.prior) + indicators @ log(model.table).T
    log_evidence = np.logaddexp.reduce(log_joint, axis=1)
    if log_evidence.min() == -np.inf:
        raise InputError("impossible_row", row=int(log_evidence.argmin()) + 1)
    shares = np.exp(log_joint - log_evidence[:, None])
    return Responsibilities(log_joint, log_evidence, shares, count(indicators, shares))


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
