"""Chain inference over a whole corpus at once, for transitions that all positions share.

The sequences are sorted longest first and stored position by position. Those still running at a
position are then one contiguous block, so each position costs one array operation and no padding.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from seqviz.core.arrays import Floats, Ints
from seqviz.core.chain import Scores


@dataclass(frozen=True, eq=False)
class Packing:
    """Where the tokens of sequences laid end to end go when stored by position."""

    tokens: Ints  # (N,) the token in each packed row
    blocks: list[slice]  # the packed rows of each position
    last: Ints  # (S,) the packed row in which each sequence ends, longest sequence first

    @classmethod
    def of(cls, lengths: Ints) -> Self:
        order = np.argsort(-lengths, kind="stable")
        firsts = (np.cumsum(lengths) - lengths)[order]
        running = len(lengths) - np.cumsum(np.bincount(lengths))[:-1]  # sequences at each position
        edges = np.concatenate([[0], np.cumsum(running)])
        return cls(
            tokens=np.concatenate([firsts[:count] + t for t, count in enumerate(running)]),
            blocks=[slice(*pair) for pair in pairwise(edges)],
            last=edges[lengths[order] - 1] + np.arange(len(lengths)),
        )


def best_paths(scores: Scores, lengths: Ints) -> tuple[Ints, Floats]:
    """Viterbi for sequences laid end to end in `scores.node`.

    Returns each token's label (N,), and each sequence's best score (S,).
    """
    packing = Packing.of(lengths)
    delta = np.ascontiguousarray(scores.node[packing.tokens].T)  # [label, packed row]
    delta[:, packing.blocks[0]] += scores.start[:, None]
    gaps = [
        (slice(before.start, before.start + after.stop - after.start), after)
        for before, after in pairwise(packing.blocks)
    ]
    for before, after in gaps:
        delta[:, after] += (delta[:, None, before] + scores.transition[:, :, None]).max(axis=0)

    endings = delta[:, packing.last] + scores.stop[:, None]
    packed = np.empty(len(packing.tokens), dtype=np.intp)
    packed[packing.last] = endings.argmax(axis=0)
    for before, after in reversed(gaps):
        packed[before] = (delta[:, before] + scores.transition[:, packed[after]]).argmax(axis=0)

    labels, best = np.empty_like(packed), np.empty(len(lengths))
    labels[packing.tokens] = packed
    best[np.argsort(-lengths, kind="stable")] = endings.max(axis=0)
    return labels, best
