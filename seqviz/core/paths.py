"""Whole paths through a chain: the best, the k best, the greedy one, and all of them."""

import itertools

import numpy as np

from seqviz.core import scan
from seqviz.core.arrays import Bools, Floats, Ints
from seqviz.core.chain import Scores

# Equal products taken in another order differ by rounding, which grows with the score.
TIE_TOLERANCE = 1e-12


def path_scores(scores: Scores, paths: Ints) -> Floats:
    """The log score of each path: (N, T) labels give (N,)."""
    positions = np.arange(paths.shape[1])
    nodes = scores.node[positions, paths].sum(axis=1)
    moves = scores.moves[positions[:-1], paths[:, :-1], paths[:, 1:]].sum(axis=1)
    totals: Floats = scores.start[paths[:, 0]] + nodes + moves + scores.stop[paths[:, -1]]
    return totals


def all_paths(length: int, labels: int) -> Ints:
    """Every one of the K^T paths, in dictionary order: (K^T, T)."""
    return np.array(list(itertools.product(range(labels), repeat=length)))


def backtrace(scores: Scores, log_delta: Floats) -> list[int]:
    """A best path: take the best last cell, then ask of each cell which predecessor won it."""
    path = [int(np.argmax(log_delta[-1] + scores.stop))]
    if scan.pays(len(log_delta), len(scores.stop), np.maximum):  # the same, for a long chain
        return scan.backtrace(log_delta, scores.moves, path[0])
    for previous, move in zip(log_delta[-2::-1], scores.moves[::-1], strict=True):
        path.append(int((previous + move[:, path[-1]]).argmax()))
    return path[::-1]


def winners(candidates: Floats) -> Bools:
    """Which candidates, along the first axis, are possible and tie for the best."""
    best = candidates.max(axis=0)
    slack = TIE_TOLERANCE * np.maximum(1, np.abs(best))
    tied: Bools = (candidates >= best - slack) & (candidates > -np.inf)
    return tied


def count_best_paths(scores: Scores, log_delta: Floats) -> int:
    """How many paths tie for the best score. Python's integers hold any count."""
    ways = np.ones(len(scores.start), dtype=object)
    for previous, move in zip(log_delta[:-1], scores.moves, strict=True):
        ways = ways @ winners(previous[:, None] + move)
    return int(ways[winners(log_delta[-1] + scores.stop)].sum())


def k_best(scores: Scores, k: int) -> Ints:
    """Up to k possible paths, best first: Viterbi with k survivors in each cell, not one."""
    labels = len(scores.start)
    kept = (scores.start + scores.node[0])[None, :]  # [rank, label]
    pointers = []
    for move, node in zip(scores.moves, scores.node[1:], strict=True):
        candidates = (kept[:, :, None] + move).reshape(-1, labels)  # [(rank, previous), next]
        pointers.append(np.argsort(-candidates, axis=0, kind="stable")[:k])
        kept = np.take_along_axis(candidates, pointers[-1], axis=0) + node

    totals = (kept + scores.stop).ravel()
    ends = np.argsort(-totals, kind="stable")[:k]
    survivors = [ends[totals[ends] > -np.inf]]  # each is rank * K + label
    for pointer in reversed(pointers):
        survivors.append(pointer.ravel()[survivors[-1]])
    found: Ints = np.array(survivors[::-1]).T % labels
    return found


def greedy(scores: Scores) -> list[int]:
    """Take the best next label at each position, and never look back."""
    node = scores.node.copy()
    node[-1] += scores.stop
    path = [int(np.argmax(scores.start + node[0]))]
    for t, move in enumerate(scores.moves):
        path.append(int(np.argmax(move[path[t]] + node[t + 1])))
    return path


def multiplications(length: int, labels: int, with_nodes: bool, with_stop: bool) -> tuple[int, int]:
    """The cost of finding the best path by listing every path, and by Viterbi."""
    beside_moves = length * with_nodes + with_stop  # a path's other factors
    listing = labels**length * (length - 1 + beside_moves)
    lattice = (length - 1) * labels**2 + labels * beside_moves
    return listing, lattice
