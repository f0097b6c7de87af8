"""Rows of categorical values as a matrix of indicators: one column for each (feature, value)."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, Self, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from seqviz.core.arrays import Floats, Ints
from seqviz.errors import InputError

Row = Sequence[Hashable]
Indicators: TypeAlias = Floats | csr_array


@dataclass(frozen=True, eq=False)
class Categories:
    """The values that each feature can take. None, or NaN, is a missing cell and never a value."""

    values: list[list[Any]]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Self:
        """The values found in the rows, in order of appearance."""
        _check_rows(rows)
        distinct = (dict.fromkeys(column) for column in zip(*rows, strict=True))
        return cls([[value for value in found if not is_missing(value)] for found in distinct])

    @cached_property
    def feature(self) -> Ints:
        """The feature that each column belongs to."""
        return np.repeat(np.arange(len(self.values)), [len(found) for found in self.values])

    @cached_property
    def _firsts(self) -> tuple[Ints, Ints]:
        """The first column of each feature that has any, and which of those each column follows."""
        _, firsts, owner = np.unique(self.feature, return_index=True, return_inverse=True)
        return firsts, owner

    @cached_property
    def _columns(self) -> list[dict[Any, int]]:
        numbers = iter(range(len(self.feature)))
        return [{value: next(numbers) for value in found} for found in self.values]

    def columns(self, rows: Sequence[Row]) -> Ints:
        """The column of each cell, or -1 where it is missing or unknown: (N, features)."""
        _check_rows(rows, len(self.values))
        found = np.empty((len(self.values), len(rows)), dtype=np.intp)
        for j, cells in enumerate(zip(*rows, strict=True)):
            found[j] = np.fromiter(map(self._columns[j].get, cells, repeat(-1)), np.intp, len(rows))
        return found.T

    def indicators(self, rows: Sequence[Row]) -> Indicators:
        """1 where a row has a value: (N, columns). Sparse, unless that would be slower."""
        columns = self.columns(rows)
        present = columns >= 0
        starts = np.concatenate([[0], np.cumsum(present.sum(axis=1))])
        shape = len(rows), len(self.feature)
        sparse = csr_array((np.ones(starts[-1]), columns[present], starts), shape=shape)
        return sparse.toarray() if 3 * sparse.nnz > shape[0] * shape[1] else sparse

    def totals(self, counts: Floats) -> Floats:
        """In place of each count, the sum over its feature's values: (classes, columns)."""
        firsts, owner = self._firsts
        return np.add.reduceat(counts, firsts, axis=1)[:, owner]

    def normalise(self, counts: Floats) -> Floats:
        """Count over total within each feature. With no counts at all, its values are equal."""
        totals = self.totals(counts)
        return counts / totals if totals.all() else self.normalise(np.where(totals, counts, 1.0))


def is_missing(value: Hashable) -> bool:
    return value is None or value != value


def _check_rows(rows: Sequence[Row], width: int | None = None) -> None:
    """Rows must be as wide as `width`, or else as the first."""
    if len(rows) == 0:
        raise InputError("no_rows")
    for number, row in enumerate(rows, start=1):
        if not isinstance(row, list | tuple | np.ndarray):
            raise InputError("not_a_row", row=number, kind=type(row).__name__)
        width = width or len(row)
        if len(row) != width or not width:
            raise InputError("row_width", row=number, found=len(row), wanted=width or 1)
