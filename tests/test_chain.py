"""The chain engine against enumeration."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose

from seqviz import InputError, Lattice
from seqviz.core import batch_paths, paths
from seqviz.core.chain import Scores, filtered
from tests.enumeration import Enumeration, log_sum

# Small whole numbers make ties, large ones would overflow exp, and -inf forbids.
TYING = st.sampled_from([0.0, 0.0, 1.0, -1.0, 2.0, -math.inf])
WIDE = st.one_of(st.floats(-5, 5), st.floats(-900, 900), st.just(-math.inf))


@st.composite
def chains(draw, elements=WIDE):
    length, labels = draw(st.integers(1, 5)), draw(st.integers(1, 3))
    shape = draw(st.sampled_from([(labels, labels), (length - 1, labels, labels)]))
    shapes = (labels,), (length, labels), shape, (labels,)
    scores = Scores(*(draw(arrays(float, s, elements=elements, fill=st.nothing())) for s in shapes))
    tables = scores.start, scores.node, scores.moves, scores.stop
    return Lattice(list(range(labels)), scores), Enumeration(*(table.tolist() for table in tables))


def possible(elements=WIDE):
    return chains(elements).filter(lambda pair: pair[1].log_z > -math.inf)


@given(chains())
def test_tables_match_enumeration(pair):
    lattice, listed = pair
    assert_allclose(lattice.log_alpha, listed.into(log_sum), atol=1e-9)
    assert_allclose(lattice.log_delta, listed.into(max), atol=1e-9)
    assert_allclose(lattice.log_beta, listed.log_beta(), atol=1e-9)
    assert_allclose(lattice.log_z, listed.log_z, atol=1e-9)


@given(possible())
def test_marginals_match_enumeration(pair):
    lattice, listed = pair
    assert_allclose(lattice.marginals, listed.table(listed.probability), atol=1e-9)
    assert lattice.edge_marginals.shape == lattice.scores.moves.shape
    for (t, i, j), value in np.ndenumerate(lattice.edge_marginals):
        assert value == pytest.approx(listed.probability(t, i, j), abs=1e-9)


@given(possible())
def test_filtering_is_the_last_marginal_of_each_prefix(pair):
    lattice, _ = pair
    for t, row in enumerate(filtered(lattice.log_alpha)[:-1]):
        prefix = Lattice(lattice.labels, lattice.scores.prefix(t + 1))
        assert_allclose(np.exp(row), prefix.marginals[-1], atol=1e-9)


@given(st.one_of(possible(), possible(TYING)), st.integers(1, 12))
def test_best_paths_match_enumeration(pair, k):
    lattice, listed = pair
    ranked = sorted((s for s in listed.scores.values() if s > -math.inf), reverse=True)
    assert lattice.best_score == pytest.approx(ranked[0], abs=1e-9)
    assert listed.scores[tuple(lattice.best_path)] == pytest.approx(ranked[0], abs=1e-9)
    found = lattice.k_best(k)
    assert len({tuple(path.labels) for path in found}) == len(found)
    assert_allclose([path.score for path in found], ranked[:k], atol=1e-9)
    assert_allclose([listed.scores[tuple(path.labels)] for path in found], ranked[:k], atol=1e-9)


@given(possible(TYING))
def test_ties_are_counted(pair):
    lattice, listed = pair
    scores = list(listed.scores.values())
    assert lattice.best_path_count == scores.count(max(scores))


@given(chains(TYING))
def test_refused_exactly_when_no_path_is_possible(pair):
    lattice, listed = pair
    if listed.log_z > -math.inf:
        lattice.require_a_path()
        return
    dead = [t + 1 for t, row in enumerate(listed.into(max)) if max(row) == -math.inf]
    with pytest.raises(InputError, match=f"position {min(dead, default=listed.length)}"):
        lattice.require_a_path()


@given(possible(st.floats(-5, 5)))
def test_greedy_takes_the_best_extension(pair):
    lattice, listed = pair
    path = tuple(paths.greedy(lattice.scores))
    for t in range(listed.length):
        score = listed.scores.get if t == listed.length - 1 else listed.head
        best = max(score((*path[:t], j)) for j in listed.labels)
        assert score(path[: t + 1]) == pytest.approx(best, abs=1e-9)


@given(st.lists(st.integers(1, 7), min_size=1, max_size=9), st.integers(0, 99))
def test_a_batch_decodes_as_its_sequences_do(lengths, seed):
    normal = np.random.default_rng(seed).normal
    start, stop, transition, node = (normal(size=s) for s in (4, 4, (4, 4), (sum(lengths), 4)))
    labels, best = batch_paths.best_paths(Scores(start, node, transition, stop), np.array(lengths))
    parts = np.split(node, np.cumsum(lengths)[:-1])
    singly = [Lattice([0, 1, 2, 3], Scores(start, part, transition, stop)) for part in parts]
    assert labels.tolist() == [j for lattice in singly for j in lattice.best_path]
    assert_allclose(best, [lattice.best_score for lattice in singly], rtol=1e-12)


def test_large_scores_do_not_overflow():
    lattice = Lattice.from_scores([[1000, 999]], np.zeros((2, 2)))
    assert_allclose(lattice.marginals, [[0.7311, 0.2689]], atol=5e-5)


def test_from_scores_takes_a_matrix_for_each_gap():
    stay, swap = np.where(np.eye(2), 0, -9), np.where(np.eye(2), -9, 0)
    lattice = Lattice.from_scores([[1, 0], [0, 0], [0, 0]], [stay, swap], labels="ab")
    assert lattice.best_path == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("node", "transition", "cause"),
    [
        ([[0, math.nan]], np.zeros((2, 2)), "node holds NaN"),
        ([[0, 0]], [[0, math.inf], [0, 0]], "transition holds NaN or"),
        ([[0, 0], [0]], np.zeros((2, 2)), "equally long"),
        ([[0, 0]] * 3, np.zeros((3, 2, 2)), r"needs \(2, 2\) / \(2, 2, 2\)"),
        ([], np.zeros((2, 2)), "node has shape"),
    ],
)
def test_bad_scores_are_named(node, transition, cause):
    with pytest.raises(InputError, match=cause):
        Lattice.from_scores(node, transition)
