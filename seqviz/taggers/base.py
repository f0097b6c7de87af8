"""What every tagger offers, given that it can turn words into scores."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

import numpy as np

from seqviz.core import batch
from seqviz.core.chain import Scores
from seqviz.core.lattice import Lattice
from seqviz.errors import InputError

Words = Sequence[str]


class Tagger(ABC):
    labels: list[str]
    vocabulary: Collection[str]

    @abstractmethod
    def scores(self, words: Words) -> Scores:
        """One sentence's scores, in the model's own form."""

    @abstractmethod
    def batch_scores(self, sentences: Sequence[Words]) -> Scores:
        """Scores with the same best paths and shared transitions, for sentences end to end."""

    def unseen(self, words: Words) -> list[bool]:
        """Which of the words never occurred in training."""
        return [word not in self.vocabulary for word in words]

    def lattice(self, words: Words) -> Lattice:
        if isinstance(words, str):
            raise InputError("not_words", sentence=words)
        if len(words) == 0:
            raise InputError("no_observations")
        lattice = Lattice(self.labels, self.scores(words))
        lattice.require_a_path()
        return lattice

    def tag(self, sentences: Sequence[Words]) -> list[list[str]]:
        """The best path's labels for each sentence."""
        for sentence in sentences:
            if isinstance(sentence, str):
                raise InputError("not_words", sentence=sentence)
        filled = [sentence for sentence in sentences if len(sentence)]
        if not filled:
            return [[] for _ in sentences]
        lengths = np.array([len(sentence) for sentence in filled])
        indices, best = batch.best_paths(self.batch_scores(filled), lengths)
        if best.min() == -np.inf:
            self.lattice(filled[int(best.argmin())])  # raises, naming where its paths end
        labels = np.array(self.labels, dtype=object)[indices].tolist()
        ends = np.cumsum([len(sentence) for sentence in sentences]).tolist()
        return [
            labels[end - len(sentence) : end] for sentence, end in zip(sentences, ends, strict=True)
        ]
