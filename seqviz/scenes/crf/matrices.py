"""A CRF written by hand as matrices, and Z as an entry of their product."""

from itertools import accumulate

import numpy as np

from seqviz.core import crf
from seqviz.core.arrays import log
from seqviz.data.feature_draft import FeatureDraft
from seqviz.figures.matrices import entry, product_figure, running
from seqviz.lessons import Text
from seqviz.scenes.chain.cells import shares
from seqviz.scenes.crf.written import Scored
from seqviz.scenes.numerals import from_log, subscript
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Step, Table, Term


def matrices_scene(draft: FeatureDraft, text: Text) -> Scene:
    scored = Scored(draft, (), text)
    matrices, so_far = crf.log_matrices(scored.chain.scores), log(np.eye(2))
    marks, steps = [*scored.marks(), matrix_marks(scored)], []
    for t, matrix in enumerate(matrices):
        so_far = np.logaddexp.reduce(so_far[:, :, None] + matrix, axis=1)
        notes = [_product_note(t, i, j, text) for i, j in np.ndindex(2, 2)]
        cells = [note.focus[0] for note in notes]
        texts = [from_log(value, 5 if t else 4) for value in so_far.flat]
        marks.append(Change(cells, texts, shares(so_far.ravel()).tolist(), notes, style="pending"))
        key = "first" if t == 0 else "last" if t == draft.length else "next"
        worked = 1 if key == "last" else 2
        lines = [line for note in notes[:worked] for line in note.lines]
        note = Note(text(f"normaliser.{key}", t=t + 1), lines, cells[:worked])
        steps.append(Step(note, [Change(cells, style="")]))
    names = _names(len(matrices))
    columns = [text("linear.start"), *scored.chain.words, text("normaliser.stop")]
    figure = product_figure(matrices > -np.inf, columns, names, [*accumulate(names)])
    picture = Picture(text("normaliser.matrices"), figure)
    return Scene({"product": picture}, '"product" 3fr "note" 1fr / 1fr', marks, steps)


def _product_note(t: int, i: int, j: int, text: Text) -> Note:
    line = Line("#", [Term(entry(0, i, j))])
    if t:
        marks = [mark for k in (0, 1) for mark in (running(t - 1, i, k), entry(t, k, j))]
        line = Line(r"# \times # + # \times # & {}= #", [*map(Term, [*marks, running(t, i, j)])])
    return Note(text("normaliser.entry", t=t + 1), [line], [running(t, i, j)])


def _names(count: int) -> list[str]:
    return [f"M{subscript(t + 1)}" for t in range(count)]


def matrix_marks(scored: Scored) -> Change:
    """Each entry of M_1 ... M_n+1 is exp of the weights that fire on that move."""
    matrices = crf.log_matrices(scored.chain.scores)
    notes = [_entry_note(scored, *at) for at in np.ndindex(matrices.shape)]
    levels = shares(matrices.reshape(-1, 4)).ravel().tolist()
    return Change([note.focus[0] for note in notes], [*map(from_log, matrices.flat)], levels, notes)


def _entry_note(scored: Scored, t: int, i: int, j: int) -> Note:
    text, chain, mark = scored.text, scored.chain, entry(t, i, j)
    if t == chain.length or (t == 0 and i):
        return Note(text("forms_crf.stop" if t else "forms_crf.not_start"), focus=[mark])
    names = [name for name, f in scored.features.items() if f.fires([i] * t + [j], t)]
    caption = text(
        "forms_crf.entry",
        t=t + 1,
        previous=chain.chip(i) if t else text("linear.start"),
        label=chain.chip(j),
        names=", ".join(names) or "–",
    )
    slot = "(#)" if scored.signed else "#"
    latex = r"\exp(" + (" + ".join([slot] * len(names)) or "0") + ") = #"
    return Note(caption, [Line(latex, [*(Term(f"weight:{n}") for n in names), Term(mark)])], [mark])


def matrix_tables(scored: Scored) -> dict[str, Panel]:
    """A panel for each matrix: the previous label by row, and the next by column."""
    labels = [*map(scored.chain.label, (0, 1))]
    return {
        f"m{t}": Table(
            name,
            ["", *labels],
            [[labels[i], *(Term(entry(t, i, j)) for j in (0, 1))] for i in (0, 1)],
        )
        for t, name in enumerate(_names(scored.chain.length + 1))
    }
