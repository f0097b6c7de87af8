"""The MEMM and the CRF: against enumeration, finite differences, textbooks and CRFsuite."""

import itertools
import math
from functools import reduce

import numpy as np
import pycrfsuite
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import seqviz
from seqviz import InputError, Lattice
from seqviz.core import crf, feature_functions, label_bias, linear, memm, paths
from seqviz.core.arrays import log
from seqviz.core.chain import Scores
from seqviz.core.feature_functions import Feature
from seqviz.data.samples import ENGLISH_POS, TINY_POS, crf_features
from seqviz.scenes.crf.written import chain_of
from seqviz.scenes.memm.rib_rob import chain_for
from seqviz.taggers import MODELS, accuracy
from tests.crfsuite import attributes, trainer
from tests.enumeration import log_sum
from tests.gradients import assert_gradient
from tests.test_scenes import EN
from tests.textbook import example

FEATURES = st.lists(
    st.builds(
        Feature,
        st.sampled_from([None, 0, 1, 2]),
        st.integers(0, 2),
        st.sets(st.integers(0, 4)).map(tuple),
        st.floats(-3, 3),
    ),
    max_size=8,
)


def random_data(seed):
    generator, lengths = np.random.default_rng(seed), np.array([1, 4, 2, 3])
    properties = generator.integers(2, size=(10, 3)).astype(float)
    return linear.Labelled(
        properties, generator.integers(3, size=10), lengths, 3
    ), generator.normal(size=(7, 3))


def probability(model, tagger, words, path):
    """P(y | x) from the definitions alone, up to a factor that is the same for every path."""
    if model == "hmm":
        hmm, codes = tagger.hmm, tagger.encode(words)
        moves = [hmm.start[path[0]], *(hmm.transition[pair] for pair in itertools.pairwise(path))]
        return math.prod(moves) * math.prod(hmm.emission[path, codes]) * hmm.stop[path[-1]]
    result = 1
    for previous, label, fired in zip((-1, *path), path, tagger.firing(words), strict=False):
        potentials = np.exp(sum(fired.values()) + tagger.moves[previous])
        result *= potentials[label] / (potentials.sum() if model == "memm" else 1)
    return result


@pytest.mark.parametrize("model", MODELS)
def test_every_tagger_against_enumeration(model):
    tagger = seqviz.train(model, seqviz.read_corpus(TINY_POS))
    sentences = [["fish"], ["we", "can", "Zorb"], ["can", "can", "fish", "they"]]
    for words, tagged in zip(sentences, tagger.tag(sentences), strict=True):
        every = list(itertools.product(range(len(tagger.labels)), repeat=len(words)))
        shares = np.array([probability(model, tagger, words, path) for path in every])
        shares /= shares.sum()
        lattice, chosen = tagger.lattice(words), np.eye(len(tagger.labels))[np.array(every)]
        assert_allclose(lattice.marginals, np.tensordot(shares, chosen, 1), atol=1e-12)
        assert tagged == lattice.best_path == [tagger.labels[j] for j in every[shares.argmax()]]
        if model == "memm":
            assert_allclose([lattice.log_z, *lattice.log_beta.flat], 0, atol=1e-12)


@pytest.mark.parametrize("model", [memm, crf])
@pytest.mark.parametrize("seed", range(3))
def test_gradients(model, seed):
    data, weights = random_data(seed)
    assert_gradient(model.loss(data, 0.3), weights)
    rib_rob = model.loss(label_bias.clean((2, 1)), 0.1, label_bias.forbidden())
    assert_gradient(rib_rob, np.random.default_rng(seed).normal(size=(10, 5)))


@pytest.mark.parametrize("size", [1, 500])
def test_the_crf_loss_is_exact_even_with_huge_weights(size):
    data, weights = random_data(0)
    state, moves = linear.split(size * weights)

    def score(node, path):
        return sum(
            node[t, j] + moves[i, j] for t, (i, j) in enumerate(itertools.pairwise((-1, *path)))
        )

    ends, exact = np.cumsum(data.lengths)[:-1], 0
    for node, truth in zip(
        np.split(data.properties @ state, ends), np.split(data.labels, ends), strict=True
    ):
        every = itertools.product(range(3), repeat=len(node))
        exact += log_sum(score(node, path) for path in every) - score(node, truth)
    assert crf.loss(data, 0)(size * weights)[0] == pytest.approx(exact, rel=1e-10)


@given(FEATURES, st.lists(st.integers(0, 2), min_size=1, max_size=4))
def test_the_three_forms_are_equal(features, path):
    parametric = sum(f.weight for t in range(len(path)) for f in features if f.fires(path, t))
    scores = linear.globally(*feature_functions.tables(features, len(path), 3))
    matrices, ends = np.exp(crf.log_matrices(scores)), [0, *path, 0]
    product = math.prod(
        matrix[pair] for matrix, pair in zip(matrices, itertools.pairwise(ends), strict=True)
    )
    assert_allclose(
        [feature_functions.score(features, path), math.log(product)], parametric, atol=1e-9
    )
    assert math.log(reduce(np.matmul, matrices)[0, 0]) == pytest.approx(
        Lattice([0, 1, 2], scores).log_z, abs=1e-9
    )


