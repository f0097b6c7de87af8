"""The best path's rivals: the greedy path, and the runners-up."""

from functools import partial

import numpy as np

from seqviz.core import paths
from seqviz.figures.canvas import shorten
from seqviz.figures.lattice import cell, word
from seqviz.scenes.chain.cells import Sweep, candidate_rows, named, shares
from seqviz.scenes.chain.fill import total_note
from seqviz.scenes.chain.view import WITH_LIST, WITH_TABLES, Chain, path_cells, path_links
from seqviz.scenes.numerals import whole
from seqviz.scenes.scene import Change, Note, Scene, Slot, Step, Table, Term, draw


def greedy_scene(chain: Chain) -> Scene:
    """Each cell holds the greedy path so far, extended by that cell's label."""
    scores, path = chain.scores, paths.greedy(chain.scores)
    marks, steps, so_far = [], [], 0.0
    links = path_links(path, "rival")
    for t, chosen in enumerate(path):
        gains = (scores.moves[t - 1, path[t - 1]] if t else scores.start) + scores.node[t]
        gains = gains + (scores.stop if t == chain.length - 1 else 0)
        column = [cell(t, j) for j in range(chain.size)]
        texts = [chain.scale.show(so_far + gain) for gain in gains]
        notes = [_extension(chain, path, t, j) for j in range(chain.size)]
        marks.append(Change(column, texts, shares(gains).tolist(), notes, style="pending"))

        rows = candidate_rows(chain, gains, partial(_factors, chain, path, t), maximum=True)
        key = "greedy.stuck" if gains.max() == -np.inf else "greedy.next" if t else "greedy.first"
        caption = chain.say(key, t, chosen, previous=chain.chip(path[t - 1]))
        note = Note(caption, [*rows, *notes[chosen].lines], [cell(t, chosen)], [word(t)])
        changes = [Change(column, style=""), Change([cell(t, chosen)], style="rival")]
        steps.append(Step(note, [*changes, draw(f"greedy:{t}", links[max(0, t - 1) : t])]))
        so_far += gains[chosen]

    values = [text for change in marks for text in change.text or ()]
    picture = chain.picture(chain.text("greedy.title"), values)
    verdict = _verdict(chain, path, so_far)
    return Scene(
        {"lattice": picture, **chain.tables()},
        WITH_TABLES,
        [*chain.table_marks(), *marks],
        [*steps, verdict],
    )


def _factors(chain: Chain, path: list[int], t: int, j: int) -> list[Slot]:
    stop = chain.stop(j) if t == chain.length - 1 else None
    entering = chain.move(t - 1, path[t - 1], j) if t else chain.start(j)
    return [entering, *chain.own(t, j), *([stop] if stop else [])]


def _extension(chain: Chain, path: list[int], t: int, j: int) -> Note:
    slots = [Term(cell(t - 1, path[t - 1]))] * (t > 0) + _factors(chain, path, t, j)
    latex = r" & {}\mul ".join("#" * len(slots)) + " & {}= #"
    line = chain.scale.line(latex, *slots, Term(cell(t, j)))
    return Note(chain.say("greedy.cell", t, j), [line], [cell(t, j)], [word(t)])


def _verdict(chain: Chain, greedy: list[int], score: float) -> Step:
    lattice, scale, best = chain.lattice, chain.scale, chain.lattice.best_indices
    changes = [Change(path_cells(best), style="chosen"), draw("best", path_links(best, "path"))]
    own = Term(cell(chain.length - 1, greedy[-1]))
    top = Term("best-score")
    lines = [
        scale.line(r"# & \val\Joint = #", chain.text("greedy.greedy"), own, style="row"),
        scale.line(r"# & \val\Joint = #", chain.text("greedy.viterbi"), top, style="row win"),
    ]
    caption = chain.text("lattice.best", path=chain.spell(best))
    why = Note(caption, [chain.product(best, top)], lit=path_cells(best))
    changes.append(Change(["best-score"], [scale.show(lattice.best_score)], note=[why]))
    if paths.winners(np.array([score, lattice.best_score]))[0]:
        return Step(Note(chain.text("greedy.same"), lines), changes)
    t = next(t for t in range(chain.length) if greedy[t] != best[t])
    caption = chain.say("greedy.worse", t, greedy[t], better=chain.chip(best[t]))
    return Step(Note(caption, lines, [cell(t, best[t])]), changes)


def k_best_scene(chain: Chain, k: int) -> Scene:
    found = paths.k_best(chain.scores, k)
    totals, scale = paths.path_scores(chain.scores, found), chain.scale
    log_z, ranks = chain.lattice.log_z, range(len(found))
    notes = [_ranked(chain, found.tolist(), rank) for rank in ranks]
    joint, share = ([f"{name}:{rank}" for rank in ranks] for name in ("joint", "share"))
    marks = [
        *chain.table_marks(),
        Sweep(chain, "alpha", named("alpha")).marks(),
        Change(["total"], [scale.show(log_z, 5)], note=[total_note(chain, named("alpha"))]),
        Change(joint, [scale.show(total) for total in totals], note=notes, style="pending"),
        Change(
            share,
            text=[scale.show(total - log_z) for total in totals],
            level=np.exp(totals - log_z).tolist(),
            note=notes,
            style="pending",
        ),
    ]
    steps = [Step(notes[rank], [Change([joint[rank], share[rank]], style="")]) for rank in ranks]
    best = found[0].tolist()
    marks += [Change(path_cells(best), style="chosen"), draw("best", path_links(best, "path"))]

    log = "ln " * scale.logs
    header = ["", chain.text("kbest.path"), log + chain.text("kbest.joint"), f"{log}P(y | x)"]
    rows: list[list[Slot]] = [
        [str(rank + 1), _brief(chain, path, best), Term(joint[rank]), Term(share[rank], tone=0)]
        for rank, path in enumerate(found.tolist())
    ]
    title = chain.text("kbest.list", count=len(found), total=whole(chain.size**chain.length))
    shown = sorted({*chain.shown, *found.ravel().tolist()})
    cells = [(t, j) for t in range(chain.length) for j in shown]
    names = [shorten(chain.name(j), 10) for _, j in cells]
    marks.append(Change([cell(*at) for at in cells], names))
    picture = chain.picture(chain.text("kbest.title"), names, rows=shown)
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
        chain.scale.line(r"\val P(y \mid x) & {}= # \over # & {}= #", joint, Term("total"), share),
        chain.product(path, joint),
    ]
    links = path_links(path, "flow")
    return Note(caption, lines, [f"joint:{rank}"], [*changed, *path_cells(path)], links)
