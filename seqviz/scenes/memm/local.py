"""The MEMM as a tagger: the weights that fire at each position, and their softmax."""

from collections.abc import Sequence

import numpy as np

from seqviz.figures.lattice import FULL, Size, cell, word
from seqviz.scenes.chain.linear_view import MEMMChain
from seqviz.scenes.chain.view import path_links
from seqviz.scenes.numerals import fixed
from seqviz.scenes.scene import (
    Change,
    Line,
    Link,
    Note,
    Panel,
    Scene,
    Slot,
    Step,
    Table,
    Term,
    draw,
    notes_by_mark,
)

_RIVALS = 3
_MOST_ROWS_ABOVE_NOTE = 11
_NOTE_BELOW = '"lattice sheet" 2.2fr "note sheet" 1fr / 2.9fr 1.7fr'
_NOTE_BESIDE = '"lattice note" 1fr "lattice sheet" 1.75fr / 2.9fr 2fr'


def local_scene(chain: MEMMChain) -> Scene:
    """Along the best path: at each word the weights that fire, then the softmax of their sums."""
    path = chain.lattice.best_indices
    tables = chain.along(path).table_marks()
    explained, rows = notes_by_mark(tables), 1 + max(map(len, chain.weights.state))
    columns, steps = [], []
    for t, i in enumerate([chain.size, *path[:-1]]):
        notes = [explained[str(chain.entering(t, i, j).mark)] for j in range(chain.size)]
        rivals = np.argsort(-np.array(chain.local(t, i)), kind="stable")[:_RIVALS].tolist()
        columns.append(_column(chain, t, i, notes))
        steps.append(Step(_firing(chain, t, i, rivals), [_sheet(chain, t, i, rivals, rows)]))
        steps.append(_softmax(chain, t, i, {j: notes[j].lines for j in rivals}))
    best = chain.scale.show(chain.lattice.best_score)
    done = Note(chain.text("local.done", path=chain.spell(path)), [chain.product(path, best)])
    steps.append(Step(done, [draw("best", path_links(path, "path"))]))

    sheet: list[list[Slot]] = [
        [Term(f"sheet:{r},{c}") for c in range(_RIVALS + 1)] for r in range(rows + 1)
    ]
    texts = [text for column in columns for text in column.text or ()]
    few = len(chain.shown) <= _MOST_ROWS_ABOVE_NOTE
    panels: dict[str, Panel] = {
        "lattice": chain.picture(chain.text("local.title"), texts, Size(630, 300) if few else FULL),
        "sheet": Table(chain.text("local.sheet"), [], sheet),
    }
    return Scene(panels, _NOTE_BELOW if few else _NOTE_BESIDE, [*tables, *columns], steps)


def _column(chain: MEMMChain, t: int, i: int, notes: list[Note]) -> Change:
    """The cells at a position, which hold the chance of each label after label i."""
    local, shown = np.array(chain.local(t, i)), chain.shown
    return Change(
        [cell(t, j) for j in shown],
        [chain.scale.show(value, 3) for value in local[shown]],
        np.exp(local[shown]).tolist(),
        [notes[j]._replace(focus=[cell(t, j)]) for j in shown],
        style="pending",
    )


def _firing(chain: MEMMChain, t: int, i: int, rivals: list[int]) -> Note:
    moves, lines = chain.weights.into(t)[i], []
    for j in rivals:
        terms = Term(f"node:{t},{j}"), fixed(moves[j]), fixed(chain.raw[t, j] + moves[j])
        lines.append(Line("# & # + (#) & {}= #", [chain.label(j), *terms], "row"))
    chosen = chain.lattice.best_indices[t]
    caption = chain.say("local.fire", t, chosen, previous=chain.source(i))
    return Note(caption, lines, [word(t)], [cell(t - 1, i)] * (t > 0))


def _softmax(chain: MEMMChain, t: int, i: int, workings: dict[int, Sequence[Line]]) -> Step:
    path, local = chain.lattice.best_indices, np.exp(chain.local(t, i)).tolist()
    lines = [
        Line(rf"# \; & {line.latex}", [chain.label(j), *line.slots])
        for j, working in workings.items()
        for line in working
    ]
    links = [Link(cell(t - 1, i), cell(t, j), "flow", local[j]) for j in chain.shown if t]
    caption = chain.say("local.softmax", t, path[t], previous=chain.source(i))
    changes = [
        Change([cell(t, j) for j in chain.shown], style=""),
        Change([cell(t, path[t])], style="chosen"),
        draw(f"best:{t}", path_links(path[:t], "path")[-1:]),  # as far as the column before
    ]
    return Step(Note(caption, lines, [cell(t, path[t])], links=links), changes)


def _sheet(chain: MEMMChain, t: int, i: int, rivals: list[int], rows: int) -> Change:
    """The table of the weights that fire at a position, for its likeliest labels."""
    fired = {f"{chain.source(i)} →": chain.weights.into(t)[i], **chain.weights.state[t]}
    texts = [["", *map(chain.chip, rivals)]]
    texts += [[name, *map(fixed, weights[rivals])] for name, weights in fired.items()]
    cells = {
        f"sheet:{r},{c}": texts[r][c] if r < len(texts) and c < len(texts[r]) else ""
        for r in range(rows + 1)
        for c in range(_RIVALS + 1)
    }
    note = Note(chain.text("local.weight"))
    return Change(list(cells), list(cells.values()), note=[note._replace(focus=[m]) for m in cells])
