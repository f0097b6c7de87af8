"""Laying out any graph in layers, so that no edge runs through a node."""

from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np

_SWEEPS = 4


def lay_out(graph: nx.Graph) -> None:
    """Give each node a `place`, and each edge the places that it goes `via`, from its first end.

    An edge that skips layers gets a slot of its own in each, as if it were a node there.
    """
    dag = graph if graph.is_directed() else _oriented(graph)
    depth = {node: n for n, layer in enumerate(nx.topological_generations(dag)) for node in layer}
    for node in dag:  # a root sits just above its first child
        if not dag.in_degree(node) and dag.out_degree(node):
            depth[node] = min(depth[child] for child in dag[node]) - 1
    slots, routes = nx.Graph(), {}
    slots.add_nodes_from(graph)
    for a, b in graph.edges:
        step = 1 if depth[a] < depth[b] else -1
        routes[a, b] = [(a, b, n) for n in range(depth[a] + step, depth[b], step)]
        depth |= {slot: slot[2] for slot in routes[a, b]}
        nx.add_path(slots, [a, *routes[a, b], b])

    layers = [[slot for slot in slots if depth[slot] == n] for n in range(max(depth.values()) + 1)]
    across = _untangle(slots, layers, depth)
    # A long sideways edge needs a tall gap, or it would graze the nodes beside its ends.
    gaps = [
        max(
            [
                1.0,
                *(0.42 * abs(across[a] - across[b]) for a in upper for b in slots[a] if b in lower),
            ]
        )
        for upper, lower in pairwise(layers)
    ]
    down, left = np.cumsum([0, *gaps]).tolist(), min(across.values())
    sideways = down[-1] > max(across.values()) - left + 1  # the picture is wider than it is tall
    places = {s: (across[s] - left, down[depth[s]])[:: -1 if sideways else 1] for s in slots}
    for node in graph:
        graph.nodes[node]["place"] = places[node][0] + 1, places[node][1]
    for (a, b), route in routes.items():
        graph.edges[a, b]["via"] = [(places[slot][0] + 1, places[slot][1]) for slot in route]


def _oriented(graph: nx.Graph) -> nx.DiGraph:
    """Each edge pointing away from the first node, in the order of a breadth-first walk."""
    order = [
        node for part in nx.connected_components(graph) for node in nx.bfs_tree(graph, min(part))
    ]
    dag = nx.DiGraph(sorted(edge, key=order.index) for edge in graph.edges)
    dag.add_nodes_from(graph)
    return dag


def _untangle(slots: nx.Graph, layers: list[list[Any]], depth: dict[Any, int]) -> dict[Any, float]:
    """Sort each layer by where its neighbours are, sweeping down and up."""

    def centred(layer: list[Any]) -> dict[Any, float]:
        return {slot: n - (len(layer) - 1) / 2 for n, slot in enumerate(layer)}

    across = {slot: x for layer in layers for slot, x in centred(layer).items()}
    for side in [-1, 1] * _SWEEPS:
        for layer in layers[::-side]:
            beside = {
                s: [across[n] for n in slots[s] if depth[n] == depth[s] + side] for s in layer
            }
            wanted = {s: float(np.mean(beside[s] or across[s])) for s in layer}
            across |= centred(sorted(layer, key=wanted.__getitem__))
    return across
