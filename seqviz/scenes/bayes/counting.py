"""Learning is counting: the rows tallied one by one, and the log-likelihood regrouped by count."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from seqviz.core import naive_bayes
from seqviz.core.arrays import log
from seqviz.figures.bars import Segment, Stack, stacks_figure
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Labelled, TableSource, labelled
from seqviz.scenes.bayes.fitted import Fitted, count_note
from seqviz.scenes.class_tables import count, model_table, theta
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, whole
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Table, Term

_ROWS_SHOWN, _BATCHES = 15, 4
_FEATURES_REGROUPED, _MOST_TERMS = 4, 10
_BY_ROW = r"\ell = \sum_n \big[\ln P(y_n) + \sum_j \ln P_j(x_{nj} \mid y_n)\big] & {}= #"
_BY_COUNT = r"\ell = \sum_\theta n_\theta \, \ln \, \theta = #"

Entry = tuple[int, int | None]  # a class with a column, or with None for the class's own size


def counting_scene(source: TableSource, smoothing: float, smooth_prior: bool, text: Text) -> Scene:
    data = labelled(source)
    fitted, size = Fitted(data, smoothing, smooth_prior, text), len(data.labels)
    shown, features = min(size, _ROWS_SHOWN), range(len(data.table.columns))
    steps = [_tally_row(data, n, text) for n in range(shown)]
    ends = np.unique(np.linspace(shown, size, _BATCHES + 1).round().astype(int)).tolist()
    steps += [_tally_batch(data, first, last, text) for first, last in pairwise(ends)]
    steps += _dividing(fitted)

    cells = {f"cell:{n},{j}": data.table.rows[n][j] or "?" for n in range(shown) for j in features}
    cells |= {f"cell:{n},-1": data.chip(data.labels[n]) for n in range(shown)}
    zeros = [c._replace(text=["0"] * len(c.marks)) for c in fitted.count_marks()]
    rows: list[list[Slot]] = [
        [str(n + 1), *(Term(f"cell:{n},{j}") for j in (-1, *features))] for n in range(shown)
    ]
    title = text(
        "bayes.rows" if shown == size else "bayes.first_rows", shown=shown, size=whole(size)
    )
    panels: dict[str, Panel] = {
        "rows": Table(title, ["", "y", *data.table.columns], rows),
        "model": model_table(text("bayes.tables"), data.classes, data.names, text),
    }
    marks = [Change(list(cells), list(cells.values())), *zeros]
    return Scene(panels, _counting_grid(data), marks, steps)


def _counting_grid(data: Labelled) -> str:
    """With more than two classes, the tables take the whole height and most of the width."""
    if len(data.classes) > 2:
        return f'"rows model" 1.75fr "note model" 1fr / 1fr {0.38 * len(data.classes):.2f}fr'
    width = 0.45 if len(data.table.columns) < 3 else 0.66
    return f'"rows model" 2fr "rows note" 1fr / {width}fr 1fr'


def _counts_after(data: Labelled, rows: int, entries: Iterable[Entry], text: Text) -> Change:
    """Some counts, when the first rows have been tallied. The longest bar is the largest class."""
    certain = np.eye(len(data.classes))[data.labels[:rows]]
    counts = naive_bayes.count(data.indicators[:rows], certain)
    values, notes = [], []
    for c, column in entries:
        values.append(int(counts.classes[c] if column is None else counts.values[c, column]))
        notes.append(count_note(data, c, column, text, min(rows, _ROWS_SHOWN)))
    levels = (np.array(values) / data.counts.classes.max()).tolist()
    return Change([note.focus[0] for note in notes], [*map(whole, values)], levels, notes)


def _tally_row(data: Labelled, n: int, text: Text) -> Step:
    c, columns = int(data.labels[n]), data.row_columns(n)
    counts = _counts_after(data, n + 1, product([c], [None, *columns]), text)
    names = [text("bayes.size_name"), *(data.names[k] for k in columns)]
    lines = [
        Line("# & # + 1 = #", [name, str(int(value) - 1), Term(mark)], "row")
        for name, value, mark in zip(names[:3], counts.text or (), counts.marks, strict=False)
    ]
    row = [f"cell:{n},{j}" for j in range(-1, data.cells.shape[1])]
    caption = text("bayes.tally", row=n + 1, label=data.chip(c))
    return Step(Note(caption, lines, counts.marks, row), [counts])


def _tally_batch(data: Labelled, first: int, last: int, text: Text) -> Step:
    classes = range(len(data.classes))
    counts = _counts_after(data, last, product(classes, [None, *data.names]), text)
    line = sum_line([Term(f"size:{c}") for c in classes], whole(last))
    caption = text("bayes.tally_batch", first=whole(first + 1), last=whole(last))
    return Step(Note(caption, [line]), [counts._replace(note=None)])


def _dividing(fitted: Fitted) -> list[Step]:
    """The priors, then each feature's table, with an entry or two worked out."""
    text, priors = fitted.text, fitted.prior_marks()
    added = "_smoothed" * bool(fitted.smoothing)
    tables = [(text("bayes.divide_prior" + added * fitted.smooth_prior), priors)]
    tables += [
        (text("bayes.divide" + added, feature=name), fitted.table_marks(j))
        for j, name in enumerate(fitted.data.table.columns)
    ]
    steps, worked = [], 2 if len(priors.marks) == 2 else 1
    for caption, table in tables:
        lines = [line for note in (table.note or ())[:worked] for line in note.lines]
        steps.append(Step(Note(caption, lines, table.marks[:worked], table.marks), [table]))
    return steps


