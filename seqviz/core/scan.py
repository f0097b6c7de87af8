"""One long chain, without a Python loop over its positions.

A sweep multiplies a vector by one (K, K) matrix for each gap. Products can be regrouped, so all
neighbouring matrices are multiplied in pairs at once, which halves the chain. That is K times the
arithmetic in log2(T) array operations, and pays when the chain is long and the labels are few.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from seqviz.core.arrays import Floats

Product = Callable[[Floats, Floats], Floats]  # of n pairs of matrices: (n, I, J) by (n, J, K)

_SHORTEST = 200
_MOST_LABELS: dict[np.ufunc, int] = {np.logaddexp: 5, np.maximum: 10}
_MOST_LABELS_WITHOUT_BLAS = 4
ENTRIES_IN_CACHE = 2**17


def pays(length: int, labels: int, combine: np.ufunc) -> bool:
    """Whether `sweep` is quicker here than a loop over the positions."""
    return length >= _SHORTEST and labels <= _MOST_LABELS.get(combine, 0)


def sweep(first: Floats, node: Floats, moves: Floats, combine: np.ufunc) -> Floats:
    """The table of `chain.sweep`. It stays in logs, and so is just as exact."""

    def steps(gaps: slice) -> Floats:
        return np.add(node[gaps, :, None], moves[gaps], order="F")

    return _in_stretches(first, len(node), steps, partial(_log_product, combine))


def backtrace(log_delta: Floats, moves: Floats, last: int) -> list[int]:
    """The path of `paths.backtrace`, from a table of every cell's best predecessor."""
    best = np.full_like(log_delta[1:], -np.inf)
    pointers = np.zeros_like(best, dtype=np.intp)
    for i in range(log_delta.shape[1]):
        offer = np.add(log_delta[:-1, i, None], moves[:, i], order="F")
        np.maximum(pointers, i * (offer > best), out=pointers)
        np.maximum(best, offer, out=best)
    path, cells, labels = [last], pointers.ravel().tolist(), pointers.shape[1]
    for row in range(len(cells) - labels, -1, -labels):
        path.append(last := cells[row + last])
    return path[::-1]


def scaled_sweep(node: Floats, transition: Floats) -> Floats:
    """The same in probabilities, from a first row of ones. Each row is known up to a factor."""
    few = len(transition) <= _MOST_LABELS_WITHOUT_BLAS

    def steps(gaps: slice) -> Floats:
        return _rescaled(np.multiply(node[gaps, :, None], transition, order="F" if few else "C"))

    def product(left: Floats, right: Floats) -> Floats:
        return _rescaled(np.einsum("nij,njk->nik", left, right, order="F") if few else left @ right)

    return _in_stretches(np.ones(len(transition)), len(node), steps, product)


def _in_stretches(
    first: Floats, length: int, steps: Callable[[slice], Floats], product: Product
) -> Floats:
    """Make only as many of the matrices at a time as fit the processor's cache."""
    arriving = np.empty((length, 1, len(first)), order="F")
    arriving[0], stretch = first, max(1, ENTRIES_IN_CACHE // len(first) ** 2)
    for start in range(0, length - 1, stretch):
        end = min(start + stretch, length - 1)
        _fill(arriving[start : end + 1], steps(slice(start, end)), product)
    return arriving[:, 0]


def _fill(arriving: Floats, steps: Floats, product: Product) -> None:
    """arriving[t+1] = arriving[t] times steps[t]: the even rows by double steps, then the odd."""
    if len(steps) > 1:
        _fill(arriving[::2], product(steps[:-1:2], steps[1::2]), product)
    arriving[1::2] = product(arriving[:-1:2], steps[::2])


def _log_product(combine: np.ufunc, left: Floats, right: Floats) -> Floats:
    terms = np.add(left[:, :, :, None], right[:, None], order="F")
    combined: Floats = combine.reduce(terms, axis=2)
    return combined


def _rescaled(matrices: Floats) -> Floats:
    matrices *= 1 / np.einsum("nij->n", matrices)[:, None, None]
    return matrices
