"""Viterbi over many sequences at once, for transitions that all positions share."""

from typing import Any

import numpy as np

from seqviz.core import scan
from seqviz.core.arrays import Floats, Ints
from seqviz.core.chain import Scores
from seqviz.core.lattice import Lattice
from seqviz.core.packing import Packing, spans


def best_paths(scores: Scores, lengths: Ints) -> tuple[Ints, Floats]:
    """Viterbi for sequences laid end to end in `scores.node`.

    Returns each token's label (N,), and each sequence's best score (S,).
    """
    labels, best = np.empty(len(scores.node), dtype=np.intp), np.empty(len(lengths))
    for packing in Packing.chunks(lengths):
        alone = len(packing.sequences) == 1
        found = (_best_path_alone if alone else _best_paths)(packing, scores.at(packing.tokens))
        labels[packing.tokens], best[packing.sequences] = found
    return labels, best


def best_labels(labels: list[Any], scores: Scores, lengths: Ints) -> list[Any]:
    """The same by name. Refuses a sequence that has no path."""
    indices, best = best_paths(scores, lengths)
    if best.min() == -np.inf:
        rows = np.arange(len(indices))[spans(lengths)[best.argmin()]]
        Lattice(labels, scores.at(rows)).require_a_path()
    named: list[Any] = np.fromiter(labels, object)[indices].tolist()
    return named


def _best_path_alone(packing: Packing, scores: Scores) -> tuple[Ints, Floats]:
    lattice = Lattice([], scores)
    return np.array(lattice.best_indices), np.array([lattice.best_score])


def _best_paths(packing: Packing, scores: Scores) -> tuple[Ints, Floats]:
    delta, moves = np.ascontiguousarray(scores.node.T), scores.transition  # [label, packed row]
    delta[:, packing.first] += scores.start[:, None]
    for before, after in packing.gaps:
        leaving = delta[:, None, before]
        width = max(1, scan.ENTRIES_IN_CACHE // leaving.size)  # next labels at a time
        for j in range(0, len(moves), width):
            delta[j : j + width, after] += (leaving + moves[:, j : j + width, None]).max(axis=0)

    endings = delta[:, packing.last] + scores.stop[:, None]
    labels = np.empty(len(packing.tokens), dtype=np.intp)
    labels[packing.last] = endings.argmax(axis=0)
    for before, after in reversed(packing.gaps):
        labels[before] = (delta[:, before] + moves[:, labels[after]]).argmax(axis=0)
    return labels, endings.max(axis=0)
