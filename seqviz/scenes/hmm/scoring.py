"""A path of the reader's own, scored factor by factor; and the three questions one can ask."""

from collections.abc import Sequence
from itertools import pairwise, product

from seqviz.figures.lattice import cell, word
from seqviz.scenes.chain.cells import Sweep, named
from seqviz.scenes.chain.fill import total_note
from seqviz.scenes.chain.hmm_view import HMMChain
from seqviz.scenes.chain.view import WITH_TABLES, Chain, path_cells, path_links
from seqviz.scenes.scene import Change, Line, Link, Note, Scene, Step, Term, draw


def score_scene(chain: HMMChain, picked: Sequence[tuple[int, int]]) -> Scene:
    """`picked` holds (position, label) for each cell that was clicked, oldest first."""
    scores, scale, chosen = chain.scores, chain.scale, dict(picked)
    path = [chosen.get(t, t % chain.size) % chain.size for t in range(chain.length)]
    steps: list[Step] = []
    running, texts = 0.0, []
    for t, j in enumerate(path):
        i, links = path[t - 1], path_links(path, "flow")[max(0, t - 1) : t]
        factors = [
            ("move", chain.move(t - 1, i, j), scores.moves[t - 1, i, j])
            if t
            else ("start", chain.start(j), scores.start[j]),
            ("emit", chain.node(t, j), scores.node[t, j]),
        ]
        if t == chain.length - 1 and (stop := chain.stop(j)):
            factors.append(("stop", stop, scores.stop[j]))
        for kind, term, value in factors:
            before, running, mark = (
                Term(f"running:{len(steps) - 1}"),
                running + value,
                f"running:{len(steps)}",
            )
            line = (
                scale.line(r"# \mul # = #", before, term, Term(mark))
                if steps
                else scale.line("#", term)
            )
            caption = chain.say(f"score.{kind}", t, j, previous=chain.chip(i))
            note = Note(
                caption,
                [line],
                [cell(t, j)],
                [word(t)] * (kind == "emit"),
                links * (kind == "move"),
            )
            texts.append(scale.show(running))
            steps.append(Step(note, [Change([mark, cell(t, j)], texts[-1:] * 2, note=[note] * 2)]))

    steps.append(_verdict(chain, path, running, Term(f"running:{len(steps) - 1}")))
    picture = chain.picture(chain.text("score.title"), texts, rows=sorted({*chain.shown, *path}))
    marks = [
        *_total(chain),
        Change(path_cells(path), style="chosen"),
        draw("path", path_links(path, "path")),
    ]
    every = [cell(t, j) for t, j in product(range(chain.length), range(chain.size))]
    picks = sorted(set(every) - set(path_cells(path)))
    return Scene({"lattice": picture, **chain.tables()}, WITH_TABLES, marks, steps, picks)


def _total(chain: Chain) -> list[Change]:
    lattice, alpha = chain.lattice, named("alpha")
    best = chain.product(lattice.best_indices, Term("best"))
    notes = [
        total_note(chain, alpha),
        Note(chain.text("lattice.best", path=chain.spell(lattice.best_indices)), [best]),
    ]
    texts = [chain.scale.show(lattice.log_z), chain.scale.show(lattice.best_score)]
    return [
        *chain.table_marks(),
        Sweep(chain, "alpha", alpha).marks(),
        Change(["total", "best"], texts, note=notes),
    ]


def _verdict(chain: Chain, path: list[int], score: float, joint: Term) -> Step:
    scale, lattice = chain.scale, chain.lattice
    share = scale.show(score - lattice.log_z)
    lines = [
        scale.line(r"\val P(x, y) = #", joint),
        scale.line(r"\val P(y \mid x) & {}= # \over # & {}= #", joint, Term("total"), share),
        scale.line(r"\max_y \val P(x, y) = #", Term("best")),
    ]
    key = "score.best" if lattice.best_score - score < 1e-9 else "score.beaten"
    return Step(Note(chain.text(key, path=chain.spell(path)), lines))


def questions_scene(chain: HMMChain) -> Scene:
    scale, text, best = chain.scale, chain.text, chain.lattice.best_indices
    first, second = chain.hmm.baum_welch([chain.words], iterations=1)
    cells, shown = [cell(*at) for at in chain.cells()], chain.shown
    mesh = [
        Link(cell(a, i), cell(b, j), "flow", 0.1)
        for (a, b), i, j in product(pairwise(range(min(chain.length, 12))), shown, shown)
        if chain.scores.moves[a, i, j] > -float("inf")
    ]
    entries = [mark for change in chain.table_marks() for mark in change.marks]
    rise = [scale.show(step.log_likelihood) for step in (first, second)]
    notes = [
        Note(
            text("questions.likelihood"),
            [scale.line(r"\val P(x) = \Sum_y \val P(x, y) = #", Term("total"))],
            lit=cells,
            links=mesh,
        ),
        Note(
            text("questions.decoding", path=chain.spell(best)),
            [scale.line(r"\max_y \val P(x, y) = #", Term("best"))],
            lit=path_cells(best),
            links=path_links(best, "flow"),
        ),
        Note(
            text("questions.learning"),
            [
                Line(r"\operatorname{argmax}_{\pi, a, b}\, P(x)"),
                scale.line(r"\val P(x):\; # \to #", *rise),
            ],
            lit=entries,
        ),
    ]
    names = [chain.name(j)[:10] for _, j in chain.cells()]
    panels = {"lattice": chain.picture(text("listing.lattice"), names), **chain.tables()}
    return Scene(panels, WITH_TABLES, [*_total(chain), Change(cells, names)], [*map(Step, notes)])
