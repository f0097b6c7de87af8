"""How an HMM makes a sequence: the state diagram beside the unrolled graph, one draw a step."""

import numpy as np

from seqviz.core import graphs
from seqviz.core.graphs import Variable
from seqviz.core.sampling import Draw, sample, state_diagram
from seqviz.data.hmm_draft import Draft
from seqviz.figures.graph import edge_mark, node_mark
from seqviz.figures.states import diagram_figure, state_mark
from seqviz.lessons import Text
from seqviz.scenes.chain.hmm_view import HMMChain
from seqviz.scenes.chain.sources import build_hmm
from seqviz.scenes.chain.view import Display
from seqviz.scenes.graphs import FORMULAS, written
from seqviz.scenes.hmm.unrolled import in_node, unrolled_figure
from seqviz.scenes.notation import Scale
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step

_GRID = '"diagram unrolled unrolled" 1fr "note moves nodes" 1.1fr / 2.2fr 1.3fr 1.5fr'
_TALL_DIAGRAM = (
    '"diagram unrolled unrolled" 1fr "diagram note moves" 0.66fr "diagram note nodes" 0.53fr'
    " / 1.6fr 1.5fr 1.1fr"
)
_MOST_OUTCOMES_LISTED = 4


def story_scene(draft: Draft, length: int, seed: int, text: Text) -> Scene:
    hmm = build_hmm(draft)
    draws = list(sample(hmm, length, seed))
    words = [hmm.symbols[draw.outcome] for draw in draws if draw.kind == "emission"]
    chain, graph = (
        HMMChain(hmm, draft.colours, words, Display(text, Scale())),
        graphs.hmm(len(words)),
    )
    nodes, edges = [*map(node_mark, graph)], [edge_mark(*edge) for edge in graph.edges]

    pair = Variable("y", 1), Variable("x", 1)
    links = [edge_mark(a, b) for a, b in graph.edges if a.letter == b.letter]
    steps = [
        Step(
            Note(
                text("story.bayes"),
                [Line(r"P(y, x) = P(y)\, P(x \mid y)")],
                lit=[*map(node_mark, pair), edge_mark(*pair)],
            )
        ),
        Step(Note(text("story.chain"), [Line(FORMULAS["hmm"])], lit=links)),
        *(_draw_step(chain, draw, n // 2) for n, draw in enumerate(draws)),
    ]
    diagram = diagram_figure(
        state_diagram(hmm),
        chain.series(range(chain.size)),
        lambda i, j: str(chain.move(0, i, j).mark),
    )
    panels: dict[str, Panel] = {
        "diagram": Picture(text("story.diagram"), diagram),
        "unrolled": Picture(text("story.unrolled"), unrolled_figure(len(words), 98)),
        **chain.tables(),
    }
    marks = [
        Change(nodes, [written([node]) for node in graph]),
        Change(nodes + edges, style="pending"),
    ]
    return Scene(
        panels, _GRID if chain.size < 3 else _TALL_DIAGRAM, [*chain.table_marks(), *marks], steps
    )


def _draw_step(chain: HMMChain, draw: Draw, t: int) -> Step:
    text, label, previous = chain.text, Variable("y", t + 1), Variable("y", t)
    lines = [Line("u = #", [fixed(draw.uniform)]), *_stretches(chain, draw)]
    if draw.kind == "emission":
        node, name = Variable("x", t + 1), chain.words[t]
        caption = text("story.emit", label=chain.chip(draw.state), word=name)
        parts, lit = [edge_mark(label, node)], [state_mark(draw.state)]
    elif draw.outcome == chain.size:
        return Step(
            Note(text("story.stop", label=chain.chip(draw.state)), lines, [state_mark(draw.state)])
        )
    else:
        node, name = label, chain.name(draw.outcome)
        caption = text(
            "story.move" if t else "story.start",
            label=chain.chip(draw.outcome),
            previous=chain.chip(draw.state),
        )
        parts, lit = [edge_mark(previous, label)] * (t > 0), [state_mark(draw.outcome)]
    note = Note(caption, lines, [node_mark(node)], [*parts, *lit])
    return Step(
        note,
        [
            Change([node_mark(node)], [in_node(name)], note=[note], style=""),
            Change(parts, style=""),
        ],
    )


def _stretches(chain: HMMChain, draw: Draw) -> list[Line]:
    """The outcomes around the one drawn, each with its stretch of [0, 1)."""
    ends, lines = np.cumsum([0, *draw.probabilities]), []
    first = max(0, min(draw.outcome - 1, len(draw.probabilities) - _MOST_OUTCOMES_LISTED))
    for k in range(first, min(first + _MOST_OUTCOMES_LISTED, len(draw.probabilities))):
        slots: list[Slot]
        if draw.kind == "emission":
            slots = [chain.hmm.symbols[k], chain.emission(draw.state, chain.hmm.symbols[k])]
        elif k == chain.size:
            slots = [chain.text("lattice.stop"), chain.stop(draw.state) or ""]
        else:
            slots = [
                chain.label(k),
                chain.start(k) if draw.kind == "start" else chain.move(0, draw.state, k),
            ]
        if k != draw.outcome and not isinstance(slots[1], str):  # only the one drawn lights up
            slots[1] = number(draw.probabilities[k])
        stretch = [number(round(end, 12), 3) for end in ends[k : k + 2]]
        lines.append(
            Line(
                r"# & # & # \le u < #",
                [*slots, *stretch],
                "row win" if k == draw.outcome else "row",
            )
        )
    return lines
