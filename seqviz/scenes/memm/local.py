"""The MEMM as a tagger: the weights that fire at each position, and their softmax."""

import numpy as np

from seqviz.figures.lattice import cell, word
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


def local_scene(chain: MEMMChain) -> Scene:
    """Along the best path: at each word the weights that fire, then the softmax of their sums."""
    path, steps, marks, texts = chain.lattice.best_indices, [], chain.table_marks(), []
    explained = notes_by_mark(marks)
    rows = 1 + max(map(len, chain.weights.state))
    for t, chosen in enumerate(path):
        i = path[t - 1] if t else chain.size
        local = np.array(chain.local(t, i))
        column, shown = (
            [cell(t, j) for j in chain.shown],
            [chain.scale.show(local[j], 3) for j in chain.shown],
        )
        notes = [
            explained[str(chain.entering(t, i, j).mark)]._replace(focus=[cell(t, j)])
            for j in chain.shown
        ]
        marks.append(
            Change(column, shown, np.exp(local[chain.shown]).tolist(), notes, style="pending")
        )
        texts += shown

        rivals = np.argsort(-local, kind="stable")[:_RIVALS].tolist()
        sums = [
            Line(
                "# & # + (#) & {}= #",
                [
                    chain.label(j),
                    Term(f"node:{t},{j}"),
                    fixed(weight),
                    fixed(chain.raw[t, j] + weight),
                ],
                "row",
            )
            for j, weight in zip(rivals, chain.weights.into(t)[i, rivals], strict=True)
        ]
        firing = Note(
            chain.say("local.fire", t, chosen, previous=chain.source(i)),
            sums,
            [word(t)],
            [cell(t - 1, i)] * (t > 0),
        )
        steps.append(Step(firing, [_sheet(chain, t, i, rivals, rows)]))
        lines = [
            line for j in rivals for line in explained[str(chain.entering(t, i, j).mark)].lines
        ]
        links = [
            Link(cell(t - 1, i), cell(t, j), "flow", float(np.exp(local[j])))
            for j in chain.shown
            if t
        ]
        changes = [Change(column, style=""), Change([cell(t, chosen)], style="chosen")]
        softmax = Note(
            chain.say("local.softmax", t, chosen, previous=chain.source(i)),
            lines,
            [cell(t, chosen)],
            links=links,
        )
        steps.append(
            Step(
                softmax,
                [
                    *changes,
                    draw(f"best:{t}", path_links(path, "path")[max(0, t - 2) : max(0, t - 1)]),
                ],
            )
        )
    best = chain.scale.show(chain.lattice.best_score)
    done = Note(chain.text("local.done", path=chain.spell(path)), [chain.product(path, best)])
    steps.append(Step(done, [draw("best", path_links(path, "path"))]))

    sheet: list[list[Slot]] = [
        [Term(f"sheet:{r},{c}") for c in range(_RIVALS + 1)] for r in range(rows + 1)
    ]
    panels: dict[str, Panel] = {
        "lattice": chain.picture(chain.text("local.title"), texts),
        "sheet": Table(chain.text("local.sheet"), [], sheet),
    }
    return Scene(panels, '"lattice note" 1fr "lattice sheet" 1.75fr / 2.9fr 2fr', marks, steps)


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
