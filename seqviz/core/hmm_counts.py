"""How often each entry of an HMM's tables is used: counted from labels, or expected without."""

from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np
from scipy.sparse import csc_array

from seqviz.core.arrays import Floats, Ints
from seqviz.core.batch import ForwardBackward, Potentials
from seqviz.core.chain import Scores
from seqviz.core.packing import Packing


@dataclass(frozen=True, eq=False)
class Counts:
    start: Floats  # (K,)
    transition: Floats  # (K, K)
    stop: Floats  # (K,)
    emission: Floats  # (K, V)


@dataclass(frozen=True, eq=False)
class ExpectedCounts:
    """The result of Baum-Welch's E step."""

    counts: Counts
    log_likelihood: float


class Tables(Protocol):
    start: Floats
    transition: Floats
    emission: Floats
    stop: Floats | None

    def scores(self, codes: Ints) -> Scores: ...


def count(states: Ints, symbols: Ints, lengths: Ints, shape: tuple[int, int]) -> Counts:
    """Count labelled sequences that are laid end to end. `shape` is (K, V)."""
    k, v = shape
    last = np.cumsum(lengths) - 1
    has_next = np.delete(np.arange(len(states)), last)

    def tally(events: Ints, kinds: int) -> Floats:
        return np.bincount(events, minlength=kinds).astype(np.float64)

    return Counts(
        start=tally(states[last - lengths + 1], k),
        transition=tally(states[has_next] * k + states[has_next + 1], k * k).reshape(k, k),
        stop=tally(states[last], k),
        emission=tally(states * v + symbols, k * v).reshape(k, v),
    )


class Unlabelled:
    """Sequences of symbols, laid end to end, packed once for many E steps."""

    def __init__(self, codes: Ints, lengths: Ints, shape: tuple[int, ...]) -> None:
        self.shape, self.chunks = shape, Packing.chunks(lengths)
        self.codes = [codes[packing.tokens] for packing in self.chunks]
        self.by_symbol = [  # (V, N): adds up the rows of each symbol
            csc_array((np.ones(len(c)), c, np.arange(len(c) + 1)), shape=(shape[1], len(c)))
            for c in self.codes
        ]
        self.forward_backward = ForwardBackward(self.chunks, shape[0])

    def e_step(self, hmm: Tables) -> ExpectedCounts:
        """Every count is a sum of marginals: gamma for start, stop and emissions, xi for moves."""
        k, v = self.shape
        start, stop, moves, emitted = np.zeros(k), np.zeros(k), np.zeros((k, k)), np.zeros((v, k))
        by_symbol, log_likelihood = np.ascontiguousarray(hmm.emission.T), 0.0
        for packing, codes, adder in zip(self.chunks, self.codes, self.by_symbol, strict=True):
            node = self.forward_backward.node[: len(codes)]
            np.take(by_symbol, codes, axis=0, out=node, mode="clip")
            node[packing.first] *= hmm.start
            if hmm.stop is not None:
                node[packing.last] *= hmm.stop
            potentials = Potentials(node, hmm.transition, 0.0)
            log_z, gamma, xi = self.forward_backward(
                packing, potentials, partial(hmm.scores, codes)
            )

            log_likelihood += log_z
            start += gamma[packing.first].sum(axis=0)
            stop += gamma[packing.last].sum(axis=0)
            moves += xi
            emitted += adder @ gamma
        return ExpectedCounts(Counts(start, moves, stop, emitted.T), log_likelihood)
