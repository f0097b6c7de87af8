"""Array types, and the two operations on probabilities that every model shares."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seqviz.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]


def log(probabilities: ArrayLike) -> Floats:
    """The natural logarithm, where an impossible event is exactly -inf."""
    with np.errstate(divide="ignore"):
        return np.log(np.asarray(probabilities, dtype=np.float64))


def normalise(counts: Floats, fallback: Floats | None = None) -> Floats:
    """Count over total along the last axis. A row with no counts is uniform, or `fallback`'s."""
    totals = counts.sum(axis=-1, keepdims=True)
    if totals.all():
        shares: Floats = counts / totals
    else:
        empty = 1 / counts.shape[-1] if fallback is None else fallback
        shares = np.where(totals > 0, counts / np.where(totals > 0, totals, 1), empty)
    return shares


def as_floats(values: ArrayLike, name: str) -> Floats:
    """A caller's table as an array of our own, or a refusal that names it."""
    try:
        return np.array(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError("not_numbers", name=name) from None


def check_smoothing(smoothing: float) -> None:
    if not 0 <= smoothing < np.inf:
        raise InputError("bad_smoothing", value=smoothing)
