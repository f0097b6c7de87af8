"""Problems on the HMM: a path's probability, Viterbi, and forward-backward."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from seqviz.core import chain, paths
from seqviz.core.arrays import normalise
from seqviz.core.lattice import Lattice
from seqviz.figures.lattice import cell
from seqviz.lessons import Text
from seqviz.practice.answers import Number, Path, sequence
from seqviz.practice.boxes import LENGTH, STATES, Boxes, cell_name, spell
from seqviz.practice.dice import Dice
from seqviz.practice.problem import Problem, Question, equation, products
from seqviz.scenes.chain.fill import backward_scene, forward_scene, viterbi_scene
from seqviz.scenes.chain.marginals import marginals_scene
from seqviz.scenes.hmm.scoring import score_scene
from seqviz.scenes.scene import Line


def _weight(lattice: Lattice, path: Sequence[int]) -> float:
    return float(np.exp(paths.path_scores(lattice.scores, np.array([path]))[0]))


def joint(dice: Dice, text: Text) -> Problem:
    boxes, path = Boxes(dice, text), dice.picks((0, 1), LENGTH)
    value, picked = _weight(boxes.lattice, path), tuple(enumerate(path))
    mistakes = {name: _weight(lattice, path) for name, lattice in boxes.misread.items()}
    mistakes["no_moves"] = _weight(boxes.altered(transition=np.zeros((2, 2))), path)
    mistakes["conditional"] = value / np.exp(boxes.lattice.log_z)
    moves = [boxes.hmm.start[path[0]], *boxes.hmm.transition[path[:-1], path[1:]]]
    factors = np.c_[moves, boxes.emitted[range(LENGTH), path]].ravel().tolist()
    rule = Line(
        r"P(x, y) & {}= \pi_{y_1} \, b_{y_1}(x_1) & \, a_{y_1 y_2} \, b_{y_2}(x_2)"
        r" & \, a_{y_2 y_3} \, b_{y_3}(x_3)"
    )
    place = boxes.place("hmm", "score", score_scene, f"running:{len(factors) - 1}", picked)
    question = Question(
        "joint",
        text("practice.hmm.joint", path=sequence(spell(path))),
        Number(value, mistakes),
        [rule, products("P(x, y)", [factors], value)],
        replace(place, choices={**place.choices, "path.boxes": picked}),
    )
    return boxes.problem("hmm", [question])


def _arriving(boxes: Boxes, table: str, t: int, j: int) -> Number:
    """A cell of "log_alpha" or of "log_delta". The other table is the first mistake."""

    def read(lattice: Lattice, name: str = table) -> float:
        return float(np.exp(getattr(lattice, name)[t, j]))

    mistake, other = ("summed", "log_alpha") if table == "log_delta" else ("maxed", "log_delta")
    mistakes = {
        mistake: read(boxes.lattice, other),
        "no_emission": read(boxes.lattice) / boxes.emitted[t, j],
        **{name: read(lattice) for name, lattice in boxes.misread.items()},
    }
    return Number(read(boxes.lattice), mistakes)


def _best_paths(lattice: Lattice) -> list[str]:
    every = paths.all_paths(LENGTH, len(STATES))
    return [*map(spell, every[paths.winners(paths.path_scores(lattice.scores, every))])]


def _best_path(boxes: Boxes) -> Path:
    """A mistake counts only if it leads to one path, and that is not a best one."""
    lattice, best = boxes.lattice, _best_paths(boxes.lattice)
    tops = paths.winners(lattice.log_delta.T).T
    taken = {name: _best_paths(misread) for name, misread in boxes.misread.items()}
    taken["columns"] = [spell(tops.argmax(axis=1).tolist())] if tops.sum() == LENGTH else []
    taken["greedy"] = [spell(paths.greedy(lattice.scores))]
    taken["backwards"] = [path[::-1] for path in best]
    found = {name: each[0] for name, each in taken.items() if len(each) == 1}
    return Path(STATES, best, {name: path for name, path in found.items() if path not in best})


def viterbi(dice: Dice, text: Text) -> Problem | None:
    boxes, t, j = Boxes(dice, text), 1 + dice.below(2), dice.below(2)
    answer, path = _best_path(boxes), boxes.lattice.best_indices
    if "columns" not in answer.mistakes:  # the pointers should matter
        return None
    place = partial(boxes.place, "viterbi", "fill", viterbi_scene)
    back = text(
        "practice.viterbi.back",
        last=STATES[path[-1]],
        middle=STATES[path[1]],
        first=STATES[path[0]],
    )
    questions = [
        Question(
            "cell",
            text("practice.viterbi.cell", name=cell_name("δ", t, j), t=t + 1, state=STATES[j]),
            _arriving(boxes, "log_delta", t, j),
            boxes.arriving("δ", range(t + 1)),
            place(cell(t, j)),
        ),
        Question(
            "path",
            text("practice.viterbi.path"),
            answer,
            [*boxes.arriving("δ", range(t + 1, LENGTH)), back],
            replace(place(cell(0, path[0])), last=True),
        ),
    ]
    return boxes.problem("viterbi", questions)


def _beta(boxes: Boxes, t: int, i: int) -> Number:
    lattice, misread = boxes.lattice, boxes.misread
    tables = {
        "maxed": chain.backward(lattice.scores, np.maximum),
        "transposed": misread["transposed"].log_beta,
        "no_emissions": misread["no_emissions"].log_beta,
        "own_emission": lattice.log_beta + lattice.scores.node,
        "early_emission": boxes.altered(node=np.roll(lattice.scores.node, 1, axis=0)).log_beta,
    }
    mistakes = {name: np.exp(table[t, i]) for name, table in tables.items()}
    return Number(np.exp(lattice.log_beta[t, i]), mistakes)


def _marginal(boxes: Boxes, t: int, j: int) -> Number:
    lattice = boxes.lattice
    mistakes = {
        "no_evidence": np.exp(lattice.log_alpha + lattice.log_beta),
        "no_beta": np.exp(chain.filtered(lattice.log_alpha)),
        "transposed": boxes.misread["transposed"].marginals,
        "own_emission": normalise(lattice.marginals * boxes.emitted),
    }
    return Number(lattice.marginals[t, j], {name: table[t, j] for name, table in mistakes.items()})


def forward_backward(dice: Dice, text: Text) -> Problem:
    boxes, (a, b, g) = Boxes(dice, text), dice.picks((0, 1), 3)
    ahead, behind, middle = 1 + dice.below(2), dice.below(2), 1
    lattice, place = boxes.lattice, partial(boxes.place, "forward-backward")
    pairs = np.exp(np.c_[lattice.log_alpha[middle], lattice.log_beta[middle]]).tolist()
    evidence, gamma = np.exp(lattice.log_z), cell_name("γ", middle, g)
    divided = equation(
        gamma, r"\dfrac{# \times #}{#} & {}= #", *pairs[g], evidence, lattice.marginals[middle, g]
    )
    questions = [
        Question(
            "alpha",
            text("practice.forward-backward.alpha", name=cell_name("α", ahead, a)),
            _arriving(boxes, "log_alpha", ahead, a),
            boxes.arriving("α", range(ahead + 1)),
            place("forward", forward_scene, cell(ahead, a)),
        ),
        Question(
            "beta",
            text("practice.forward-backward.beta", name=cell_name("β", behind, b)),
            _beta(boxes, behind, b),
            boxes.leaving(behind),
            place("backward", backward_scene, cell(behind, b)),
        ),
        Question(
            "marginal",
            text("practice.forward-backward.marginal", name=gamma, state=STATES[g]),
            _marginal(boxes, middle, g),
            [products("P(x)", pairs, evidence), divided],
            place("marginals", marginals_scene, cell(middle, g)),
        ),
    ]
    return boxes.problem("forward-backward", questions)
