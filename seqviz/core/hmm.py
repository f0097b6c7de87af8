"""The hidden Markov model: P(x, y) = start[y_1] * prod_t emission[y_t, x_t] * transition[...]."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from seqviz.core import batch, batch_paths
from seqviz.core.arrays import Floats, Ints, as_floats, check_smoothing, log, normalise
from seqviz.core.chain import Scores
from seqviz.core.em import EMStep, expectation_maximisation
from seqviz.core.hmm_counts import Counts, ExpectedCounts, Unlabelled
from seqviz.core.lattice import Lattice
from seqviz.core.packing import spans
from seqviz.errors import InputError

ROUNDING_ALLOWANCE = 0.005  # six times 0.167 is a fair die as people type it


class HMM:
    """An HMM over K states and V symbols, from probabilities that are used exactly as given.

    start is (K,), transition (K, K) as [previous, next], and emission (K, V). With `stop` (K,),
    each row of transitions shares its total of 1 with the chance that the sequence ends there.
    A row may sum to less than 1, as an excerpt of a larger table does, but not to more.
    """

    def __init__(
        self,
        states: Sequence[Hashable],
        symbols: Sequence[Hashable],
        start: ArrayLike,
        transition: ArrayLike,
        emission: ArrayLike,
        stop: ArrayLike | None = None,
    ) -> None:
        self.states = _names(states, "states")
        self.symbols = _names(symbols, "symbols")
        k, v = len(self.states), len(self.symbols)
        self.start = _probabilities(start, "start", (k,))
        self.transition = _probabilities(transition, "transition", (k, k))
        self.emission = _probabilities(emission, "emission", (k, v))
        self.stop = None if stop is None else _probabilities(stop, "stop", (k,))
        self._symbol_index = {symbol: index for index, symbol in enumerate(self.symbols)}

        _check_totals(self.start[None], "start")
        _check_totals(self.emission, "emission")
        _check_totals(self.leaving, "transition" if stop is None else "transition + stop")

    def encode(self, observations: Sequence[Hashable]) -> Ints:
        """Each observation's index among the symbols."""
        if len(observations) == 0:
            raise InputError("no_observations")
        try:
            codes = np.fromiter(map(self._symbol_index.get, observations, repeat(-1)), np.intp)
        except TypeError:
            raise InputError("not_flat") from None
        if codes.min() < 0:
            first = int(codes.argmin())
            raise InputError("unknown_symbol", symbol=observations[first], position=first + 1)
        return codes

    def _encode_all(self, sequences: Sequence[Sequence[Hashable]]) -> tuple[Ints, Ints]:
        """The codes end to end, and each sequence's length."""
        lengths = np.array([len(sequence) for sequence in sequences])
        if not lengths.size or not lengths.all():
            raise InputError("no_observations")
        try:
            return self.encode(list(chain.from_iterable(sequences))), lengths
        except InputError:  # once more, one by one, so that the position is within its sequence
            return np.concatenate([self.encode(sequence) for sequence in sequences]), lengths

    def scores(self, codes: Ints) -> Scores:
        """The logs of the tables: a path's score is then log P(x, y), and Z is P(x)."""
        stop = np.zeros(len(self.states)) if self.stop is None else log(self.stop)
        table = self.emission.T  # of it and the rows that are used, take the logs of the shorter
        node = log(table).take(codes, axis=0) if len(table) < len(codes) else log(table[codes])
        return Scores(log(self.start), node, log(self.transition), stop)

    def lattice(self, observations: Sequence[Hashable]) -> Lattice:
        lattice = Lattice(self.states, self.scores(self.encode(observations)))
        lattice.require_a_path()
        return lattice

    def best_paths(self, sequences: Sequence[Sequence[Hashable]]) -> list[list[Any]]:
        """Each sequence's `lattice(...).best_path`, for all of them at once."""
        codes, lengths = self._encode_all(sequences)
        states = batch_paths.best_labels(self.states, self.scores(codes), lengths)
        return [states[rows] for rows in spans(lengths)]

    def marginals(self, sequences: Sequence[Sequence[Hashable]]) -> list[Floats]:
        """Each sequence's `lattice(...).marginals`, for all of them at once."""
        codes, lengths = self._encode_all(sequences)
        found = batch.marginals(self.scores(codes), lengths)
        return [found[rows] for rows in spans(lengths)]

    @property
    def leaving(self) -> Floats:
        """Each state's transitions, and then its stop if the model has one."""
        return self.transition if self.stop is None else np.c_[self.transition, self.stop]

    def baum_welch(
        self, sequences: Sequence[Sequence[Hashable]], iterations: int = 10, smoothing: float = 0.0
    ) -> Iterator[EMStep["HMM", ExpectedCounts]]:
        """Learn from sequences with no labels, by EM. Yields this model, then one an iteration."""
        check_smoothing(smoothing)
        corpus = Unlabelled(*self._encode_all(sequences), self.emission.shape)

        def log_prior(model: HMM) -> float:
            tables = (model.start, model.leaving, model.emission) if smoothing else ()
            return smoothing * sum(float(log(table).sum()) for table in tables)

        return expectation_maximisation(
            self, corpus.e_step, lambda e: self.m_step(e.counts, smoothing), log_prior, iterations
        )

    def m_step(self, counts: Counts, smoothing: float = 0.0) -> "HMM":
        """Count over total. A row that nothing was counted in stays as it is here."""
        learned, k = copy(self), len(self.states)
        moves = np.c_[counts.transition, counts.stop][:, : self.leaving.shape[1]]
        leaving = normalise(moves + smoothing, self.leaving)
        learned.start = normalise(counts.start + smoothing, self.start)
        learned.transition = leaving[:, :k]
        learned.stop = None if self.stop is None else leaving[:, k]
        learned.emission = normalise(counts.emission + smoothing, self.emission)
        return learned

    @staticmethod
    def random(states: Sequence[Hashable], symbols: Sequence[Hashable], seed: int) -> "HMM":
        """Tables of noise, well away from 0 and 1: a start for Baum-Welch."""
        k, uniform = len(states), np.random.default_rng(seed).uniform
        tables = (normalise(uniform(0.25, 0.75, shape)) for shape in (k, (k, k), (k, len(symbols))))
        return HMM(states, symbols, *tables)


