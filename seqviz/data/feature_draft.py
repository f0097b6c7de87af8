"""A CRF's features as the reader typed them: a row of text cells for each."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from seqviz.data.hmm_draft import Cells
from seqviz.data.numerals import read_weight
from seqviz.errors import InputError

LABELS = ["1", "2"]
MOST_FEATURES, LONGEST = 16, 5


class Parsed(NamedTuple):
    previous: int | None
    label: int
    positions: tuple[int, ...]
    weight: float


@dataclass(frozen=True)
class FeatureDraft:
    rows: Cells  # previous label (empty for a state feature), label, positions, weight
    length: int = 3

    def names(self) -> list[str]:
        """t1, t2, ... for transition features, and s1, s2, ... for state features."""
        kinds = ["t" if row[0].strip(" -–") else "s" for row in self.rows]
        return [f"{kind}{kinds[: n + 1].count(kind)}" for n, kind in enumerate(kinds)]

    def features(self) -> dict[str, Parsed]:
        """The transition features first."""
        parsed = {
            name: _parse(name, *row) for name, row in zip(self.names(), self.rows, strict=True)
        }
        return dict(sorted(parsed.items(), key=lambda item: item[0][0] == "s"))

    def with_another(self) -> Self:
        return replace(self, rows=(*self.rows, ("", "1", "1", "0"))[:MOST_FEATURES])

    def without(self, n: int) -> Self:
        return replace(self, rows=self.rows[:n] + self.rows[n + 1 :] or self.rows)


def _parse(name: str, previous: str, label: str, positions: str, weight: str) -> Parsed:
    labels = [typed.strip() for typed in ([previous, label] if name[0] == "t" else [label])]
    for typed in labels:
        if typed not in LABELS:
            raise InputError("bad_feature_label", name=name, cell=typed)
    first, pieces = 2 if name[0] == "t" else 1, re.findall(r"[^\s,，、]+", positions)
    allowed = [str(t) for t in range(first, LONGEST + 1)]
    if not set(pieces) <= set(allowed):
        raise InputError(
            "bad_feature_positions", name=name, cell=positions, first=first, last=LONGEST
        )
    value = read_weight(weight)
    if value is None:
        raise InputError("bad_feature_weight", name=name, cell=weight)
    indices = [LABELS.index(typed) for typed in labels]
    at = tuple(sorted({int(t) - 1 for t in pieces or allowed}))
    return Parsed(indices[0] if name[0] == "t" else None, indices[-1], at, value)
