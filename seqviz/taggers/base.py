"""What every tagger offers, given that it can turn words into scores."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from seqviz.core import batch, batch_paths
from seqviz.core.arrays import Floats, Ints
from seqviz.core.chain import Scores, constrain, through
from seqviz.core.lattice import Lattice
from seqviz.core.packing import spans
from seqviz.data.spans import Rules, task_of
from seqviz.errors import InputError

Words = Sequence[str]


class Part(NamedTuple):
    """One term of the log score, as it is on the best path and on its rival."""

    kind: str  # "feature", "prior", "emission", "move", "stop" or "normaliser"
    position: int  # from 0; a move belongs to the position that it enters
    name: str  # of a feature
    best: float
    rival: float

    @property
    def difference(self) -> float:
        return self.best - self.rival


class Explanation(NamedTuple):
    best: list[str]
    rival: list[str]
    difference: float  # between their log scores, and the sum of the parts' differences
    parts: list[Part]


class Tagger(ABC):
    model: str
    labels: list[str]
    vocabulary: Collection[str]
    rules: Rules | None = None  # what span labels allow, if decoding keeps to that

    @abstractmethod
    def scores(self, words: Words) -> Scores:
        """One sentence's scores, in the model's own form."""

    @abstractmethod
    def batch_scores(self, sentences: Sequence[Words]) -> Scores:
        """Scores that weigh paths as `scores` does, with shared transitions, end to end."""

    @abstractmethod
    def parts(self, words: Words, best: Sequence[int], rival: Sequence[int]) -> list[Part]:
        """The terms of the score in which two paths differ."""

    @abstractmethod
    def weights(self) -> tuple[list[str], Floats, Floats | None]:
        """The properties' names, their (F, K) log weights, and any (K + 1, K) weights of moves."""

    @property
    def task(self) -> str:
        return task_of(self.labels)

    def unseen(self, words: Words) -> list[bool]:
        """Which of the words never occurred in training."""
        return [word not in self.vocabulary for word in words]

    def lattice(self, words: Words) -> Lattice:
        if isinstance(words, str):
            raise InputError("not_words", sentence=words)
        if len(words) == 0:
            raise InputError("no_observations")
        lattice = Lattice(self.labels, self._ruled(self.scores(words)))
        lattice.require_a_path()
        return lattice

    def tag(self, sentences: Sequence[Words]) -> list[list[str]]:
        """The best path's labels for each sentence."""
        filled, lengths = _filled(sentences)
        labels = []
        if filled:
            scores = self._ruled(self.batch_scores(filled))
            labels = batch_paths.best_labels(self.labels, scores, lengths[lengths > 0])
        return [labels[rows] for rows in spans(lengths)]

    def marginals(self, sentences: Sequence[Words]) -> list[Floats]:
        """Each sentence's `lattice(...).marginals`, for all of them at once."""
        filled, lengths = _filled(sentences)
        found = np.empty((0, len(self.labels)))
        if filled:
            found = batch.marginals(self._ruled(self.batch_scores(filled)), lengths[lengths > 0])
        return [found[rows] for rows in spans(lengths)]

    def explain(self, words: Words, position: int, label: str) -> Explanation:
        """Why the best path beats the best path that has `label` at `position`, from 0."""
        best = self.lattice(words)
        if not 0 <= position < len(words):
            raise InputError("no_such_position", position=position, last=len(words) - 1)
        if label not in self.labels:
            raise InputError("no_such_label", label=label, known=", ".join(self.labels))
        rival = Lattice(self.labels, through(best.scores, position, self.labels.index(label)))
        if rival.best_score == -np.inf:
            raise InputError("no_path_through", label=label, word=words[position])
        parts = self.parts(words, best.best_indices, rival.best_indices)
        parts.sort(key=lambda part: -abs(part.difference))
        return Explanation(
            best.best_path, rival.best_path, best.best_score - rival.best_score, parts
        )

    def _ruled(self, scores: Scores) -> Scores:
        return constrain(scores, *self.rules) if self.rules else scores


def _filled(sentences: Sequence[Words]) -> tuple[list[Words], Ints]:
    """The sentences that have words, and the lengths of all."""
    for sentence in sentences:
        if isinstance(sentence, str):
            raise InputError("not_words", sentence=sentence)
    return list(filter(len, sentences)), np.fromiter(map(len, sentences), np.intp)
