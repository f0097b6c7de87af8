"""A CRF written out by hand, as a list of feature functions with their weights."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seqviz.core.arrays import Floats


class Feature(NamedTuple):
    """1 where the labels match at one of its positions. With no `previous`, a state feature."""

    previous: int | None
    label: int
    positions: tuple[int, ...]  # from 0
    weight: float

    def fires(self, path: Sequence[int], t: int) -> bool:
        after = self.previous is None or (t > 0 and path[t - 1] == self.previous)
        return t in self.positions and path[t] == self.label and after

    def total(self, path: Sequence[int]) -> int:
        """The global feature: how often this one fires along the whole path."""
        return sum(self.fires(path, t) for t in range(len(path)))


def score(features: Sequence[Feature], path: Sequence[int]) -> float:
    """w . F(y, x). A feature that never fires adds nothing, even if its weight is -inf."""
    return sum(f.weight * f.total(path) for f in features if f.total(path))


def tables(features: Sequence[Feature], length: int, labels: int) -> tuple[Floats, Floats]:
    """The weights that fire on each node, (T, K), and on each move into one, (T, K + 1, K)."""
    node, moves = np.zeros((length, labels)), np.zeros((length, labels + 1, labels))
    for previous, label, positions, weight in features:
        at = [t for t in positions if t < length]
        if previous is None:
            node[at, label] += weight
        else:
            moves[at, previous, label] += weight
    return node, moves
