"""The hidden Markov model: its story, its paths, and training it by counting."""

from seqviz.core import hmm, hmm_counts, paths, sampling
from seqviz.figures.lattice import cell_at
from seqviz.scenes.chain.fill import forward_scene
from seqviz.scenes.hmm.counting import counting_scene
from seqviz.scenes.hmm.emissions import ambiguous_words, both_ways_scene, unseen_scene
from seqviz.scenes.hmm.questions import questions_scene
from seqviz.scenes.hmm.scoring import score_scene
from seqviz.scenes.hmm.story import story_scene
from seqviz.scenes.trained import trained
from seqviz.taggers import spelling
from seqviz.ui import datasets, state, widgets
from seqviz.ui.chain_lesson import ChainLesson
from seqviz.ui.lesson import lesson_link

lesson = ChainLesson("hmm", ["story", "score", "count", "both-ways", "unseen", "questions"])
text = lesson.text


def pick(mark: str) -> None:
    name = f"path.{lesson.example}"
    chosen: dict[int, int] = dict(state.get(name, ()))
    state.put(name, tuple((chosen | dict([cell_at(mark)])).items()))


match lesson.scene:
    case "story":
        lesson.choose_model("fever", without=("janet", "tagger"))
        draft = lesson.draft(lesson.example, observations=False)
        with lesson.controls:
            length = widgets.stepper("story-length", text("graphs.length"), 5, 1, 12, 1)
            lesson.show(
                story_scene,
                draft,
                length,
                widgets.seed("story", text, 7, "story.seed"),
                example=lesson.example,
            )
        lesson.close(sampling.sample, sampling.state_diagram)
    case "score":
        lesson.choose("fever")
        lesson.play(
            score_scene,
            state.get(f"path.{lesson.example}", ()),
            dead_end=forward_scene,
            on_pick=pick,
        )
        lesson.close(hmm.HMM.scores, paths.path_scores)
    case "count":
        corpus = datasets.choose_corpus(lesson)
        lesson.show(counting_scene, corpus, example=corpus.name)
        lesson.close(hmm_counts.count, hmm.estimate)
    case "both-ways":
        corpus = datasets.choose_corpus(lesson)
        with lesson.controls:
            words = widgets.line(
                f"words.{corpus.name}", text("ways.words"), ambiguous_words(corpus)
            )
        lesson.show(both_ways_scene, corpus, words, example=corpus.name)
        lesson.close(hmm.estimate)
    case "unseen":
        corpus = datasets.choose_corpus(lesson)
        with lesson.controls:
            chinese = "鼹" if trained(corpus).task == "segmentation" else "标注器"
            default = chinese if datasets.is_chinese(corpus) else "zorbling"
            lesson.show(unseen_scene, corpus, widgets.line("word", text("unseen.word"), default))
        lesson.close(spelling.spellings, spelling.SpellingModel.train)
    case "questions":
        lesson.choose("fever", switches=False, without=("janet", "tagger"))
        with lesson.controls:
            for n, name in enumerate(("forward-backward", "viterbi", "baum-welch"), start=1):
                lesson_link(name, text, f"{n} → {text(f'ui.lessons.{name}')}")
        lesson.play(questions_scene, dead_end=forward_scene)
        lesson.close(hmm.HMM.lattice, hmm.HMM.baum_welch)
