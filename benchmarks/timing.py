"""Timing ours and a peer in turn, so that both meet the same load."""

import time

import numpy as np

from benchmarks.table import faster


def timed(work):
    """The seconds that `work()` takes, and its result."""
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def close(ours, theirs, rtol=1e-8, atol=0):
    return np.allclose(ours, theirs, rtol=rtol, atol=atol)


def race(work, ours, peer, least, per=1, repeats=3, agree=close):
    """A row of median times. Both functions return a result, and the two must agree."""
    times, results = np.empty((repeats, 2)), [None, None]
    for repeat, side in np.ndindex(times.shape):
        times[repeat, side], results[side] = timed((ours, peer)[side])
    assert agree(*results), f"the results differ: {work}"
    return faster(work, *np.median(times, axis=0) / per, least)
