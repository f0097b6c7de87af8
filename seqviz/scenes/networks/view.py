"""A typed graph with its tables read: what the scenes on a network draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from seqviz.core import graphs
from seqviz.core.arrays import normalise
from seqviz.core.factors import Assignment, Product
from seqviz.core.factors import Table as Factor
from seqviz.data.network_draft import NetworkDraft, Scope
from seqviz.figures.canvas import shorten
from seqviz.figures.graph import edge_mark, node_mark
from seqviz.figures.network import value_mark
from seqviz.lessons import Text
from seqviz.scenes.numerals import number, subscript
from seqviz.scenes.scene import Change, Line, Note, Slot, Table, Term

Chosen = tuple[tuple[str, int], ...]  # the values that the reader has clicked


def scopes(draft: NetworkDraft) -> list[Scope]:
    """A directed model's in an order in which parents come first."""
    return [factor.variables for factor in graphs.factors(draft.graph)]


def factor_name(scope: Scope, n: int, directed: bool) -> str:
    *parents, child = scope
    if not directed:
        return f"Ψ{subscript(n + 1)}({', '.join(scope)})"
    return f"P({child} | {', '.join(parents)})" if parents else f"P({child})"


def rescaled(draft: NetworkDraft) -> list[str]:
    """The nodes with a row that did not sum to 1."""
    tables = scopes(draft) if draft.graph.is_directed() else []
    return [
        s[-1]
        for s in tables
        if not np.allclose(draft.numbers(s).sum(axis=-1), 1, atol=1e-9, rtol=0)
    ]


@dataclass(frozen=True)
class Network:
    draft: NetworkDraft
    text: Text

    @property
    def directed(self) -> bool:
        return bool(self.draft.graph.is_directed())

    @cached_property
    def given(self) -> list[str]:
        return [node for node in self.draft.graph if node in self.draft.given]

    @cached_property
    def product(self) -> Product:
        tables = [Factor(scope, self.draft.numbers(scope)) for scope in scopes(self.draft)]
        if self.directed:
            tables = [Factor(scope, normalise(values)) for scope, values in tables]
        return Product({node: len(self.draft.values(node)) for node in self.draft.graph}, tables)

    def fixed(self, chosen: Chosen, always: Sequence[str]) -> dict[str, int]:
        """What was clicked, as far as it still fits the graph. Those in `always` have a value."""
        sizes = self.product.sizes
        return dict.fromkeys(always, 0) | {n: v for n, v in chosen if v < sizes.get(n, 0)}

    def spell(self, assignment: Assignment) -> str:
        return ", ".join(f"{name} = {self.draft.values(name)[v]}" for name, v in assignment.items())

    def name(self, n: int) -> str:
        return factor_name(self.product.tables[n].scope, n, self.directed)

    def entry(self, n: int, assignment: Assignment) -> Term:
        return Term(f"entry:{n}:{self.product.tables[n].at(assignment)}")

    def parts(self, n: int) -> list[str]:
        """The nodes and edges that a factor stands for."""
        *parents, child = scope = self.product.tables[n].scope
        pairs = [(p, child) for p in parents] if self.directed else combinations(scope, 2)
        return [*map(node_mark, scope), *(edge_mark(a, b) for a, b in pairs)]

    def values(self, assignment: Assignment) -> Change:
        """Write each node's value, if it has one, under its name."""
        nodes = list(self.draft.graph)
        texts = [
            shorten(self.draft.values(n)[assignment[n]], 7) if n in assignment else ""
            for n in nodes
        ]
        return Change([*map(value_mark, nodes)], texts)

    def table(self) -> Table:
        """All the factors, one under another."""
        rows: list[list[Slot]] = []
        for n, (scope, values) in enumerate(self.product.tables):
            *others, last = scope
            tone = None if self.directed else n
            rows.append(
                [
                    Term(text=self.name(n), tone=tone),
                    *(f"{last} = {v}" for v in self.draft.values(last)),
                ]
            )
            for fixed in self.product.assignments(others, {}):
                entries = (self.entry(n, {**fixed, last: v}) for v in range(values.shape[-1]))
                rows.append([f"\u2003{self.spell(fixed)}", *entries])
        return Table(
            self.text("networks.tables" if self.directed else "networks.potentials"), [], rows
        )

    def entry_marks(self, n: int, times: float = 1) -> Change:
        scope, values = self.product.tables[n]
        cases = self.product.assignments(scope, {})
        marks = [str(self.entry(n, case).mark) for case in cases]
        notes = [
            Note(
                self.text("networks.entry", name=self.name(n), case=self.spell(case)),
                [Line("#", [Term(mark)])],
                [mark],
                self.parts(n),
            )
            for case, mark in zip(cases, marks, strict=True)
        ]
        return Change(marks, [number(times * value, 6) for value in values.flat], note=notes)

    def marks(self) -> list[Change]:
        return [self.entry_marks(n) for n in range(len(self.product.tables))]

    def factors(self, assignment: Assignment) -> list[Term]:
        return [self.entry(n, assignment) for n in range(len(self.product.tables))]
