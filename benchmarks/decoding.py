"""Viterbi and marginals beside hmmlearn. Both sides start from the symbols."""

import numpy as np

from benchmarks import inputs
from benchmarks.em import as_hmmlearn, coded
from benchmarks.inputs import CHINESE, DEV, LONG, PENN, SAMPLE, TRAIN, WNUT, label_count
from benchmarks.timing import close, race
from seqviz.core.hmm_counts import count


def log_joint(hmm, states, codes, lengths):
    """Of all the paths together. Paths that tie may differ, so their scores are compared."""
    used = count(states, codes[:, 0], np.array(lengths), hmm.emission.shape)
    tables = "start", "transition", "emission"
    return sum(np.vdot(getattr(used, table), np.log(getattr(hmm, table))) for table in tables)


def decode(name, states):
    sequences = inputs.sequences(name)
    hmm = inputs.random_hmm(sequences, states)
    peer, codes = as_hmmlearn(hmm), coded(hmm, sequences)
    yield race(
        f"Viterbi, {name}, {states} states",
        lambda: hmm.best_paths(sequences),
        lambda: peer.decode(*coded(hmm, sequences))[0],
        least=1,
        agree=lambda paths, best: close(log_joint(hmm, np.concatenate(paths), *codes), best, 1e-10),
    )
    ways = {"Marginals": lambda: hmm.marginals(sequences)}
    if name == LONG:
        ways["A lattice's marginals, in logs"] = lambda: [hmm.lattice(sequences[0]).marginals]
    for way, ours in ways.items():
        yield race(
            f"{way}, {name}, {states} states",
            ours,
            lambda: peer.predict_proba(*coded(hmm, sequences)),
            least=1,
            agree=lambda mine, theirs: close(np.concatenate(mine), theirs),
        )


def rows():
    for name in DEV, SAMPLE, CHINESE, WNUT, PENN, TRAIN:
        yield from decode(name, label_count(name))
    for states in 2, 17:
        yield from decode(LONG, states)
