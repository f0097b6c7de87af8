"""One model drawn three ways: directed, moralised, and as a factor graph."""

from itertools import combinations

import networkx as nx

from seqviz.data.network_draft import NetworkDraft
from seqviz.figures.graph import edge_mark, node_mark
from seqviz.figures.network import Drawing
from seqviz.lessons import Text
from seqviz.scenes.networks.view import Network
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Step, Term


def forms_scene(draft: NetworkDraft, text: Text) -> Scene:
    network, graph, drawing = Network(draft, text), draft.graph, Drawing(draft.graph)
    scopes = [table.scope for table in network.product.tables]
    squares = [f"factor:{n}" for n in range(len(scopes))]
    spokes = [
        [square, *(f"{square}~{name}" for name in scope)]
        for square, scope in zip(squares, scopes, strict=True)
    ]
    original, plain = (
        [edge_mark(a, b, prefix) for a, b in graph.edges] for prefix in ("", "plain")
    )

    def formula(lit: int | None = None) -> list[Line]:
        terms = [
            Term(squares[n] if n == lit else None, network.name(n)) for n in range(len(scopes))
        ]
        left = r"P(y \mid x)" if network.given else "P"
        sign = "=" if network.directed else r"\propto"
        return [Line(f"{left} {sign} " + " & ".join([r"\, #"] * len(terms)), terms)]

    drawing.edges()
    steps = [
        Step(Note(text("forms.directed" if network.directed else "forms.undirected"), formula()))
    ]
    married: list[str] = []
    if network.directed:
        for n, (*parents, child) in enumerate(scopes):
            pairs = [
                pair
                for pair in combinations(parents, 2)
                if not graph.to_undirected().has_edge(*pair)
            ]
            for pair in (p for p in pairs if edge_mark(*p, "extra") not in married):
                drawing.extra_edge(*pair)
                married.append(edge_mark(*pair, "extra"))
                caption = text("forms.marry", a=pair[0], b=pair[1], child=child)
                note = Note(
                    caption,
                    [Line("#", [network.name(n)])],
                    lit=[married[-1], *map(node_mark, pair)],
                )
                steps.append(Step(note, [Change(married[-1:], style="")]))
        drawing.edges("plain", directed=False)
        cliques = [", ".join(sorted(clique)) for clique in nx.find_cliques(nx.moral_graph(graph))]
        line = Line(" & ".join([r"\{ # \} \;"] * len(cliques)), sorted(cliques))
        note = Note(text("forms.moral" if married else "forms.moral_same"), [line])
        steps.append(Step(note, [Change(original, style="gone"), Change(plain, style="")]))

    drawing.factors(scopes, squares)
    notes = [
        Note(text("forms.factor", name=network.name(n)), formula(n), [squares[n]], spokes[n])
        for n in range(len(scopes))
    ]
    for n, note in enumerate(notes):
        fade = [Change((plain if network.directed else original) + married, style="pending")] * (
            n == 0
        )
        steps.append(Step(note, [*fade, Change(spokes[n], style="")]))
    steps.append(
        Step(
            Note(text("forms.done"), formula()), [Change(original + plain + married, style="gone")]
        )
    )
    hidden = Change([*plain, *married, *(mark for group in spokes for mark in group)], style="gone")
    picture = Picture("", drawing.figure(network.given))
    return Scene(
        {"graph": picture},
        '"graph note" 1fr / 3fr 2fr',
        [hidden, Change(squares, note=notes)],
        steps,
    )
