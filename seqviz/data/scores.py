"""How well predictions match the truth."""

from collections import Counter
from collections.abc import Hashable, Sequence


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


def purity(clusters: Sequence[int], labels: Sequence[Hashable]) -> float:
    """The share of rows whose true label is the commonest in their cluster."""
    return sum(agreeing for _, agreeing, _ in majorities(clusters, labels).values()) / len(labels)
