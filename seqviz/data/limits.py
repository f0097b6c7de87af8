"""How much data the pages take. Python, which serves one user, has no such limits."""

from sys import maxsize
from typing import NamedTuple

from seqviz.errors import InputError


class Limits(NamedTuple):
    lines: int = maxsize
    tokens: int = maxsize
    sentence: int = maxsize  # tokens in one
    labels: int = maxsize
    weights: int = maxsize  # features times labels
    rows: int = maxsize  # of a table
    columns: int = maxsize
    characters: int = maxsize  # of unlabelled text

    def check(self, name: str, found: int, **where: object) -> None:
        if found > (limit := getattr(self, name)):
            raise InputError(f"limit_{name}", found=f"{found:,}", limit=f"{limit:,}", **where)


UNLIMITED = Limits()
ON_A_PAGE = Limits(
    lines=1_000_000,
    tokens=400_000,
    sentence=1_000,
    labels=100,
    weights=6_000_000,
    rows=20_000,
    columns=100,
    characters=2_000_000,
)
