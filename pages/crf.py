"""The linear-chain CRF, from feature functions to training."""

from collections.abc import Callable

from seqviz.core import chain, crf, feature_functions, linear, paths
from seqviz.data.samples import TINY_POS
from seqviz.figures.lattice import cell_at
from seqviz.scenes.chain import weights
from seqviz.scenes.crf import features, learning, normaliser
from seqviz.scenes.crf.from_hmm import from_hmm_scene
from seqviz.scenes.crf.matrices import matrices_scene
from seqviz.scenes.crf.penalty import PENALTIES, penalty_scene
from seqviz.scenes.trained import corpus_at
from seqviz.ui import state, widgets
from seqviz.ui.chain_lesson import ChainLesson
from seqviz.ui.feature_editor import edit_features

SCENES = [
    "features",
    "forms",
    "z",
    "matrices",
    "viterbi",
    "marginals",
    "zero",
    "learning",
    "penalty",
    "hmm",
]

lesson = ChainLesson("crf", SCENES)
text = lesson.text
picked: tuple[tuple[int, int], ...] = state.get("crf-path", ())
code: list[Callable[..., object]] = [crf.loss, linear.fit]


def pick(mark: str) -> None:
    state.put("crf-path", tuple(dict([*picked, cell_at(mark)]).items()))


def penalty() -> float:
    return widgets.slider("crf-penalty", text("maxent.penalty"), PENALTIES, 0.1, "{:g}".format)


with lesson.controls:
    match lesson.scene:
        case "features":
            lesson.show(features.features_scene, edit_features(lesson), picked, on_pick=pick)
            code = [feature_functions.Feature, feature_functions.score]
        case "forms":
            lesson.show(features.forms_scene, edit_features(lesson), picked, on_pick=pick)
            code = [feature_functions.tables, feature_functions.score, crf.log_matrices]
        case "z":
            lesson.show(normaliser.listing_scene, edit_features(lesson))
            code = [paths.path_scores, chain.forward, chain.sweep]
        case "matrices":
            lesson.show(matrices_scene, edit_features(lesson))
            code = [crf.log_matrices]
        case "viterbi":
            lesson.show(features.decoding_scene, edit_features(lesson))
            code = [chain.viterbi, chain.sweep, paths.backtrace]
        case "marginals":
            lesson.show(features.heat_scene, edit_features(lesson))
            code = [chain.node_marginals, chain.edge_marginals]
        case "zero":
            draft = edit_features(lesson)
            move = widgets.select(
                "move",
                text("edges.move"),
                range(4),
                lambda n: text("zero.move", previous=n // 2 + 1, label=n % 2 + 1),
                1,
                190,
            )
            lesson.show(normaliser.zero_scene, draft, *divmod(move, 2))
            code = [linear.globally, paths.path_scores]
        case "learning":
            sentences = [
                " ".join(f"{w}/{y}" for w, y in zip(*s, strict=True)) for s in corpus_at(TINY_POS)
            ]
            shown = widgets.select(
                "watched", text("ui.example"), range(len(sentences)), sentences.__getitem__, 0, 290
            )
            lesson.show(learning.learning_scene, penalty(), shown)
            lesson.credit = text("data.sample_credit")
        case "penalty":
            lesson.show(penalty_scene, penalty())
            lesson.credit = text("data.sample_credit")
        case "hmm":
            lesson.choose("fever", switches=False, without=("tagger",))
            lesson.show(from_hmm_scene, lesson.choice, example=lesson.example)
            code = [weights.hmm_weights]

lesson.close(*code)
