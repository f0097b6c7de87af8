"""Storing a corpus so that one array operation serves all of its sequences.

The sequences are sorted longest first and stored position by position. Those still running at a
position are then one contiguous block of rows, and nothing is padded.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from seqviz.core.arrays import Ints

SEQUENCES_IN_CACHE = 2000


def spans(lengths: Ints) -> list[slice]:
    """Where each sequence lies when they are laid end to end."""
    ends = np.cumsum(lengths)
    return list(map(slice, (ends - lengths).tolist(), ends.tolist()))


@dataclass(frozen=True, eq=False)
class Packing:
    """Where some of a corpus's sequences, laid end to end, go when stored by position."""

    sequences: Ints  # (S,) which ones, longest first
    tokens: Ints  # (N,) the corpus's token in each row
    edges: Ints  # (T + 1,) the row at which each position begins, and then N
    lengths: Ints  # (S,)

    @classmethod
    def chunks(cls, lengths: Ints) -> list[Self]:
        """The whole corpus, in pieces that fit the processor's cache."""
        order, starts = np.argsort(-lengths, kind="stable"), np.cumsum(lengths) - lengths
        pieces = np.array_split(order, max(1, round(len(order) / SEQUENCES_IN_CACHE)))
        return [cls._of(piece, starts[piece], lengths[piece]) for piece in pieces]

    @classmethod
    def _of(cls, sequences: Ints, starts: Ints, lengths: Ints) -> Self:
        running = len(lengths) - np.cumsum(np.bincount(lengths))[:-1]  # by position
        edges, position = np.r_[0, np.cumsum(running)], np.repeat(np.arange(len(running)), running)
        rank = np.arange(len(position)) - edges[position]
        return cls(sequences, starts[rank] + position, edges, lengths)

    @property
    def first(self) -> slice:
        """The rows of the first position."""
        return slice(0, len(self.sequences))

    @cached_property
    def last(self) -> Ints:
        """The row in which each sequence ends: (S,)."""
        rows: Ints = self.edges[self.lengths - 1] + np.arange(len(self.lengths))
        return rows

    @cached_property
    def gaps(self) -> list[tuple[slice, slice]]:
        """The rows on either side of each gap between positions."""
        edges = self.edges.tolist()
        triples = zip(edges, edges[1:], edges[2:], strict=False)
        return [(slice(a, a + c - b), slice(b, c)) for a, b, c in triples]

    def rows_of_each_sequence(self) -> list[Ints]:
        return [self.edges[:length] + n for n, length in enumerate(self.lengths.tolist())]
