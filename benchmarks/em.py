"""EM beside hmmlearn and StepMix: whole calls from the same start, divided by their iterations."""

import logging
import warnings
from functools import partial

import numpy as np
from hmmlearn.hmm import CategoricalHMM
from stepmix import StepMix

import seqviz
from benchmarks.timing import close, data, header, race
from seqviz.core.categories import Categories
from seqviz.data.samples import digits


def baum_welch(name, sentences, states, iterations, target):
    symbols = list(dict.fromkeys(word for sentence in sentences for word in sentence))
    start = seqviz.HMM.random(range(states), symbols, seed=0)
    codes = np.concatenate([start.encode(sentence) for sentence in sentences])[:, None]
    lengths = [len(sentence) for sentence in sentences]

    def ours():  # as many E steps as the peer makes
        return [step.log_likelihood for step in start.baum_welch(sentences, iterations - 1)]

    def peer():
        model = CategoricalHMM(
            states, n_iter=iterations, tol=-np.inf, init_params="", implementation="scaling"
        )
        model.startprob_, model.transmat_ = start.start, start.transition
        model.emissionprob_ = start.emission
        return list(model.fit(codes, lengths).monitor_.history)

    race(f"Baum-Welch iteration, {name}", ours, peer, target, per=iterations)


def naive_bayes(name, rows, classes, measurement, iterations=100):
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

    race(
        f"Naive Bayes EM iteration, {name}",
        ours,
        peer,
        10,
        per=iterations,
        agree=partial(close, rtol=1e-3),
    )


def words(name):
    return [sentence.words for sentence in seqviz.read_corpus(data(name))]


def main():
    warnings.simplefilter("ignore")  # both peers warn when they are made to run every iteration
    logging.disable(logging.WARNING)
    header()
    baum_welch("EWT dev, 17 states", words("ewt-dev"), 17, 30, 10)
    baum_welch("EWT train, 17 states", words("ewt-train"), 17, 10, 7)
    baum_welch("WNUT, 8 states", words("wnut-train"), 8, 30, "")
    rolls = np.random.default_rng(0).integers(6, size=10_000).tolist()
    baum_welch("one sequence of 10,000, 2 states", [rolls], 2, 5, "")
    naive_bayes("votes", seqviz.read_table(data("votes")).rows, 2, "categorical_nan")
    naive_bayes("mushrooms", seqviz.read_table(data("mushrooms")).rows, 2, "categorical_nan")
    naive_bayes("digits", digits()[0], 10, "binary")


if __name__ == "__main__":
    main()
