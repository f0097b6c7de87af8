"""Filtering against smoothing, before and after one observation changes."""

import numpy as np

from seqviz.core import chain as inference
from seqviz.core.arrays import Floats
from seqviz.figures import theme
from seqviz.figures.canvas import shorten, text_width
from seqviz.figures.chart import Chart, axis
from seqviz.scenes.chain.cells import named
from seqviz.scenes.chain.contests import candidate_rows
from seqviz.scenes.chain.marginals import TOTAL, sweep_marks
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Term

_GRID = '"filtered note" 1fr "smoothed note" 1fr / 3.2fr 2fr'
_MOST_WORDS_WRITTEN = 60  # a longer sequence is squeezed to fit, without them
_KINDS = ("filtered", "smoothed")
_VERSIONS = ("before", "after")


def filtering_scene(chain: Chain, position: int, replacement: str, watched: int) -> Scene:
    """`position` counts from 0, and `watched` is the label whose probability is drawn."""
    words = [*chain.words[:position], replacement, *chain.words[position + 1 :]]
    chains = {"before": chain, "after": chain.with_words(words)}
    chains["after"].lattice.require_a_path()
    marks = [change for version in _VERSIONS for change in sweep_marks(chains[version], version)]
    for version, which in chains.items():
        marks += [_points(which, version, kind, watched) for kind in _KINDS]
    later = [_mark(kind, "after", t) for kind in _KINDS for t in range(chain.length)]
    later += [f"{kind}-after" for kind in (*_KINDS, "word")]

    values = {"label": chain.chip(watched), "old": chain.words[position], "new": replacement}
    here = [_mark(kind, "before", position) for kind in _KINDS]
    rules = [Line(_rule(kind), style="rule") for kind in _KINDS]
    first = Note(chain.text("filtering.start", **values), rules, here)
    changed = Note(
        chain.text("filtering.change", t=position + 1, **values),
        _comparison(chain, position),
        [_mark(kind, "after", position) for kind in _KINDS],
    )
    steps = [
        Step(first),
        Step(changed, [Change(later, style=""), Change(["word-before"], style="gone")]),
    ]
    for t in range(chain.length):
        key = "earlier" if t < position else "later"
        caption = chain.text(f"filtering.{key}", t=t + 1, changed=position + 1)
        steps.append(Step(Note(caption, [*rules, *_comparison(chain, t)])))

    panels = {kind: _chart(chains, kind, position, watched) for kind in _KINDS}
    return Scene(panels, _GRID, [*marks, Change(later, style="gone")], steps)


def telling_change(chain: Chain, position: int) -> str:
    """The observation that, put at this position, moves its marginals most and leaves a path."""
    options = chain.alternatives()
    nodes = chain.with_words(options).scores.node
    arriving = inference.sweep(
        chain.scores.start, chain.scores.node, chain.scores.moves, np.logaddexp
    )
    through = arriving[position] + nodes + chain.lattice.log_beta[position]
    possible = np.flatnonzero(through.max(axis=1) > -np.inf)
    marginals = np.exp(inference.log_normalise(through[possible]))
    moved = np.abs(marginals - chain.lattice.marginals[position]).sum(axis=1)
    return options[int(possible[moved.argmax()])]


def _mark(kind: str, version: str, t: int) -> str:
    return f"{kind}-{version}:{t}"


def _rule(kind: str) -> str:
    if kind == "filtered":
        return r"P(y_t = j \mid x_1 \ldots x_t) = \alpha_t(j) \div \sum_i \alpha_t(i)"
    return r"P(y_t = j \mid x_1 \ldots x_T) = \alpha_t(j) \times \beta_t(j) \div P(x)"


def _log_curve(chain: Chain, kind: str, watched: int) -> Floats:
    lattice = chain.lattice
    table = inference.filtered(lattice.log_alpha) if kind == "filtered" else lattice.log_marginals
    return table[:, watched]


def _comparison(chain: Chain, t: int) -> list[Line]:
    header = Line("# & # & #", [f"t = {t + 1}", *(chain.text(f"filtering.{v}") for v in _VERSIONS)])
    rows = [
        Line(
            "# & # & #",
            [chain.text(f"filtering.{kind}"), *(Term(_mark(kind, v, t)) for v in _VERSIONS)],
        )
        for kind in _KINDS
    ]
    return [line._replace(style="row") for line in (header, *rows)]


def _points(chain: Chain, version: str, kind: str, j: int) -> Change:
    scale, alpha, beta = chain.scale, named(version + "alpha"), named(version + "beta")
    marks, notes = [_mark(kind, version, t) for t in range(chain.length)], []
    for t, mark in enumerate(marks):
        lines = [Line(_rule(kind), style="rule")]
        if kind == "filtered":
            column = chain.lattice.log_alpha[t]
            factors: list[list[Slot]] = [[Term(alpha(t, i))] for i in range(chain.size)]
            lines += candidate_rows(chain, column, factors.__getitem__, maximum=False)
            total = scale.show(np.logaddexp.reduce(column))
            lines.append(scale.line(r"# \over # = #", *factors[j], total, Term(mark)))
        else:
            terms = [Term(alpha(t, j)), Term(beta(t, j)), Term(version + TOTAL), Term(mark)]
            lines.append(scale.line(r"# \mul # & {}\over # & {}= #", *terms))
        notes.append(Note(chain.say(f"filtering.{kind}_point", t, j), lines, [mark]))
    return Change(marks, [scale.show(value) for value in _log_curve(chain, kind, j)], note=notes)


def _chart(chains: dict[str, Chain], kind: str, position: int, watched: int) -> Panel:
    chain = chains["before"]
    words = [shorten(word, 12) for word in chain.words]
    width = 68 + chain.length * max(15, 8 + max(text_width(word, 14) for word in words))
    written = chain.length <= _MOST_WORDS_WRITTEN
    x_axis = axis(
        range=[0.4, chain.length + 0.6], showgrid=False, dtick=1 if chain.length < 12 else None
    )
    y_axis = axis(
        f"P({shorten(chain.name(watched), 16)})", range=[-0.24, 1.06], tickvals=[0, 0.5, 1]
    )
    chart = Chart(max(630, width * written), 200, x_axis, y_axis)
    if written:
        chart.words([*words[:position], "", *words[position + 1 :]], -0.14)
        for version, which in chains.items():
            changed, mark = shorten(which.words[position], 12), f"word-{version}"
            chart.label(position + 1, -0.14, changed, "middle center", theme.INK, mark)
    chart.band(position + 0.5, position + 1.5)
    xs = range(1, chain.length + 1)
    looks = {
        "before": (theme.label_colour(chain.tones[watched]), "solid", "circle"),
        "after": (theme.INK, "dot", "diamond-open"),
    }
    for version, (colour, dash, symbol) in looks.items():
        ys = np.exp(_log_curve(chains[version], kind, watched)).round(4).tolist()
        chart.curve(xs, ys, colour, f"{kind}-{version}", dash)
        chart.points(
            xs, ys, colour, [_mark(kind, version, x - 1) for x in xs], symbol, 9 if written else 3
        )
    return Picture(chain.text(f"filtering.{kind}_title"), chart.figure())
