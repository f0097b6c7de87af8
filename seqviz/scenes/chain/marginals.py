"""Alpha and beta put together: the paths through a cell, node marginals, and edge marginals."""

from itertools import product

import numpy as np

from seqviz.core import paths
from seqviz.figures.lattice import Size, cell, footer, word
from seqviz.figures.strip import strip_figure
from seqviz.scenes.chain.cells import Sweep, named, shares
from seqviz.scenes.chain.contests import candidate_rows
from seqviz.scenes.chain.fill import total_note
from seqviz.scenes.chain.view import WITH_TABLES, Chain, path_cells, path_links
from seqviz.scenes.scene import (
    Change,
    Line,
    Link,
    Note,
    Panel,
    Picture,
    Scene,
    Step,
    Table,
    Term,
    draw,
)

ALPHA, BETA, TOTAL = named("alpha"), named("beta"), "total"

_WITH_STRIP = (
    '"lattice note note" 1.45fr "lattice moves nodes" 0.2fr "strip moves nodes" 0.8fr'
    " / 2.9fr 1fr 1fr"
)
_WITH_EDGES = '"lattice note" 1fr "lattice list" 1.25fr / 2.9fr 2fr'
_MOST_EDGES_LISTED = 9
_MOST_EDGES_FANNED = 100
_MARGINAL = (
    r"\val\gamma_t(j) = \val P(y_t = j \mid x) & {}= \val\alpha_t(j) \mul \val\beta_t(j)"
    r" \over \val\Z"
)
_EDGE = (
    r"\val\xi_t(i, j) = \val\alpha_t(i) \mul \val\NextMove \NextNode"
    r" & {}\mul \val\beta_{t+1}(j) & {}\over \val\Z"
)


def total_marks(chain: Chain, prefix: str = "", digits: int = 4) -> list[Change]:
    """Z and alpha as marks, with everything that they came from."""
    alpha, total = named(prefix + "alpha"), chain.scale.show(chain.lattice.log_z, digits)
    return [
        *chain.table_marks(),
        Sweep(chain, "alpha", alpha).marks()._replace(level=None),
        Change([prefix + TOTAL], [total], note=[total_note(chain, alpha)]),
    ]


def sweep_marks(chain: Chain, prefix: str = "") -> list[Change]:
    """The same, and beta."""
    beta = Sweep(chain, "beta", named(prefix + "beta")).marks()
    return [*total_marks(chain, prefix), beta._replace(level=None)]


def _sweep_tables(chain: Chain) -> dict[str, Panel]:
    header = ["t", *(str(t + 1) for t in range(chain.length))]
    return {
        area: Table(
            chain.text(f"marginals.{name}"),
            header,
            [
                [chain.label(j), *(Term(mark(t, j)) for t in range(chain.length))]
                for j in chain.shown
            ],
        )
        for area, name, mark in (("moves", "alpha", ALPHA), ("nodes", "beta", BETA))
    }


def through_scene(chain: Chain) -> Scene:
    """Alpha times beta in each cell, and each column's sum beneath it."""
    scale, through = chain.scale, chain.lattice.log_alpha + chain.lattice.log_beta
    every = list(product(range(chain.length), range(chain.size)))
    notes = {at: _through_note(chain, *at) for at in every}
    texts = [scale.show(through[at]) for at in every]
    levels = shares(through).ravel().tolist()
    cells = Change([cell(*at) for at in every], texts, levels, list(notes.values()))

    positions = range(chain.length)
    sums = [_column_sum_note(chain, t) for t in positions]
    totals = [scale.show(total) for total in np.logaddexp.reduce(through, axis=1)]
    footers = Change([footer(t) for t in positions], totals, note=sums)
    steps = []
    for t in positions:
        steps += [Step(notes[t, j], [Change([cell(t, j)], style="")]) for j in chain.shown]
        steps.append(Step(sums[t], [Change([footer(t)], style="")]))

    title, footer_title = chain.text("through.title"), chain.text("through.sum")
    picture = chain.picture(title, texts + totals, footer_title=footer_title)
    marks = [*sweep_marks(chain), *(c._replace(style="pending") for c in (cells, footers))]
    return Scene(
        {"lattice": picture, **_sweep_tables(chain)}, WITH_TABLES + Chain.widths, marks, steps
    )


