"""Time and memory on EWT train against EWT dev, each measured in a new process."""

import multiprocessing
import re
from collections import deque
from pathlib import Path

import seqviz
from benchmarks import inputs
from benchmarks.inputs import DEV, SAMPLE, TRAIN, corpus, data
from benchmarks.table import Row, duration
from benchmarks.timing import timed

SLACK = 1.25  # "about" linear: times vary by a quarter between runs


def baum_welch(sequences):
    deque(inputs.random_hmm(sequences, 17).baum_welch(sequences, 30), maxlen=1)


def works(name):
    """For each work, a function and its arguments."""
    file, sentences = data({DEV: "ewt-dev", TRAIN: "ewt-train"}[name]), inputs.sequences(name)
    return {
        "Reading": (seqviz.read_corpus, file),
        "30 iterations of Baum-Welch": (baum_welch, sentences),
        "Tagging": (seqviz.train("hmm", corpus(DEV, test=True)).tag, sentences),
        "Five models trained and scored": (seqviz.compare, corpus(name), corpus(name, test=True)),
    }


def megabytes(field):
    """From Linux. getrusage would not do: a new process inherits its parent's peak."""
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def measure(function, *arguments):
    """The work's seconds, and its peak memory above that of the imports and its arguments."""
    corpus(SAMPLE)  # so that what reading imports is in the baseline
    baseline = megabytes("VmRSS")
    seconds, _ = timed(lambda: function(*arguments))
    return seconds, megabytes("VmHWM") - baseline


def rows():
    small, large = (sum(map(len, inputs.sequences(name))) for name in (DEV, TRAIN))
    size, on_train, on_dev = large / small, works(TRAIN), works(DEV)
    for work in on_dev:
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            costs = [pool.apply(measure, calls[work]) for calls in (on_train, on_dev)]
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
