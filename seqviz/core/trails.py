"""Reading independence off a graph: which trails between two nodes are open, and why."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import networkx as nx

Kind = Literal["chain", "fork", "collider", "undirected"]


class Junction(NamedTuple):
    """A node in the middle of a trail."""

    node: str
    kind: Kind
    witness: str | None  # the observed node that decides it: itself, or a collider's descendant

    @property
    def blocks(self) -> bool:
        """Observing a node stops the flow through it, except at a collider, where it starts it."""
        return (self.witness is None) == (self.kind == "collider")


class Trail(NamedTuple):
    nodes: list[str]
    junctions: list[Junction]

    @property
    def is_open(self) -> bool:
        return not any(junction.blocks for junction in self.junctions)


def trails(graph: nx.Graph, a: str, b: str, observed: Collection[str]) -> list[Trail]:
    """Every way from a to b that visits no node twice, whichever way its arrows point."""
    below = {node: nx.descendants(graph, node) for node in graph}

    def junction(before: str, node: str, after: str) -> Junction:
        itself = node if node in observed else None
        if not graph.is_directed():
            return Junction(node, "undirected", itself)
        arrows_in = graph.has_edge(before, node) + graph.has_edge(after, node)
        if arrows_in < 2:
            return Junction(node, "chain" if arrows_in else "fork", itself)
        return Junction(node, "collider", itself or min(below[node] & set(observed), default=None))

    found = sorted(nx.all_simple_paths(graph.to_undirected(), a, b), key=len)
    return [Trail(nodes, [*map(junction, nodes, nodes[1:], nodes[2:])]) for nodes in found]


def markov_blanket(graph: nx.Graph, node: str) -> list[str]:
    """The neighbours; with arrows, the parents, the children, and the children's other parents."""
    return list((nx.moral_graph(graph) if graph.is_directed() else graph)[node])
