"""Does one node tell about another? The trails' answer, beside the numbers'."""

from collections.abc import Sequence
from itertools import pairwise

from seqviz.core.factors import Assignment
from seqviz.core.trails import Trail, markov_blanket, trails
from seqviz.data.network_draft import NetworkDraft
from seqviz.errors import InputError
from seqviz.figures.bars import Segment, Series, Stack, stacks_figure
from seqviz.figures.graph import edge_mark, node_mark
from seqviz.figures.network import Drawing
from seqviz.lessons import Text
from seqviz.scenes.networks.view import Chosen, Network
from seqviz.scenes.notation import product_line, sum_line
from seqviz.scenes.numerals import number, whole
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Term

_MOST_TRAILS, _MOST_TERMS = 8, 8


def independence_scene(draft: NetworkDraft, a: str, b: str, chosen: Chosen, text: Text) -> Scene:
    network, graph = Network(draft, text), draft.graph
    evidence = {n: v for n, v in network.fixed(chosen, network.given).items() if n not in (a, b)}
    if not network.product.total(evidence):
        raise InputError(
            "impossible_evidence" if evidence else "all_zero", evidence=network.spell(evidence)
        )
    found = sorted(trails(graph, a, b, evidence), key=lambda trail: not trail.is_open)
    cases = _cases(network, b, evidence)
    names = {"a": a, "b": b, "evidence": network.spell(evidence) or text("independence.nothing")}
    edges, asked = [edge_mark(*edge) for edge in graph.edges], [node_mark(a), node_mark(b)]
    plain = Change(edges, style="")

    steps = [Step(Note(text("independence.question", **names), lit=asked))]
    steps += [_trail_step(network, trail, plain) for trail in found[:_MOST_TRAILS]]
    opened = [trail for trail in found if trail.is_open]
    same = network.product.independent(a, b, evidence)
    key = "dependent" if not same else "coincidence" if opened else "separated"
    caption = text(f"independence.{key}", open=len(opened), count=len(found), **names)
    compared = [
        Line(
            "# & #",
            [f"P({network.spell({a: 0})} | {network.spell({b: case[b]})}, …)", Term(f"p:{r},0")],
            "row",
        )
        for r, case in enumerate(cases.values())
        if b in case
    ]
    through = [edge_mark(*edge) for trail in opened for edge in pairwise(trail.nodes)]
    steps.append(
        Step(
            Note(caption, compared[:3], lit=asked),
            [plain, Change(list(dict.fromkeys(through)), style="open")],
        )
    )
    blanket = markov_blanket(graph, a)
    key = "blanket_directed" if network.directed else "blanket"
    caption = text(
        f"independence.{key}", a=a, nodes=", ".join(blanket) or text("independence.nothing")
    )
    steps.append(Step(Note(caption, focus=[node_mark(a)], lit=[*map(node_mark, blanket)]), [plain]))

    drawing = Drawing(graph)
    drawing.edges()
    series = [Series(f"{a} = {value}", v) for v, value in enumerate(draft.values(a))]
    stacks = [
        Stack(
            title,
            [
                Segment(f"p:{r},{v}", p, v)
                for v, p in enumerate(network.product.conditional(a, case))
            ],
        )
        for r, (title, case) in enumerate(cases.items())
    ]
    panels: dict[str, Panel] = {
        "graph": Picture(text("independence.click"), drawing.figure(evidence)),
        "numbers": Picture(
            text("independence.numbers", a=a), stacks_figure(stacks, series, 200, width=540)
        ),
    }
    marks = [
        change for r, case in enumerate(cases.values()) for change in explained(network, a, case, r)
    ]
    marks += [*network.marks(), network.values(evidence), Change(asked, style="asked")]
    picks = [node_mark(node) for node in graph if node not in (a, b)]
    return Scene(panels, '"graph numbers" 1fr "graph note" 1fr / 1fr 1.1fr', marks, steps, picks)


def _cases(network: Network, b: str, evidence: Assignment) -> dict[str, Assignment]:
    """What is known in each bar, by its title: nothing, the evidence, and each value of b too."""
    inputs = {name: evidence[name] for name in network.given if name in evidence}
    cases: dict[str, Assignment] = {}
    if b not in network.given:  # a conditional model cannot average over an input
        cases[network.text("independence.inputs" if inputs else "independence.prior")] = inputs
        if len(evidence) > len(inputs):
            cases[network.text("independence.observed")] = evidence
    for value in range(network.product.sizes[b]):
        if network.product.total({**evidence, b: value}):
            cases[f"+ {network.spell({b: value})}"] = {**evidence, b: value}
    return cases


def explained(network: Network, a: str, case: Assignment, r: int) -> list[Change]:
    """P(a | case) as a ratio of sums, and each small sum as its products."""
    product, text, values = network.product, network.text, range(network.product.sizes[a])
    sums = [Term(f"sum:{r},{v}") for v in values]
    free = [name for name in product.sizes if name != a and name not in case]
    changes = []
    for v in values:
        fixed = {**case, a: v}
        count, lines = (
            product.weights[tuple(fixed.get(n, slice(None)) for n in product.sizes)].size,
            [],
        )
        if count <= _MOST_TERMS:
            every = product.assignments(free, fixed)
            terms = [Term(f"term:{r},{v},{n}") for n in range(count)]
            notes = [
                Note(network.spell(one), [product_line(network.factors(one), term)])
                for one, term in zip(every, terms, strict=True)
            ]
            changes.append(
                Change(
                    [str(t.mark) for t in terms],
                    [number(product.total(one)) for one in every],
                    note=notes,
                )
            )
            lines = [sum_line(terms, sums[v])]
        summed = Note(
            text("independence.sum", count=whole(count), case=network.spell(fixed)), lines
        )
        changes.append(Change([f"sum:{r},{v}"], [number(product.total(fixed))], note=[summed]))
    latex = r"\dfrac{#}{" + " + ".join("#" * len(sums)) + "} = #"
    notes = [
        Note(
            f"P({network.spell({a: v})}" + (f" | {network.spell(case)})" if case else ")"),
            [Line(latex, [sums[v], *sums, Term(f"p:{r},{v}")])],
            [f"p:{r},{v}"],
        )
        for v in values
    ]
    shares = [number(p, 3) for p in product.conditional(a, case)]
    return [*changes, Change([f"p:{r},{v}" for v in values], shares, note=notes)]


def _trail_step(network: Network, trail: Trail, plain: Change) -> Step:
    text, graph = network.text, network.draft.graph
    arrows = [
        r"\text{ — }" if not network.directed else r"\to" if graph.has_edge(a, b) else r"\leftarrow"
        for a, b in pairwise(trail.nodes)
    ]
    path: Sequence[Slot] = trail.nodes
    line = Line("#" + "".join(f" & {{}}{arrow} #" for arrow in arrows), path)
    deciding = [j for j in trail.junctions if j.blocks][:1] or trail.junctions[:3]
    reasons = []
    for node, kind, witness in deciding:
        state = "hidden" if witness is None else "observed" if witness == node else "below"
        reasons.append(text(f"independence.{kind}_{state}", node=node, witness=witness))
    verdict = text("independence.open" if trail.is_open else "independence.blocked")
    caption = text.joined(verdict, *(reasons or [text("independence.adjacent")]))
    edges = [edge_mark(*edge) for edge in pairwise(trail.nodes)]
    style = Change(edges, style="open" if trail.is_open else "blocked")
    return Step(Note(caption, [line], [node_mark(j.node) for j in deciding]), [plain, style])
