"""A model's graph, with its factorisation built one factor at a time."""

from collections.abc import Callable, Sequence
from itertools import combinations

import networkx as nx

from seqviz.core import graphs
from seqviz.core.graphs import Factor, Variable
from seqviz.figures.graph import edge_mark, graph_figure, node_mark
from seqviz.lessons import Text
from seqviz.scenes.numerals import subscript
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Step, Term

MODELS: dict[str, Callable[[int], nx.Graph]] = {
    "nb": graphs.naive_bayes,
    "maxent": graphs.maxent,
    "hmm": graphs.hmm,
    "memm": graphs.memm,
    "crf": graphs.crf,
}

FORMULAS = {
    "nb": r"P(y, x) = P(y) \prod_j P(x_j \mid y)",
    "maxent": r"P(y \mid x) = \frac{1}{Z(x)} \prod_j \Psi_j(y, x_j)",
    "hmm": r"P(y, x) = \prod_t P(y_t \mid y_{t-1})\, P(x_t \mid y_t)",
    "memm": r"P(y \mid x) = \prod_t P(y_t \mid y_{t-1}, x_t)",
    "crf": r"P(y \mid x) = \frac{1}{Z(x)} \prod_t \Psi_t(y_{t-1}, y_t, x)",
}


def factors_scene(model: str, length: int, look_ahead: bool, text: Text) -> Scene:
    graph = graphs.memm(length, look_ahead) if model == "memm" else MODELS[model](length)
    factors = graphs.factors(graph)
    names = [f"factor:{n}" for n in range(len(factors))]
    texts = [_write(factor, n) for n, factor in enumerate(factors, start=1)]
    parts = [_parts(graph, factor) for factor in factors]

    notes = [
        Note(_caption(factor, text), [_product(graph, names, n + 1)], [names[n]], parts[n])
        for n, factor in enumerate(factors)
    ]
    steps = [Step(note) for note in notes]
    if not graph.is_directed():
        steps.append(Step(_normaliser(graph, names, text)))
    whole = [_product(graph, names, len(names), normalised=True)]
    steps.append(Step(Note(text(f"graphs.models.{model}.summary"), whole)))

    # A node explains the last factor that it is in, unless it has a factor of its own.
    owners = {mark: note for note, marks in zip(notes, parts, strict=True) for mark in marks}
    owners |= {node_mark(f.child): note for f, note in zip(factors, notes, strict=True) if f.child}
    marks = [Change(names, texts, note=notes), Change(list(owners), note=list(owners.values()))]
    picture = Picture(text("graphs.legend"), graph_figure(graph))
    return Scene({"graph": picture}, '"graph" 2.1fr "note" 1fr / 1fr', marks, steps)


def family_scene(length: int, text: Text) -> Scene:
    """All five side by side: one label above, sequences below."""
    panels: dict[str, Panel] = {}
    marks, steps = [], []
    for model, build in MODELS.items():
        graph = build(length)
        panels[model] = Picture(
            text(f"graphs.models.{model}.name"), graph_figure(graph, model, 100)
        )
        parts = [node_mark(node, model) for node in graph]
        parts += [edge_mark(a, b, model) for a, b in graph.edges]
        formula = Line(r"\displaystyle " + FORMULAS[model])
        note = Note(text(f"graphs.models.{model}.relation"), [formula], lit=parts)
        marks.append(Change(parts, note=[note] * len(parts)))
        steps.append(Step(note))
    return Scene(panels, '"nb maxent note" 1fr "hmm memm crf" 1fr / 1fr 1fr 1fr', marks, steps)


def written(variables: Sequence[Variable]) -> str:
    return ", ".join(v.letter + subscript(v.position or "") for v in variables)


def _write(factor: Factor, number: int) -> str:
    if factor.child is None:
        return f"Ψ{subscript(number)}({written(factor.given)})"
    given = f" | {written(factor.given)}" if factor.given else ""
    return f"P({written([factor.child])}{given})"


def _parts(graph: nx.Graph, factor: Factor) -> list[str]:
    """The nodes and edges that a factor stands for."""
    if factor.child is None:
        edges = list(combinations(factor.given, 2))
    else:
        edges = list(graph.in_edges(factor.child))
    return [*map(node_mark, factor.variables), *(edge_mark(a, b) for a, b in edges)]


def _caption(factor: Factor, text: Text) -> str:
    if factor.child is None:
        return text("graphs.clique", nodes=written(factor.given))
    key = "graphs.child" if factor.given else "graphs.root"
    return text(key, node=written([factor.child]), parents=written(factor.given))


def _product(graph: nx.Graph, names: list[str], count: int, normalised: bool = False) -> Line:
    left = r"P(y \mid x)" if graph.graph["conditional"] else "P(y, x)"
    if graph.is_directed():
        left += " = {}"
    else:
        left += r" = \dfrac{1}{Z(x)}" if normalised else r" \propto {}"
    more = r" & \cdots" * (count < len(names))
    return Line(left + r" & \, #" * count + more, [Term(name) for name in names[:count]], "large")


def _normaliser(graph: nx.Graph, names: list[str], text: Text) -> Note:
    hidden = [node_mark(node) for node, observed in graph.nodes("observed") if not observed]
    line = Line(r"Z(x) = \sum_y" + r" & \, #" * len(names), [*map(Term, names)], "large")
    return Note(text("graphs.normaliser"), [line], lit=hidden)
