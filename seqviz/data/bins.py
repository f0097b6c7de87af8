"""Turning measurements into categories."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from seqviz.data.numerals import read_number
from seqviz.data.table import Table

BINS = 3
MOST_CODES = 6  # a column with no more distinct numbers than this holds codes, not measurements


@dataclass(frozen=True)
class Bins:
    """For each numeric column, the values at which it is cut into groups of about equal size."""

    cuts: dict[int, list[float]]

    @classmethod
    def of(cls, table: Table) -> Self:
        cuts = {}
        for j, column in enumerate(zip(*table.rows, strict=True)):
            read = {cell: read_number(cell) for cell in set(column) if cell is not None}
            if None in read.values() or len(set(read.values())) <= MOST_CODES:
                continue
            numbers = np.array([read[cell] for cell in column if cell is not None], dtype=float)
            found = np.quantile(numbers, np.arange(1, BINS) / BINS, method="higher").tolist()
            distinct = np.unique(numbers).tolist()
            cuts[j] = sorted({max(cut, distinct[1]) for cut in found})  # leave no bin empty
        return cls(cuts)

    def names(self, j: int) -> list[str]:
        """A column's bins, in order."""
        cuts = [f"{cut:.12g}" for cut in self.cuts[j]]
        inner = (f"[{low}, {high})" for low, high in pairwise(cuts))
        return [f"< {cuts[0]}", *inner, f"≥ {cuts[-1]}"]

    @cached_property
    def _names(self) -> dict[int, list[str]]:
        return {j: self.names(j) for j in self.cuts}

    def _binned(self, j: int, cell: str | None) -> str | None:
        value = read_number(cell) if cell and j in self.cuts else None
        return cell if value is None else self._names[j][bisect_right(self.cuts[j], value)]

    def row(self, cells: Sequence[str | None]) -> list[str | None]:
        return [self._binned(j, cell) for j, cell in enumerate(cells)]

    def table(self, table: Table) -> Table:
        if not self.cuts:
            return table
        columns = [
            map({cell: self._binned(j, cell) for cell in set(column)}.get, column)
            for j, column in enumerate(zip(*table.rows, strict=True))
        ]
        return replace(table, rows=[*map(list, zip(*columns, strict=True))])
