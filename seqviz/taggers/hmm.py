"""An HMM tagger, trained by counting.

Its symbols are the words of the corpus, and one more for each spelling, which stands for all the
unseen words spelled that way. Smoothing adds a pseudo-count to every start, transition and stop,
and to every symbol, where it is shared among the labels as the symbol's spelling suggests.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from seqviz.core.arrays import Floats, Ints, log
from seqviz.core.chain import Scores
from seqviz.core.hmm import HMM, estimate
from seqviz.core.hmm_counts import Counts, count
from seqviz.data.corpus import Sentence
from seqviz.errors import InputError
from seqviz.taggers.base import Part, Tagger, Words
from seqviz.taggers.spelling import SpellingModel


@dataclass(eq=False)
class HMMTagger(Tagger):
    model = "hmm"
    labels: list[str]
    hmm: HMM
    vocabulary: dict[str, int]
    spelling: SpellingModel
    smoothing: float
    counts: Counts  # as found in the corpus
    smoothed: Counts  # with the pseudo-counts: what `hmm` is the ratios of

    @classmethod
    def train(cls, corpus: Sequence[Sentence], smoothing: float) -> Self:
        labels = sorted({label for sentence in corpus for label in sentence.labels})
        label_index = {label: j for j, label in enumerate(labels)}
        vocabulary: dict[str, int] = {}
        states = [label_index[label] for sentence in corpus for label in sentence.labels]
        codes = [vocabulary.setdefault(w, len(vocabulary)) for s in corpus for w in s.words]
        lengths = np.array([len(sentence.words) for sentence in corpus])
        counts = count(np.array(states), np.array(codes), lengths, (len(labels), len(vocabulary)))
        return cls.from_counts(labels, list(vocabulary), counts, smoothing)

    @classmethod
    def from_counts(
        cls, labels: list[str], words: list[str], counts: Counts, smoothing: float
    ) -> Self:
        vocabulary = {word: v for v, word in enumerate(words)}
        spelling = SpellingModel.train(words, counts.emission.T)
        guesses = np.vstack([spelling.guess[spelling.of_words], spelling.guess])
        emissions = np.pad(counts.emission, ((0, 0), (0, len(spelling.index))))
        smoothed = Counts(
            start=counts.start + smoothing,
            transition=counts.transition + smoothing,
            stop=counts.stop + smoothing,
            emission=emissions + smoothing * guesses.T,
        )
        hmm = estimate(labels, [*vocabulary, *spelling.index], smoothed)
        return cls(labels, hmm, vocabulary, spelling, smoothing, counts, smoothed)

    def encode(self, words: Sequence[str]) -> Ints:
        """Each word's symbol: itself if seen, else its lower case if seen, else its spelling."""
        symbols = {word: self._symbol(word) for word in dict.fromkeys(words)}
        return np.array([symbols[word] for word in words])

    def scores(self, words: Words) -> Scores:
        return self.hmm.scores(self.encode(words))

    def batch_scores(self, sentences: Sequence[Words]) -> Scores:
        return self.scores([word for sentence in sentences for word in sentence])

    def parts(self, words: Words, best: Sequence[int], rival: Sequence[int]) -> list[Part]:
        scores, start, parts = self.scores(words), len(self.labels), []
        table = np.vstack([scores.transition, scores.start]).tolist()
        moves = zip(pairwise([start, *best]), pairwise([start, *rival]), strict=True)
        for t, ((i, j), (k, m)) in enumerate(moves):
            if j != m:
                parts.append(Part("emission", t, "", *scores.node[t, [j, m]].tolist()))
            if (i, j) != (k, m):
                parts.append(Part("move", t, "", table[i][j], table[k][m]))
        stops = scores.stop[[best[-1], rival[-1]]].tolist()
        return parts + [Part("stop", len(words) - 1, "", *stops)] * (best[-1] != rival[-1])

    def weights(self) -> tuple[list[str], Floats, Floats | None]:
        emission = log(self.hmm.emission.T[: len(self.vocabulary)])
        return (
            list(self.vocabulary),
            emission,
            log(np.vstack([self.hmm.transition, self.hmm.start])),
        )

    def _symbol(self, word: str) -> int:
        if word in self.vocabulary:
            return self.vocabulary[word]
        if self.smoothing == 0:
            raise InputError("unseen_word", word=word)
        if word.lower() in self.vocabulary:
            return self.vocabulary[word.lower()]
        return len(self.vocabulary) + self.spelling.finest(word)
