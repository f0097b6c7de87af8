"""Can a later word tell about an earlier label? The HMM, the MEMM and the CRF, on two positions."""

from dataclasses import replace

from seqviz.data.network_draft import NetworkDraft
from seqviz.data.samples import network_preset
from seqviz.figures.bars import Segment, Series, Stack, stacks_figure
from seqviz.figures.graph import edge_mark, node_mark
from seqviz.figures.network import Drawing
from seqviz.lessons import Text
from seqviz.scenes.compose import prefixed
from seqviz.scenes.networks.independence import explained
from seqviz.scenes.networks.view import Network
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Step, Term

_PLACES = (("y1", (1.0, 0.0)), ("y2", (2.6, 0.0)), ("x1", (1.0, 0.95)), ("x2", (2.6, 0.95)))
_GRID = (
    '"hmm-graph memm-graph crf-graph" 1.75fr "hmm-bars memm-bars crf-bars" 1.15fr'
    ' "note note note" 1.25fr / 1fr 1fr 1fr'
)


def later_word_scene(first: int, text: Text) -> Scene:
    """`first` is the value of the first word, which stays as the second changes."""
    parts = [prefixed(_model(name, first, text), name) for name in ("hmm", "memm", "crf")]
    panels = {name: panel for part in parts for name, panel in part.panels.items()}
    marks = [change for part in parts for change in part.marks]
    return Scene(panels, _GRID, marks, [s for part in parts for s in part.steps])


def _draft(name: str) -> NetworkDraft:
    if name == "crf":  # the HMM's own numbers as potentials, with its start in the first
        hmm, first = network_preset("hmm").draft, ("y1", "x1")
        joint = hmm.numbers(("y1",))[:, None] * hmm.numbers(first)
        crf = hmm.with_table(first, tuple(tuple(f"{p:g}" for p in row) for row in joint))
        lines = "y1 -- y2\ny1 -- x1\ny2 -- x2"
        return replace(crf, lines=lines, given=("x1", "x2"), places=_PLACES)
    arrows = "y1 -> x1\ny2 -> x2" if name == "hmm" else "x1 -> y1\nx2 -> y2"
    return replace(network_preset(name).draft, lines=f"y1 -> y2\n{arrows}", places=_PLACES)


def _model(name: str, first: int, text: Text) -> Scene:
    network = Network(_draft(name), text)
    cases = [{"x1": first, "x2": second} for second in (0, 1)]
    stacks = [
        Stack(
            f"x2 = {r}",
            [
                Segment(f"p:{r},{v}", p, v)
                for v, p in enumerate(network.product.conditional("y1", case))
            ],
        )
        for r, case in enumerate(cases)
    ]
    drawing = Drawing(network.draft.graph)
    drawing.edges()
    legend = [Series(f"y1 = {v}", v) for v in (0, 1)]
    panels: dict[str, Panel] = {
        "graph": Picture(text(f"graphs.models.{name}.name"), drawing.figure(["x1", "x2"])),
        "bars": Picture("", stacks_figure(stacks, legend, 100, width=330)),
    }
    trail = Change(
        [edge_mark("y1", "y2"), edge_mark("y2", "x2")],
        style="blocked" if name == "memm" else "open",
    )
    line = Line(r"P(y_1 = 0 \mid x):\; # \to #", [Term("p:0,0"), Term("p:1,0")])
    bars = [f"p:{r},{v}" for r in (0, 1) for v in (0, 1)]
    marks = [change for r, case in enumerate(cases) for change in explained(network, "y1", case, r)]
    marks += [*network.marks(), network.values({"x1": first}), Change(bars, style="pending")]
    step = Step(
        Note(text(f"later.{name}"), [line], [node_mark("y2")]), [trail, Change(bars, style="")]
    )
    return Scene(panels, "", marks, [step])
