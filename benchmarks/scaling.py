"""Time and memory on EWT train against EWT dev, each measured in a new process."""

import multiprocessing
import re
from collections import deque
from pathlib import Path

import seqviz
from benchmarks import inputs
from benchmarks.inputs import DEV, TRAIN, corpus, data
from benchmarks.table import Row, duration
from benchmarks.timing import timed

SLACK = 1.25  # "about" linear: times vary by a quarter between runs


def reading(name):
    return lambda: seqviz.read_corpus(data({DEV: "ewt-dev", TRAIN: "ewt-train"}[name]))


def baum_welch(name):
    sequences = inputs.sequences(name)
    hmm = inputs.random_hmm(sequences, 17)
    return lambda: deque(hmm.baum_welch(sequences, 30), maxlen=1)


def tagging(name):
    tagger, sentences = seqviz.train("nb", corpus(DEV)), inputs.sequences(name)
    return lambda: tagger.tag(sentences)


def comparing(name):
    train, test = corpus(name), corpus(name, test=True)
    return lambda: seqviz.compare(train, test)


WORKS = {
    "Reading": reading,
    "30 iterations of Baum-Welch": baum_welch,
    "Tagging": tagging,
    "Five models trained and scored": comparing,
}


def megabytes(field):
    """From Linux. getrusage would not do: a new process inherits its parent's peak."""
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def measure(prepare, name):
    """The seconds of the work alone; the peak memory above the imports', its input included."""
    data("ewt-dev")  # which imports pooch
    baseline = megabytes("VmRSS")
    seconds, _ = timed(prepare(name))
    return seconds, megabytes("VmHWM") - baseline


def rows():
    small, large = (sum(map(len, inputs.sequences(name))) for name in (DEV, TRAIN))
    size = large / small
    for work, prepare in WORKS.items():
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            costs = [pool.apply(measure, (prepare, name)) for name in (TRAIN, DEV)]
        kinds = ("time", duration), ("memory", "{:.0f} MB".format)
        for (kind, show), more, less in zip(kinds, *costs, strict=True):
            yield Row(
                f"{work}: {kind} on {TRAIN}, against {DEV} ({size:.1f}× the words)",
                show(more),
                show(less),
                f"{more / less:.3g}× as much",
                f"at most {SLACK * size:.3g}×",
                more / less <= SLACK * size,
            )
