"""Lafferty's two words, rib and rob: each has a branch of states, and they differ in one letter."""

from collections.abc import Sequence

import numpy as np

from seqviz.core.arrays import Floats, Ints
from seqviz.core.linear import Labelled

LETTERS = "riob"
LABELS = ["R1", "R2", "I", "O", "B"]
BRANCHES = np.array([[0, 2, 4], [1, 3, 4]])  # the labels of rib, and of rob
SPELLINGS = np.array([[0, 1, 3], [0, 2, 3]])  # their letters
FAITHFUL = 29 / 32  # how often, in the experiment, a state emits its own letter


def forbidden() -> Floats:
    """-inf for every move off the branches: (K + 1, K). B may follow B, so it is no dead end."""
    moves = np.full((len(LABELS) + 1, len(LABELS)), -np.inf)
    moves[-1, BRANCHES[:, 0]] = moves[BRANCHES[:, :-1], BRANCHES[:, 1:]] = moves[4, 4] = 0
    return moves


def corpus(branches: Ints, letters: Ints) -> Labelled:
    """Words with the given branch, (N,), and letters, (N, 3). A token's property is its letter."""
    properties = np.eye(len(LETTERS))[letters.ravel()]
    return Labelled(properties, BRANCHES[branches].ravel(), np.full(len(branches), 3), len(LABELS))


def clean(counts: Sequence[int]) -> Labelled:
    branches = np.repeat([0, 1], counts)
    return corpus(branches, SPELLINGS[branches])


def noisy(size: int, rib_share: float, generator: np.random.Generator) -> tuple[Ints, Ints]:
    """Branches and letters, where a state now and then emits one of the other letters."""
    branches = (generator.random(size) >= rib_share).astype(np.intp)
    slips = generator.choice(4, (size, 3), p=[FAITHFUL, *[(1 - FAITHFUL) / 3] * 3])
    return branches, (SPELLINGS[branches] + slips) % len(LETTERS)
