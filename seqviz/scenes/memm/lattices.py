"""Label bias on small lattices: one set of scores normalised two ways, and a well-known figure."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from seqviz.core import linear
from seqviz.core.arrays import Floats, log
from seqviz.core.chain import Scores
from seqviz.data.hmm_draft import Cells
from seqviz.data.numerals import read_weight
from seqviz.data.samples import five_states
from seqviz.errors import InputError
from seqviz.figures.lattice import FULL, Size, cell
from seqviz.lessons import Text
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.linear_view import CRFChain, MEMMChain
from seqviz.scenes.chain.rivals import k_best_scene
from seqviz.scenes.chain.view import Chain, Display, path_links
from seqviz.scenes.chain.weights import Weights
from seqviz.scenes.notation import Scale
from seqviz.scenes.numerals import short
from seqviz.scenes.scene import Change, Line, Link, Note, Scene, Slot, Step, Table

MOVES = ("→ A", "→ B", "A → A", "A → B", "B → A", "B → B")
# A is the better start, but has the poorer future.
FIRST: Cells = (("1",), ("0",))
LATER: Cells = (("0", "1"), ("-2", "0"), ("2", "0"), ("2.5", "1"))

_SWITCH_GRID = (
    '"lattice lattice note" 1.15fr "lattice lattice list" 0.1fr "scores moves list" 1fr'
    " / 1.4fr 1.4fr 2fr"
)


def switch_scene(first: Cells, later: Cells, model: str, text: Text) -> Scene:
    """`first` holds the two starts' scores, and `later` each move's score at positions 2 and 3."""
    moves = _read_moves(first, later)
    if model == "memm" and np.isneginf(moves).all(axis=2).any():
        raise InputError("no_way_on")
    weights = Weights(["A", "B"], [0, 1], [{}] * 3, moves)
    chain = (MEMMChain if model == "memm" else CRFChain)(
        lambda _: weights, ["x₁", "x₂", "x₃"], Display(text, Scale())
    )
    chain.lattice.require_a_path()
    scene = k_best_scene(chain, 8)
    rows: list[list[Slot]] = [
        [name, short(moves[0, 2, j]), "", ""] for j, name in enumerate(MOVES[:2])
    ]
    rows += [
        [name, "", *(short(moves[t, n // 2, n % 2]) for t in (1, 2))]
        for n, name in enumerate(MOVES[2:])
    ]
    panels = scene.panels | {
        "lattice": chain.picture(text("kbest.title"), size=Size(height=200)),
        "scores": Table(text("switch.scores"), ["", "1", "2", "3"], rows),
        "moves": chain.tables()["moves"],
    }
    steps = [Step(_passed_on(chain, model)), *scene.steps]
    return replace(scene, panels=panels, grid=_SWITCH_GRID, steps=steps)


def _passed_on(chain: Chain, model: str) -> Note:
    """What each first state's two ways on add up to."""
    factors, lines = chain.scores.moves[0], []
    for i in 0, 1:
        terms = [chain.move(0, i, j) for j in (0, 1)]
        total = chain.scale.show(np.logaddexp.reduce(factors[i]))
        lines.append(Line("# & # + # & {}= #", [chain.label(i), *terms, total], "row"))
    levels = np.exp(factors - factors.max())
    links = [
        Link(cell(0, i), cell(1, j), "flow", levels[i, j]) for i, j in np.argwhere(levels).tolist()
    ]
    return Note(chain.text(f"switch.{model}"), lines, links=links)


def _read_moves(first: Cells, later: Cells) -> Floats:
    """(position, previous, next), with the start as the last of the previous labels."""
    moves = np.zeros((3, 3, 2))
    moves[0, 2] = [_read(row[0], name, 1) for row, name in zip(first, MOVES, strict=False)]
    for (n, row), t in product(enumerate(later), (1, 2)):
        moves[t, n // 2, n % 2] = _read(row[t - 1], MOVES[n + 2], t + 1)
    return moves


def _read(typed: str, move: str, position: int) -> float:
    weight = read_weight(typed)
    if weight is None:
        raise InputError("bad_move_score", move=move, position=position, cell=typed)
    return weight


class _GivenChain(MEMMChain):
    """Local probabilities exactly as a figure prints them."""

    def _scores(self) -> Scores:
        return linear.globally(self.raw, self.weights.moves)

    def sources(self, labels: Sequence[int]) -> list[tuple[int, int]]:
        """The figure has moves out of its first two states alone."""
        return super().sources(labels[:2])

    def table_marks(self) -> list[Change]:
        every = super().sources(range(self.size))
        moves = [(t, i, j) for t, i in every for j in range(self.size)]
        marks = [str(self.entering(*at).mark) for at in moves]
        notes = [Note(self.text("five_states.given"), focus=[mark]) for mark in marks]
        return [
            Change(
                marks,
                [self.scale.show(self.weights.into(t)[i, j]) for t, i, j in moves],
                note=notes,
            )
        ]


def five_states_scene(text: Text) -> Scene:
    steps: Floats = np.array(five_states().steps)
    moves = np.zeros((len(steps) + 1, 6, 5))
    moves[0, 5, 0], moves[1:, :2] = 1, steps
    weights = Weights(list("12345"), range(5), [{}] * len(moves), log(moves))
    chain = _GivenChain(lambda _: weights, ["x₁", "x₂", "x₃", "x₄"], Display(text, Scale()))
    scene = viterbi_scene(chain, FULL)

    def leaving(i: int) -> Note:
        links = [
            Link(cell(1, i), cell(2, j), "flow", p) for j, p in enumerate(steps[1, i].tolist()) if p
        ]
        terms = [chain.move(1, i, j) for j in np.flatnonzero(steps[1, i]).tolist()]
        return Note(
            text(f"five_states.from_{i + 1}"),
            [Line(" + ".join("#" * len(terms)) + " = 1", terms)],
            links=links,
        )

    def scored(path: Sequence[int], key: str) -> Note:
        total = chain.scale.show(
            float(sum(log([steps[t, i, j] for t, (i, j) in enumerate(pairwise(path))])))
        )
        return Note(
            text(f"five_states.{key}"), [chain.product(path, total)], links=path_links(path, "flow")
        )

    opening = [
        leaving(0),
        leaving(1),
        scored([0, 1, 1, 1], "favourite"),
        scored([0, 0, 0, 0], "stays"),
    ]
    tie = scored([0, 0, 0, 1], "tie")
    first = Change([cell(0, j) for j in range(1, 5)], style="")  # no path starts in these
    reachable = [step for step in scene.steps if set(first.marks).isdisjoint(step.note.focus)]
    panels = {name: scene.panels[name] for name in ("lattice", "moves")}
    return Scene(
        panels,
        '"lattice note" 1.15fr "lattice moves" 1fr / 2.9fr 2fr',
        [*scene.marks, first],
        [*map(Step, opening), *reachable, Step(tie)],
    )
