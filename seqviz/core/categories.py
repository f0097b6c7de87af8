"""Rows of categorical values as a matrix of indicators: one column for each (feature, value)."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from seqviz.core.arrays import Floats, Ints
from seqviz.errors import InputError

Row = Sequence[Hashable]


@dataclass(frozen=True, eq=False)
class Categories:
    """The values that each feature can take. None, or NaN, is a missing cell and never a value."""

    values: list[list[Any]]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Self:
        """The values found in the rows, in order of appearance."""
        if len(rows) == 0 or len(rows[0]) == 0:
            raise InputError("no_rows")
        _check_widths(rows, len(rows[0]))
        distinct = (dict.fromkeys(column) for column in zip(*rows, strict=True))
        return cls([[value for value in found if not is_missing(value)] for found in distinct])

    @cached_property
    def feature(self) -> Ints:
        """The feature that each column belongs to."""
        return np.repeat(np.arange(len(self.values)), [len(found) for found in self.values])

    @cached_property
    def _columns(self) -> list[dict[Any, int]]:
        numbers = iter(range(len(self.feature)))
        return [{value: next(numbers) for value in found} for found in self.values]

    def columns(self, rows: Sequence[Row]) -> Ints:
        """The column of each cell, or -1 where it is missing or unknown: (N, features)."""
        _check_widths(rows, len(self.values))
        by_feature = zip(self._columns, zip(*rows, strict=True), strict=True)
        return np.array([[known.get(cell, -1) for cell in cells] for known, cells in by_feature]).T

    def indicators(self, rows: Sequence[Row]) -> csr_array:
        """1 where a row has a value: (N, columns). Being sparse, it never multiplies 0 by log 0."""
        columns = self.columns(rows)
        present = columns >= 0
        starts = np.concatenate([[0], np.cumsum(present.sum(axis=1))])
        shape = len(rows), len(self.feature)
        return csr_array((np.ones(starts[-1]), columns[present], starts), shape=shape)

    def totals(self, counts: Floats) -> Floats:
        """In place of each count, the sum over its feature's values: (classes, columns)."""
        sums = np.zeros((len(self.values), len(counts)))
        np.add.at(sums, self.feature, counts.T)
        return sums[self.feature].T

    def normalise(self, counts: Floats) -> Floats:
        """Count over total within each feature. With no counts at all, its values are equal."""
        counts = np.where(self.totals(counts) > 0, counts, 1.0)
        return counts / self.totals(counts)


def is_missing(value: Hashable) -> bool:
    return value is None or value != value


def _check_widths(rows: Sequence[Row], width: int) -> None:
    for number, row in enumerate(rows, start=1):
        if len(row) != width:
            raise InputError("row_width", row=number, found=len(row), wanted=width)
