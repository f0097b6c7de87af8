"""The MEMM, and label bias."""

from functools import partial

from seqviz.core import label_bias, linear, memm, paths
from seqviz.data import features
from seqviz.data.samples import ENGLISH_POS, five_states
from seqviz.errors import InputError
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.rivals import greedy_scene
from seqviz.scenes.memm import lattices
from seqviz.scenes.memm.local import local_scene
from seqviz.scenes.memm.rib_rob import bias_scene, experiment_scene
from seqviz.scenes.memm.templates import Scores, held_out_scores, is_scored, templates_scene
from seqviz.scenes.trained import CorpusSource
from seqviz.ui import datasets, state, widgets
from seqviz.ui.chain_lesson import ChainLesson
from seqviz.ui.jobs import Report
from seqviz.ui.training import choose_templates, in_background, progress_of

lesson = ChainLesson(
    "memm", ["local", "greedy", "features", "bias", "switch", "experiment", "five"]
)
text = lesson.text


def show_switch() -> None:
    model = "crf" if widgets.toggle("global", text("switch.global")) else "memm"
    first, later = (
        state.get("first-scores", lattices.FIRST),
        state.get("later-scores", lattices.LATER),
    )
    if panel := widgets.editor(text("switch.edit")):
        with panel:
            widgets.cell_grid(
                "first", lattices.MOVES[:2], ["1"], first, partial(state.put, "first-scores")
            )
            widgets.cell_grid(
                "later", lattices.MOVES[2:], ["2", "3"], later, partial(state.put, "later-scores")
            )
    lesson.show(lattices.switch_scene, first, later, model)


def show_templates(corpus: CorpusSource, templates: tuple[str, ...]) -> None:
    def work(report: Report) -> Scores:
        return held_out_scores(corpus, templates, lambda step: report(progress_of("memm", step)))

    try:
        known = corpus == ENGLISH_POS or is_scored(corpus, templates)
        scores = work(lambda _: None) if known else in_background(lesson, (corpus, templates), work)
    except InputError as error:
        lesson.refuse(error)
    else:
        if scores:
            lesson.show(templates_scene, scores)


match lesson.scene:
    case "local":
        lesson.choose_sentence("memm", text("data.sentence_en"))
        lesson.play(local_scene, dead_end=viterbi_scene)
        lesson.close(linear.locally, memm.loss)
    case "greedy":
        lesson.choose_sentence("memm", text("local.garden_path"))
        lesson.play(greedy_scene, dead_end=viterbi_scene)
        lesson.close(paths.greedy)
    case "features":
        corpus = datasets.choose_corpus(lesson, ["sample", "ewt-dev", "gsd-dev"], "small-corpus")
        with lesson.controls:
            templates = choose_templates(text)
        show_templates(corpus, templates)
        lesson.close(features.Features)
    case "bias":
        with lesson.controls:
            counts = [
                widgets.stepper(word, text("peak.count", value=word), n, 1, 999, 1)
                for word, n in (("rib", 30), ("rob", 10))
            ]
            letter = widgets.select(
                "letter",
                text("bias.letter"),
                list("orb"),
                lambda c: text("bias.becomes", letter=c),
                "o",
                210,
            )
        lesson.show(bias_scene, tuple(counts), letter)
        lesson.cite(text("bias.source"))
        lesson.close(linear.locally, linear.globally)
    case "switch":
        with lesson.controls:
            show_switch()
        lesson.close(linear.locally, linear.globally)
    case "experiment":
        with lesson.controls:
            share = widgets.stepper("rib-share", text("experiment.share"), 0.5, 0.1, 0.9, 0.05)
            lesson.show(
                experiment_scene, round(share, 6), widgets.seed("experiment", text, 0, "story.seed")
            )
        lesson.cite(text("bias.source"))
        lesson.close(label_bias.noisy)
    case "five":
        lesson.controls.badge(text("hmm.excerpt"), color="gray", help=text("five_states.excerpt"))
        lesson.show(lattices.five_states_scene)
        lesson.cite(five_states(text.language).source)
        lesson.close(paths.count_best_paths)
