"""Naive Bayes, MaxEnt and the MEMM beside scikit-learn."""

import numpy as np
from scipy.sparse import hstack
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from threadpoolctl import threadpool_limits

import seqviz
from benchmarks.inputs import CHINESE, DEV, corpus, data
from benchmarks.table import faster
from benchmarks.timing import close, race, timed
from seqviz.core import maxent, memm
from seqviz.core.linear import fit
from seqviz.data.features import TEMPLATES
from seqviz.taggers import PENALTY, linear

LEAST = {"lbfgs": 2.5, "newton-cg": 1}


def naive_bayes(name):
    """The peer has no missing cells, so here they are one more value."""
    table = seqviz.read_table(data(name))
    cells = [[cell or "?" for cell in row] for row in table.rows]

    def ours():
        return seqviz.NaiveBayes.fit(cells, table.labels)

    def peer():
        return make_pipeline(OrdinalEncoder(), CategoricalNB()).fit(cells, table.labels)

    def agree(mine, theirs):
        found = [[mine.posterior(row)[y] for y in theirs.classes_] for row in cells[:100]]
        return close(found, theirs.predict_proba(cells[:100]))

    return race(f"Naive Bayes training, {name}", ours, peer, None, agree=agree)


def to_the_peers_objective(work, matrix, labels, solver, steps):
    """Both get the same features ready made, and one thread, which is the peer's faster way."""
    peer = LogisticRegression(
        C=1 / (2 * PENALTY), fit_intercept=False, solver=solver, max_iter=5000
    )
    with threadpool_limits(1):
        theirs, _ = timed(lambda: peer.fit(matrix, labels))
    observed = maxent.observed_counts(matrix, labels, labels.max() + 1)
    goal, _ = maxent.loss(matrix, observed, np.ascontiguousarray(peer.coef_.T), PENALTY)
    ours, _ = timed(lambda: next(step for step in steps() if step.loss <= goal))
    return faster(f"{work}, against {solver}", ours, theirs, LEAST[solver])


def log_linear(name):
    _, _, labelled = linear.prepare(corpus(name), TEMPLATES)
    design, labels = labelled.properties, labelled.labels

    def steps():
        observed = maxent.observed_counts(design, labels, labelled.classes)
        return maxent.fit(design, observed, PENALTY, tolerance=0)

    for solver in LEAST:
        work = f"MaxEnt training, {name}"
        yield to_the_peers_objective(work, design.matrix(), labels, solver, steps)
    yield to_the_peers_objective(
        f"MEMM training, {name}",
        hstack([design.matrix(), labelled.history()]).tocsr(),
        labels,
        "lbfgs",
        lambda: fit(memm.loss, labelled, PENALTY, tolerance=0),
    )


def rows():
    yield from map(naive_bayes, ("votes", "mushrooms"))
    for name in DEV, CHINESE:
        yield from log_linear(name)
