"""The examples that ship with seqviz."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from seqviz.data.hmm_draft import Draft
from seqviz.locations import SAMPLES

ENGLISH_POS = SAMPLES / "english_pos.txt"
INK_THRESHOLD = 8  # of a pixel's 0 to 16


class Preset(NamedTuple):
    draft: Draft
    source: str  # empty for an example of our own


@cache
def hmm_preset(name: str) -> Preset:
    found = tomllib.loads((SAMPLES / "hmm" / f"{name}.toml").read_text("utf-8"))
    draft = Draft(
        states=tuple(found["states"]),
        symbols=tuple(found["symbols"]),
        colours=tuple(found.get("colours", range(len(found["states"])))),
        start=_typed(found["start"]),
        transition=tuple(map(_typed, found["transition"])),
        emission=tuple(map(_typed, found["emission"])),
        stop=_typed(found["stop"]) if "stop" in found else None,
        observations=found["observations"],
        excerpt=found.get("excerpt", False),
    )
    return Preset(draft, found.get("source", ""))


def fruit_table(language: str) -> str:
    """Six rows with no labels, as CSV text."""
    return (SAMPLES / f"fruit_{language}.csv").read_text("utf-8")


@cache
def digits() -> tuple[list[list[int]], list[int]]:
    """scikit-learn's 8 x 8 handwritten digits, each pixel inked or not, and their true values."""
    from sklearn.datasets import load_digits  # slow to import

    pixels, truth = load_digits(return_X_y=True)
    return (pixels >= INK_THRESHOLD).astype(int).tolist(), truth.tolist()


def _typed(row: list[Any]) -> tuple[str, ...]:
    return tuple(
        cell if isinstance(cell, str) else np.format_float_positional(cell, trim="-")
        for cell in row
    )
