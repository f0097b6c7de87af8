"""The penalty, judged on training sentences and on held-out ones."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from seqviz.core.paths import path_scores
from seqviz.data.corpus import Sentence
from seqviz.data.samples import ENGLISH_POS
from seqviz.figures import theme
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.numerals import fixed, percent, whole
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Step, Term
from seqviz.scenes.trained import split_corpus
from seqviz.taggers import accuracy, train
from seqviz.taggers.base import Tagger

PENALTIES = (0.0, 0.01, 0.1, 1.0, 10.0)

_PARTS = {"training": "circle", "held_out": "diamond"}


class Result(NamedTuple):
    right: int
    words: int
    log_likelihood: float  # of the true labels


@lru_cache(maxsize=len(PENALTIES))
def results(penalty: float) -> dict[str, Result]:
    parts = split_corpus(ENGLISH_POS)
    tagger = train("crf", parts[0], penalty=penalty)
    return {
        name: Result(*accuracy(tagger, part), sum(_log_likelihood(tagger, s) for s in part))
        for name, part in zip(_PARTS, parts, strict=True)
    }


def _log_likelihood(tagger: Tagger, sentence: Sentence) -> float:
    lattice = tagger.lattice(sentence.words)
    truth = np.array([[*map(tagger.labels.index, sentence.labels)]])
    return float(path_scores(lattice.scores, truth)[0]) - lattice.log_z


def penalty_scene(chosen: float, text: Text) -> Scene:
    """The chosen penalty first, and then the others for comparison."""
    ticks = {"tickvals": [*range(len(PENALTIES))], "ticktext": [f"{p:g}" for p in PENALTIES]}
    charts = {
        kind: Chart(500, 280, axis(text("maxent.penalty"), **ticks), axis(tickformat=style))
        for kind, style in (("accuracy", ".0%"), ("likelihood", ".1f"))
    }
    marks, lines = [], dict[str, Line]()
    for (kind, chart), (tone, part) in product(charts.items(), enumerate(_PARTS)):
        found, points = (
            [results(p)[part] for p in PENALTIES],
            [f"{kind}:{part}:{p}" for p in PENALTIES],
        )
        totals = [r.right if kind == "accuracy" else r.log_likelihood for r in found]
        ys = [total / r.words for total, r in zip(totals, found, strict=True)]
        for total, r, point in zip(totals, found, points, strict=True):
            shown = whole(r.right) if kind == "accuracy" else fixed(total, 1)
            lines[point] = Line(
                r"# & # \div # & {}= #",
                [text(f"learning.{part}_{kind}"), shown, whole(r.words), Term(point)],
                "row",
            )
        chart.curve(range(len(ys)), ys, theme.label_colour(tone))
        chart.points(range(len(ys)), ys, theme.label_colour(tone), points, _PARTS[part], 12)
        notes = [
            Note(f"λ = {p:g}", [lines[point]], [point])
            for p, point in zip(PENALTIES, points, strict=True)
        ]
        marks.append(
            Change(points, [percent(y) if kind == "accuracy" else fixed(y) for y in ys], note=notes)
        )
    best = max(PENALTIES, key=lambda penalty: results(penalty)["held_out"].log_likelihood)
    steps = [
        Step(
            Note(
                text(f"learning.{key}", penalty=f"{p:g}"),
                [
                    line
                    for point, line in lines.items()
                    if point.endswith(f":{p}") and "likelihood:training" not in point
                ],
            )
        )
        for key, p in {
            "chosen": chosen,
            "none": PENALTIES[0],
            "much": PENALTIES[-1],
            "best": best,
        }.items()
    ]
    for chart in charts.values():
        chart.band(PENALTIES.index(chosen) - 0.25, PENALTIES.index(chosen) + 0.25)
    panels: dict[str, Panel] = {
        kind: Picture(text(f"learning.{kind}"), chart.figure()) for kind, chart in charts.items()
    }
    return Scene(panels, '"accuracy likelihood" 2.2fr "note note" 1fr / 1fr 1fr', marks, steps)
