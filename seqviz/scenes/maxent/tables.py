"""MaxEnt on a labelled table: its formula in steps."""

import numpy as np

from seqviz.core.arrays import Floats
from seqviz.core.chain import log_normalise
from seqviz.figures.bars import Evidence, Segment, Series, Stack, evidence_figure, stacks_figure
from seqviz.figures.canvas import shorten
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Labelled, TableSource, labelled
from seqviz.scenes.maxent.fitted import (
    BIAS,
    feature_names,
    score_line,
    training_rows,
    weight,
    weight_marks,
    weights_of,
)
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, from_log, whole
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Table, Term

_FORMULA = Line(r"P(y \mid x) = \exp(\sum_i w_i f_i(x, y)) \div Z(x)", style="rule")


def formula_scene(source: TableSource, typed: str, text: Text) -> Scene:
    data = labelled(source)
    firing, classes = [BIAS, *data.query_columns(typed)], range(len(data.classes))
    scores = weights_of(data)[firing].sum(axis=0)
    exps = [Term(f"exp:{c}") for c in classes]

    def marked(kind: str, texts: list[str], lines: list[Line]) -> Change:
        marks = [f"{kind}:{c}" for c in classes]
        captions = [text(f"maxent.{kind}", label=data.chip(c)) for c in classes]
        notes = [Note(captions[c], [lines[c]], [marks[c]]) for c in classes]
        return Change(marks, texts, note=notes, style="pending")

    def together(kind: str, lines: list[Line]) -> Step:
        marks = [f"{kind}:{c}" for c in classes]
        rows = [
            Line(f"# & {k.latex}", [data.label(c), *k.slots], "row") for c, k in enumerate(lines)
        ]
        return Step(Note(text(f"maxent.all_{kind}"), rows, marks), [Change(marks, style="")])

    sums = [score_line(firing, c, f"score:{c}") for c in classes]
    raised = [Line(r"\exp(#) = #", [Term(f"score:{c}"), exps[c]]) for c in classes]
    divided = [Line(r"# \div # = #", [exps[c], Term("z"), Term(f"p:{c}")]) for c in classes]
    changes = [
        marked("score", [*map(fixed, scores)], sums),
        marked("exp", [*map(from_log, scores)], raised),
        marked("p", [from_log(share, 3) for share in log_normalise(scores)], divided),
    ]
    total = Note(text("maxent.z"), [sum_line(exps, Term("z"), "Z(x)")])
    z = Change(["z"], [from_log(np.logaddexp.reduce(scores))], note=[total])
    lit = [str(weight(k, c).mark) for k in firing for c in classes]
    fire = Step(Note(text("maxent.fire", count=len(firing)), [_FORMULA], lit=lit))
    scoring = [Step(note, [Change(note.focus, style="")]) for note in changes[0].note or ()]
    width = 0.95 if len(classes) == 2 else 1.3
    return Scene(
        _formula_panels(data, scores, text),
        f'"weights scores shares" 1fr "weights note note" 1.2fr / {width}fr 1fr 1.05fr',
        [weight_marks(data, text), z, *changes],
        [fire, *scoring, together("exp", raised), Step(total), together("p", divided)],
    )


def _formula_panels(data: Labelled, scores: Floats, text: Text) -> dict[str, Panel]:
    classes, used = range(len(data.classes)), len(training_rows(data))
    rows: list[list[Slot]] = [
        [name, *(weight(k, c) for c in classes)] for k, name in feature_names(data, text).items()
    ]
    key = "maxent.weights" if used == len(data.labels) else "maxent.weights_sampled"
    bars = [Evidence(shorten(data.classes[c], 12), f"score:{c}", scores[c], c) for c in classes]
    sides = [Series(text("maxent.for"), 8), Series(text("maxent.against"), 8)]
    reach, shares = float(np.abs(scores).max()), np.exp(log_normalise(scores))
    stacks = [
        Stack(title, [Segment(f"{kind}:{c}", shares[c], c) for c in classes])
        for kind, title in (("exp", "exp"), ("p", "÷ Z(x)"))
    ]
    legend = data.series if len(classes) <= 3 else []  # no room; the scores beside it name them
    return {
        "weights": Table(text(key, rows=whole(used)), ["", *map(data.label, classes)], rows),
        "scores": Picture(text("maxent.scores"), evidence_figure(bars, sides, reach, (320, 150))),
        "shares": Picture(text("maxent.shares"), stacks_figure(stacks, legend, 150, 38, 340)),
    }
