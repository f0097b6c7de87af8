"""Running an HMM forwards: the story that it tells of how a sequence is made."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import networkx as nx
import numpy as np

from seqviz.core.arrays import Floats
from seqviz.core.hmm import HMM


class Draw(NamedTuple):
    """A uniform number picks the outcome in whose stretch of [0, 1) it falls."""

    kind: Literal["start", "transition", "emission"]
    state: int  # the state that draws; -1 at the start
    probabilities: Floats  # for a transition, the stop comes last
    uniform: float
    outcome: int


def sample(hmm: HMM, length: int, seed: int) -> Iterator[Draw]:
    """A state and a symbol in turn, until there are `length` symbols or the model stops."""
    generator = np.random.default_rng(seed)

    def draw(kind: Literal["start", "transition", "emission"], state: int, row: Floats) -> Draw:
        uniform = generator.random()
        outcome = np.searchsorted(np.cumsum(row), uniform * row.sum(), side="right")
        return Draw(kind, state, row, uniform, int(outcome))

    move = draw("start", -1, hmm.start)
    for t in range(length):
        if t:
            move = draw("transition", move.outcome, hmm.leaving[move.outcome])
        yield move
        if move.outcome == len(hmm.states):
            return
        yield draw("emission", move.outcome, hmm.emission[move.outcome])


def state_diagram(hmm: HMM) -> nx.DiGraph:
    """The states by index, with an edge, weighted by its probability, for each possible move."""
    return nx.from_numpy_array(hmm.transition, create_using=nx.DiGraph)
