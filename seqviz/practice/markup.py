"""A problem as HTML, the same on the page and on paper. Nothing here has a script or a link."""

import math
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import ascii_lowercase

import networkx as nx

from seqviz.figures.network import Drawing
from seqviz.lessons import Text
from seqviz.practice.answers import decimal
from seqviz.practice.problem import Given, Grid, Powers, Problem
from seqviz.scenes.encode import mathml
from seqviz.scenes.scene import Line

STYLE = Path(__file__).parent / "problem.css"

_SLOT = '<mn class="sv-slot"></mn>'
_RADIUS, _SCALE = 21, 0.85


def tag(name: str, inner: str | Iterable[str], style: str = "") -> str:
    """An element around markup that is already escaped."""
    classes = f' class="sv-{style}"' if style else ""
    return f"<{name}{classes}>{''.join(inner)}</{name}>"


def letter(n: int, problem: Problem) -> str:
    """(a), (b), ... to put before a question, if there are several."""
    return f"({ascii_lowercase[n]}) " * (len(problem.questions) > 1)


def givens_html(problem: Problem, text: Text) -> str:
    return tag("div", (_given(given, text) for given in problem.givens), "givens")


def solution_html(n: int, problem: Problem, text: Text) -> str:
    """One question, worked out, and its answer."""
    question = problem.questions[n]
    lines = (
        tag("p", escape(line)) if isinstance(line, str) else _formula(line)
        for line in question.working
    )
    answer = text("practice.answer", answer=question.answer.spell(text))
    prompt = tag("p", escape(letter(n, problem) + question.prompt), "prompt")
    return prompt + tag("div", [*lines, tag("p", tag("b", escape(answer)))], "working")


def _given(given: Given, text: Text) -> str:
    if isinstance(given, Grid):
        return _table(given)
    if isinstance(given, Powers):
        lines = (
            Line(r"e^{#} \approx #", [decimal(s), decimal(math.exp(s))]) for s in given.exponents
        )
        return tag("div", map(_formula, lines), "powers")
    return tag("div", _graph(given, text), "graph")


def _table(grid: Grid) -> str:
    header = "".join(f'<th scope="col">{escape(h)}</th>' if h else "<td></td>" for h in grid.header)
    rows = (
        tag("tr", [f'<th scope="row">{escape(name)}</th>', *(tag("td", escape(c)) for c in cells)])
        for name, *cells in grid.rows
    )
    parts = tag("caption", escape(grid.title)), tag("thead", tag("tr", header)), tag("tbody", rows)
    return tag("table", parts)


def _formula(line: Line) -> str:
    """A <math> for each piece, so that a long line can wrap."""
    first, *rest = "".join(map(mathml, line.latex.split("&"))).split(_SLOT)
    filled = (
        tag("mn", escape(str(slot))) + after for slot, after in zip(line.slots, rest, strict=True)
    )
    return tag("p", [first, *filled], "line")


def _graph(graph: nx.Graph, text: Text) -> str:
    """Its label lists the edges, for those who cannot see it."""
    drawing, directed = Drawing(graph), graph.is_directed()
    edges = [_edge(route, directed) for route in drawing.routes.values()]
    nodes = [
        f'<circle cx="{p.real:.0f}" cy="{p.imag:.0f}" r="{_RADIUS}"/>'
        f'<text x="{p.real:.0f}" y="{p.imag:.0f}" dy="0.35em">{escape(node)}</text>'
        for node, p in drawing.at.items()
    ]
    joined = "practice.arrow" if directed else "practice.edge"
    label = text("practice.graph", edges=", ".join(text(joined, a=a, b=b) for a, b in graph.edges))
    inset = 22
    width, height = drawing.canvas.width - 2 * inset, drawing.canvas.height - 2 * inset
    return (
        f'<svg role="img" aria-label="{escape(label)}" width="{_SCALE * width:.0f}"'
        f' viewBox="{inset} {inset} {width:.0f} {height:.0f}">{"".join(edges + nodes)}</svg>'
    )


def _edge(route: list[complex], directed: bool) -> str:
    def points(*corners: complex) -> str:
        return " ".join(f"{p.real:.1f},{p.imag:.1f}" for p in corners)

    out, back = ((near - end) / abs(near - end) for end, near in (route[:2], route[:-3:-1]))
    start, tip = route[0] + _RADIUS * out, route[-1] + _RADIUS * back
    line = f'<polyline points="{points(start, *route[1:-1], tip + 8 * back * directed)}"/>'
    head = f'<polygon points="{points(tip, tip + (13 + 6j) * back, tip + (13 - 6j) * back)}"/>'
    return line + head * directed