def _through_note(chain: Chain, t: int, j: int) -> Note:
    scale, shown = chain.scale, chain.shown
    rule = r"\val \Through = \val\alpha_t(j) \mul \val\beta_t(j)"
    terms = Term(ALPHA(t, j)), Term(BETA(t, j)), Term(cell(t, j))
    lines = [
        scale.line(rule, style="rule"),
        scale.line(r"# \mul # & {}= #", *terms),
    ]
    shown = shown if j in shown else []  # a hidden cell has no lines
    small = len(shown) ** 2 * chain.length <= _MOST_EDGES_FANNED
    gaps = range(chain.length - 1) if small else range(max(0, t - 1), min(t + 1, chain.length - 1))
    allowed = {gap: chain.scores.moves[gap] for gap in gaps if shown}
    links = [
        Link(cell(gap, a), cell(gap + 1, b), "flow" if gap < t else "rival", 0.25)
        for gap, moves in allowed.items()
        for a, b in product([j] if gap == t else shown, [j] if gap + 1 == t else shown)
        if moves[a, b] > -np.inf
    ]
    return Note(chain.say("through.cell", t, j), lines, [cell(t, j)], [word(t)], links)


def _column_sum_note(chain: Chain, t: int) -> Note:
    scale, column = chain.scale, chain.lattice.log_alpha[t] + chain.lattice.log_beta[t]
    rule = r"\Sum_j [\val\alpha_t(j) \mul \val\beta_t(j)] = \val\Z"
    rows = candidate_rows(chain, column, lambda j: [Term(ALPHA(t, j)), Term(BETA(t, j))], False)
    result = scale.line(r"\val\Z = #", Term(footer(t)))
    caption = chain.text("through.again" if t else "through.column", t=t + 1)
    lit = [cell(t, j) for j in chain.shown]
    return Note(caption, [scale.line(rule, style="rule"), *rows, result], [footer(t)], lit)


def _marginal_row(chain: Chain, t: int, j: int, style: str) -> Line:
    terms = Term(ALPHA(t, j)), Term(BETA(t, j)), Term(TOTAL), Term(cell(t, j))
    return chain.scale.line(r"# & # \mul # \over # & {}= #", chain.label(j), *terms, style=style)


def marginal_marks(chain: Chain) -> Change:
    table = chain.lattice.log_marginals
    every = list(product(range(chain.length), range(chain.size)))
    rule = chain.scale.line(_MARGINAL, style="rule")
    return Change(
        [cell(*at) for at in every],
        text=[chain.scale.show(table[at], 3) for at in every],
        level=chain.lattice.marginals.ravel().tolist(),
        note=[
            Note(
                chain.say("marginals.cell", *at), [rule, _marginal_row(chain, *at, "")], [cell(*at)]
            )
            for at in every
        ],
    )


def marginals_scene(chain: Chain) -> Scene:
    """The marginals as a heat map, with the Viterbi path over it."""
    lattice, cells = chain.lattice, marginal_marks(chain)
    best, steps, likeliest = lattice.best_indices, [], []
    rule = chain.scale.line(_MARGINAL, style="rule")
    for t, column in enumerate(lattice.log_marginals):
        top = best[t] if paths.winners(column)[best[t]] else int(column.argmax())
        likeliest.append(top)
        listed = sorted(np.argsort(-column, kind="stable")[:4].tolist())
        rows = [_marginal_row(chain, t, j, "row win" if j == top else "row") for j in listed]
        key = "marginals.agree" if top == best[t] else "marginals.disagree"
        caption = chain.say(key, t, top, viterbi=chain.chip(best[t]))
        changes = [Change([cell(t, top)], style="rival")] if top != best[t] else []
        steps.append(Step(Note(caption, [rule, *rows], [word(t)]), changes))
    steps.append(_compare(chain, likeliest))

    long = chain.length > 15 and len(chain.shown) <= 8
    grid, room = (_WITH_STRIP, Size(height=240)) if long else chain.layout
    size = room._replace(gap=16, heat=True)
    picture = chain.picture(chain.text("marginals.title"), cells.text or (), size)
    panels: dict[str, Panel] = {"lattice": picture, **_sweep_tables(chain)}
    if long:
        shown, line = chain.shown, [chain.shown.index(j) for j in best]
        strip = strip_figure(
            chain.length, chain.series(shown), lambda t, r: cell(t, shown[r]), path=line
        )
        panels["strip"] = Picture(chain.text("marginals.strip", length=chain.length), strip)
    path = [draw("best", path_links(best, "path")), Change(path_cells(best), style="chosen")]
    marks = [*sweep_marks(chain), cells, *path]
    return Scene(panels, grid, marks, steps)


