"""The lattice filled cell by cell: Viterbi with its backtrace, forward, and backward."""

from collections.abc import Callable, Sequence

import numpy as np

from seqviz.core.arrays import Floats
from seqviz.figures.lattice import Size, cell
from seqviz.scenes.chain.cells import MarkOf, Sweep
from seqviz.scenes.chain.contests import candidate_rows
from seqviz.scenes.chain.view import Chain, path_cells, path_links
from seqviz.scenes.numerals import whole
from seqviz.scenes.scene import Change, Line, Link, Note, Scene, Slot, Step, Term, draw


def viterbi_scene(chain: Chain, size: Size | None = None) -> Scene:
    sweep = Sweep(chain, "delta")

    def pointers(t: int, j: int) -> list[Change]:
        if t == 0 or sweep.table[t, j] == -np.inf:
            return []
        won = sweep.contest(t, j).winners
        links = [Link(cell(t, j), cell(t - 1, i), "pointer") for i in won]
        return [draw(f"pointer:{t},{j}", links)]

    ending = _backtrace(chain) if chain.possible else [_dead_end(chain)]
    return _scene(sweep, list(chain.cells()), ending, pointers, size)


def forward_scene(chain: Chain, size: Size | None = None) -> Scene:
    ending = Step(total_note(chain, cell)) if chain.possible else _dead_end(chain)
    return _scene(Sweep(chain, "alpha"), list(chain.cells()), [ending], size=size)


def backward_scene(chain: Chain) -> Scene:
    def factors(j: int) -> list[Slot]:
        return [chain.start(j), *chain.own(0, j), Term(cell(0, j))]

    scale, scores = chain.scale, chain.scores
    terms = scores.start + scores.node[0] + chain.lattice.log_beta[0]
    rule = r"\val\Z = \Sum_j [\val\Start \FirstNode \mul \val\beta_1(j)]"
    lines = [
        scale.line(rule, style="rule"),
        *candidate_rows(chain, terms, factors, maximum=False),
        scale.line(r"\val\Z = #", scale.show(np.logaddexp.reduce(terms), 5)),
    ]
    caption = chain.text("lattice.backward_total", total=scale.show(chain.lattice.log_z, 5))
    order = sorted(chain.cells(), key=lambda at: -at[0])
    return _scene(Sweep(chain, "beta"), order, [Step(Note(caption, lines))])


def total_note(chain: Chain, alpha: MarkOf) -> Note:
    """Z as the sum of alpha's last column."""
    scale, last = chain.scale, chain.lattice.log_alpha[-1] + chain.scores.stop
    stop = r" \mul \val s_j" * chain.has_stop
    lines = [
        scale.line(rf"\val\Z = \Sum_j [\val\alpha_T(j){stop}]", style="rule"),
        *_last_column(chain, last, alpha, maximum=False),
        scale.line(r"\val\Z = #", scale.show(chain.lattice.log_z, 5)),
    ]
    caption = chain.text("lattice.forward_total", count=whole(chain.size**chain.length))
    return Note(caption, lines)


def _scene(
    sweep: Sweep,
    order: Sequence[tuple[int, int]],
    ending: Sequence[Step],
    extras: Callable[[int, int], list[Change]] = lambda t, j: [],
    size: Size | None = None,
) -> Scene:
    chain, cells = sweep.chain, sweep.marks()
    notes = dict(zip(cells.marks, cells.note or (), strict=True))
    steps = [
        Step(notes[cell(t, j)], [Change([cell(t, j)], style=""), *extras(t, j)]) for t, j in order
    ]
    (grid, room), title = chain.layout, chain.text(f"lattice.title_{sweep.kind}")
    picture = chain.picture(title, cells.text or (), size or room)
    marks = [*chain.table_marks(), cells._replace(style="pending")]
    return Scene({"lattice": picture, **chain.tables()}, grid, marks, [*steps, *ending])


def _last_column(chain: Chain, values: Floats, mark: MarkOf, maximum: bool) -> list[Line]:
    def factors(j: int) -> list[Slot]:
        stop = chain.stop(j)
        return [Term(mark(chain.length - 1, j)), *([stop] if stop else [])]

    return candidate_rows(chain, values, factors, maximum)


def _dead_end(chain: Chain) -> Step:
    last = [cell(chain.length - 1, j) for j in chain.shown]
    return Step(Note(chain.text("lattice.dead_end", t=chain.length), focus=last))


def _backtrace(chain: Chain) -> list[Step]:
    lattice, scale, last = chain.lattice, chain.scale, chain.length - 1
    path, best = lattice.best_indices, chain.scale.show(lattice.best_score)
    stop = r" \mul \val s_j" * chain.has_stop
    lines = [
        scale.line(rf"y^*_T = \operatorname{{argmax}}_j\,[\val\delta_T(j){stop}]", style="rule"),
        *_last_column(chain, lattice.log_delta[-1] + chain.scores.stop, cell, maximum=True),
    ]
    end = cell(last, path[last])
    note = Note(chain.say("lattice.best_end", last, path[last]), lines, [end])
    steps = [Step(note, [Change([end], style="chosen")])]

    links = path_links(path, "path")
    for t in reversed(range(last)):
        here, after = cell(t, path[t]), cell(t + 1, path[t + 1])
        following = chain.label(path[t + 1])
        lines = [
            scale.line(r"y^*_t = \psi_{t+1}(y^*_{t+1})", style="rule"),
            scale.line(
                r"{y^*}_{#} = \psi_{#}(#) = #", str(t + 1), str(t + 2), following,
                chain.label(path[t]),
            ),
        ]  # fmt: skip
        caption = chain.say("lattice.follow", t, path[t], following=chain.chip(path[t + 1]))
        changes = [Change([here], style="chosen"), draw(f"best:{t}", links[t : t + 1])]
        steps.append(Step(Note(caption, lines, [here], [after]), changes))

    ties = lattice.best_path_count
    key = "lattice.best_tied" if ties > 1 else "lattice.best"
    caption = chain.text(key, path=chain.spell(path), count=whole(ties))
    lines = [scale.line(r"\val\Joint = #", best), chain.product(path, best)]
    return [*steps, Step(Note(caption, lines, focus=path_cells(path)[:1]))]
