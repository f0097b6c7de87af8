"""Taggers that add up the weights of features: Naive Bayes, MaxEnt, the MEMM and the CRF."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from seqviz.core import crf, linear, maxent, memm
from seqviz.core.arrays import Floats, log, normalise
from seqviz.core.chain import Scores, log_normalise
from seqviz.data.corpus import Sentence
from seqviz.data.features import Features
from seqviz.taggers.base import Part, Tagger, Words


@dataclass(eq=False)
class LinearTagger(Tagger):
    model: str
    labels: list[str]
    vocabulary: Collection[str]
    features: Features
    state: Floats  # (F, K) a weight for each property with each label
    moves: Floats  # (K + 1, K) from each label, and last from the start

    def node_scores(self, sentences: Sequence[Words]) -> Floats:
        return self.features.design(sentences) @ self.state

    def scores(self, words: Words) -> Scores:
        node = self.node_scores([words])
        if self.model == "memm":
            return linear.locally(node, self.moves)
        return linear.globally(log_normalise(node) if self.model == "maxent" else node, self.moves)

    def batch_scores(self, sentences: Sequence[Words]) -> Scores:
        node = self.node_scores(sentences)
        if self.model == "memm":
            return memm.for_decoding(node, self.moves, np.array([*map(len, sentences)]))
        return linear.globally(node, self.moves)

    def parts(self, words: Words, best: Sequence[int], rival: Sequence[int]) -> list[Part]:
        """MaxEnt's normaliser is the same on both paths. The MEMM's depends on the label before."""
        start, parts = len(self.labels), []
        log_z = linear.local_log_z(self.node_scores([words]), self.moves).tolist()
        moves = zip(pairwise([start, *best]), pairwise([start, *rival]), strict=True)
        for t, (((i, j), (k, m)), fired) in enumerate(zip(moves, self.firing(words), strict=True)):
            weights = float(self.moves[i, j]), float(self.moves[k, m])
            if j != m:
                parts += [Part("feature", t, n, *w[[j, m]].tolist()) for n, w in fired.items()]
                parts += [Part("prior", t, "", *weights)] * (self.model == "nb")
            if (i, j) != (k, m) and self.model in ("memm", "crf"):
                parts.append(Part("move", t, "", *weights))
            if i != k and self.model == "memm":
                parts.append(Part("normaliser", t, "", -log_z[t][i], -log_z[t][k]))
        return parts

    def weights(self) -> tuple[list[str], Floats, Floats | None]:
        moves = self.moves if self.model in ("memm", "crf") else None
        return list(self.features.index), self.state, moves

    def firing(self, words: Words) -> list[dict[str, Floats]]:
        """For each word, the properties that it has, by name, with their weight for each label."""
        matrix, names = self.features.design([words]).matrix(), list(self.features.index)
        return [
            {names[k]: self.state[k] for k in sorted(columns.tolist())}
            for columns in np.split(matrix.indices, matrix.indptr[1:-1])
        ]


def prepare(
    corpus: Sequence[Sentence], templates: Collection[str]
) -> tuple[list[str], Features, linear.Labelled]:
    names = sorted({label for sentence in corpus for label in sentence.labels})
    index = {label: j for j, label in enumerate(names)}
    labels = np.array([index[label] for sentence in corpus for label in sentence.labels])
    features, design = Features.learn([sentence.words for sentence in corpus], templates)
    lengths = np.array([len(sentence.words) for sentence in corpus])
    return names, features, linear.Labelled(design, labels, lengths, len(names))


def train(
    model: str,
    corpus: Sequence[Sentence],
    templates: Collection[str],
    smoothing: float,
    penalty: float,
) -> Iterator[tuple[LinearTagger, float]]:
    """The tagger and its loss after each step. Naive Bayes only counts, and so takes one."""
    labels, features, data = prepare(corpus, templates)
    vocabulary = {word for sentence in corpus for word in sentence.words}

    def tagger(state: Floats, moves: Floats) -> LinearTagger:
        return LinearTagger(model, labels, vocabulary, features, state, moves)

    if model in ("memm", "crf"):
        for step in linear.fit(memm.loss if model == "memm" else crf.loss, data, penalty):
            yield tagger(*linear.split(step.weights)), step.loss
        return
    observed = maxent.observed_counts(data.properties, data.labels, data.classes)
    moves = np.zeros((data.classes + 1, data.classes))
    if model == "maxent":
        for step in maxent.fit(data.properties, observed, penalty):
            yield tagger(step.weights, moves), step.loss
    else:  # a token is a bag of properties, and every move into a label costs that label's prior
        prior = normalise(np.bincount(data.labels).astype(np.float64))
        yield tagger(log(normalise(observed.T + smoothing)).T.copy(), moves + log(prior)), 0.0
