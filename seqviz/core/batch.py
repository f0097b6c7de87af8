"""Forward-backward over many sequences at once, for transitions that all positions share."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seqviz.core import scan
from seqviz.core.arrays import Floats, Ints, normalise
from seqviz.core.chain import Scores
from seqviz.core.lattice import Lattice
from seqviz.core.packing import Packing
from seqviz.core.threads import one_thread

_TINY = np.finfo(np.float64).tiny  # the most that one underflow can lose
_MIXING = np.exp(-200)
_LARGEST_GAIN = 1e280


class Potentials(NamedTuple):
    """exp of the scores, each at most 1. Start and stop are folded into the nodes."""

    node: Floats  # (N, K) by packed row
    transition: Floats  # (K, K)
    log_scale: float  # what was divided out of every path, summed over the sequences

    @classmethod
    def of(cls, packing: Packing, scores: Scores, out: Floats) -> "Potentials":
        """From scores by packed row, with the nodes written into `out`."""
        tables = scores.node, scores.transition, scores.start, scores.stop
        top_node, top_move, top_start, top_stop = (max(float(t.max()), -1e300) for t in tables)
        np.exp(np.subtract(scores.node, top_node, out=out), out=out)
        out[packing.first] *= np.exp(scores.start - top_start)
        out[packing.last] *= np.exp(scores.stop - top_stop)
        ends = len(packing.sequences)
        scale = len(out) * top_node + (len(out) - ends) * top_move + ends * (top_start + top_stop)
        return cls(out, np.exp(scores.transition - top_move), scale)


class Expectations(NamedTuple):
    log_z: float  # summed over the sequences
    nodes: Floats  # (N, K) the marginals, by packed row
    transitions: Floats  # (K, K) the expected number of times that each move is made


def marginals(scores: Scores, lengths: Ints) -> Floats:
    """P(y_t = j | x) for sequences laid end to end in `scores.node`: (N, K)."""
    chunks, found = Packing.chunks(lengths), np.empty(scores.node.shape)
    forward_backward = ForwardBackward(chunks, len(scores.start))
    with one_thread():
        for packing in chunks:
            found[packing.tokens] = forward_backward.of(packing, scores.at(packing.tokens)).nodes
    return found


class ForwardBackward:
    """Forward-backward in scaled probabilities, which falls back on logs when that is not exact.

    Its buffers are allocated once: a result's `nodes` is overwritten by the next call.
    """

    def __init__(self, chunks: list[Packing], labels: int) -> None:
        rows = max(len(packing.tokens) for packing in chunks)
        self.node, self._alpha, self._beta, self._onward = np.empty((4, rows, labels))
        self._inverse, self._ones = np.empty((rows, 1)), np.ones((labels, 1))

    def of(self, packing: Packing, scores: Scores) -> Expectations:
        """From log scores by packed row."""
        potentials = Potentials.of(packing, scores, out=self.node[: len(scores.node)])
        return self(packing, potentials, lambda: scores)

    def __call__(
        self, packing: Packing, potentials: Potentials, scores: Callable[[], Scores]
    ) -> Expectations:
        """`scores` gives the same model in logs, by packed row, and is called only if needed."""
        node, transition, log_scale = potentials
        alpha, inverse = self._alpha[: len(node)], self._inverse[: len(node)]
        with np.errstate(all="ignore"):  # whatever goes wrong here fails the check
            if _is_narrow(packing, len(transition)):
                if found := _scanned_expectations(packing, potentials):
                    return found
                if scan.pays(packing.lengths[0], len(transition), np.logaddexp):
                    return exact_expectations(packing, scores())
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
        if _mixes(transition, inverse):
            return True
        self._backward(packing, node + _TINY, transition + _TINY, floor=_TINY)
        return bool((self._beta[: len(node)] * inverse).max() < _LARGEST_GAIN)


def _mixes(transition: Floats, inverse: Floats) -> bool:
    return bool(transition.min() > _MIXING and inverse.max() < _LARGEST_GAIN * _MIXING)


def _is_narrow(packing: Packing, labels: int) -> bool:
    """Whether there is so little to batch that scanning each sequence costs less than the loop."""
    scanning = (labels**2 + 30) * len(packing.tokens) + 60_000 * len(packing.sequences)
    return bool(scanning < 600 * packing.lengths[0])  # measured, in units of about 20 ns


def _scanned_expectations(packing: Packing, potentials: Potentials) -> Expectations | None:
    """One sequence at a time, in scaled probabilities. None if that might not be exact."""
    transition, log_z = potentials.transition, potentials.log_scale
    nodes, moves = np.empty_like(potentials.node), np.zeros_like(transition)
    for rows in packing.rows_of_each_sequence():
        node = np.asfortranarray(potentials.node.take(rows, axis=0))
        alpha = scan.scaled_sweep(node, transition) * node
        inverse = 1 / alpha.sum(axis=1, keepdims=True)
        if not _mixes(transition, inverse):
            return None
        alpha *= inverse
        predicted = (transition.T @ alpha[:-1].T).T  # its sum is what the sweep divided by
        log_z += float(np.log(predicted.sum(axis=1)).sum() - np.log(inverse).sum())
        nodes[rows] = gamma = normalise(alpha * scan.scaled_sweep(node[::-1], transition.T)[::-1])
        moves += alpha[:-1].T @ (gamma[1:] / predicted)
    return Expectations(log_z, nodes, moves * transition)


def exact_expectations(packing: Packing, scores: Scores) -> Expectations:
    """The same in log space, one sequence at a time. Refuses a sequence that has no path."""
    log_z, nodes, moves = 0.0, np.empty_like(scores.node), np.zeros_like(scores.transition)
    labels = list(range(len(scores.start)))
    for rows in packing.rows_of_each_sequence():
        lattice = Lattice(labels, scores.at(rows))
        lattice.require_a_path()
        log_z, nodes[rows] = log_z + lattice.log_z, lattice.marginals
        moves += lattice.edge_marginals.sum(axis=0)
    return Expectations(log_z, nodes, moves)
