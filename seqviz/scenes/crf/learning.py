"""Training a CRF: a corpus small enough to follow, feature by feature."""

from collections.abc import Sequence
from functools import partial
from itertools import islice, product

import numpy as np

from seqviz.core import crf, linear
from seqviz.core.arrays import Floats
from seqviz.core.lattice import Lattice
from seqviz.data.corpus import Sentence
from seqviz.data.samples import TINY_POS
from seqviz.figures import theme
from seqviz.figures.chart import Chart, axis
from seqviz.figures.lattice import Size
from seqviz.lessons import Text
from seqviz.scenes.chain.linear_view import CRFChain
from seqviz.scenes.chain.marginals import marginal_marks, sweep_marks
from seqviz.scenes.chain.view import Display
from seqviz.scenes.chain.weights import tagger_weights
from seqviz.scenes.notation import Scale, sum_line
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import (
    Change,
    Line,
    Link,
    Note,
    Panel,
    Picture,
    Scene,
    Slot,
    Step,
    Table,
    Term,
    chip,
    draw,
)
from seqviz.scenes.trained import corpus_at
from seqviz.taggers.linear import LinearTagger, prepare

_MOST_STEPS = 20
_COLUMNS = ("observed", "expected", "gradient", "weight")


def learning_scene(penalty: float, sentence: int, text: Text) -> Scene:
    """The features are (word, label) and (previous label, label), for all pairs."""
    corpus = corpus_at(TINY_POS)
    labels, features, data = prepare(corpus, ["word"])
    observed, words = data.observed(), [name.removeprefix("word=") for name in features.index]
    firsts = [
        *(f"“{w}”" for w in words),
        *(f"{chip(name, j)} →" for j, name in enumerate(labels)),
        text("linear.start") + " →",
    ]
    pairs = sorted(
        product(range(len(observed)), range(len(labels))), key=lambda at: observed[at] == 0
    )
    names = {at: f"{firsts[at[0]]} {chip(labels[at[1]], at[1])}" for at in pairs}
    iterates = list(islice(linear.fit(crf.loss, data, penalty, tolerance=1e-6), _MOST_STEPS + 1))
    points, ys, steps = [f"point:{s.iteration}" for s in iterates], [-s.loss for s in iterates], []
    for i, step in enumerate(iterates):
        tagger = LinearTagger("crf", labels, words, features, *linear.split(step.weights))
        chain = CRFChain(
            partial(tagger_weights, tagger), corpus[sentence].words, Display(text, Scale())
        )
        terms = _marginals(corpus, [tagger.lattice(s.words) for s in corpus], words)
        changes, notes = _numbers(names, observed, terms, step.weights, penalty, text)
        reached = Note(text("training.objective"), [Line("#", [fixed(ys[i])])], [points[i]])
        changes += [
            *sweep_marks(chain),
            marginal_marks(chain),
            Change([points[i]], note=[reached], style=""),
        ]
        changes.append(draw(f"climb:{i}", [Link(points[i - 1], points[i], "curve")] * (i > 0)))
        widest = max(pairs, key=lambda at: abs(step.gradient[at]))
        key = (
            "start"
            if i == 0
            else "converged"
            if step.converged
            else "stopped"
            if step is iterates[-1]
            else "step"
        )
        caption = text(f"learning.{key}", step=i, name=names[widest])
        steps.append(Step(notes[widest]._replace(caption=caption, lit=[points[i]]), changes))

    chart = Chart(300, 190, axis(text("training.axis")), axis(nticks=4))
    chart.points(range(len(ys)), ys, theme.INK, points)
    rows: list[list[Slot]] = [
        [
            name,
            *(Term(f"{kind}:{at}", tone=n if n < 2 else None) for n, kind in enumerate(_COLUMNS)),
        ]
        for at, name in names.items()
    ]
    header = [
        "",
        text("training.observed_name"),
        text("training.expected_name"),
        text("training.gradient"),
        "w",
    ]
    truth = " ".join(corpus[sentence].labels)
    panels: dict[str, Panel] = {
        "features": Table(text("learning.features"), header, rows),
        "lattice": chain.picture(
            text("learning.lattice", labels=truth), ["0.000123"], Size(340, 200, gap=6, heat=True)
        ),
        "curve": Picture(text("training.curve"), chart.figure()),
    }
    grid = '"features lattice lattice" 1.15fr "features note curve" 1fr / 1.25fr 1fr 1fr'
    return Scene(panels, grid, [Change(points, style="gone")], steps)


def _marginals(
    corpus: Sequence[Sentence], lattices: Sequence[Lattice], words: list[str]
) -> list[Floats]:
    """For each row of the weights, the marginals wherever its features could fire: (places, K)."""
    tokens = [word.lower() for sentence in corpus for word in sentence.words]
    nodes = np.vstack([lattice.marginals for lattice in lattices])
    edges = np.array([lattice.edge_marginals.sum(axis=0) for lattice in lattices])
    starts = np.array([lattice.marginals[0] for lattice in lattices])
    return [*(nodes[np.array(tokens) == word] for word in words), *edges.transpose(1, 0, 2), starts]


def _numbers(
    names: dict[tuple[int, int], str],
    observed: Floats,
    terms: list[Floats],
    weights: Floats,
    penalty: float,
    text: Text,
) -> tuple[list[Change], dict[tuple[int, int], Note]]:
    expected, notes = np.array([places.sum(axis=0) for places in terms]), {}
    for at, name in names.items():
        counts, mean, slope, weight = (Term(f"{kind}:{at}") for kind in _COLUMNS)
        slots: list[Slot] = [counts, mean, number(penalty), weight] if penalty else [counts, mean]
        lines = [
            sum_line([number(p, 3) for p in terms[at[0]][:, at[1]]], mean),
            Line(
                "# - #" + r" & {}- 2 \times # \times (#)" * (penalty > 0) + " & {}= #",
                [*slots, slope],
            ),
        ]
        notes[at] = Note(text("learning.feature", name=name), lines, [str(slope.mark)])
    tables = observed, expected, observed - expected - 2 * penalty * weights, weights
    changes = [
        Change(
            [f"{kind}:{at}" for at in names],
            [number(table[at]) if n == 0 else fixed(table[at], 4) for at in names],
            [table[at] / observed.max() for at in names] if n < 2 else None,
            list(notes.values()),
        )
        for n, (kind, table) in enumerate(zip(_COLUMNS, tables, strict=True))
    ]
    return changes, notes
