"""The linear-chain CRF: P(y | x) = exp(w . F(y, x)) / Z(x), with one Z over whole paths."""

import numpy as np

from seqviz.core import maxent
from seqviz.core.arrays import Floats
from seqviz.core.batch import ForwardBackward
from seqviz.core.chain import Scores
from seqviz.core.linear import Labelled, globally, split
from seqviz.core.optimise import Loss
from seqviz.core.packing import Packing


def loss(data: Labelled, penalty: float, forbidden: Floats | float = 0.0) -> Loss:
    """The gradient is expected minus observed counts, and forward-backward gives the expected.

    `forbidden` is added to the moves' weights: -inf rules a move out.
    """
    observed, chunks = data.observed(), Packing.chunks(data.lengths)
    forward_backward = ForwardBackward(chunks, data.classes)
    tokens = np.concatenate([packing.tokens for packing in chunks])
    properties, ends = data.properties[tokens], np.cumsum([len(p.tokens) for p in chunks])

    def at(weights: Floats) -> tuple[float, Floats]:
        state, moves = split(weights)
        moves, expected_moves, log_z = moves + forbidden, np.zeros_like(moves), 0.0
        nodes = properties @ state
        for packing, node in zip(chunks, np.split(nodes, ends[:-1]), strict=True):
            found = forward_backward.of(packing, globally(node, moves))
            log_z += found.log_z
            expected_moves[:-1] += found.transitions
            expected_moves[-1] += found.nodes[packing.first].sum(axis=0)
            node[:] = found.nodes  # the scores have served, and give their room to the marginals
        expected = np.vstack([properties.T @ nodes, expected_moves])
        return maxent.penalised(log_z, expected, observed, weights, penalty)

    return at


def log_matrices(scores: Scores) -> Floats:
    """M_1 ... M_n+1, as Li Hang writes them: start and stop both take the first label's place.

    A path's weight is a product of one entry from each, and Z is entry [0, 0] of their product.
    """
    length, labels = scores.node.shape
    logs = np.full((length + 1, labels, labels), -np.inf)
    logs[0, 0] = scores.start + scores.node[0]
    logs[1:-1] = scores.moves + scores.node[1:, None, :]
    logs[-1, :, 0] = scores.stop
    return logs
