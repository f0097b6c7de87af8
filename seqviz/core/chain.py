"""Inference on a chain of T positions and K labels, in log space.

A model only makes `Scores`. The score of a path y is

    start[y_1] + sum_t node[t, y_t] + sum_t transition[t, y_t, y_t+1] + stop[y_T]

and Z is the sum of exp(score) over all K^T paths. Impossible is exactly -inf.
"""

from dataclasses import dataclass

import numpy as np

from seqviz.core import scan
from seqviz.core.arrays import Bools, Floats, Ints, log


@dataclass(frozen=True, eq=False)
class Scores:
    """The log scores of one sequence."""

    start: Floats  # (K,)
    node: Floats  # (T, K)
    transition: Floats  # [previous, next]: (K, K), or (T-1, K, K) with one matrix for each gap
    stop: Floats  # (K,)

    @property
    def moves(self) -> Floats:
        """The transitions as (T-1, K, K). A shared matrix is not copied."""
        length, labels = self.node.shape
        return np.broadcast_to(self.transition, (length - 1, labels, labels))

    def at(self, rows: Ints) -> "Scores":
        """Some rows of the nodes, where all positions share their transitions."""
        return Scores(self.start, self.node.take(rows, axis=0), self.transition, self.stop)

    def prefix(self, length: int) -> "Scores":
        """The first positions alone, as if the sequence went on after them."""
        if length >= len(self.node):
            return self
        no_stop = np.zeros_like(self.stop)
        return Scores(self.start, self.node[:length], self.moves[: length - 1], no_stop)


def constrain(scores: Scores, start: Bools, transition: Bools, stop: Bools) -> Scores:
    """Rule out every path that starts, moves or stops where that is not allowed."""
    moves = scores.transition + log(transition)
    return Scores(scores.start + log(start), scores.node, moves, scores.stop + log(stop))


def through(scores: Scores, t: int, label: int) -> Scores:
    """Rule out every path that does not have this label at position t."""
    node = scores.node.copy()
    node[t, np.arange(node.shape[1]) != label] = -np.inf
    return Scores(scores.start, node, scores.transition, scores.stop)


def sweep(first: Floats, node: Floats, moves: Floats, combine: np.ufunc) -> Floats:
    """What arrives at each cell from all paths before it, without the cell's own score: (T, K).

    `combine` merges the paths that meet in a cell: np.logaddexp sums them, np.maximum keeps one.
    """
    if scan.pays(len(node), len(first), combine):  # the same table, sooner, for a long chain
        return scan.sweep(first, node, moves, combine)
    arriving = np.empty_like(node)
    arriving[0] = first
    for t, move in enumerate(moves):
        leaving = arriving[t] + node[t]
        # arriving[t+1, j] = combine over i of (leaving[i] + move[i, j])
        arriving[t + 1] = combine.reduce(leaving[:, None] + move, axis=0)
    return arriving


def viterbi(scores: Scores) -> Floats:
    """log delta[t, j]: the score of the best path from the start to label j at position t."""
    return sweep(scores.start, scores.node, scores.moves, np.maximum) + scores.node


def forward(scores: Scores) -> Floats:
    """log alpha[t, j]: all paths from the start to label j at position t, summed."""
    return sweep(scores.start, scores.node, scores.moves, np.logaddexp) + scores.node


def backward(scores: Scores, combine: np.ufunc = np.logaddexp) -> Floats:
    """log beta[t, i]: all ways to go on from label i at position t to the end, summed."""
    reversed_moves = scores.moves[::-1].transpose(0, 2, 1)
    return sweep(scores.stop, scores.node[::-1], reversed_moves, combine)[::-1]


def log_normalise(log_weights: Floats) -> Floats:
    """Divide each row by its sum, in log space."""
    shifted = log_weights - log_weights.max(axis=-1, keepdims=True)
    log_shares: Floats = shifted - np.logaddexp.reduce(shifted, axis=-1, keepdims=True)
    return log_shares


def node_marginals(log_alpha: Floats, log_beta: Floats) -> Floats:
    """log gamma[t, j] = log P(y_t = j | x): alpha * beta / Z, and each row of that sums to Z."""
    return log_normalise(log_alpha + log_beta)


def edge_marginals(scores: Scores, log_alpha: Floats, log_beta: Floats) -> Floats:
    """log xi[t, i, j] = log P(y_t = i, y_t+1 = j | x): (T-1, K, K)."""
    onward = scores.node[1:] + log_beta[1:]
    through = log_alpha[:-1, :, None] + scores.moves + onward[:, None, :]
    gaps, labels, _ = through.shape
    return log_normalise(through.reshape(gaps, labels * labels)).reshape(through.shape)


def filtered(log_alpha: Floats) -> Floats:
    """log P(y_t = j | x_1 ... x_t) in a generative model: alpha over its sum at each position."""
    return log_normalise(log_alpha)


def forward_without_logs(scores: Scores, precision: type[np.floating]) -> Floats:
    """sum_j alpha[t, j] by plain multiplication: (T,). It is here to show how that underflows."""
    start, node, moves = (
        np.exp(table).astype(precision) for table in (scores.start, scores.node, scores.moves)
    )
    alpha = [start * node[0]]
    for t, move in enumerate(moves):
        alpha.append((alpha[t] @ move) * node[t + 1])
    return np.array(np.sum(alpha, axis=1), dtype=np.float64)
