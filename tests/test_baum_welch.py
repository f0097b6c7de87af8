import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose

from seqviz import HMM, InputError
from seqviz.core import batch, packing
from seqviz.core.arrays import log, normalise
from seqviz.core.sampling import sample
from seqviz.data.samples import hmm_preset
from seqviz.scenes.chain.sources import build_hmm
from tests.enumeration import Enumeration
from tests.textbook import example

# Zeros, and values so small that a few in a row underflow.
HARSH = st.sampled_from([0, 1e-300, 1e-160, 1e-90, 1e-30, 0.1, 0.5, 1])
MILD = st.one_of(st.just(0), st.floats(0.01, 1))
SEQUENCES = st.lists(st.lists(st.integers(0, 1), min_size=1, max_size=5), min_size=1, max_size=4)


@st.composite
def hmms(draw, elements):
    k, stop = draw(st.integers(1, 3)), draw(st.booleans())
    start, leaving, emission = (
        normalise(draw(arrays(float, shape, elements=elements, fill=st.nothing())))
        for shape in (k, (k, k + stop), (k, 2))
    )
    return HMM(range(k), [0, 1], start, leaving[:, :k], emission, leaving[:, k] if stop else None)


def listed(hmm, sequence):
    stop = np.zeros(len(hmm.states)) if hmm.stop is None else log(hmm.stop)
    moves = [log(hmm.transition).tolist()] * len(sequence)
    return Enumeration(
        log(hmm.start).tolist(), log(hmm.emission.T[sequence]).tolist(), moves, stop.tolist()
    )


@given(st.one_of(hmms(MILD), hmms(HARSH)), SEQUENCES)
def test_expected_counts_match_enumeration(hmm, sequences):
    every = [listed(hmm, sequence) for sequence in sequences]
    if any(paths.log_z == -math.inf for paths in every):
        with pytest.raises(InputError, match="No path"):
            next(hmm.baum_welch(sequences))
        return
    expected = Counter()
    for sequence, paths in zip(sequences, every, strict=True):
        for path, score in paths.scores.items():
            uses = [("start", path[0]), ("stop", path[-1])]
            uses += [("transition", pair) for pair in itertools.pairwise(path)]
            for use in uses + [("emission", pair) for pair in zip(path, sequence, strict=True)]:
                expected[use] += math.exp(score - paths.log_z)

    step = next(hmm.baum_welch(sequences))
    assert step.log_likelihood == pytest.approx(sum(paths.log_z for paths in every), abs=1e-9)
    for (table, index), count in expected.items():
        assert getattr(step.expected.counts, table)[index] == pytest.approx(count, abs=1e-9)


@given(hmms(MILD), SEQUENCES, st.sampled_from([0, 0.5]))
def test_the_objective_never_falls(hmm, sequences, smoothing):
    assume(all(listed(hmm, sequence).log_z > -math.inf for sequence in sequences))
    steps = list(hmm.baum_welch(sequences, 6, smoothing))
    for before, after in itertools.pairwise(steps):
        assert after.objective >= before.objective - 1e-9 * max(1, abs(before.objective))
    if not smoothing:
        assert not steps[-1].model.start[hmm.start == 0].any()


def test_eisners_spreadsheet_at_every_iteration():
    diary, known = hmm_preset("diary").draft, example("eisner_ice_cream_baum_welch")["published"]
    steps = list(build_hmm(diary).baum_welch([diary.words()]))
    likelihoods = [math.exp(step.log_likelihood) for step in steps]
    assert_allclose(likelihoods, known["likelihood_by_iteration"], rtol=1e-9)
    assert len(known["parameters_after"]) >= 10
    for step in steps[1:]:
        for table, values in known["parameters_after"][str(step.iteration)].items():
            assert_allclose(getattr(step.model, table), values, rtol=1e-8)


