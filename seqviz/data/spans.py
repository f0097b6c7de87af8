"""Labels that mark spans: B-PER I-PER O for entities, and B M E S for the words of a text.

A label is a place in a span, then the span's kind. B begins, I or M goes on, E or L ends, S or U
stands alone, and O is outside. Without any E, L, S or U, a span simply ends where its labels do.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_LABEL = re.compile(r"O|([BIMELSU])(?:[-_](.+))?")
_PLACES = str.maketrans("MLU", "IES")


class Span(NamedTuple):
    start: int
    end: int  # one past its last token
    kind: str


class Rules(NamedTuple):
    """Which labels may come first, follow one another, and come last."""

    start: NDArray[np.bool_]  # (K,)
    transition: NDArray[np.bool_]  # (K, K) as [previous, next]
    stop: NDArray[np.bool_]  # (K,)


def task_of(labels: Collection[str]) -> str:
    if not all(map(_LABEL.fullmatch, labels)) or not any(y[0] in "BI" for y in labels):
        return "tagging"
    return "segmentation" if set(labels) <= set("BMES") else "entities"


def cut_labels(word: str) -> str:
    """A label for each character of a word."""
    return "S" if len(word) == 1 else "B" + "M" * (len(word) - 2) + "E"


@lru_cache(maxsize=1024)
def _parts(label: str) -> tuple[str, str]:
    return label[0].translate(_PLACES), label[2:]


def _continues(previous: str, label: str) -> bool:
    (before, kind), (place, next_kind) = _parts(previous), _parts(label)
    return before in "BI" and place in "IE" and kind == next_kind


def spans(labels: Sequence[str]) -> list[Span]:
    """As the CoNLL evaluation reads them: a label that continues nothing begins a span."""
    found: list[Span] = []
    for t, (previous, label) in enumerate(pairwise(["O", *labels])):
        if _continues(previous, label):
            found[-1] = found[-1]._replace(end=t + 1)
        elif label != "O":
            found.append(Span(t, t + 1, _parts(label)[1]))
    return found


def with_begins(labels: Sequence[str]) -> list[str]:
    """BIO labels in which every span begins with B, as those of the older IOB do not."""
    return [
        "B" + label[1:] if label[0] == "I" and not _continues(previous, label) else label
        for previous, label in pairwise(["O", *labels])
    ]


def has_ends(labels: Iterable[str]) -> bool:
    return any(_parts(label)[0] in "ES" for label in labels)


def rules_for(labels: Sequence[str]) -> Rules:
    """What the scheme of some span labels allows."""
    opens = np.array([_parts(label)[0] not in "IE" for label in labels])
    closes = np.array([_parts(label)[0] not in "BI" for label in labels]) | (not has_ends(labels))
    continues = np.array([[_continues(a, b) for b in labels] for a in labels])
    return Rules(opens, continues | np.outer(closes, opens), closes)


def obeyed_rules(labels: Sequence[str], sequences: Iterable[Sequence[str]]) -> Rules | None:
    """The labels' rules, if every sequence keeps them and they leave a path of any length."""
    if task_of(labels) == "tagging":
        return None
    rules, index = rules_for(labels), {label: j for j, label in enumerate(labels)}
    allowed = np.block([[rules.transition, rules.stop[:, None]], [rules.start, np.False_]])
    edge = len(labels)
    path = [edge, *(j for sequence in sequences for j in (*map(index.__getitem__, sequence), edge))]
    kept = allowed[path[:-1], path[1:]].all()
    return rules if kept and (rules.start & rules.stop).any() else None