class _Parameter(NamedTuple):
    """One probability of the model, and the cells whose logarithm it is."""

    name: str
    c: int
    ln: float
    cells: Sequence[str]
    value: Term
    times: Term
    mark: str  # of its term, count times logarithm

    @property
    def total(self) -> float:
        return len(self.cells) * self.ln


def regroup_scene(source: TableSource, text: Text) -> Scene:
    """The same logarithms added up twice: row by row, and then parameter by parameter."""
    data = labelled(source).excerpt(_ROWS_SHOWN, _FEATURES_REGROUPED)
    fitted = Fitted(data, 0, False, text)
    parameters = _parameters(fitted)
    total = fixed(sum(p.total for p in parameters))
    marks, steps = fitted.marks(), [Step(Note(text("regroup.start"), [Line(_BY_ROW, [total])]))]
    for p in parameters:
        working = Line(r"# \times \ln # = #", [p.times, p.value, Term(p.mark)])
        caption = text("regroup.collect", count=len(p.cells), name=p.name)
        note = Note(caption, [working], [p.mark], p.cells)
        own = Note(f"ln {p.name}", [Line(r"\ln # = #", [p.value, fixed(p.ln)])], lit=p.cells)
        marks += [
            Change(p.cells, [fixed(p.ln)] * len(p.cells), note=[own] * len(p.cells)),
            Change([p.mark], [fixed(p.total)], note=[note], style="pending"),
        ]
        steps.append(Step(note, [Change([p.mark], style=""), Change(p.cells, style="used")]))
    listed = sum_line([Term(p.mark) for p in parameters], total, r"\ell", signed=True)
    last = listed if len(parameters) <= _MOST_TERMS else Line(_BY_COUNT, [total])
    steps.append(Step(Note(text("regroup.end"), [last])))

    terms: list[list[Slot]] = [[p.name, p.times, p.value, Term(p.mark)] for p in parameters]
    panels: dict[str, Panel] = {
        "lengths": _lengths(data, parameters, text),
        "logs": _logarithms(data, text),
        "terms": Table(text("regroup.terms"), ["θ", "n", text("regroup.value"), "n ln θ"], terms),
    }
    grid = '"lengths lengths" 0.58fr "logs terms" 1.7fr "logs note" 1fr / 1fr 1.2fr'
    return Scene(panels, grid, marks, steps)


def _parameters(fitted: Fitted) -> list[_Parameter]:
    """Those that some cell uses: the priors, and then feature by feature."""
    data, uses = fitted.data, dict[tuple[int, int, int], list[str]]()
    for n, c in enumerate(data.labels.tolist()):
        for j, column in [(-1, -1), *enumerate(data.cells[n].tolist())]:
            if j < 0 or column >= 0:
                uses.setdefault((j, c, column), []).append(f"cell:{n},{j}")
    found = []
    for (j, c, column), cells in sorted(uses.items()):
        if j < 0:
            name, value = f"P({data.chip(c)})", fitted.model.prior[c]
            terms = fitted.prior(c), Term(f"size:{c}")
        else:
            name, value = f"P({data.names[column]} | {data.chip(c)})", fitted.model.table[c, column]
            terms = Term(theta(c, column)), Term(count(c, column))
        found.append(_Parameter(name, c, float(log(value)), cells, *terms, f"term:{c},{column}"))
    return found


def _cell_rows(data: Labelled) -> list[list[str]]:
    """Each row's marks: its label's, then its cells', with "" where one is missing."""
    return [
        [f"cell:{n},-1", *(f"cell:{n},{j}" * (k >= 0) for j, k in enumerate(row))]
        for n, row in enumerate(data.cells.tolist())
    ]


def _logarithms(data: Labelled, text: Text) -> Table:
    rows: list[list[Slot]] = [
        [str(n + 1), data.label(int(data.labels[n])), *(Term(mark) if mark else "" for mark in row)]
        for n, row in enumerate(_cell_rows(data))
    ]
    title = text("regroup.logs", rows=len(rows), features=len(data.table.columns))
    return Table(title, ["", "y", "ln P(y)", *data.table.columns], rows)


def _lengths(data: Labelled, parameters: Sequence[_Parameter], text: Text) -> Picture:
    """Each logarithm as a length, laid end to end in both orders."""
    least = 1e-9  # every logarithm may be 0
    pieces = {cell: Segment(cell, least - p.ln, p.c) for p in parameters for cell in p.cells}
    by_row = [pieces[mark] for row in _cell_rows(data) for mark in row if mark]
    by_count = [Segment(p.mark, least * len(p.cells) - p.total, p.c) for p in parameters]
    stacks = [Stack(text("regroup.by_row"), by_row), Stack(text("regroup.by_count"), by_count)]
    return Picture(text("regroup.lengths"), stacks_figure(stacks, [], 62, least=52, width=1000))
