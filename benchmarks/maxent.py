"""MaxEnt beside scikit-learn: the time to reach the objective at which the peer stops."""

import time

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

import seqviz
from benchmarks.timing import data, header, report
from seqviz.core import maxent
from seqviz.data.features import TEMPLATES, Features

PENALTY = 0.1


def race(name, design, labels, solver, target):
    """Both get the same features ready made, and one thread, which is the peer's faster way."""
    matrix, classes = design.matrix(), labels.max() + 1
    peer = LogisticRegression(
        C=1 / (2 * PENALTY), fit_intercept=False, solver=solver, max_iter=5000
    )
    times = []
    for _ in range(3):
        began = time.perf_counter()
        with threadpool_limits(1):
            peer.fit(matrix, labels)
        theirs = time.perf_counter() - began
        observed = maxent.observed_counts(design, labels, classes)
        goal, _ = maxent.loss(design, observed, np.ascontiguousarray(peer.coef_.T), PENALTY)

        began = time.perf_counter()
        observed = maxent.observed_counts(design, labels, classes)
        next(s for s in maxent.fit(design, observed, PENALTY, tolerance=0) if s.loss <= goal)
        times.append((time.perf_counter() - began, theirs))
    report(f"{name}, against {solver}", *np.median(times, axis=0), target)


def problem(name):
    corpus = seqviz.read_corpus(data(name))
    _, design = Features.learn([sentence.words for sentence in corpus], TEMPLATES)
    return design, np.unique(np.concatenate([s.labels for s in corpus]), return_inverse=True)[1]


def main():
    header()
    for solver, target in ("lbfgs", 2.5), ("newton-cg", 1):
        race("MaxEnt training, EWT dev", *problem("ewt-dev"), solver, target)
        race("MaxEnt training, Chinese GSD dev", *problem("gsd-dev"), solver, "")


if __name__ == "__main__":
    main()