def test_a_path_that_underflowed_can_be_the_only_one_left():
    hmm = HMM("AB", "12", [0.5, 0.5], [[0.5, 0.5], [0, 1]], [[0.9, 0.1], [0.1, 0.9]])
    [step] = hmm.baum_welch(["2" * 400 + "1" * 1600], iterations=0)
    assert step.log_likelihood == pytest.approx(-2475.7717, abs=5e-5)


def test_the_best_path_can_underflow_in_both_directions():
    hmm = HMM("AB", "12", [0.5, 0.5], np.eye(2), [[0.9, 0.1], [0.1, 0.9]])
    [step] = hmm.baum_welch(["2" * 400 + "1" * 900 + "2" * 400], iterations=0)
    exact = math.log(0.5) + 900 * math.log(0.9) + 800 * math.log(0.1)
    assert step.log_likelihood == pytest.approx(exact, rel=1e-12)


def test_zeros_alone_do_not_force_the_slow_path(monkeypatch):
    monkeypatch.setattr(batch, "exact_expectations", None)
    hmm = HMM("AB", "12", [1, 0], [[0.5, 0.5], [0, 1]], [[1, 1e-200], [0.1, 0.9]])
    assert len(list(hmm.baum_welch(["1122", "12"], 3))) == 4


def test_sequences_of_one_symbol_leave_the_transitions_alone():
    hmm = HMM("AB", "ab", [0.6, 0.4], [[0.7, 0.3], [0.2, 0.8]], [[0.5, 0.5], [0.1, 0.9]])
    first, second = hmm.baum_welch([["a"]], iterations=1)
    assert first.model is hmm
    assert_allclose(second.model.transition, hmm.transition)
    assert_allclose(second.model.start, [15 / 17, 2 / 17])


def test_chunks_do_not_change_the_result(monkeypatch):
    generator, hmm = np.random.default_rng(0), HMM.random("AB", range(4), seed=0)
    sequences = [generator.integers(4, size=n).tolist() for n in generator.integers(1, 9, size=30)]
    whole = [step.log_likelihood for step in hmm.baum_welch(sequences)]
    monkeypatch.setattr(packing, "SEQUENCES_IN_CACHE", 7)
    assert_allclose([step.log_likelihood for step in hmm.baum_welch(sequences)], whole, rtol=1e-12)


@pytest.mark.parametrize(
    ("sequences", "cause"),
    [([], "no observations"), (["a", ""], "no observations"), (["aa", "az"], "“z”, at position 2")],
)
def test_bad_sequences_are_named(sequences, cause):
    with pytest.raises(InputError, match=cause):
        HMM.random("AB", "ab", 0).baum_welch(sequences)


def test_samples_follow_the_tables():
    hmm = build_hmm(hmm_preset("fever").draft)
    draws = Counter((d.kind, d.state, d.outcome) for d in sample(hmm, 5000, seed=0))
    for kind, table in ("transition", hmm.transition), ("emission", hmm.emission):
        counts = np.reshape([draws[(kind, *at)] for at in np.ndindex(table.shape)], table.shape)
        assert_allclose(normalise(counts), table, atol=0.03)


def test_paths_and_marginals_of_many_sequences_match_enumeration():
    hmm, sequences = HMM.random("ABC", [0, 1], seed=3), [[0, 1, 1], [1], [1, 0, 0, 1]]
    found = zip(sequences, hmm.best_paths(sequences), hmm.marginals(sequences), strict=True)
    for sequence, path, marginals in found:
        paths = listed(hmm, sequence)
        assert path == ["ABC"[j] for j in max(paths.scores, key=paths.scores.get)]
        assert_allclose(marginals, paths.table(paths.probability), rtol=1e-12)


@pytest.mark.parametrize("method", [HMM.best_paths, HMM.marginals])
def test_one_impossible_sequence_among_many_is_refused(method):
    hmm = HMM("AB", "ab", [1, 0], np.eye(2), np.eye(2))
    with pytest.raises(InputError, match="position 2"):
        method(hmm, ["aaa", "ab", "a"])
