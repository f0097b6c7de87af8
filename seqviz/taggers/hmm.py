"""An HMM tagger, trained by counting.

Its symbols are the words of the corpus, and one more for each spelling, which stands for all the
unseen words spelled that way. Smoothing adds a pseudo-count to every start, transition and stop,
and to every symbol, where it is shared among the labels as the symbol's spelling suggests.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from seqviz.core import batch
from seqviz.core.arrays import Ints, check_smoothing
from seqviz.core.hmm import HMM, estimate
from seqviz.core.hmm_counts import Counts, count
from seqviz.core.lattice import Lattice
from seqviz.data.corpus import Sentence
from seqviz.errors import InputError
from seqviz.taggers.spelling import SpellingModel

DEFAULT_SMOOTHING = 0.1


@dataclass(frozen=True, eq=False)
class HMMTagger:
    hmm: HMM
    vocabulary: dict[str, int]
    spelling: SpellingModel
    smoothing: float
    counts: Counts  # as found in the corpus
    smoothed: Counts  # with the pseudo-counts: what `hmm` is the ratios of

    @classmethod
    def train(cls, corpus: Sequence[Sentence], smoothing: float) -> Self:
        check_smoothing(smoothing)
        labels = sorted({label for sentence in corpus for label in sentence.labels})
        label_index = {label: j for j, label in enumerate(labels)}
        vocabulary: dict[str, int] = {}
        states = [label_index[label] for sentence in corpus for label in sentence.labels]
        codes = [vocabulary.setdefault(w, len(vocabulary)) for s in corpus for w in s.words]
        lengths = np.array([len(sentence.words) for sentence in corpus])
        counts = count(np.array(states), np.array(codes), lengths, (len(labels), len(vocabulary)))

        spelling = SpellingModel.train(list(vocabulary), counts.emission.T)
        guesses = np.vstack(
            [spelling.guess[list(map(spelling.finest, vocabulary))], spelling.guess]
        )
        emissions = np.pad(counts.emission, ((0, 0), (0, len(spelling.index))))
        smoothed = Counts(
            start=counts.start + smoothing,
            transition=counts.transition + smoothing,
            stop=counts.stop + smoothing,
            emission=emissions + smoothing * guesses.T,
        )
        hmm = estimate(labels, [*vocabulary, *spelling.index], smoothed)
        return cls(hmm, vocabulary, spelling, smoothing, counts, smoothed)

    @property
    def labels(self) -> list[str]:
        return self.hmm.states

    def unseen(self, words: Sequence[str]) -> list[bool]:
        """Which of the words never occurred in training."""
        return [word not in self.vocabulary for word in words]

    def encode(self, words: Sequence[str]) -> Ints:
        """Each word's symbol: itself if seen, else its lower case if seen, else its spelling."""
        if isinstance(words, str):
            raise InputError("not_words", sentence=words)
        if len(words) == 0:
            raise InputError("no_observations")
        symbols = {word: self._symbol(word) for word in dict.fromkeys(words)}
        return np.array([symbols[word] for word in words])

    def lattice(self, words: Sequence[str]) -> Lattice:
        lattice = Lattice(self.labels, self.hmm.scores(self.encode(words)))
        lattice.require_a_path()
        return lattice

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """The best path's labels for each sentence."""
        for sentence in sentences:
            if isinstance(sentence, str):
                raise InputError("not_words", sentence=sentence)
        filled = [sentence for sentence in sentences if len(sentence)]
        if not filled:
            return [[] for _ in sentences]
        scores = self.hmm.scores(self.encode([word for sentence in filled for word in sentence]))
        indices, best = batch.best_paths(scores, np.array([len(sentence) for sentence in filled]))
        if best.min() == -np.inf:
            self.lattice(filled[int(best.argmin())])  # raises, naming where its paths end
        labels = iter([self.labels[j] for j in indices.tolist()])
        return [[next(labels) for _ in sentence] for sentence in sentences]

    def _symbol(self, word: str) -> int:
        if word in self.vocabulary:
            return self.vocabulary[word]
        if self.smoothing == 0:
            raise InputError("unseen_word", word=word)
        if word.lower() in self.vocabulary:
            return self.vocabulary[word.lower()]
        return len(self.vocabulary) + self.spelling.finest(word)
