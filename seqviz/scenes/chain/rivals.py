"""The best path's rivals: the greedy path, and the runners-up."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from seqviz.core import paths
from seqviz.core.arrays import Floats
from seqviz.figures.canvas import shorten
from seqviz.figures.lattice import cell, word
from seqviz.scenes.chain.cells import shares
from seqviz.scenes.chain.contests import candidate_rows
from seqviz.scenes.chain.marginals import TOTAL, total_marks
from seqviz.scenes.chain.view import WITH_LIST, Chain, path_cells, path_links
from seqviz.scenes.numerals import whole
from seqviz.scenes.scene import Change, Line, Note, Scene, Slot, Step, Table, Term, draw

_MOST_LABELS_WITH_TABLES = 7


def greedy_scene(chain: Chain) -> Scene:
    """Each cell holds the greedy path so far, extended by that cell's label."""
    path = paths.greedy(chain.scores)
    marks, steps, so_far = [], [], 0.0
    links = path_links(path, "rival")
    for t, chosen in enumerate(path):
        gains, column = _gains(chain, path, t), [cell(t, j) for j in range(chain.size)]
        texts = [chain.scale.show(so_far + gain) for gain in gains]
        notes = [_extension(chain, [*path[:t], j], "greedy.cell") for j in range(chain.size)]
        marks.append(Change(column, texts, shares(gains).tolist(), notes, style="pending"))

        factors = [chain.added([*path[:t], j], t) for j in range(chain.size)]
        rows = candidate_rows(chain, gains, factors.__getitem__, maximum=True)
        key = "greedy.stuck" if gains.max() == -np.inf else "greedy.next" if t else "greedy.first"
        caption = chain.say(key, t, chosen, previous=chain.chip(path[t - 1]))
        note = Note(caption, [*rows, *notes[chosen].lines], [cell(t, chosen)], [word(t)])
        changes = [Change(column, texts, style=""), Change([cell(t, chosen)], style="rival")]
        steps.append(Step(note, [*changes, draw(f"greedy:{t}", links[max(0, t - 1) : t])]))
        so_far += gains[chosen]

    steps.append(_verdict(chain, path, so_far))
    values = [text for change in (*marks, *steps[-1].changes) for text in change.text or ()]
    followed, title = chain.along(path, chain.lattice.best_indices), chain.text("greedy.title")
    marks = [*followed.table_marks(), *marks]
    if chain.size <= _MOST_LABELS_WITH_TABLES:
        grid, room = chain.layout
        panels = {"lattice": chain.picture(title, values, room), **followed.tables()}
        return Scene(panels, grid, marks, steps)
    ledger, entries = _ledger(chain, path)
    steps = [Step(note, [*changes, e]) for (note, changes), e in zip(steps, entries, strict=True)]
    return Scene({"lattice": chain.picture(title, values), "list": ledger}, WITH_LIST, marks, steps)


def _ledger(chain: Chain, greedy: list[int]) -> tuple[Table, list[Change]]:
    """Both paths' factors side by side. Greedy's fill in one at a time, and then Viterbi's."""
    routes, positions = (
        {"greedy": greedy, "viterbi": chain.lattice.best_indices},
        range(len(greedy)),
    )
    gains = np.array([[_gains(chain, r, t)[r[t]] for t in positions] for r in routes.values()])
    levels = shares(gains.ravel()).reshape(gains.shape)

    def fill(n: int, name: str, where: Sequence[int]) -> Change:
        route, marks, texts, notes = routes[name], [], [], []
        for t in where:
            factors, mark = chain.added(route, t), f"{name}-gain:{t}"
            line = chain.multiplied(factors, Term(mark)) if factors[1:] else Line("#", factors)
            marks += [f"{name}-label:{t}", mark]
            texts += [chain.chip(route[t]), chain.scale.show(gains[n, t])]
            caption = chain.say("greedy.gain", t, route[t])
            notes += [Note(caption, [line], [mark], [cell(t, route[t])])] * 2
        return Change(marks, texts, np.repeat(levels[n, where], 2).tolist(), notes)

    header: list[Slot] = ["", chain.text("greedy.greedy"), "", chain.text("greedy.viterbi"), ""]
    rows: list[list[Slot]] = [[word] for word in chain.words]
    for name, t in product(routes, positions):
        rows[t] += [Term(f"{name}-label:{t}"), Term(f"{name}-gain:{t}", tone=0)]
    entries = [*(fill(0, "greedy", [t]) for t in positions), fill(1, "viterbi", positions)]
    return Table(chain.title("greedy.ledger"), header, rows), entries


def _gains(chain: Chain, path: list[int], t: int) -> Floats:
    """What each label at a position would add to the path before it."""
    scores = chain.scores
    gains: Floats = (scores.moves[t - 1, path[t - 1]] if t else scores.start) + scores.node[t]
    return gains + scores.stop if t == chain.length - 1 else gains


