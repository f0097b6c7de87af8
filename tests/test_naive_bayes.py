import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.naive_bayes import CategoricalNB

from seqviz import InputError, NaiveBayes, read_table
from seqviz.core.categories import Categories
from seqviz.data.samples import digits
from seqviz.data.scores import purity

PAIRS = [[1, 1], [1, 1], [0, 0], [0, 0]]
ROWS = st.lists(st.tuples(*[st.sampled_from(["a", "b", "c", None])] * 3), min_size=1, max_size=12)


def test_fit_agrees_with_scikit_learn():
    generator = np.random.default_rng(0)
    rows, labels = generator.integers(3, size=(200, 4)), generator.integers(3, size=200)
    model = NaiveBayes.fit(rows.tolist(), labels.tolist(), smoothing=0.5)
    ours = [[model.posterior(row)[c] for c in range(3)] for row in rows[:20].tolist()]
    assert_allclose(ours, CategoricalNB(alpha=0.5).fit(rows, labels).predict_proba(rows[:20]))


def test_unseen_and_missing_values_are_left_out():
    model = NaiveBayes.fit([(0, 0), (1, 1)], [0, 1])
    assert (
        model.posterior((0, 2)) == model.posterior((0, None)) == pytest.approx({0: 2 / 3, 1: 1 / 3})
    )


@given(ROWS, st.integers(1, 3), st.sampled_from([0, 0.5]), st.integers(0, 9))
def test_em_never_lowers_its_objective(rows, classes, smoothing, seed):
    steps = list(NaiveBayes.em(rows, classes, seed, iterations=8, smoothing=smoothing))
    assert len(steps) == 9
    for before, after in itertools.pairwise(steps):
        assert after.objective >= before.objective - 1e-9 * max(1, abs(before.objective))


@pytest.mark.parametrize(("lean", "final"), [(0.5, -5.5452), (0.6, -2.7726)])
def test_a_symmetric_start_never_separates(lean, final):
    *_, last = NaiveBayes.em(PAIRS, start=NaiveBayes.leaning(Categories.of(PAIRS), lean))
    assert last.log_likelihood == pytest.approx(final, abs=5e-5)


def test_with_smoothing_only_the_objective_must_rise():
    start = NaiveBayes.leaning(Categories.of(PAIRS), 0.9)
    first, second = NaiveBayes.em(PAIRS, iterations=1, smoothing=1, start=start)
    assert_allclose([first.log_likelihood, second.log_likelihood], [-3.5664, -4.6913], atol=5e-5)
    assert_allclose([first.objective, second.objective], [-13.1982, -11.3235], atol=5e-5)


def test_em_finds_the_parties(real_data):
    votes = read_table(real_data("votes"))
    *_, last = NaiveBayes.em(votes.rows, classes=2, seed=0, iterations=50)
    assert last.converged
    assert last.log_likelihood == pytest.approx(-3104.70, abs=0.005)
    clusters = last.expected.shares.argmax(axis=1).tolist()
    assert purity(clusters, votes.labels) == pytest.approx(0.869, abs=0.0005)


def test_em_finds_the_digits():
    images, truth = digits()
    *_, last = NaiveBayes.em(images, classes=10, seed=0, iterations=40)
    assert 0.6 < purity(last.expected.shares.argmax(axis=1).tolist(), truth) < 0.8


def test_misuse_is_named():
    with pytest.raises(InputError, match="Row 2 has 1 values"):
        NaiveBayes.fit([[1, 2], [1]], "ab")
    with pytest.raises(InputError, match="1 labels for 2 rows"):
        NaiveBayes.fit([[1], [2]], "a")
    with pytest.raises(InputError, match="Every class gives"):
        NaiveBayes.fit([(0, 0), (1, 1)], "ab", smoothing=0).posterior((0, 1))