def estimate(states: Sequence[Hashable], symbols: Sequence[Hashable], counts: Counts) -> HMM:
    """The maximum-likelihood HMM: every probability is a count over its row's total."""
    leaving = normalise(np.column_stack([counts.transition, counts.stop]))
    start, emission = normalise(counts.start), normalise(counts.emission)
    return HMM(states, symbols, start, leaving[:, :-1], emission, stop=leaving[:, -1])


def _names(names: Sequence[Hashable], kind: str) -> list[Any]:
    if len(names) == 0:
        raise InputError(f"no_{kind}")
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError("repeated_name", name=name)
    return list(names)


def _probabilities(values: ArrayLike, name: str, shape: tuple[int, ...]) -> Floats:
    table = as_floats(values, name)
    if table.shape != shape:
        raise InputError("wrong_shape", name=name, found=table.shape, wanted=shape)
    outside = np.argwhere(~((table >= 0) & (table <= 1 + ROUNDING_ALLOWANCE)))
    if len(outside):
        index = outside[0].tolist()
        raise InputError("not_probability", name=name, index=index, value=table[tuple(index)])
    return table


def _check_totals(rows: Floats, name: str) -> None:
    totals = rows.sum(axis=1)
    if totals.max() > 1 + ROUNDING_ALLOWANCE:
        row = int(totals.argmax())
        raise InputError("row_above_one", name=name, row=row + 1, total=f"{totals[row]:.6g}")
