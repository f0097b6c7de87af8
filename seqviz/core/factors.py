"""A distribution as a product of tables, worked out by listing every assignment."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from seqviz.core.arrays import Floats

Assignment = Mapping[str, int]  # a variable's name, and the index of its value


class Table(NamedTuple):
    """A factor, with one axis for each variable. In a directed model the child comes last."""

    scope: tuple[str, ...]
    values: Floats

    def at(self, assignment: Assignment) -> tuple[int, ...]:
        return tuple(assignment[name] for name in self.scope)


@dataclass(frozen=True, eq=False)
class Product:
    sizes: dict[str, int]  # how many values each variable has
    tables: Sequence[Table]

    @cached_property
    def weights(self) -> Floats:
        """The product of all the tables, for every assignment: one axis for each variable."""
        weights, names = np.ones(tuple(self.sizes.values())), list(self.sizes)
        for scope, values in self.tables:
            in_order = values.transpose(np.argsort([*map(names.index, scope)]))
            weights *= in_order.reshape([self.sizes[n] if n in scope else 1 for n in names])
        return weights

    def total(self, fixed: Assignment) -> float:
        """The sum over every assignment that agrees with `fixed`. With nothing fixed, Z."""
        return float(self.weights[tuple(fixed.get(name, slice(None)) for name in self.sizes)].sum())

    def conditional(self, name: str, evidence: Assignment) -> Floats:
        """P(name | evidence), for evidence that is possible."""
        totals = np.array([self.total({**evidence, name: v}) for v in range(self.sizes[name])])
        shares: Floats = totals / totals.sum()
        return shares

    def independent(self, a: str, b: str, evidence: Assignment) -> bool:
        """Whether, with this evidence, no possible value of b moves the probabilities of a."""
        before = self.conditional(a, evidence)
        cases = ({**evidence, b: value} for value in range(self.sizes[b]))
        return all(
            np.allclose(self.conditional(a, case), before, rtol=1e-9, atol=1e-15)
            for case in cases
            if self.total(case) > 0
        )

    def assignments(self, free: Collection[str], fixed: Assignment) -> list[dict[str, int]]:
        """Every way to complete `fixed` with values of the free variables, in dictionary order."""
        shape = tuple(self.sizes[name] for name in free)
        return [{**fixed, **dict(zip(free, index, strict=True))} for index in np.ndindex(shape)]
