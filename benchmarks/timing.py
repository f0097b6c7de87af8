"""Timing ours and a peer in turn, so that both meet the same load."""

import sys
import time

import numpy as np

from seqviz.data.catalogue import CATALOGUE


def data(name):
    entry = CATALOGUE[name]
    if not entry.is_present():
        sys.exit(f"{entry.path} is missing. Download it in the app, or set SEQVIZ_DATA.")
    return entry.path


def header():
    print("| Work | Ours | Peer | Ratio | Target |")
    print("| --- | --- | --- | --- | --- |")


def close(ours, theirs, rtol=1e-8):
    return np.allclose(ours, theirs, rtol=rtol, atol=0)


def race(name, ours, peer, target, per=1, repeats=3, agree=close):
    """Print the median times. Both functions return a result, and the two must agree."""
    times, results = np.empty((repeats, 2)), [None, None]
    for repeat, side in np.ndindex(times.shape):
        began = time.perf_counter()
        results[side] = (ours, peer)[side]()
        times[repeat, side] = time.perf_counter() - began
    assert agree(*results), f"the results differ: {name}"
    report(name, *np.median(times, axis=0) / per, target)


def report(name, mine, theirs, target):
    print(
        f"| {name} | {_show(mine)} | {_show(theirs)} | {theirs / mine:.3g} | {target} |", flush=True
    )


def _show(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
