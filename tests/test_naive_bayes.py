import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.naive_bayes import CategoricalNB

from seqviz import InputError, NaiveBayes, read_table
from seqviz.core import bags, coins
from seqviz.core.categories import Categories
from seqviz.core.naive_bayes import e_step, only_labels, only_the_best
from seqviz.data.bins import Bins
from seqviz.data.documents import parse_documents
from seqviz.data.samples import coin_example, digits, typed_example
from seqviz.data.scores import purity
from seqviz.data.table import parse_table
from tests.textbook import example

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


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("li-hang-4-1", "lihang_4_1_nb_mle"),
        ("li-hang-4-2", "lihang_4_2_nb_laplace"),
        ("tennis", "mitchell_playtennis"),
    ],
)
def test_tables_reproduce_their_textbooks(name, file):
    preset, known = typed_example("tables", name), example(file)["recomputed"]
    table = parse_table(preset.typed.splitlines(), label=-1)
    model = NaiveBayes.fit(
        table.rows, table.labels, preset.smoothing, preset.smoothing * preset.smooth_prior
    )
    assert dict(zip(model.classes, model.prior, strict=True)) == pytest.approx(known["prior"])
    columns = [
        (f, v)
        for f, values in zip(table.columns, model.categories.values, strict=True)
        for v in values
    ]
    assert_allclose(
        model.table, [[known["conditional"][f][y][v] for f, v in columns] for y in model.classes]
    )
    assert model.posterior(preset.query.split(", ")) == pytest.approx(known["posterior"])


def test_mannings_documents():
    preset = typed_example("texts", "manning")
    documents, query = parse_documents(preset.typed), preset.query.split()
    words = bags.vocabulary(documents.words)
    counted = e_step(bags.multinomial(*documents, 1), bags.word_counts(words, [query]))
    known = example("manning_13_1_multinomial_nb")["recomputed"]
    assert_allclose(np.exp(counted.log_joint[0]), [*known["joint"].values()])
    present = bags.bernoulli(*documents, 1).posterior(bags.presence(words, query))
    assert present == pytest.approx(example("manning_13_2_bernoulli_nb")["recomputed"]["posterior"])


def test_zero_times_log_zero_is_zero():
    model = bags.multinomial([["a", "a"], ["a", "b"]], [0, 1], smoothing=0)
    assert_allclose(e_step(model, bags.word_counts(["a", "b"], [["a"]])).shares, [[2 / 3, 1 / 3]])


@pytest.mark.parametrize("file", ["lihang_9_1_three_coins_em", "do_batzoglou_two_coins_em"])
def test_coins_reproduce_their_textbooks(file):
    for name, run in example(file)["input"]["runs"].items():
        start, known = coins.coins(*run["start"].values()), example(file)["recomputed"][name]
        steps = list(
            coins.learn(start, run["sequences"], run["iterations"], not run["update_weight"])
        )
        for step, values in zip(steps, known.values(), strict=True):
            ours = [step.model.prior[0], *step.model.table[:, 0], step.log_likelihood]
            assert_allclose(ours, [values[key] for key in ("weight", "p1", "p2", "log_likelihood")])
            assert_allclose(step.expected.shares[:, 0], values["responsibility"])
            assert_allclose(step.expected.counts.values, values["expected_counts"])


@given(*[st.floats(0.05, 0.95)] * 4)
def test_the_bound_touches_where_it_was_made_and_lies_below_elsewhere(a, b, other_a, other_b):
    rows = coin_example("two").rows
    [step] = coins.learn(coins.coins(0.5, a, b), rows, iterations=0)
    here = coins.lower_bound(coins.log_joint(rows, 0.5, a, b), step.expected.shares)
    assert here.q + here.entropy == pytest.approx(step.log_likelihood, abs=1e-9)
    joint = coins.log_joint(rows, 0.5, other_a, other_b)
    there = coins.lower_bound(joint, step.expected.shares)
    assert there.gap >= -1e-9
    assert sum(there) == pytest.approx(coins.log_likelihood(joint), abs=1e-9)


@given(ROWS, st.lists(st.integers(-1, 1), min_size=12, max_size=12), st.booleans())
def test_constrained_em_never_lowers_its_objective(rows, labels, hard):
    constrain = only_the_best if hard else only_labels(np.array(labels[: len(rows)]))
    for before, after in itertools.pairwise(NaiveBayes.em(rows, iterations=5, constrain=constrain)):
        assert after.objective >= before.objective - 1e-9 * max(1, abs(before.objective))


def test_with_every_label_em_is_counting():
    rows, labels = [("a", "x"), ("b", None), ("a", "y"), ("b", "y")], [0, 1, 1, 0]
    *_, last = NaiveBayes.em(rows, iterations=1, constrain=only_labels(np.array(labels)))
    assert_allclose(last.model.table, [[0.5, 0.5, 0.5, 0.5], [0.5, 0.5, 0, 1]])


def test_rows_that_are_not_lists_are_refused():
    with pytest.raises(InputError, match="Row 1 is a dict"):
        NaiveBayes.fit([["a"], ["b"]], "xy").posterior({"column": "a"})


def test_measurements_are_binned_and_codes_are_not():
    table = parse_table(["size,code", *(f"{n}.5,{n % 3}" for n in range(9)), "?,0"])
    binned = Bins.of(table).table(table)
    assert [row[0] for row in binned.rows] == ["< 3.5"] * 3 + ["[3.5, 6.5)"] * 3 + ["≥ 6.5"] * 3 + [
        None
    ]
    assert [row[1] for row in binned.rows] == [row[1] for row in table.rows]
