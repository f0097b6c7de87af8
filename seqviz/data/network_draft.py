"""A graphical model as the reader typed it: lines of edges, and tables whose cells stay text."""

import math
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from seqviz.data.hmm_draft import Cells
from seqviz.data.numerals import read_number
from seqviz.data.wording import translated
from seqviz.errors import InputError

Scope = tuple[str, ...]

MOST_NODES, MOST_EDGES, MOST_ASSIGNMENTS, MOST_CELLS = 14, 28, 100_000, 128

_EDGE = re.compile(r"\s*(-+>|→|<-+|←|--+|—+|–)\s*")
_NAME = re.compile(r"[^\s:,;]+")
_SMALLEST, _LARGEST = 1e-9, 1e9  # so that no product of cells leaves the range of a float


@dataclass(frozen=True)
class NetworkDraft:
    lines: str
    tables: tuple[tuple[Scope, Cells], ...] = ()  # any other table is random
    given: Scope = ()  # the inputs of a conditional model, which get no table of their own
    places: tuple[tuple[str, tuple[float, float]], ...] = ()  # a drawing of the original lines

    @cached_property
    def graph(self) -> nx.Graph:
        """Each node has its `values`, and is `observed` if it is given."""
        graph = parse_graph(self.lines)
        graph.graph["conditional"] = bool(self.given)
        nx.set_node_attributes(graph, {node: node in self.given for node in graph}, "observed")
        nx.set_node_attributes(graph, dict(self.places), "place")
        return graph

    def values(self, name: str) -> Scope:
        values: Scope = self.graph.nodes[name]["values"]
        return values

    def with_lines(self, lines: str) -> Self:
        return replace(self, lines=lines, places=())

    def with_table(self, scope: Scope, cells: Cells) -> Self:
        return replace(self, tables=tuple((dict(self.tables) | {scope: cells}).items()))

    def in_words(self, words: Mapping[str, str]) -> Self:
        """The same model, with other names for its nodes and values."""

        def renamed(scope: Scope) -> Scope:
            return tuple(words.get(name, name) for name in scope)

        return replace(
            self,
            lines=translated(self.lines, words),
            tables=tuple((renamed(scope), cells) for scope, cells in self.tables),
            given=renamed(self.given),
            places=tuple((words.get(name, name), place) for name, place in self.places),
        )

    def cells(self, scope: Scope) -> Cells:
        """A column for each of the last variable's values, and a row for the others' values."""
        *rows, width = (len(self.values(name)) for name in scope)
        if math.prod(rows) * width > MOST_CELLS:
            raise InputError("factor_too_large", scope=", ".join(scope), limit=MOST_CELLS)
        typed = dict(self.tables).get(scope, ())
        if (len(typed), len(typed and typed[0])) == (math.prod(rows), width):
            return typed
        generator = np.random.default_rng(zlib.crc32(" ".join(scope).encode()))
        if not self.graph.is_directed():
            values = generator.integers(1, 10, (math.prod(rows), width)) / 1
        else:  # hundredths that sum to 1
            chances = generator.dirichlet(np.ones(width), math.prod(rows))
            values = (1 + generator.multinomial(100 - width, chances)) / 100
        return tuple(tuple(f"{value:g}" for value in row) for row in values)

    def numbers(self, scope: Scope) -> NDArray[np.float64]:
        """The table as typed, with one axis for each variable."""
        cells = self.cells(scope)
        values = np.empty((len(cells), len(cells[0])))
        for i, j in np.ndindex(values.shape):
            value = read_number(cells[i][j])
            if value is None or not (value == 0 or _SMALLEST <= value <= _LARGEST):
                where = {"scope": ", ".join(scope), "row": i + 1, "column": j + 1}
                raise InputError("bad_factor_cell", cell=cells[i][j], **where)
            values[i, j] = value
        if self.graph.is_directed() and not values.any(axis=1).all():
            raise InputError("zero_row", name=scope[-1], row=int(values.any(axis=1).argmin()) + 1)
        return values.reshape([len(self.values(name)) for name in scope])

    def dot(self) -> str:
        """The graph in Graphviz's language."""

        def quoted(name: str) -> str:
            return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'

        kind, edge = ("digraph", "->") if self.graph.is_directed() else ("graph", "--")
        lines = [quoted(node) + " [style=filled]" * (node in self.given) for node in self.graph]
        lines += [f"{quoted(a)} {edge} {quoted(b)}" for a, b in self.graph.edges]
        return kind + " {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def parse_graph(typed: str) -> nx.Graph:
    """Lines such as `A -> B -> C`, `A -- B`, a lone `A`, or `A: low high` to name A's values."""
    graph, first_lines = nx.DiGraph(), dict[bool, int]()
    for number, line in enumerate(typed.splitlines(), start=1):
        line = line.strip().rstrip(";；").replace("：", ":")
        if not line or line.startswith("#"):
            continue
        edges, colon, values = line.partition(":")
        pieces = _EDGE.split(edges.strip())
        names, arrows = pieces[::2], pieces[1::2]
        if (
            not all(map(_NAME.fullmatch, names))
            or (colon and arrows)
            or re.search(r"\w[=-]?>\w", edges.replace("->", " "))
        ):
            raise InputError("bad_graph_line", line=number, typed=line)
        graph.add_nodes_from(names)
        if colon:
            graph.nodes[names[0]]["values"] = _values(values, number)
        for (a, b), arrow in zip(pairwise(names), arrows, strict=True):
            if a == b:
                raise InputError("cycle", nodes=f"{a} → {a}")
            first_lines.setdefault(bool(set(arrow) & set("<>→←")), number)
            graph.add_edge(*((b, a) if arrow[0] in "<←" else (a, b)))
        if len(graph) > MOST_NODES or graph.number_of_edges() > MOST_EDGES:
            raise InputError("graph_too_large", nodes=MOST_NODES, edges=MOST_EDGES)
    return _checked(graph, first_lines)


def _values(typed: str, number: int) -> Sequence[str]:
    values = tuple(re.findall(r"[^\s,，]+", typed))
    if not 2 <= len(values) == len(set(values)) <= 10:
        raise InputError("bad_values", line=number)
    return values


def _checked(graph: nx.DiGraph, first_lines: dict[bool, int]) -> nx.Graph:
    """`first_lines` holds the first line with an arrow, under True, and the first without."""
    if len(first_lines) == 2:
        raise InputError("mixed_edges", directed=first_lines[True], undirected=first_lines[False])
    if len(graph) < 2:
        raise InputError("too_few_nodes")
    sizes = [len(graph.nodes[node].setdefault("values", ("0", "1"))) for node in graph]
    if math.prod(sizes) > MOST_ASSIGNMENTS:
        raise InputError(
            "joint_too_large", found=f"{math.prod(sizes):,}", limit=f"{MOST_ASSIGNMENTS:,}"
        )
    if False in first_lines:
        return graph.to_undirected()
    if not nx.is_directed_acyclic_graph(graph):
        cycle = [node for node, _ in nx.find_cycle(graph)]
        raise InputError("cycle", nodes=" → ".join([*cycle, cycle[0]]))
    return graph
