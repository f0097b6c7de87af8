import itertools
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import rosen, rosen_der
from sklearn.linear_model import LogisticRegression

from seqviz import InputError
from seqviz.core import maxent, optimise
from seqviz.core.optimise import minimise
from seqviz.data.features import TEMPLATES, Features
from seqviz.data.samples import iris
from seqviz.scenes.maxent import principle, tables, training
from seqviz.scenes.maxent.copies import copies_scene
from seqviz.scenes.maxent.logistic import logistic_scene
from tests.gradients import assert_gradient
from tests.test_learning_scenes import GAPPY, TENNIS
from tests.test_scenes import EN, captions, check
from tests.textbook import example

GENERATOR = np.random.default_rng(0)
PROPERTIES, LABELS = (
    GENERATOR.integers(2, size=(60, 5)).astype(float),
    GENERATOR.integers(3, size=60),
)
OBSERVED = maxent.observed_counts(PROPERTIES, LABELS, 3)


def test_the_optimiser_descends_a_curved_valley():
    steps = list(
        minimise(lambda w: (rosen(w), rosen_der(w)), np.array([-1.2, 1, 0.5]), tolerance=1e-12)
    )
    assert steps[-1].converged
    assert_allclose(steps[-1].weights, 1, atol=1e-4)
    assert all(b.loss <= a.loss for a, b in itertools.pairwise(steps))


def test_running_out_of_iterations_is_not_convergence():
    *_, last = minimise(lambda w: (rosen(w), rosen_der(w)), np.zeros(3), iterations=3)
    assert (last.iteration, last.converged) == (3, False)


@pytest.mark.parametrize("size", [1, 400])
def test_the_gradient(size):
    weights = size * np.random.default_rng(1).normal(size=OBSERVED.shape)
    assert_gradient(partial(maxent.loss, PROPERTIES, OBSERVED, penalty=0.3 / size), weights, 1e-4)


def test_training_agrees_with_scikit_learn():
    *_, last = maxent.fit(PROPERTIES, OBSERVED, penalty=0.25, tolerance=1e-12)
    peer = LogisticRegression(C=2, fit_intercept=False, tol=1e-10).fit(PROPERTIES, LABELS)
    assert_allclose(last.weights, peer.coef_.T, atol=1e-5)


@pytest.mark.parametrize(("count", "name"), [(0, "none"), (1, "one"), (2, "two")])
def test_li_hangs_five_outcomes(count, name):
    known = example("lihang_6_1_6_2_maxent")["recomputed"][name]
    distribution, weights = principle.solve(
        [[1, 1, 0, 0, 0], [1, 0, 1, 0, 0]][:count], [0.3, 0.5][:count], 5
    )
    assert_allclose(distribution, known["distribution"], atol=1e-7)
    assert_allclose(weights, known["weights"], atol=1e-6)


def test_the_standard_features():
    features, design = Features.learn([["The", "U2"], ["go"]], TEMPLATES)
    names = np.array(list(features.index))
    first, second, third = (set(names[row > 0]) for row in design.matrix().toarray())
    affixes = ["prefix1=t", "prefix2=th", "prefix3=the", "suffix1=e", "suffix2=he", "suffix3=the"]
    assert first == {"bias", "word=the", "shape=Xx", "first word", "next=u2", *affixes}
    assert second >= {"shape=Xd", "previous=the", "last word"}
    assert third >= {"first word", "last word"}
    [unseen] = features.design([["Toe"]]).matrix().toarray()
    assert set(names[unseen > 0]) == {
        "bias",
        "shape=Xx",
        "prefix1=t",
        "suffix1=e",
        "first word",
        "last word",
    }


def test_scenes_of_the_principle():
    for mean, middle in (2.4, 0.1), (2, 0.5), (1.1, 0.05):
        assert check(principle.principle_scene(mean, middle, EN)) > 0
    for targets in (0.3, 0.5), (0.95, 0.05):
        assert check(principle.five_outcomes_scene(*targets, EN)) > 0
    for counts in (3, 0, 7), (1, 1, 1), (9, 1, 0):
        assert check(principle.duality_scene(counts, EN)) > 0


@pytest.mark.parametrize(
    "build",
    [
        lambda: principle.duality_scene((0, 0, 4), EN),
        lambda: principle.duality_scene((0, 0, 0), EN),
    ],
)
def test_constraints_that_cannot_be_met(build):
    with pytest.raises(InputError):
        build()


def test_scenes_on_tables():
    assert check(tables.formula_scene(TENNIS, "Sunny, ?, new, Strong", EN)) > 0
    assert check(tables.formula_scene(GAPPY, "1, x", EN)) > 0
    assert all(check(logistic_scene(source, 1, EN)) > 0 for source in (TENNIS, GAPPY, iris()))


@pytest.mark.parametrize("c", range(3))
def test_one_label_against_the_rest_has_its_maxent_probability(c):
    formula = tables.formula_scene(iris(), iris().splitlines()[1].rpartition(",")[0], EN)
    shown = logistic_scene(iris(), c, EN).steps[1].note.lines[-1].slots[-1]
    assert shown.value == pytest.approx(formula.marks[-1].text[c].value)


def test_copies_split_the_weight_and_move_nothing_without_a_penalty():
    scene = copies_scene(0.5, EN)
    assert check(scene) > 0
    shown = {change.marks[0]: change.text[0] for change in scene.marks if change.text}
    assert len({shown[f"free:{n}"] for n in range(6)}) == 1
    assert len({step.note.lines[2].slots[2] for step in scene.steps}) == 1  # the weights together
    assert shown["penalised:0"] != shown["penalised:5"]


def test_stepping_by_hand_climbs_to_the_solution():
    weights = [0.0] * 4
    for _ in range(400):
        before, weights = training.BY_HAND.loss(weights)[0], training.gradient_step(weights)
        assert training.BY_HAND.loss(weights)[0] <= before + 1e-12
    assert_allclose(weights, training.solution(), atol=0.02)
    assert training.BY_HAND.hints(training.solution()) == ["✓"] * 4
    assert check(training.by_hand_scene((1.0, -6.0, 0.0, 6.0), EN)) > 0


@pytest.mark.parametrize("penalty", training.PENALTIES)
def test_training_converges_on_screen(penalty):
    scene = training.training_scene(penalty, EN)
    assert check(scene) > 0 and "Converged" in captions(scene)


def test_a_feature_that_is_never_wrong_runs_away_without_a_penalty():
    weights = [training.NEVER_WRONG.train(p)[-1].weights[1, 1] for p in training.PENALTIES]
    assert weights == sorted(weights) and weights[-1] > 3 * weights[-2]
    assert check(training.penalty_scene(EN)) > 0


def test_constraints_that_clash_are_still_drawn():
    steps = principle.principle_scene(2.9, 0.5, EN).steps
    assert len(steps) == 5 and steps[-1].note.caption == EN("principle.no_crossing")


def test_the_optimiser_tries_no_wild_point():
    tried = []

    def nearly_straight(w):
        tried.append(w[0])
        return float(np.hypot(1, w[0] - 30)), (w - 30) / np.hypot(1, w - 30)

    *_, last = optimise.minimise(nearly_straight, np.zeros(1))
    assert last.weights[0] == pytest.approx(30, abs=1e-3)
    assert max(tried) <= 40
