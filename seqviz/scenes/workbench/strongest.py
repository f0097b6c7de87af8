"""What a trained model leans on most: the features and the moves that favour one label."""

import numpy as np

from seqviz.core.arrays import Floats
from seqviz.figures.bars import Evidence, Series, evidence_figure
from seqviz.lessons import Text
from seqviz.scenes.notation import operand
from seqviz.scenes.numerals import fixed
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Term, chip
from seqviz.taggers.base import Tagger

_FOR, _AGAINST = 10, 4
_FLOOR = -50.0  # stands for -inf, which only an unsmoothed model has


def strongest_scene(tagger: Tagger, name: str, text: Text) -> Scene:
    """Adding one amount to a whole row changes no best path, so weights count against its mean."""
    j = tagger.labels.index(name)
    properties, state, moves = tagger.weights()
    tables = {"features": (properties, state, np.ones(len(state), dtype=bool))}
    if moves is not None:
        sources = [f"{source} → {name}" for source in (*tagger.labels, text("linear.start"))]
        rules, anything = tagger.rules, np.ones(len(moves), dtype=bool)
        allowed = np.r_[rules.transition[:, j], rules.start[j]] if rules else anything
        tables["moves"] = sources, moves, allowed
    panels: dict[str, Panel] = {}
    marks, steps = [], []
    for kind, (names, weights, allowed) in tables.items():
        weights = np.maximum(weights, _FLOOR)
        strengths = weights[:, j] - weights.mean(axis=1)
        order = [n for n in np.argsort(-strengths, kind="stable").tolist() if allowed[n]]
        shown = list(dict.fromkeys([*order[:_FOR], *order[-_AGAINST:]]))
        if not shown:
            continue
        rows = [Evidence(names[n], f"{kind}:{n}", float(strengths[n])) for n in shown]
        key = f"strongest.{kind}" + "_hmm" * (tagger.model == "hmm")
        notes = [
            _note(text(key, name=row.title, label=chip(name, j)), weights[n], j, row.mark, text)
            for n, row in zip(shown, rows, strict=True)
        ]
        marks.append(Change([r.mark for r in rows], [fixed(r.value) for r in rows], note=notes))
        steps += [Step(notes[0]), Step(notes[-1])]
        sides = [Series(text("strongest.for"), 0), Series(text("strongest.against"), 1)]
        reach = max(abs(row.value) for row in rows)
        figure = evidence_figure(rows, sides, reach, (510, 335))
        panels[kind] = Picture(text(f"strongest.{kind}_title", label=name), figure)
    if len(panels) == 1:
        steps.append(Step(Note(text("strongest.no_moves"))))
    areas = " ".join(panels), " ".join(["note"] * len(panels)), " 1fr" * len(panels)
    return Scene(panels, '"{}" 3.2fr "{}" 1fr /{}'.format(*areas), marks, steps)


def _note(caption: str, row: Floats, j: int, mark: str, text: Text) -> Note:
    names = text("strongest.weight"), text("strongest.mean")
    mean = round(float(row.mean()), 3)
    slots: list[Slot] = [*names, fixed(row[j]), fixed(mean), Term(mark)]
    return Note(caption, [Line(f"# - # & {{}}= # - {operand(mean)} & {{}}= #", slots)], [mark])
