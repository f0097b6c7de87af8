"""The CRF beside CRFsuite, with the same features (all pairs) and penalty, both from words."""

import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
import pycrfsuite

import seqviz
from benchmarks.inputs import CHINESE, DEV, PENN_PART, SAMPLE, WNUT_PART, corpus, sequences
from benchmarks.table import Row, faster
from benchmarks.timing import race
from seqviz.taggers import PENALTY, accuracy
from tests.crfsuite import attributes, trainer


@cache
def crfsuite(name):
    """Its seconds of training, the objective at which it stops, and its tagger."""
    with tempfile.TemporaryDirectory() as folder:
        file, began = str(Path(folder, "model")), time.perf_counter()
        peer = trainer(corpus(name), PENALTY)
        peer.train(file)
        seconds, tagger = time.perf_counter() - began, pycrfsuite.Tagger()
        tagger.open(file)
    return seconds, peer.logparser.last_iteration["loss"], tagger


def train_and_tag(name):
    theirs, goal, peer = crfsuite(name)
    began, reached = time.perf_counter(), None
    for step in seqviz.training("crf", corpus(name), constrained=False):  # as the peer decodes
        if reached is None and step.loss <= goal:
            reached = time.perf_counter() - began
    stopped = time.perf_counter() - began
    assert abs(step.loss - goal) < 1e-3 * goal, f"the objectives differ: {step.loss}, {goal}"
    assert step.loss < goal * (1 + 1e-5), f"ours stopped at {step.loss}, short of {goal}"
    yield faster(f"CRF training to CRFsuite's objective, {name}", reached or stopped, theirs, 3)
    yield faster(f"CRF training to our own stop, {name}", stopped, theirs)

    sentences = sequences(name, test=True)
    yield race(
        f"CRF tagging, with the model from {name}",
        lambda: step.tagger.tag(sentences),
        lambda: [peer.tag(attributes(words)) for words in sentences],
        least=2,
        repeats=5,
        agree=lambda ours, theirs: np.mean(np.concatenate(ours) == np.concatenate(theirs)) > 0.998,
    )
    if name != SAMPLE:
        right, words = accuracy(step.tagger, corpus(name, test=True))
        yield Row(f"CRF accuracy on the test set, {name}", f"{right / words:.2%}")


def rows():
    for name in DEV, SAMPLE, CHINESE, WNUT_PART, PENN_PART:
        yield from train_and_tag(name)
