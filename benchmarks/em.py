"""EM beside hmmlearn and StepMix: whole calls from the same start, divided by their iterations."""

from functools import partial

import numpy as np
from hmmlearn.hmm import CategoricalHMM
from stepmix import StepMix

import seqviz
from benchmarks import inputs
from benchmarks.inputs import CHINESE, DEV, LONG, PENN, SAMPLE, TRAIN, WNUT, data, label_count
from benchmarks.timing import close, race
from seqviz.core.categories import Categories
from seqviz.data.samples import digits


def as_hmmlearn(hmm, **options):
    model = CategoricalHMM(len(hmm.states), init_params="", implementation="scaling", **options)
    model.startprob_, model.transmat_, model.emissionprob_ = hmm.start, hmm.transition, hmm.emission
    return model


def coded(hmm, sequences):
    """The arguments that hmmlearn takes: a column of codes, and the lengths."""
    symbols = [symbol for sequence in sequences for symbol in sequence]
    return hmm.encode(symbols)[:, None], [len(sequence) for sequence in sequences]


def baum_welch(name, states, iterations, least=10):
    sequences = inputs.sequences(name)
    start = inputs.random_hmm(sequences, states)
    codes = coded(start, sequences)

    def ours():  # as many E steps as the peer makes
        return [step.log_likelihood for step in start.baum_welch(sequences, iterations - 1)]

    def peer():
        model = as_hmmlearn(start, n_iter=iterations, tol=-np.inf)
        return list(model.fit(*codes).monitor_.history)

    return race(f"Baum-Welch iteration, {name}, {states} states", ours, peer, least, iterations)


def naive_bayes(name, rows, classes, measurement, iterations):
    categories = Categories([sorted(values) for values in Categories.of(rows).values])
    columns = categories.columns(rows)
    codes = np.where(
        columns < 0, np.nan, columns - np.searchsorted(categories.feature, range(len(rows[0])))
    )

    def fitted(rounds):
        model = StepMix(
            classes, measurement=measurement, max_iter=rounds, abs_tol=0, random_state=0,
            progress_bar=0,
        )  # fmt: skip
        return model.fit(codes)

    # StepMix takes no starting tables, so we start from where its first iteration ends.
    first = fitted(1).get_parameters()
    tables = first["measurement"]["pis"].reshape(classes, len(rows[0]), -1)
    if measurement == "binary":
        tables = np.concatenate([1 - tables, tables], axis=2)
    table = np.hstack([tables[:, j, : len(values)] for j, values in enumerate(categories.values)])
    start = seqviz.NaiveBayes(list(range(classes)), categories, first["weights"], table)

    def ours():
        steps = seqviz.NaiveBayes.em(rows, iterations=iterations - 1, start=start)
        return [step.log_likelihood for step in steps][-1]

    def peer():
        return fitted(iterations).lower_bound_ * len(rows)

    agree = partial(close, rtol=1e-3)
    return race(f"Naive Bayes EM iteration, {name}", ours, peer, 10, iterations, agree=agree)


def rows():
    for name, iterations in (DEV, 30), (SAMPLE, 30), (CHINESE, 30), (WNUT, 20), (PENN, 10):
        yield baum_welch(name, label_count(name), iterations)
    yield baum_welch(TRAIN, label_count(TRAIN), 10, least=7)
    for states in 2, 17:
        yield baum_welch(LONG, states, 10 if states == 2 else 3)
    for name, iterations in ("votes", 100), ("mushrooms", 30):
        table = seqviz.read_table(data(name))
        yield naive_bayes(name, table.rows, 2, "categorical_nan", iterations)
    yield naive_bayes("digits", digits()[0], 10, "binary", 100)
