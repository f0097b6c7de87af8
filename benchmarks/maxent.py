"""MaxEnt beside scikit-learn: the time to reach the objective at which the peer stops."""

import time

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

import seqviz
from benchmarks.timing import data, header, report
from seqviz.core import maxent
from seqviz.data.features import TEMPLATES
from seqviz.taggers import PENALTY, linear


def race(name, matrix, labels, solver, target, ours):
    """Both get the same features ready made, and one thread, which is the peer's faster way."""
    peer = LogisticRegression(
        C=1 / (2 * PENALTY), fit_intercept=False, solver=solver, max_iter=5000
    )
    times = []
    for _ in range(3):
        began = time.perf_counter()
        with threadpool_limits(1):
            peer.fit(matrix, labels)
        theirs = time.perf_counter() - began
        observed = maxent.observed_counts(matrix, labels, labels.max() + 1)
        goal, _ = maxent.loss(matrix, observed, np.ascontiguousarray(peer.coef_.T), PENALTY)

        began = time.perf_counter()
        next(step for step in ours() if step.loss <= goal)
        times.append((time.perf_counter() - began, theirs))
    report(f"{name}, against {solver}", *np.median(times, axis=0), target)


def corpus_race(name, solver, target):
    _, _, (design, labels, _, classes) = linear.prepare(seqviz.read_corpus(data(name)), TEMPLATES)

    def ours():
        observed = maxent.observed_counts(design, labels, classes)
        return maxent.fit(design, observed, PENALTY, tolerance=0)

    race(f"MaxEnt training, {name}", design.matrix(), labels, solver, target, ours)


def main():
    header()
    for solver, target in ("lbfgs", 2.5), ("newton-cg", 1):
        corpus_race("ewt-dev", solver, target)
        corpus_race("gsd-dev", solver, "")


if __name__ == "__main__":
    main()
