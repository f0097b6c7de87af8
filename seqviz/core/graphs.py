"""The five models as graphs, and the factors that a graph stands for.

Each node has `observed`, and `place`: its (column, row) in the usual textbook drawing.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import networkx as nx


class Variable(NamedTuple):
    letter: str
    position: int = 0  # 0 for a variable that belongs to no one position

    def __str__(self) -> str:
        return f"{self.letter}{self.position or ''}"


@dataclass(frozen=True)
class Factor:
    """P(child | given) in a directed graph; with no child, a potential on a clique."""

    child: Any
    given: tuple[Any, ...]

    @property
    def variables(self) -> tuple[Any, ...]:
        return self.given if self.child is None else (*self.given, self.child)


def naive_bayes(length: int) -> nx.DiGraph:
    """The label generates each feature."""
    graph, label = nx.DiGraph(conditional=False), Variable("y")
    graph.add_node(label, observed=False, place=((length + 1) / 2, 0))
    for j in range(1, length + 1):
        graph.add_node(Variable("x", j), observed=True, place=(j, 1))
        graph.add_edge(label, Variable("x", j))
    return graph


def maxent(length: int) -> nx.Graph:
    """The shape of Naive Bayes with no arrows, and the features given."""
    graph = naive_bayes(length).to_undirected()
    graph.graph["conditional"] = True
    return graph


def hmm(length: int) -> nx.DiGraph:
    """Each label generates the next label, and its own observation."""
    graph = nx.DiGraph(conditional=False)
    for t in range(1, length + 1):
        graph.add_node(Variable("y", t), observed=False, place=(t, 0))
        graph.add_node(Variable("x", t), observed=True, place=(t, 1))
        graph.add_edge(Variable("y", t), Variable("x", t))
    nx.add_path(graph, _labels(length))
    return graph


def memm(length: int, look_ahead: bool = False) -> nx.DiGraph:
    """The HMM with its observations' arrows turned round. A feature of the next word adds one."""
    graph = nx.DiGraph(conditional=True)
    graph.add_nodes_from(hmm(length).nodes(data=True))
    nx.add_path(graph, _labels(length))
    for t in range(1, length + 1):
        graph.add_edge(Variable("x", t), Variable("y", t))
        if look_ahead and t < length:
            graph.add_edge(Variable("x", t + 1), Variable("y", t))
    return graph


def crf(length: int) -> nx.Graph:
    """A chain of labels with no arrows, each joined to the whole input."""
    graph, sentence = nx.Graph(conditional=True), Variable("x")
    for label in _labels(length):
        graph.add_node(label, observed=False, place=(label.position, 0))
    graph.add_node(sentence, observed=True, place=((length + 1) / 2, 1))
    nx.add_path(graph, _labels(length))
    graph.add_edges_from((label, sentence) for label in _labels(length))
    return graph


def factors(graph: nx.Graph) -> list[Factor]:
    """Directed: each node given its parents. Undirected: a potential for each maximal clique."""
    if not graph.is_directed():
        order = list(graph).index
        cliques = [tuple(sorted(clique, key=order)) for clique in nx.find_cliques(graph)]
        return [Factor(None, clique) for clique in sorted(cliques)]
    # A conditional model takes the observations as given, so they get no factor.
    given = graph.graph["conditional"]
    order = nx.lexicographical_topological_sort(graph, key=list(graph).index)
    modelled = [node for node in order if not (given and graph.nodes[node]["observed"])]
    return [Factor(node, tuple(graph.predecessors(node))) for node in modelled]


def _labels(length: int) -> list[Variable]:
    return [Variable("y", t) for t in range(1, length + 1)]
