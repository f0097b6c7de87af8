"""What the benchmarks run on. The kernels were tuned on EWT dev's universal tags."""

from functools import cache

import numpy as np

import seqviz
from seqviz.data.catalogue import CATALOGUE
from seqviz.data.samples import ENGLISH_POS

SAMPLE, DEV, TRAIN = "the sample corpus", "EWT dev", "EWT train"
PENN, CHINESE, WNUT = "EWT dev, Penn tags", "Chinese GSD dev", "WNUT train"
PENN_PART, WNUT_PART = f"{PENN}, 1,000 sentences", f"{WNUT}, 1,000 sentences"
LONG = "one sequence of 50,000"

# name: the set, the set to test on, and the column of labels
_CORPORA = {
    DEV: ("ewt-dev", "ewt-test", None),
    TRAIN: ("ewt-train", "ewt-test", None),
    PENN: ("ewt-dev", "ewt-test", "XPOS"),
    CHINESE: ("gsd-dev", "gsd-test", None),
    WNUT: ("wnut-train", "wnut-test", None),
}


def data(name):
    entry = CATALOGUE[name]
    if not entry.is_present():
        raise FileNotFoundError(f"{entry.path}: download it in the app, or set SEQVIZ_DATA")
    return entry.path


@cache
def corpus(name, test=False):
    if name == SAMPLE:
        return seqviz.read_corpus(ENGLISH_POS)
    if whole := {PENN_PART: PENN, WNUT_PART: WNUT}.get(name):
        return corpus(whole, test)[: None if test else 1000]
    *sets, label = _CORPORA[name]
    return seqviz.read_corpus(data(sets[test]), label=label)


def sequences(name, test=False):
    if name == LONG:
        return [np.random.default_rng(0).integers(6, size=50_000).tolist()]
    return [sentence.words for sentence in corpus(name, test)]


def label_count(name):
    return len({label for sentence in corpus(name) for label in sentence.labels})


def random_hmm(observed, states):
    symbols = dict.fromkeys(symbol for sequence in observed for symbol in sequence)
    return seqviz.HMM.random(range(states), list(symbols), seed=0)