def _compare(chain: Chain, likeliest: list[int]) -> Step:
    best, scale = chain.lattice.best_indices, chain.scale
    both = [best, likeliest]
    totals = paths.path_scores(chain.scores, np.array(both))
    names = ["viterbi-score", "likeliest-score"]
    notes = [
        Note(chain.spell(path), [chain.product(path, Term(name))], lit=path_cells(path))
        for path, name in zip(both, names, strict=True)
    ]
    lines = [
        scale.line(r"# & \val\Joint = #", chain.text(key), Term(name), style="row")
        for key, name in zip(("greedy.viterbi", "marginals.likeliest"), names, strict=True)
    ]
    apart = [cell(t, j) for t, j in enumerate(likeliest) if j != best[t]]
    key = "same" if not apart else "impossible" if totals[1] == -np.inf else "different"
    caption = chain.text(f"marginals.{key}", count=len(apart), path=chain.spell(likeliest))
    changes = [
        Change(names, [scale.show(total) for total in totals], note=notes),
        draw("likeliest", path_links(likeliest, "rival") if apart else []),
    ]
    return Step(Note(caption, lines, lit=apart), changes)


def edges_scene(chain: Chain) -> Scene:
    """One gap a step: each edge as thick as its marginal, and the largest listed."""
    cells = marginal_marks(chain)
    listed = min(_MOST_EDGES_LISTED, chain.size**2)
    steps = [_gap(chain, t, listed) for t in range(chain.length - 1)]
    rows = [[Term(f"pair:{n}"), Term(f"xi:{n}", tone=0)] for n in range(listed)]
    header = [chain.text("edges.move"), "ln " * chain.scale.logs + "ξ"]
    key = "edges.all" if listed == chain.size**2 else "edges.largest"
    panels: dict[str, Panel] = {
        "lattice": chain.picture(chain.text("edges.title"), cells.text or (), Size(gap=70)),
        "list": Table(chain.text(key), header, rows),
    }
    steps = steps or [Step(Note(chain.text("edges.none")))]
    return Scene(panels, _WITH_EDGES, [*sweep_marks(chain), cells], steps)


def _gap(chain: Chain, t: int, listed: int) -> Step:
    scale, table = chain.scale, chain.lattice.log_edge_marginals[t]
    order = np.argsort(-table.ravel(), kind="stable")[: max(listed, 16)].tolist()
    pairs = [divmod(index, chain.size) for index in order]
    edges = [f"edge:{t},{i},{j}" for i, j in pairs]
    texts = [scale.show(table[pair]) for pair in pairs]
    levels = [float(np.exp(table[pair])) for pair in pairs]
    notes = []
    for rank, (i, j) in enumerate(pairs):
        terms = Term(ALPHA(t, i)), chain.move(t, i, j), *chain.own(t + 1, j), Term(BETA(t + 1, j))
        working = r" & {}\mul ".join("#" * len(terms)) + r" & {}\over # & {}= #"
        lines = [
            scale.line(_EDGE, style="rule"),
            scale.line(working, *terms, Term(TOTAL), texts[rank]),
        ]
        caption = chain.say("edges.edge", t, i, following=chain.chip(j), after=t + 2)
        notes.append(Note(caption, lines, [edges[rank]], [cell(t, i), cell(t + 1, j)]))

    ends = [(cell(t, i), cell(t + 1, j)) for i, j in pairs]
    names = [f"{chain.chip(i)} → {chain.chip(j)}" for i, j in pairs[:listed]]
    changes = [
        Change(edges, level=levels, note=notes, ends=ends, style="weight"),
        Change(
            [edge for edge, level in zip(edges, levels, strict=True) if not level], style="gone"
        ),
        Change([f"pair:{n}" for n in range(listed)], names),
        Change([f"xi:{n}" for n in range(listed)], texts[:listed], levels[:listed], notes[:listed]),
    ]
    caption = chain.text("edges.gap", t=t + 1, after=t + 2, pair=names[0])
    return Step(notes[0]._replace(caption=caption, focus=[edges[0], "xi:0"]), changes)
