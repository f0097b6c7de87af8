"""Problems on the conditional chains: a MEMM's local probabilities, and a CRF's score and Z."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from seqviz.core import feature_functions, linear, paths
from seqviz.core.arrays import Floats, normalise
from seqviz.core.feature_functions import Feature
from seqviz.core.lattice import Lattice
from seqviz.data.feature_draft import LABELS, FeatureDraft
from seqviz.lessons import Text
from seqviz.practice.answers import EXACT, Number, decimal, sequence
from seqviz.practice.boxes import LENGTH, STATES, spell
from seqviz.practice.dice import Dice
from seqviz.practice.problem import Grid, Place, Powers, Problem, Question, products, softmax, total
from seqviz.scenes.crf.features import features_scene
from seqviz.scenes.crf.normaliser import listing_scene
from seqviz.scenes.crf.written import features_of
from seqviz.scenes.memm.lattices import switch_scene
from seqviz.scenes.numerals import subscript
from seqviz.scenes.scene import Line

_START = len(STATES)  # the previous label at the first position
_SCORES = (0, 0.5, 1, 1.5, 2)
_WEIGHTS = ("-1", "-0.5", "0.5", "1", "1.5")
_EVERY_PATH = paths.all_paths(LENGTH, 2)


class _Moves:
    """A score for each move, as [position, previous, next], and nothing on the nodes."""

    def __init__(self, dice: Dice) -> None:
        self.scores: Floats = np.zeros((LENGTH, _START + 1, 2))
        self.scores[0, _START] = dice.picks(_SCORES, 2)
        self.scores[1:, :_START] = np.reshape(dice.picks(_SCORES, 8), (2, 2, 2))
        self.node = np.zeros((LENGTH, 2))
        self.chain = linear.locally(self.node, self.scores)
        self.local: Floats = np.exp(
            self.scores - linear.local_log_z(self.node, self.scores)[..., None]
        )

    def probability(self, t: int, i: int, j: int) -> Number:
        scores, powers = self.scores[t, :_START], np.exp(self.scores[t, :_START])
        mistakes = {
            "no_z": powers[i, j],
            "no_exp": normalise(scores[i])[j],
            "all_moves": powers[i, j] / powers.sum(),
            "incoming": normalise(powers[:, j])[i],
            "transposed": normalise(powers[:, i])[j],
        }
        return Number(self.local[t, i, j], mistakes)

    def path_probability(self, path: list[int]) -> Number:
        whole = Lattice(list(STATES), linear.globally(self.node, self.scores))
        score, local = (
            paths.path_scores(s, np.array([path]))[0] for s in (whole.scores, self.chain)
        )
        mistakes = {
            "global": np.exp(score - whole.log_z),
            "no_z": np.exp(score),
            "no_first": np.exp(local - self.chain.start[path[0]]),
        }
        return Number(np.exp(local), mistakes)

    def line(self, t: int, i: int, j: int) -> Line:
        given = f"y{subscript(t)} = {STATES[i]}, " if t else ""
        name, scores = (
            f"P(y{subscript(t + 1)} = {STATES[j]} | {given}x)",
            self.scores[t, i].tolist(),
        )
        return softmax(name, scores[j], scores, self.local[t, i, j])

    def grids(self, text: Text) -> list[Grid]:
        def grid(t: int, sources: dict[int, str]) -> Grid:
            rows = [[name, *map(decimal, self.scores[t, i])] for i, name in sources.items()]
            title = text("practice.memm.scores", t=t + 1)
            return Grid(title, ["", *(f"→ {state}" for state in STATES)], rows)

        later = (grid(t, dict(enumerate(STATES))) for t in range(1, LENGTH))
        return [grid(0, {_START: text("linear.start")}), *later]

    def place(self, mark: str, text: Text) -> Place:
        first = tuple((f"{score:g}",) for score in self.scores[0, _START])
        by_move = self.scores[1:, :_START].reshape(2, 4).T
        later = tuple(tuple(f"{score:g}" for score in row) for row in by_move)
        choices = {"global": False, "first-scores": first, "later-scores": later}
        return Place(
            "memm", "switch", choices, partial(switch_scene, first, later, "memm", text), mark
        )


def memm(dice: Dice, text: Text) -> Problem:
    moves, path, t = _Moves(dice), dice.picks((0, 1), LENGTH), 1 + dice.below(2)
    taken = [(at, i, j) for at, (i, j) in enumerate(pairwise([_START, *path]))]
    _, i, j = taken[t]
    whole, rank = moves.path_probability(path), paths.k_best(moves.chain, 8).tolist().index(path)
    product = products("P(y | x)", [[moves.local[at] for at in taken]], whole.value)
    names = {"t": subscript(t + 1), "before": subscript(t), "a": STATES[i], "b": STATES[j]}
    questions = [
        Question(
            "local",
            text("practice.memm.local", **names),
            moves.probability(t, i, j),
            [moves.line(t, i, j)],
            moves.place(f"move:{t},{i},{j}", text),
        ),
        Question(
            "path",
            text("practice.memm.path", path=sequence(spell(path))),
            whole,
            [*(moves.line(*at) for at in taken if at[0] != t), product],
            moves.place(f"joint:{rank}", text),
        ),
    ]
    givens = *moves.grids(text), Powers.covering(_SCORES)
    return Problem(text("practice.memm.statement"), givens, questions)


def _draw_features(dice: Dice) -> FeatureDraft:
    """Two transition features, and a state feature for each label."""
    pairs = dice.shuffled((a, b) for a in LABELS for b in LABELS)[:2]
    rows = [(*pair, dice.pick(("2", "3", "2 3"))) for pair in sorted(pairs)]
    rows += [("", label, dice.pick(("1", "2", "3", "1 2", "1 3", "2 3"))) for label in LABELS]
    return FeatureDraft(tuple((*row, dice.pick(_WEIGHTS)) for row in rows), LENGTH)


def _misread(features: Sequence[Feature]) -> dict[str, list[Feature]]:
    return {
        "transposed": [
            f if f.previous is None else f._replace(previous=f.label, label=f.previous)
            for f in features
        ],
        "no_state_features": [f for f in features if f.previous is not None],
        "no_move_features": [f for f in features if f.previous is None],
    }


def _score(features: Sequence[Feature], path: Sequence[int]) -> Number:
    score = partial(feature_functions.score, path=path)
    mistakes = {name: score(misread) for name, misread in _misread(features).items()}
    mistakes["once"] = sum(f.weight for f in features if f.total(path))
    mistakes["anywhere"] = score([f._replace(positions=tuple(range(LENGTH))) for f in features])
    return Number(score(features), mistakes, EXACT)


def _z(features: Sequence[Feature], scores: Sequence[float]) -> Number:
    def lattice(used: Sequence[Feature]) -> Lattice:
        return Lattice(LABELS, linear.globally(*feature_functions.tables(used, LENGTH, 2)))

    right = lattice(features)
    mistakes = {name: np.exp(lattice(used).log_z) for name, used in _misread(features).items()}
    mistakes |= {"maxed": np.exp(right.best_score), "no_exp": sum(scores), "log_z": right.log_z}
    return Number(np.exp(right.log_z), mistakes)


def _labels(path: Sequence[int]) -> str:
    return sequence(LABELS[j] for j in path)


def _feature_grid(named: dict[str, Feature], text: Text) -> Grid:
    def row(name: str, f: Feature) -> list[str]:
        before = "" if f.previous is None else f"yₜ₋₁ = {LABELS[f.previous]}, "
        at = ", ".join(str(t + 1) for t in f.positions)
        return [name, f"{before}yₜ = {LABELS[f.label]}", at, decimal(f.weight)]

    header = ["", *(text(f"practice.crf.{name}") for name in ("when", "where", "weight"))]
    return Grid(text("practice.crf.table"), header, [row(*item) for item in named.items()])


def crf(dice: Dice, text: Text) -> Problem | None:
    draft, path = _draw_features(dice), dice.picks((0, 1), LENGTH)
    features, picked = list(features_of(draft).values()), tuple(enumerate(path))
    score, every = _score(features, path), _EVERY_PATH.tolist()
    if not score.fair:  # most draws end here, before the costlier sums
        return None
    scores = [feature_functions.score(features, each) for each in every]
    z, fired = _z(features, scores), [[f.weight, f.total(path)] for f in features]
    listing = [
        Line(
            r"# & {}= e^{#} & {}= #", [f"exp(w · F{_labels(each)})", decimal(s), decimal(np.exp(s))]
        )
        for each, s in zip(every, scores, strict=True)
    ]
    choices = {"features": draft, "crf-length": LENGTH, "crf-path": picked}
    questions = [
        Question(
            "score",
            text("practice.crf.score", path=_labels(path)),
            score,
            [text("practice.crf.fired"), products("w · F", fired, score.value)],
            Place(
                "crf", "features", choices, partial(features_scene, draft, picked, text), "score"
            ),
        ),
        Question(
            "z",
            text("practice.crf.z"),
            z,
            [*listing, total("Z(x)", np.exp(scores), z.value)],
            Place("crf", "z", choices, partial(listing_scene, draft, text), "path:0", last=True),
        ),
    ]
    givens = _feature_grid(features_of(draft), text), Powers.covering(scores)
    return Problem(text("practice.crf.statement"), givens, questions)
