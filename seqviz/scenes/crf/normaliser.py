"""Z two ways: every path listed, and the forward pass. And what a weight of zero means."""

from dataclasses import replace

import numpy as np

from seqviz.core import paths
from seqviz.core.lattice import Lattice
from seqviz.data.feature_draft import FeatureDraft
from seqviz.figures.bars import Series, columns_figure
from seqviz.figures.lattice import Size
from seqviz.lessons import Text
from seqviz.scenes.chain.cells import shares
from seqviz.scenes.chain.fill import forward_scene
from seqviz.scenes.chain.view import path_links
from seqviz.scenes.crf.written import chain_of
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import from_log, short
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Table, Term

EXTRA_WEIGHTS = {0: "zero", 2: "positive", -2: "negative", -5: "negative", -np.inf: "forbidden"}

_LONGEST = 16  # paths in one list


def listing_scene(draft: FeatureDraft, text: Text) -> Scene:
    chain = chain_of(draft, text)
    every = paths.all_paths(chain.length, chain.size).tolist()
    scores = paths.path_scores(chain.scores, np.array(every))
    forward = forward_scene(chain, Size(540, 200))
    marks = [f"path:{n}" for n in range(len(every))]
    notes, rows = [], list[list[Slot]]()
    for path, score, mark in zip(every, scores, marks, strict=True):
        caption = text("normaliser.path", path=chain.spell(path), score=short(score))
        lines = [chain.product(path, Term(mark))]
        notes.append(Note(caption, lines, [mark], links=path_links(path, "flow")))
        rows.append([chain.spell(path), short(score), Term(mark, tone=0)])
    total = sum_line([*map(Term, marks)], chain.scale.show(chain.lattice.log_z, 5), "Z(x)")
    steps = [Step(note, [Change(note.focus, style="")]) for note in notes]
    steps.append(Step(Note(text("normaliser.sum", count=len(every)), [total])))
    listed = Change(
        marks, [*map(from_log, scores)], shares(scores).tolist(), notes, style="pending"
    )
    lists: dict[str, Panel] = {
        f"list{n}": Table(text("normaliser.listing"), ["y", "w · F", "exp"], rows[n : n + _LONGEST])
        for n in range(0, len(rows), _LONGEST)
    }
    panels, beside = {"lattice": forward.panels["lattice"], **lists}, " ".join(lists)
    widths = "3.3fr 2fr" if len(lists) == 1 else "2.3fr 1fr 1fr"
    grid = f'"lattice {beside}" 1fr "note {beside}" 1.15fr / {widths}'
    return Scene(panels, grid, [*forward.marks, listed], [*steps, *forward.steps])


def zero_scene(draft: FeatureDraft, previous: int, label: int, text: Text) -> Scene:
    """One more feature, on a move at every position, with its weight changed step by step."""
    chain = chain_of(draft, text)
    every = paths.all_paths(chain.length, chain.size)
    uses = ((every[:, :-1] == previous) & (every[:, 1:] == label)).sum(axis=1)
    bars, steps, results = [f"bar:{n}" for n in range(len(every))], [], []
    for weight in EXTRA_WEIGHTS:
        extra = np.zeros((2, 2))
        extra[previous, label] = weight
        scores = replace(chain.scores, transition=chain.scores.transition + extra)
        lattice = Lattice(chain.lattice.labels, scores)
        lattice.require_a_path()
        results.append((weight, paths.path_scores(scores, every), lattice.log_z))
    tallest = max(np.exp(totals - log_z).max() for _, totals, log_z in results)
    allowed = paths.path_scores(chain.scores, every)[uses > 0].max() > -np.inf
    move = {"previous": chain.chip(previous), "label": chain.chip(label)}
    for key, (weight, totals, log_z) in zip(EXTRA_WEIGHTS.values(), results, strict=True):
        notes = [
            Note(
                text("zero.path", path=chain.spell(path), uses=count, **move),
                [Line(r"\exp(#) \div # = #", [short(total), from_log(log_z), Term(bar)])],
                [bar],
            )
            for path, count, total, bar in zip(every.tolist(), uses, totals, bars, strict=True)
        ]
        levels = (np.exp(totals - log_z) / tallest).tolist()
        change = Change(bars, [from_log(t - log_z, 3) for t in totals], levels, notes)
        caption = text(f"zero.{key}" if allowed else "zero.already", weight=short(weight), **move)
        line = Line(r"\exp(#) = #", [short(weight), from_log(weight)])
        steps.append(Step(Note(caption, [line], lit=np.compress(uses, bars).tolist()), [change]))
    names = ["".join(chain.name(j) for j in path) for path in every.tolist()]
    figure = columns_figure(names, [Series("", 0)], lambda s, n: bars[n], (960, 270), least=50)
    return Scene(
        {"paths": Picture(text("zero.title"), figure)}, '"paths" 2.5fr "note" 1fr / 1fr', [], steps
    )
