"""The named weights that fire on one sentence, from a tagger, an HMM, or a list of features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from seqviz.core import feature_functions
from seqviz.core.arrays import Floats, log
from seqviz.core.feature_functions import Feature
from seqviz.core.hmm import HMM
from seqviz.lessons import Text
from seqviz.taggers.base import Tagger
from seqviz.taggers.linear import LinearTagger

Fired = list[tuple[str, float]]


@dataclass(frozen=True, eq=False)
class Weights:
    labels: list[str]
    tones: Sequence[int]
    state: list[dict[str, Floats]]  # for each position, each property's weight for every label
    moves: Floats  # (K + 1, K), or one such for each position; the start is the last row
    move_names: Callable[[int, int, int], Fired] | None = None  # if a move is not just one weight
    unseen: Sequence[bool] = ()

    @property
    def node(self) -> Floats:
        zero = np.zeros(len(self.labels))
        return np.array([sum(fired.values(), zero) for fired in self.state])

    def on_node(self, t: int, j: int) -> Fired:
        return [(name, float(row[j])) for name, row in self.state[t].items() if row[j]]

    def into(self, t: int) -> Floats:
        """The weights of the moves into a position: (K + 1, K)."""
        return self.moves if self.moves.ndim == 2 else self.moves[t]


Weigher = Callable[[Sequence[str]], Weights]


def tagger_weights(tagger: LinearTagger, words: Sequence[str]) -> Weights:
    tones = range(len(tagger.labels))
    return Weights(
        tagger.labels, tones, tagger.firing(words), tagger.moves, None, tagger.unseen(words)
    )


def potentials(tagger: Tagger, text: Text, words: Sequence[str]) -> Weights:
    """Any tagger as a CRF with the same lattice. A rule for spans is one more weight, of -inf."""
    scores, tones = tagger.scores(words), range(len(tagger.labels))
    state: list[dict[str, Floats]] = [{} for _ in words]
    if isinstance(tagger, LinearTagger) and tagger.model != "memm":
        state, moves = tagger.firing(words), tagger.moves
    elif isinstance(tagger, LinearTagger):
        moves = np.zeros((len(words), len(tones) + 1, len(tones)))
        moves[0, -1], moves[1:, :-1] = scores.start, scores.moves
    else:
        state = [{f"ln b({word})": row} for word, row in zip(words, scores.node, strict=True)]
        state[-1][f"ln {text('lattice.stop')}"] = scores.stop
        moves = np.vstack([scores.transition, scores.start])
    free, names = (
        Weights(tagger.labels, tones, state, moves),
        [*tagger.labels, text("linear.start")],
    )
    allowed = np.vstack([tagger.rules.transition, tagger.rules.start]) if tagger.rules else None
    if tagger.rules:
        state[-1][text("bench.rule")] = log(tagger.rules.stop)

    def on_move(t: int, i: int, j: int) -> Fired:
        ruled_out = [(text("bench.rule"), -np.inf)] * (allowed is not None and not allowed[i, j])
        return [(f"{names[i]} → {names[j]}", float(free.into(t)[i, j])), *ruled_out]

    ruled = moves if allowed is None else moves + log(allowed)
    return Weights(tagger.labels, tones, state, ruled, on_move, tagger.unseen(words))


def hmm_weights(hmm: HMM, tones: Sequence[int], text: Text, words: Sequence[str]) -> Weights:
    """Every weight is the log of a probability."""
    node = hmm.scores(hmm.encode(words)).node
    state = [{f"ln b({word})": row} for word, row in zip(words, node, strict=True)]
    if hmm.stop is not None:
        state[-1][f"ln {text('lattice.stop')}"] = log(hmm.stop)
    return Weights(hmm.states, tones, state, log(np.vstack([hmm.transition, hmm.start])))


def listed_weights(
    features: dict[str, Feature], labels: list[str], words: Sequence[str]
) -> Weights:
    _, moves = feature_functions.tables(list(features.values()), len(words), len(labels))
    state = [
        {
            name: np.where(np.arange(len(labels)) == f.label, f.weight, 0)
            for name, f in features.items()
            if f.previous is None and t in f.positions
        }
        for t in range(len(words))
    ]

    def names(t: int, i: int, j: int) -> Fired:
        return [
            (n, f.weight)
            for n, f in features.items()
            if (f.previous, f.label) == (i, j) and t in f.positions
        ]

    return Weights(labels, range(len(labels)), state, moves, names)
