"""Chain inference over many sequences at once, for transitions that all positions share."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seqviz.core.arrays import Floats, Ints
from seqviz.core.chain import Scores
from seqviz.core.lattice import Lattice
from seqviz.core.packing import Packing

_TINY = np.finfo(np.float64).tiny  # the most that one underflow can lose
_MIXING = np.exp(-200)
_LARGEST_GAIN = 1e280


class Potentials(NamedTuple):
    """exp of the scores, each at most 1. Start and stop are folded into the nodes."""

    node: Floats  # (N, K) by packed row
    transition: Floats  # (K, K)
    log_scale: float  # what was divided out of every path, summed over the sequences


class Expectations(NamedTuple):
    log_z: float  # summed over the sequences
    nodes: Floats  # (N, K) the marginals, by packed row
    transitions: Floats  # (K, K) the expected number of times that each move is made


def best_paths(scores: Scores, lengths: Ints) -> tuple[Ints, Floats]:
    """Viterbi for sequences laid end to end in `scores.node`.

    Returns each token's label (N,), and each sequence's best score (S,).
    """
    labels, best = np.empty(len(scores.node), dtype=np.intp), np.empty(len(lengths))
    moves = scores.transition
    for packing in Packing.chunks(lengths):
        delta = np.ascontiguousarray(scores.node[packing.tokens].T)  # [label, packed row]
        delta[:, packing.first] += scores.start[:, None]
        for before, after in packing.gaps:
            delta[:, after] += (delta[:, None, before] + moves[:, :, None]).max(axis=0)

        endings = delta[:, packing.last] + scores.stop[:, None]
        packed = np.empty(len(packing.tokens), dtype=np.intp)
        packed[packing.last] = endings.argmax(axis=0)
        for before, after in reversed(packing.gaps):
            packed[before] = (delta[:, before] + moves[:, packed[after]]).argmax(axis=0)
        labels[packing.tokens], best[packing.sequences] = packed, endings.max(axis=0)
    return labels, best


class ForwardBackward:
    """Forward-backward in scaled probabilities, which falls back on logs when that is not exact.

    Its buffers are allocated once: a result's `nodes` is overwritten by the next call.
    """

    def __init__(self, chunks: list[Packing], labels: int) -> None:
        rows = max(len(packing.tokens) for packing in chunks)
        self.node, self._alpha, self._beta, self._onward = np.empty((4, rows, labels))
        self._inverse, self._ones = np.empty((rows, 1)), np.ones((labels, 1))

    def __call__(
        self, packing: Packing, potentials: Potentials, scores: Callable[[], Scores]
    ) -> Expectations:
        """`scores` gives the same model in logs, by packed row, and is called only if needed."""
        node, transition, log_scale = potentials
        alpha, inverse = self._alpha[: len(node)], self._inverse[: len(node)]
        with np.errstate(all="ignore"):  # whatever goes wrong here fails the check
            self._forward(packing, node, transition)
            if not self._is_exact(packing, node, transition):
                return exact_expectations(packing, scores())
            moves = self._backward(packing, node, transition)
        alpha *= self._beta[: len(node)]
        return Expectations(log_scale - float(np.log(inverse).sum()), alpha, moves * transition)

    def _forward(self, packing: Packing, node: Floats, transition: Floats) -> None:
        """alpha_t = (alpha_t-1 @ transition) * node_t / c_t, where c_t makes it sum to 1."""
        alpha = self._alpha
        alpha[packing.first] = 1
        for before, after in [(None, packing.first), *packing.gaps]:
            here, inverse = alpha[after], self._inverse[after]
            if before:
                np.dot(alpha[before], transition, out=here)
            here *= node[after]
            np.reciprocal(np.dot(here, self._ones, out=inverse), out=inverse)
            here *= inverse

    def _backward(
        self, packing: Packing, node: Floats, transition: Floats, floor: float = 0
    ) -> Floats:
        """beta_t = transition @ (node_t+1 * beta_t+1 / c_t+1). Returns sum_t alpha_t x (...)."""
        beta, backwards, moves = self._beta, transition.T.copy(), np.zeros_like(transition)
        beta[packing.last] = 1
        for before, after in reversed(packing.gaps):
            onward = np.multiply(node[after], beta[after], out=self._onward[: len(beta[after])])
            if floor:
                onward += floor
            onward *= self._inverse[after]
            np.dot(onward, backwards, out=beta[before])
            if floor:
                beta[before] += floor
            else:
                moves += np.dot(self._alpha[before].T, onward)
        return moves

    def _is_exact(self, packing: Packing, node: Floats, transition: Floats) -> bool:
        """Whether a path that underflowed on the way could matter in the end.

        What a cell loses, at most TINY / c_t, reaches Z multiplied by the cell's true beta.
        If every move is likely enough, no beta can be large. Otherwise bound beta from above.
        """
        inverse = self._inverse[: len(node)]
        if transition.min() > _MIXING and inverse.max() < _LARGEST_GAIN * _MIXING:
            return True
        self._backward(packing, node + _TINY, transition + _TINY, floor=_TINY)
        return bool((self._beta[: len(node)] * inverse).max() < _LARGEST_GAIN)


def exact_expectations(packing: Packing, scores: Scores) -> Expectations:
    """The same in log space, one sequence at a time. Refuses a sequence that has no path."""
    log_z, nodes, moves = 0.0, np.empty_like(scores.node), np.zeros_like(scores.transition)
    labels = list(range(len(scores.start)))
    for rows in packing.rows_of_each_sequence():
        own = Scores(scores.start, scores.node[rows], scores.transition, scores.stop)
        lattice = Lattice(labels, own)
        lattice.require_a_path()
        log_z, nodes[rows] = log_z + lattice.log_z, lattice.marginals
        moves += lattice.edge_marginals.sum(axis=0)
    return Expectations(log_z, nodes, moves)