def _extension(chain: Chain, path: list[int], key: str) -> Note:
    """The cell at the end of a path, from the one before it."""
    t, j = len(path) - 1, path[-1]
    before: list[Slot] = [Term(cell(t - 1, path[t - 1]))] if t else []
    line = chain.multiplied([*before, *chain.added(path, t)], Term(cell(t, j)))
    return Note(chain.say(key, t, j), [line], [cell(t, j)], [word(t)])


def _verdict(chain: Chain, greedy: list[int], score: float) -> Step:
    """Viterbi's path takes over its cells, since greedy decoding's numbers are not its own."""
    lattice, scale, best = chain.lattice, chain.scale, chain.lattice.best_indices
    running = np.cumsum([_gains(chain, best, t)[j] for t, j in enumerate(best)])
    notes = [_extension(chain, best[: t + 1], "greedy.best_cell") for t in range(chain.length)]
    own, top = Term("greedy-score"), Term(cell(chain.length - 1, best[-1]))
    why = Note(chain.spell(greedy), [chain.product(greedy, own)], links=path_links(greedy, "flow"))
    changes = [
        Change(
            path_cells(best), [*map(scale.show, running)], [1] * len(best), notes, style="chosen"
        ),
        Change(["greedy-score"], [scale.show(score)], note=[why]),
        draw("best", path_links(best, "path")),
    ]
    lines = [
        scale.line(r"# & \val\Joint = #", chain.text("greedy.greedy"), own, style="row"),
        scale.line(r"# & \val\Joint = #", chain.text("greedy.viterbi"), top, style="row win"),
    ]
    if paths.winners(np.array([score, lattice.best_score]))[0]:
        return Step(Note(chain.text("greedy.same"), lines), changes)
    t = next(t for t in range(chain.length) if greedy[t] != best[t])
    caption = chain.say("greedy.worse", t, greedy[t], better=chain.chip(best[t]))
    return Step(Note(caption, lines, [cell(t, best[t])]), changes)


def k_best_scene(chain: Chain, k: int) -> Scene:
    found = paths.k_best(chain.scores, k)
    totals, scale = paths.path_scores(chain.scores, found), chain.scale
    log_z, ranks, best = chain.lattice.log_z, range(len(found)), found[0].tolist()
    notes = [_ranked(chain, found.tolist(), rank) for rank in ranks]
    joint, share = ([f"{name}:{rank}" for rank in ranks] for name in ("joint", "share"))
    shown = sorted({*chain.shown, *found.ravel().tolist()})
    names = {cell(t, j): shorten(chain.name(j), 10) for t in range(chain.length) for j in shown}
    posteriors = [*map(scale.show, totals - log_z)], np.exp(totals - log_z).tolist()
    marks = [
        *total_marks(chain, digits=5),
        Change(joint, [*map(scale.show, totals)], note=notes, style="pending"),
        Change(share, *posteriors, note=notes, style="pending"),
        Change(list(names), list(names.values())),
        Change(path_cells(best), style="chosen"),
        draw("best", path_links(best, "path")),
    ]
    steps = [Step(notes[rank], [Change([joint[rank], share[rank]], style="")]) for rank in ranks]

    log = "ln " * scale.logs
    header = ["", chain.text("kbest.path"), log + chain.text("kbest.joint"), f"{log}P(y | x)"]
    rows: list[list[Slot]] = [
        [str(rank + 1), _brief(chain, path, best), Term(joint[rank]), Term(share[rank], tone=0)]
        for rank, path in enumerate(found.tolist())
    ]
    total = chain.size**chain.length
    key = "kbest.all" if len(found) == total else "kbest.list"
    title = chain.text(key, count=len(found), total=whole(total))
    picture = chain.picture(chain.text("kbest.title"), list(names.values()), rows=shown)
    return Scene({"lattice": picture, "list": Table(title, header, rows)}, WITH_LIST, marks, steps)


def _brief(chain: Chain, path: list[int], best: list[int]) -> str:
    """A short path in full. A long one by where it leaves the best path."""
    changed = [t + 1 for t in range(chain.length) if path[t] != best[t]]
    if not changed or sum(len(chain.name(j)) + 1 for j in best) <= 24:
        return chain.spell(path)
    return chain.text("kbest.differs", count=len(changed), t=changed[0])


def _ranked(chain: Chain, found: list[list[int]], rank: int) -> Note:
    path, best = found[rank], found[0]
    changed = [cell(t, j) for t, j in enumerate(path) if j != best[t]]
    ties = chain.lattice.best_path_count
    key = "kbest.tied" if rank < ties > 1 else "kbest.other" if rank else "kbest.first"
    caption = chain.text(
        key, rank=rank + 1, path=chain.spell(path), changed=len(changed), ties=whole(ties)
    )
    joint, share = Term(f"joint:{rank}"), Term(f"share:{rank}")
    lines = [
        chain.scale.line(r"\val P(y \mid x) & {}= # \over # & {}= #", joint, Term(TOTAL), share),
        chain.product(path, joint),
    ]
    links = path_links(path, "flow")
    return Note(caption, lines, [f"joint:{rank}"], [*changed, *path_cells(path)], links)
