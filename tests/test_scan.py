"""The scan of a long chain: forced on short ones against enumeration, and against the loop."""

import math
from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from seqviz import HMM, Lattice
from seqviz.core import batch, scan
from seqviz.core.arrays import log
from seqviz.core.chain import Scores
from tests.enumeration import log_sum
from tests.test_baum_welch import HARSH, MILD, SEQUENCES, hmms, listed
from tests.test_chain import TYING, chains, possible

# As small as a move can be and still be scanned in probabilities.
BARELY_MIXING = st.sampled_from([1e-86, 1e-40, 0.5, 1])


@contextmanager
def scanning(forced=True):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scan, "pays", lambda *shape: forced)
        patch.setattr(batch, "_is_narrow", lambda *shape: forced)
        yield


@given(chains())
def test_tables_match_enumeration(pair):
    lattice, paths = pair
    with scanning():
        assert_allclose(lattice.log_alpha, paths.into(log_sum), atol=1e-9)
        assert_allclose(lattice.log_delta, paths.into(max), atol=1e-9)
        assert_allclose(lattice.log_beta, paths.log_beta(), atol=1e-9)


@given(possible(TYING))
def test_ties_are_broken_as_the_loop_breaks_them(pair):
    lattice, _ = pair
    with scanning():
        scanned = Lattice(lattice.labels, lattice.scores).best_path
    assert scanned == lattice.best_path


@given(st.one_of(hmms(MILD), hmms(HARSH), hmms(BARELY_MIXING)), SEQUENCES)
def test_marginals_match_enumeration(hmm, sequences):
    every = [listed(hmm, sequence) for sequence in sequences]
    assume(all(paths.log_z > -math.inf for paths in every))
    with scanning():
        for paths, marginals in zip(every, hmm.marginals(sequences), strict=True):
            assert_allclose(marginals, paths.table(paths.probability), atol=1e-9)


@pytest.mark.parametrize(("states", "power"), [(2, 1), (3, 30), (6, 1), (17, 30)])
def test_long_sequences_give_what_the_loop_gives(states, power, monkeypatch):
    """A high power makes most entries tiny. Short stretches put many joins in the chain."""
    monkeypatch.setattr(scan, "ENTRIES_IN_CACHE", 101 * states**2)
    generator = np.random.default_rng(states)
    shapes = states, (states, states + 1), (states, 4)
    start, leaving, emission = (generator.uniform(0.01, 1, shape) ** power for shape in shapes)
    start, leaving, emission = (t / t.sum(-1, keepdims=True) for t in (start, leaving, emission))
    hmm = HMM(range(states), range(4), start, leaving[:, :-1], emission, leaving[:, -1])
    sequences = [generator.integers(4, size=n).tolist() for n in (500, 203, 1)]

    def results(forced):
        with scanning(forced):
            step, lattice = next(hmm.baum_welch(sequences)), hmm.lattice(sequences[0])
            counts = vars(step.expected.counts).values()
            return step.log_likelihood, *counts, lattice.log_delta, lattice.marginals

    for scanned, looped in zip(results(True), results(False), strict=True):
        assert_allclose(scanned, looped, rtol=1e-8, atol=1e-12)


def test_one_long_sequence_is_decoded_without_the_loop(monkeypatch):
    monkeypatch.setattr(batch.ForwardBackward, "_forward", None)
    hmm = HMM("AB", "ab", [0.5, 0.5], np.full((2, 2), 0.5), [[0.6, 0.4], [0.4, 0.6]])
    assert hmm.best_paths(["b" * 1100]) == [["B"] * 1100]
    assert_allclose(hmm.marginals(["b" * 1100])[0], [[0.4, 0.6]] * 1100)


def test_a_sticky_chain_is_exact_at_the_edge_of_the_scaled_scan():
    transition = log([[1, 1e-86], [1e-86, 1]])
    node = log([[1, 1e-150]] * 3 + [[1e-150, 1]] * 2 + [[1, 1e-86]] + [[1e-3, 1]] * 2)
    scores = Scores(np.zeros(2), np.tile(node, (40, 1)), transition, np.zeros(2))
    with scanning(False):
        exact = Lattice([0, 1], scores).marginals
    assert_allclose(batch.marginals(scores, np.array([320])), exact, atol=1e-9)
