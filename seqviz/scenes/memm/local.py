"""The MEMM as a tagger: a softmax at each position, and the features that it may use."""

from functools import lru_cache

import numpy as np

from seqviz.data.features import TEMPLATES
from seqviz.data.samples import ENGLISH_POS
from seqviz.figures.bars import Segment, Stack, stacks_figure
from seqviz.figures.lattice import cell, word
from seqviz.lessons import Text
from seqviz.scenes.chain.linear_view import MEMMChain
from seqviz.scenes.chain.view import path_links
from seqviz.scenes.numerals import fixed, percent, whole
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
    draw,
)
from seqviz.scenes.trained import split_corpus
from seqviz.taggers import accuracy, train

_RIVALS = 3
_EXAMPLE = ["They", "Zorbled", "away"]


def local_scene(chain: MEMMChain) -> Scene:
    """Along the best path: at each word the weights that fire, and then the softmax of their sums."""
    path, steps, marks, texts = chain.lattice.best_indices, [], chain.table_marks(), []
    explained = {m: note for c in marks for m, note in zip(c.marks, c.note or (), strict=False)}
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


@lru_cache(maxsize=64)
def _score(model: str, templates: tuple[str, ...]) -> tuple[int, int]:
    kept, held_out = split_corpus(ENGLISH_POS)
    return accuracy(train(model, kept, templates=templates or TEMPLATES), held_out)


def templates_scene(chosen: tuple[str, ...], text: Text) -> Scene:
    """Held-out accuracy as the chosen templates are added, one at a time, beside the HMM's."""
    added = [name for name in TEMPLATES if name in chosen and name != "bias"]
    runs = {"hmm": _score("hmm", ())} | {
        name: _score("memm", ("bias", *added[: n + 1])) for n, name in enumerate(added)
    }
    steps, stacks, marks = [], [], []
    for name, (right, words) in runs.items():
        lines = [Line(r"# \div # = #", [whole(right), whole(words), Term(name)])]
        if name != "hmm":
            offset, find = TEMPLATES[name]
            lines = [*(Line("#", [found]) for found in find(_EXAMPLE[1 + offset])), *lines]
        note = Note(text(f"templates.about_{name}", sentence=" ".join(_EXAMPLE)), lines, [name])
        marks.append(Change([name], [percent(right / words)], note=[note], style="pending"))
        steps.append(Step(note, [Change([name], style="")]))
        title = "HMM" if name == "hmm" else "+ " + text(f"templates.{name}")
        stacks.append(Stack(title, [Segment(name, right / words, int(name != "hmm"))]))
    picture = Picture(text("templates.title"), stacks_figure(stacks, [], 380))
    return Scene({"accuracy": picture}, '"accuracy note" 1fr / 2.9fr 2fr', marks, steps)
