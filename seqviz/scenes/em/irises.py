"""Where EM disappoints: on the irises, whose true species we know."""

from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np

from seqviz.core.arrays import Floats
from seqviz.core.em import until_converged
from seqviz.core.naive_bayes import NaiveBayes, e_step, learn, only_the_best
from seqviz.data.samples import iris
from seqviz.data.scores import confusion, matching
from seqviz.data.wording import translated, words_of
from seqviz.figures.mixtures import blocks_figure
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Labelled, labelled
from seqviz.scenes.climbs import Overlay, likelihood_text
from seqviz.scenes.compose import side_by_side
from seqviz.scenes.em.run import Round, Rows, Run, share
from seqviz.scenes.em.steps import em_steps, lasting_marks, likelihood_curve
from seqviz.scenes.numerals import percent
from seqviz.scenes.scene import (
    Change,
    Line,
    Note,
    Panel,
    Picture,
    Scene,
    Slot,
    Step,
    Table,
    Term,
    label,
)

_ITERATIONS, _STARTS = 60, 5
_CLASSES = "ABC"


def starts_scene(first_seed: int, text: Text) -> Scene:
    data, seeds = _irises(text), range(first_seed, first_seed + _STARTS)
    runs = {text("starts.seed", seed=seed): _learn(data, _random(data, seed)) for seed in seeds}
    best = max(runs, key=lambda name: runs[name][-1].log_likelihood)
    start = runs[best][0].model
    runs[text("starts.swapped")] = _learn(
        data, replace(start, table=np.roll(start.table, 1, axis=0))
    )
    runs[text("starts.alike")] = _learn(data, replace(start, table=start.table[[0, 0, 0]]))

    overlay, steps = Overlay(dict(runs), text), []
    for n, rounds in enumerate(runs.values()):
        key = "worse" if rounds[-1].converged else "unfinished"
        key = "best" if overlay.reached_the_best(n) else key
        key = key if n < _STARTS else ("swapped_note", "alike_note")[n - _STARTS]
        cells, line = _revealed(data, rounds[-1].expected.shares, text)
        note = Note(
            text(f"starts.{key}", name=overlay.names[n], best=best),
            [line],
            [f"run:{n}", f"final:{n}"],
        )
        steps.append(Step(note, [*overlay.reveal(n), cells]))
    rows: list[list[Slot]] = [
        [label(name, c), *(Term(f"found:{c},{k}", tone=c) for k in range(3))]
        for c, name in enumerate(_CLASSES)
    ]
    panels: dict[str, Panel] = {
        "chart": overlay.picture((560, 230), skipped=1),
        "runs": overlay.table(),
        "found": Table(text("starts.truth"), ["", *data.classes], rows),
    }
    grid = '"chart note" 1.15fr "runs note" 0.3fr "runs found" 0.7fr / 2.7fr 2fr'
    return Scene(panels, grid, [overlay.hidden()], steps)


def hard_scene(seed: int, text: Text) -> Scene:
    data = _irises(text)
    start, rows = _random(data, seed), Rows(data.table.rows, data.categories)
    hard = until_converged(learn(start, data.indicators, _ITERATIONS, constrain=only_the_best))
    firsts = [data.table.rows.index(row) for row in data.table.rows]  # each stands for its equals
    shown = sorted(set(firsts))
    runs = {
        "hard": Run(hard, rows, shown, data.names, text, held=dict.fromkeys(shown, "hard")),
        "soft": Run(_learn(data, start), rows, shown, data.names, text),
    }
    scenes = {}
    for name, run in runs.items():
        panels: dict[str, Panel] = {
            "rows": _blocks(data, firsts, text(f"hard.{name}")),
            "curve": likelihood_curve(run, 380, 125)._replace(title=text(f"hard.{name}_curve")),
        }
        steps = [
            step._replace(
                note=step.note._replace(
                    caption=text(f"hard.{name}_step", caption=step.note.caption)
                )
            )
            for step in em_steps(run, 1, 0)
        ]
        scenes[name] = Scene(panels, "", lasting_marks(run), steps)
    both = side_by_side(
        scenes, '"soft-rows soft-curve" 1fr "hard-rows hard-curve" 1fr "note note" 1.1fr / 3fr 2fr'
    )

    header = ["", text("hard.rounds"), "ℓ", text("hard.accuracy")]
    lines = [Line("# & # & # & #", header, "row")]
    for name, run in reversed(runs.items()):
        [free] = learn(run.rounds[-1].model, data.indicators, 0)
        cells = [
            str(run.rounds[-1].iteration),
            likelihood_text(free),
            percent(_accuracy(data, free.model)),
        ]
        lines.append(Line("# & # & # & #", [text(f"hard.{name}_name"), *cells], "row"))
    panels = dict(sorted(both.panels.items(), reverse=True))  # on a phone too, soft comes first
    verdict = Step(Note(text("hard.verdict"), lines))
    return replace(both, panels=panels, steps=[*both.steps, verdict])


def _irises(text: Text) -> Labelled:
    return labelled(translated(iris(), words_of("iris", text.language)))


def _random(data: Labelled, seed: int) -> NaiveBayes:
    return NaiveBayes.random(data.categories, len(_CLASSES), seed)


def _learn(data: Labelled, start: NaiveBayes) -> list[Round]:
    return until_converged(learn(start, data.indicators, _ITERATIONS))


def _accuracy(data: Labelled, model: NaiveBayes) -> float:
    shares = e_step(model, data.indicators).shares
    table = confusion(shares.argmax(axis=1).tolist(), data.labels.tolist(), len(_CLASSES))
    return float(table[range(3), matching(table)].sum() / table.sum())


def _revealed(data: Labelled, shares: Floats, text: Text) -> tuple[Change, Line]:
    """How many rows of each species each class won, and the best matching's score."""
    table = confusion(shares.argmax(axis=1).tolist(), data.labels.tolist(), len(_CLASSES))
    cells = list(product(range(3), repeat=2))
    notes = [
        Note(
            text("starts.found", name=_CLASSES[c], species=data.classes[k]),
            focus=[f"found:{c},{k}"],
        )
        for c, k in cells
    ]
    marks = Change(
        [n.focus[0] for n in notes],
        [*map(str, table.flat)],
        (table / table.sum(axis=0)).ravel().tolist(),
        notes,
    )
    matched = list(enumerate(matching(table)))
    score = percent(sum(table[at] for at in matched) / table.sum())
    slots: list[Slot] = [text("hard.accuracy"), *(Term(f"found:{c},{k}") for c, k in matched)]
    return marks, Line(r"# & \quad (# + # + #) \div # & {}= #", [*slots, str(table.sum()), score])


def _blocks(data: Labelled, firsts: list[int], title: str) -> Picture:
    species = {
        name: Counter(firsts[n] for n in np.flatnonzero(data.labels == k))
        for k, name in enumerate(data.classes)
    }
    return Picture(title, blocks_figure(species, _CLASSES, share))