def test_li_hangs_features():
    lattice, known = (
        chain_of(crf_features()[0], EN).lattice,
        example("lihang_11_1_11_3_crf_weight_0_6")["recomputed"],
    )
    assert_allclose(
        paths.path_scores(lattice.scores, paths.all_paths(3, 2)), [*known["path_scores"].values()]
    )
    assert_allclose(lattice.log_delta, known["viterbi"])
    assert_allclose(lattice.marginals, known["marginals"])
    assert (lattice.best_path, lattice.log_z) == (
        known["best_paths"][0],
        pytest.approx(known["log_Z"]),
    )


def test_li_hangs_matrices():
    known = example("lihang_11_2_crf_matrix_symbolic")
    values = known["input"]["substitution"]
    printed = np.array(
        [[[values.get(c, c) for c in row] for row in m] for m in known["model"]["matrices"]]
    )
    matrices = np.exp(
        crf.log_matrices(
            Scores(log(printed[0, 0]), np.zeros((3, 2)), log(printed[1:3]), np.zeros(2))
        )
    )
    assert_allclose(matrices, printed)
    assert reduce(np.matmul, matrices)[0, 0] == pytest.approx(known["recomputed"]["Z"])


def test_label_bias():
    def first_label(model, word):
        return chain_for(model, (30, 10), word, EN).lattice.marginals[0, 0]

    assert (
        first_label("memm", "rib") == first_label("memm", "rob") == pytest.approx(0.749, abs=5e-4)
    )
    assert_allclose(
        [first_label("crf", "rib"), first_label("crf", "rob")], [0.987, 0.037], atol=5e-4
    )


def test_marginals_and_objective_equal_crfsuites(tmp_path):
    corpus = seqviz.read_corpus(ENGLISH_POS)[:40]
    training, peer = trainer(corpus, 0.1), pycrfsuite.Tagger()
    training.train(str(tmp_path / "model"))
    peer.open(str(tmp_path / "model"))
    *_, last = seqviz.training("crf", corpus)
    assert last.loss == pytest.approx(training.logparser.last_iteration["loss"], rel=1e-4)

    tagger, weights = last.tagger, peer.info()
    state = [
        [weights.state_features.get((name, y), 0) for y in tagger.labels]
        for name in [*tagger.features.index, "start"]
    ]
    moves = [[weights.transitions.get((x, y), 0) for y in tagger.labels] for x in tagger.labels]
    tagger.state, tagger.moves = np.array(state[:-1]), np.array([*moves, state[-1]])
    words = ["The", "old", "zorb", "will", "back", "42", "."]
    peer.set(attributes(words))
    theirs = [[peer.marginal(y, t) for y in tagger.labels] for t in range(len(words))]
    assert_allclose(tagger.lattice(words).marginals, theirs, atol=1e-5)  # it prints six decimals


@pytest.mark.parametrize(
    ("model", "least"), list(zip(MODELS, [88.0, 91.0, 89.5, 91.2, 91.8], strict=True))
)
def test_accuracy_on_ewt(real_data, model, least):
    tagger = seqviz.train(model, seqviz.read_corpus(real_data("ewt-dev")))
    right, words = accuracy(tagger, seqviz.read_corpus(real_data("ewt-test")))
    assert 100 * right / words >= least


def test_templates_can_be_switched_off_and_training_stopped():
    corpus = seqviz.read_corpus(TINY_POS)
    _, second = itertools.islice(seqviz.training("crf", corpus, templates=["suffix"]), 2)
    assert list(second.tagger.firing(["fish"])[0]) == ["suffix1=h", "suffix2=sh", "suffix3=ish"]
    with pytest.raises(InputError, match="no feature template called “colour”"):
        seqviz.train("crf", corpus, templates=["colour"])
    with pytest.raises(InputError, match="penalty is -1"):
        seqviz.train("crf", corpus, penalty=-1)


@pytest.mark.parametrize("model", MODELS)
def test_a_corpus_with_one_word_and_one_label(model, tmp_path):
    (tmp_path / "one.txt").write_text("a/X")
    assert seqviz.train(model, seqviz.read_corpus(tmp_path / "one.txt")).tag([["b", "a"]]) == [
        ["X", "X"]
    ]


def test_unsmoothed_naive_bayes_names_where_it_fails():
    tagger = seqviz.train("nb", seqviz.read_corpus(TINY_POS), smoothing=0)
    with pytest.raises(InputError, match="position"):
        tagger.tag([["swim", "we", "they"]])
