"""Storing a corpus so that one array operation serves all of its sequences.

The sequences are sorted longest first and stored position by position. Those still running at a
position are then one contiguous block of rows, and nothing is padded.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from seqviz.core.arrays import Ints

SEQUENCES_IN_CACHE = 2000


@dataclass(frozen=True, eq=False)
class Packing:
    """Where some of a corpus's sequences, laid end to end, go when stored by position."""

    sequences: Ints  # (S,) which ones, longest first
    tokens: Ints  # (N,) the corpus's token in each row
    first: slice  # the rows of the first position
    last: Ints  # (S,) the row in which each sequence ends
    gaps: list[tuple[slice, slice]]  # the rows on either side of each gap between positions

    @classmethod
    def chunks(cls, lengths: Ints) -> list[Self]:
        """The whole corpus, in pieces that fit the processor's cache."""
        order, starts = np.argsort(-lengths, kind="stable"), np.cumsum(lengths) - lengths
        pieces = np.array_split(order, max(1, round(len(order) / SEQUENCES_IN_CACHE)))
        return [cls._of(piece, starts[piece], lengths[piece]) for piece in pieces]

    @classmethod
    def _of(cls, sequences: Ints, starts: Ints, lengths: Ints) -> Self:
        running = (len(lengths) - np.cumsum(np.bincount(lengths))[:-1]).tolist()  # by position
        edges = np.cumsum([0, *running])
        blocks = [slice(*pair) for pair in pairwise(edges.tolist())]
        return cls(
            sequences,
            tokens=np.concatenate([starts[:count] + t for t, count in enumerate(running)]),
            first=blocks[0],
            last=edges[lengths - 1] + np.arange(len(lengths)),
            gaps=[(slice(a.start, a.start + b.stop - b.start), b) for a, b in pairwise(blocks)],
        )

    def rows_of_each_sequence(self) -> list[Ints]:
        starts = np.array([0, *(after.start for _, after in self.gaps)])
        return [starts[starts <= end - n] + n for n, end in enumerate(self.last.tolist())]
