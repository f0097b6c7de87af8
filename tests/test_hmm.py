"""HMMs against textbooks, and on the small inputs that libraries get wrong."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from seqviz import HMM, InputError
from seqviz.core import paths
from seqviz.core.chain import filtered, forward_without_logs
from seqviz.data.samples import hmm_preset
from tests.textbook import example

PRESETS = {
    "boxes": "lihang_10_2_10_3_boxes",
    "ice-cream": "jurafsky_martin_ice_cream_3rd_ed",
    "fever": "wikipedia_healthy_fever",
    "janet": "jurafsky_martin_janet",
    "casino": "durbin_casino",
    "diary": "eisner_ice_cream_baum_welch",
}
EVEN = [[0.5, 0.5], [0.5, 0.5]]


def preset_lattice(name):
    draft = hmm_preset(name).draft
    *tables, rescaled = draft.probabilities()
    assert not rescaled
    return HMM(draft.states, draft.symbols, *tables).lattice(draft.words())


@pytest.mark.parametrize("name", PRESETS)
def test_presets_reproduce_their_textbooks(name):
    lattice, known = preset_lattice(name), example(PRESETS[name])["recomputed"]
    assert lattice.log_z == pytest.approx(known["log_likelihood"], rel=1e-12)
    assert lattice.best_score == pytest.approx(known["best_path_log_probability"], rel=1e-12)
    assert lattice.posterior_path == list(known["posterior_path"])
    ours = {
        "forward": lattice.log_alpha,
        "backward": lattice.log_beta,
        "viterbi": lattice.log_delta,
        "filtered": filtered(lattice.log_alpha),
        "posterior": lattice.log_marginals,
    }
    for table in ours.keys() & known.keys():
        assert_allclose(np.exp(ours[table]), known[table], rtol=1e-9, err_msg=table)
    best = known.get("best_paths") or [list(known["best_path"])]
    assert lattice.best_path_count == known.get("best_path_count", len(best))
    assert lattice.best_path_count > 1 or lattice.best_path == best[0]


def test_an_excerpt_is_used_as_given_and_greedy_fails_on_it():
    janet = example(PRESETS["janet"])
    tables = {key: value for key, value in janet["model"].items() if key != "type"}
    lattice = HMM(**tables).lattice(janet["input"]["observations"])
    assert lattice.log_z == pytest.approx(janet["recomputed"]["log_likelihood"], rel=1e-12)
    assert lattice.best_path[2] == "VB"
    assert lattice.labels[paths.greedy(lattice.scores)[2]] == "RB"


def test_no_path_survives():
    hmm = HMM("AB", "ab", [1, 0], np.eye(2), np.eye(2))
    with pytest.raises(InputError, match="No path survives position 2"):
        hmm.lattice(["a", "b"])


def test_a_long_sequence_does_not_underflow():
    lattice = HMM("AB", "ab", [0.5, 0.5], EVEN, [[0.6, 0.4], [0.4, 0.6]]).lattice("b" * 1100)
    assert lattice.log_z == pytest.approx(-762.4619, abs=5e-5)
    assert lattice.best_score == pytest.approx(-1324.3701, abs=5e-5)
    assert set(lattice.best_path) == {"B"}
    assert forward_without_logs(lattice.scores, np.float64)[-1] < 1e-320


def test_a_path_that_was_negligible_can_be_the_only_one_left():
    hmm = HMM("AB", "12", [0.5, 0.5], [[0.5, 0.5], [0, 1]], [[0.9, 0.1], [0.1, 0.9]])
    assert hmm.lattice("2" * 400 + "1" * 1600).log_z == pytest.approx(-2475.7717, abs=5e-5)


def test_one_observation():
    lattice = HMM("AB", "ab", [0.6, 0.4], EVEN, [[0.5, 0.5], [0.1, 0.9]]).lattice(["a"])
    assert math.exp(lattice.log_z) == pytest.approx(0.34, rel=1e-12)
    assert_allclose(lattice.marginals, [[15 / 17, 2 / 17]], rtol=1e-12)


def test_every_path_ties():
    hmm = HMM("AB", "a", [0.5, 0.5], EVEN, [[1], [1]])
    assert hmm.lattice("aaa").best_path_count == 8
    assert math.exp(hmm.lattice("aaa").best_score) == pytest.approx(1 / 8, rel=1e-12)
    assert hmm.lattice("a" * 200).best_path_count == 2**200


def test_the_likeliest_labels_can_be_an_impossible_path():
    lattice = preset_lattice("dead-end")
    assert lattice.best_path == ["A", "A"]
    assert math.exp(lattice.best_score) == pytest.approx(0.4, rel=1e-12)
    assert lattice.posterior_path == ["A", "B"]
    assert lattice.edge_marginals[0, 0, 1] == 0


def test_ten_thousand_symbols_match_decimal_arithmetic():
    start, transition = [Fraction(1, 2)] * 2, [["0.95", "0.05"], ["0.1", "0.9"]]
    emission = [["0.5", "0.3", "0.2"], ["0.1", "0.1", "0.8"]]
    rolls = np.random.default_rng(0).integers(3, size=10_000).tolist()
    a, b = ([[Decimal(cell) for cell in row] for row in table] for table in (transition, emission))
    alpha = delta = [b[j][rolls[0]] / 2 for j in (0, 1)]
    for roll in rolls[1:]:
        alpha = [sum(alpha[i] * a[i][j] for i in (0, 1)) * b[j][roll] for j in (0, 1)]
        delta = [max(delta[i] * a[i][j] for i in (0, 1)) * b[j][roll] for j in (0, 1)]

    lattice = HMM("FL", [0, 1, 2], start, a, b).lattice(rolls)
    assert lattice.log_z == pytest.approx(float(sum(alpha).ln()), rel=1e-12)
    assert lattice.best_score == pytest.approx(float(max(delta).ln()), rel=1e-12)
    assert_allclose(lattice.marginals[-1], [float(p / sum(alpha)) for p in alpha], rtol=1e-9)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"states": "AA"}, "“A” is used twice"),
        ({"start": [1.5, -0.5]}, r"start\[0\] is 1.5"),
        ({"emission": [[0.5, 0.5], [math.nan, 1]]}, r"emission\[1, 0\] is nan"),
        ({"transition": [[0.9, 0.4], [0.1, 0.6]]}, "Row 1 of transition sums to 1.3"),
        ({"stop": [0.1, 0.1]}, r"transition \+ stop sums to 1.1"),
        ({"emission": [[1], [1]]}, r"emission has shape \(2, 1\), but needs \(2, 2\)"),
    ],
)
def test_bad_tables_are_named(change, cause):
    good = {"states": "AB", "symbols": "ab", "start": EVEN[0], "transition": EVEN, "emission": EVEN}
    with pytest.raises(InputError, match=cause):
        HMM(**good | change)


@pytest.mark.parametrize(("seen", "cause"), [([], "no observations"), ("az", "“z”, at position 2")])
def test_bad_observations_are_named(seen, cause):
    with pytest.raises(InputError, match=cause):
        HMM("AB", "ab", EVEN[0], EVEN, EVEN).lattice(seen)
