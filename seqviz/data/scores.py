"""How well predictions match the truth."""

from collections import Counter
from collections.abc import Container, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seqviz.data.corpus import Sentence
from seqviz.data.spans import spans, task_of


class Ratio(NamedTuple):
    part: int
    whole: int

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None


class Score(NamedTuple):
    """The last three count whole entities or words, and are 0 of 0 for other labels."""

    accuracy: Ratio
    seen: Ratio
    unseen: Ratio
    precision: Ratio
    recall: Ratio
    f1: Ratio


def score(
    truth: Sequence[Sentence], guesses: Sequence[Sequence[str]], vocabulary: Container[str]
) -> Score:
    tally = Counter(
        (word in vocabulary, label == guess)
        for sentence, guessed in zip(truth, guesses, strict=True)
        for word, label, guess in zip(sentence.words, sentence.labels, guessed, strict=True)
    )
    seen, unseen = (Ratio(tally[s, True], tally[s, True] + tally[s, False]) for s in (True, False))
    sides = [sentence.labels for sentence in truth], guesses
    marks_spans = task_of({y for side in sides for labels in side for y in labels}) != "tagging"
    real, found = (
        {(n, span) for n, labels in enumerate(side) if marks_spans for span in spans(labels)}
        for side in sides
    )
    right = len(real & found)
    return Score(
        Ratio(seen.part + unseen.part, tally.total()),
        seen,
        unseen,
        precision=Ratio(right, len(found)),
        recall=Ratio(right, len(real)),
        f1=Ratio(2 * right, len(found) + len(real)),
    )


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
