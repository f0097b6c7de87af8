"""Learning is counting: the rows tallied one by one, and the log-likelihood regrouped by count."""

from itertools import pairwise, product

import numpy as np

from seqviz.core import naive_bayes
from seqviz.core.arrays import log
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import Fitted, Labelled, TableSource, count_note, labelled
from seqviz.scenes.class_tables import count, model_table, theta
from seqviz.scenes.numerals import fixed, whole
from seqviz.scenes.scene import Change, Line, Note, Panel, Scene, Slot, Step, Table, Term

_ROWS_SHOWN, _BATCHES = 15, 4
_FEATURES_REGROUPED = 4


def counting_scene(source: TableSource, smoothing: float, smooth_prior: bool, text: Text) -> Scene:
    data = labelled(source)
    fitted, size = Fitted(data, smoothing, smooth_prior, text), len(data.labels)
    shown, features = min(size, _ROWS_SHOWN), range(len(data.table.columns))
    steps = [_tally_row(data, n, text) for n in range(shown)]
    ends = np.unique(np.linspace(shown, size, _BATCHES + 1).round().astype(int)).tolist()
    steps += [_tally_batch(data, first, last, text) for first, last in pairwise(ends)]

    priors = fitted.prior_marks()
    lines = [line for note in priors.note or () for line in note.lines][:3]
    steps.append(Step(Note(text("bayes.divide_prior"), lines, priors.marks), [priors]))
    for j in features:
        table = fitted.table_marks(j)
        caption = text("bayes.divide", feature=data.table.columns[j])
        lines = [line for note in (table.note or ())[:2] for line in note.lines]
        steps.append(Step(Note(caption, lines, table.marks[:2], table.marks), [table]))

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
    grid = f'"rows model" 1.75fr "rows note" 1fr / {0.45 if len(features) < 3 else 0.66}fr 1fr'
    return Scene(panels, grid, [Change(list(cells), list(cells.values())), *zeros], steps)


def _counts_after(data: Labelled, rows: int, text: Text) -> dict[str, tuple[str, Note]]:
    """Every count, with its note, when the first rows have been tallied."""
    certain = np.eye(len(data.classes))[data.labels[:rows]]
    counts = naive_bayes.count(data.categories.indicators(data.table.rows[:rows]), certain)
    found, lit = {}, min(rows, _ROWS_SHOWN)
    for c, column in product(range(len(data.classes)), [None, *data.names]):
        note = count_note(data, c, column, text, lit)
        value = counts.classes[c] if column is None else counts.values[c, column]
        found[note.focus[0]] = whole(int(value)), note
    return found


def _set(counts: dict[str, tuple[str, Note]], marks: list[str]) -> Change:
    return Change(marks, [counts[mark][0] for mark in marks], note=[counts[m][1] for m in marks])


def _tally_row(data: Labelled, n: int, text: Text) -> Step:
    c, counts = int(data.labels[n]), _counts_after(data, n + 1, text)
    columns = data.cells[n][data.cells[n] >= 0].tolist()
    marks = [f"size:{c}", *(count(c, k) for k in columns)]
    names = [text("bayes.all_rows"), *(data.names[k] for k in columns)]
    lines = [
        Line("# & {}: # + 1 = #", [name, str(int(counts[mark][0]) - 1), Term(mark)], "row")
        for name, mark in list(zip(names, marks, strict=True))[:3]
    ]
    row = [f"cell:{n},{j}" for j in range(-1, data.cells.shape[1])]
    caption = text("bayes.tally", row=n + 1, label=data.chip(c))
    return Step(Note(caption, lines, marks, row), [_set(counts, marks)])


def _tally_batch(data: Labelled, first: int, last: int, text: Text) -> Step:
    counts = _counts_after(data, last, text)
    sizes = [Term(f"size:{c}") for c in range(len(data.classes))]
    line = Line(" + ".join("#" * len(sizes)) + " = #", [*sizes, whole(last)])
    caption = text("bayes.tally_batch", first=whole(first + 1), last=whole(last))
    return Step(Note(caption, [line]), [_set(counts, list(counts))])


def regroup_scene(source: TableSource, text: Text) -> Scene:
    """The same logarithms added up twice: row by row, and then parameter by parameter."""
    data = labelled(source).excerpt(_ROWS_SHOWN, _FEATURES_REGROUPED)
    fitted, features = Fitted(data, 0, False, text), range(-1, len(data.table.columns))
    # The cells that use each parameter, by (feature, class, column). Feature -1 is the label.
    uses: dict[tuple[int, int, int], list[str]] = {}
    for n, j in product(range(len(data.labels)), features):
        column = -1 if j < 0 else int(data.cells[n, j])
        if j < 0 or column >= 0:
            uses.setdefault((j, int(data.labels[n]), column), []).append(f"cell:{n},{j}")

    marks, steps, total = fitted.marks(), [], 0.0
    rows: list[list[Slot]] = []
    for (j, c, column), cells in sorted(uses.items()):
        value = float(fitted.model.prior[c] if j < 0 else fitted.model.table[c, column])
        name = f"P({data.chip(c)})" if j < 0 else f"P({data.names[column]} | {data.chip(c)})"
        given, times = (
            (f"prior:{c}", f"size:{c}") if j < 0 else (theta(c, column), count(c, column))
        )
        term, ln = f"term:{c},{column}", float(log(value))
        working = Line(r"# \times \ln # = #", [Term(times), Term(given), Term(term)])
        note = Note(text("regroup.collect", count=len(cells), name=name), [working], [term], cells)
        own = Line(r"\ln # = #", [Term(given), fixed(ln)])
        marks += [
            Change(
                cells,
                [fixed(ln)] * len(cells),
                note=[Note(f"ln {name}", [own], lit=cells)] * len(cells),
            ),
            Change([term], [fixed(len(cells) * ln)], note=[note], style="pending"),
        ]
        steps.append(Step(note, [Change([term], style=""), Change(cells, style="used")]))
        rows.append([name, Term(times), Term(given), Term(term)])
        total += len(cells) * ln

    by_row = r"\ell = \sum_n \big[\ln P(y_n) + \sum_j \ln P_j(x_{nj} \mid y_n)\big] & {}= #"
    terms = [Term(f"term:{c},{column}") for _, c, column in sorted(uses)]
    by_count = Line(
        r"\ell = " + " & {}+ ".join(["(#)"] * len(terms)) + " & {}= #", [*terms, fixed(total)]
    )
    rule = Line(r"\ell = \sum_\theta n_\theta \ln \theta = #", [fixed(total)])
    steps = [
        Step(Note(text("regroup.start"), [Line(by_row, [fixed(total)])])),
        *steps,
        Step(Note(text("regroup.end"), [by_count if len(terms) <= 16 else rule])),
    ]
    logs: list[list[Slot]] = [
        [
            str(n + 1),
            data.label(c),
            *(Term(f"cell:{n},{j}") if j < 0 or data.cells[n, j] >= 0 else "" for j in features),
        ]
        for n, c in enumerate(data.labels.tolist())
    ]
    title = text("regroup.logs", rows=len(logs), features=len(data.table.columns))
    panels: dict[str, Panel] = {
        "logs": Table(title, ["", "y", "ln P(y)", *data.table.columns], logs),
        "terms": Table(text("regroup.terms"), ["θ", "n", text("regroup.value"), "n ln θ"], rows),
    }
    return Scene(panels, '"logs terms" 1.9fr "logs note" 1fr / 1fr 1.2fr', marks, steps)
