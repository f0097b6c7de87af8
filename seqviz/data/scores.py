"""How well predictions match the truth."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray


def majorities(
    clusters: Sequence[int], labels: Sequence[Hashable]
) -> dict[int, tuple[Hashable, int, int]]:
    """For each cluster: its commonest true label, the rows that have it, and all its rows."""
    members: dict[int, Counter[Hashable]] = {}
    for cluster, label in zip(clusters, labels, strict=True):
        members.setdefault(cluster, Counter())[label] += 1
    return {
        cluster: (*counts.most_common(1)[0], counts.total())
        for cluster, counts in sorted(members.items())
    }


def confusion(clusters: Sequence[int], labels: Sequence[int], size: int) -> NDArray[np.intp]:
    """How many rows of each true label fall in each cluster: [cluster, label]."""
    pairs = np.array(clusters) * size + np.array(labels)
    return np.bincount(pairs, minlength=size * size).reshape(size, size)


def matching(table: NDArray[np.intp]) -> list[int]:
    """The label for each cluster, one to one, that makes the most rows of a confusion agree."""
    from scipy.optimize import linear_sum_assignment  # slow to import

    labels: list[int] = linear_sum_assignment(table, maximize=True)[1].tolist()
    return labels


def purity(clusters: Sequence[int], labels: Sequence[Hashable]) -> float:
    """The share of rows whose true label is the commonest in their cluster."""
    return sum(agreeing for _, agreeing, _ in majorities(clusters, labels).values()) / len(labels)
