"""The hidden Markov model: P(x, y) = start[y_1] * prod_t emission[y_t, x_t] * transition[...]."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from seqviz.core.arrays import Floats, Ints, as_floats, log, normalise
from seqviz.core.chain import Scores
from seqviz.core.lattice import Lattice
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
        if self.stop is None:
            _check_totals(self.transition, "transition")
        else:
            _check_totals(np.column_stack([self.transition, self.stop]), "transition + stop")

    def encode(self, observations: Sequence[Hashable]) -> Ints:
        """Each observation's index among the symbols."""
        if len(observations) == 0:
            raise InputError("no_observations")
        codes = np.array([self._symbol_index.get(symbol, -1) for symbol in observations])
        if codes.min() < 0:
            first = int(codes.argmin())
            raise InputError("unknown_symbol", symbol=observations[first], position=first + 1)
        return codes

    def scores(self, codes: Ints) -> Scores:
        """The logs of the tables: a path's score is then log P(x, y), and Z is P(x)."""
        stop = np.zeros(len(self.states)) if self.stop is None else log(self.stop)
        return Scores(log(self.start), log(self.emission.T[codes]), log(self.transition), stop)

    def lattice(self, observations: Sequence[Hashable]) -> Lattice:
        lattice = Lattice(self.states, self.scores(self.encode(observations)))
        lattice.require_a_path()
        return lattice


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each entry of an HMM's tables was used."""

    start: Floats  # (K,)
    transition: Floats  # (K, K)
    stop: Floats  # (K,)
    emission: Floats  # (K, V)


def count(states: Ints, symbols: Ints, lengths: Ints, shape: tuple[int, int]) -> Counts:
    """Count labelled sequences that are laid end to end. `shape` is (K, V)."""
    k, v = shape
    last = np.cumsum(lengths) - 1
    has_next = np.delete(np.arange(len(states)), last)

    def tally(events: Ints, kinds: int) -> Floats:
        return np.bincount(events, minlength=kinds).astype(np.float64)

    return Counts(
        start=tally(states[last - lengths + 1], k),
        transition=tally(states[has_next] * k + states[has_next + 1], k * k).reshape(k, k),
        stop=tally(states[last], k),
        emission=tally(states * v + symbols, k * v).reshape(k, v),
    )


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
