"""One model drawn three ways: directed, moralised, and as a factor graph."""

from itertools import combinations

import networkx as nx

from seqviz.data.network_draft import NetworkDraft
from seqviz.figures.graph import edge_mark, node_mark
from seqviz.figures.network import Drawing
from seqviz.lessons import Text
from seqviz.scenes.networks.view import Network
from seqviz.scenes.numerals import subscript
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Step, Term, chip, label

_MOST_LISTED = 8


def forms_scene(draft: NetworkDraft, text: Text) -> Scene:
    network, graph = Network(draft, text), draft.graph
    drawing = Drawing(graph, pitch=108, margin=67)
    drawing.edges()
    edges = [edge_mark(a, b) for a, b in graph.edges]
    key = "forms.directed" if network.directed else "forms.undirected"
    steps, moral = [Step(Note(text(key), [_product(network)]))], list[str]()
    if network.directed:
        more, moral = _moralising(network, drawing, edges)
        steps += more

    scopes = {f"factor:{n}": table.scope for n, table in enumerate(network.product.tables)}
    names = [("f" if network.directed else "Ψ") + subscript(n + 1) for n in range(len(scopes))]
    drawing.factors(scopes, names)
    key_lines = [
        Line("# = #", [label(name, n), network.name(n)]) for n, name in enumerate(names)
    ] * network.directed
    notes, hidden = [], [*moral]
    for n, (square, scope) in enumerate(scopes.items()):
        parts = [square, *(f"{square}~{name}" for name in scope)]
        caption = text("forms.factor", name=network.name(n), square=chip(names[n], n))
        notes.append(Note(caption, [_product(network, n)], [square], parts))
        faded = [Change(moral or edges, style="pending")] * (n == 0)
        steps.append(Step(notes[-1], [*faded, Change(parts, style="")]))
        hidden += parts
    whole = [_product(network, len(names)), *key_lines * (len(names) <= _MOST_LISTED)]
    steps.append(Step(Note(text("forms.done"), whole), [Change(edges + moral, style="gone")]))
    return Scene(
        {"graph": Picture("", drawing.figure(network.given, valued=False))},
        '"graph note" 1fr / 3fr 2fr',
        [Change(hidden, style="gone"), Change(list(scopes), note=notes)],
        steps,
    )


def _product(network: Network, newest: int = -1) -> Line:
    """The factors up to the `newest` have the colours of their squares."""
    terms = [
        Term(text=network.name(n), tone=n if n <= newest else None)
        for n in range(len(network.product.tables))
    ]
    left = r"P(y \mid x)" if network.given else "P"
    sign = "=" if network.directed else r"\propto"
    return Line(f"{left} {sign} " + " & ".join([r"\; #"] * len(terms)), terms)


def _moralising(
    network: Network, drawing: Drawing, arrows: list[str]
) -> tuple[list[Step], list[str]]:
    """Join each node's parents, then drop the arrows. Also gives the moral graph's edges."""
    graph, text = network.draft.graph, network.text
    joined, steps, added = graph.to_undirected(), [], []
    for n, ((*parents, child), _) in enumerate(network.product.tables):
        for a, b in combinations(parents, 2):
            if joined.has_edge(a, b):
                continue
            joined.add_edge(a, b)
            drawing.extra_edge(a, b)
            added.append(edge_mark(a, b, "extra"))
            caption = text("forms.marry", a=a, b=b, child=child)
            lit = [added[-1], node_mark(a), node_mark(b)]
            note = Note(caption, [Line("#", [network.name(n)])], lit=lit)
            steps.append(Step(note, [Change(added[-1:], style="")]))
    drawing.edges("plain", directed=False)
    plain = [edge_mark(a, b, "plain") for a, b in graph.edges]
    cliques = sorted(", ".join(sorted(clique)) for clique in nx.find_cliques(joined))
    line = Line(" & ".join([r"\{ # \} \;"] * len(cliques)), cliques)
    note = Note(text("forms.moral" if added else "forms.moral_same"), [line])
    steps.append(Step(note, [Change(arrows, style="gone"), Change(plain, style="")]))
    return steps, plain + added
