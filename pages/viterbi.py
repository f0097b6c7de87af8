"""Viterbi: the best path, without listing them all."""

from seqviz.core import chain, paths
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.listing import listing_scene
from seqviz.scenes.chain.rivals import greedy_scene, k_best_scene
from seqviz.ui import widgets
from seqviz.ui.chain_lesson import AnyModelLesson

lesson = AnyModelLesson("viterbi", ["paths", "fill", "greedy", "k-best"])
lesson.choose("janet" if lesson.scene == "greedy" else "boxes", model=lesson.model)

match lesson.scene:
    case "paths":
        lesson.play(listing_scene, dead_end=viterbi_scene)
        lesson.close(paths.all_paths, paths.path_scores)
    case "fill":
        lesson.play(viterbi_scene, dead_end=viterbi_scene)
        lesson.close(chain.viterbi, chain.sweep, paths.backtrace)
    case "greedy":
        lesson.play(greedy_scene, dead_end=viterbi_scene)
        lesson.close(paths.greedy)
    case "k-best":
        with lesson.controls:
            k = widgets.stepper("k", "*k*", default=6, low=1, high=20, step=1)
        lesson.play(k_best_scene, k, dead_end=viterbi_scene)
        lesson.close(paths.k_best)
