"""The CRF beside CRFsuite, with the same features (all pairs) and penalty; and the MEMM.

`python -m benchmarks.crf ewt-train` runs another corpus than EWT dev.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pycrfsuite
from scipy.sparse import hstack

import seqviz
from benchmarks import maxent
from benchmarks.timing import data, header, race, report
from seqviz.core import memm
from seqviz.core.linear import fit
from seqviz.data.features import TEMPLATES
from seqviz.taggers import PENALTY, accuracy, linear
from tests.crfsuite import attributes, trainer


def main(name="ewt-dev"):
    corpus = seqviz.read_corpus(data(name))
    test = seqviz.read_corpus(
        data({"ewt": "ewt-test", "gsd": "gsd-test", "wnut": "wnut-test"}[name.split("-")[0]])
    )
    header()

    began, losses = time.perf_counter(), []
    for step in seqviz.training("crf", corpus):
        losses.append((step.loss, time.perf_counter() - began))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000

    with tempfile.TemporaryDirectory() as folder:
        file, began = str(Path(folder, "model")), time.perf_counter()
        peer = trainer(corpus, PENALTY)
        peer.train(file)
        theirs, goal = time.perf_counter() - began, peer.logparser.last_iteration["loss"]
        peer_tagger = pycrfsuite.Tagger()
        peer_tagger.open(file)
    assert abs(step.loss - goal) < 1e-3 * goal, (step.loss, goal)
    reached = next((seconds for loss, seconds in losses if loss <= goal), None)
    assert reached, f"ours stopped at {step.loss}, short of {goal}"
    report(f"CRF training from words to CRFsuite's objective, {name}", reached, theirs, 3)
    report(f"CRF training from words to our own stop, {name}", losses[-1][1], theirs, "")

    sentences = [sentence.words for sentence in test]
    race(
        "CRF tagging from words",
        lambda: step.tagger.tag(sentences),
        lambda: [peer_tagger.tag(attributes(words)) for words in sentences],
        target=2,
        repeats=7,
        agree=lambda ours, theirs: np.mean(np.concatenate(ours) == np.concatenate(theirs)) > 0.998,
    )
    if name.endswith("dev"):
        _, _, labelled = linear.prepare(corpus, TEMPLATES)
        matrix = hstack([labelled.properties.matrix(), labelled.history()]).tocsr()
        maxent.race(
            f"MEMM training, {name}",
            matrix,
            labelled.labels,
            "lbfgs",
            2.5,
            lambda: fit(memm.loss, labelled, PENALTY, tolerance=0),
        )
    right, words = accuracy(step.tagger, test)
    print(f"\nCRF accuracy {right / words:.2%}; peak memory of our training {megabytes:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
