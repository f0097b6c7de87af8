"""Baum-Welch: EM for the HMM."""

from seqviz.core import hmm, hmm_counts
from seqviz.data.own import Prose
from seqviz.data.samples import hmm_preset
from seqviz.scenes.baum_welch import examples, learning
from seqviz.scenes.trained import CorpusSource
from seqviz.ui import datasets, own, widgets
from seqviz.ui.chain_lesson import ChainLesson

ENGLISH = [name for name in datasets.CORPORA if name.startswith(("sample", "ewt", "wnut"))]

lesson = ChainLesson("baum-welch", ["diary", "casino", "letters", "zeros", "restarts"])
text = lesson.text


def prose() -> str | Prose | CorpusSource:
    """Pasted text; or while there is none, the text loaded on the workbench, or a corpus."""
    pasted = widgets.text_editor("prose", text("welch.paste"), text("welch.paste_help"), "", text)
    if pasted.strip():
        return pasted
    loaded = own.loaded(Prose)
    if (
        loaded
        and lesson.choose_example("prose.example", ["corpus"], own.OWN, "welch.sources", loaded)
        == own.OWN
    ):
        return loaded
    return datasets.choose_corpus(lesson, ENGLISH)


with lesson.controls:
    match lesson.scene:
        case "diary":
            draft = lesson.draft("diary")
            rounds = widgets.stepper("rounds", text("welch.rounds"), 10, 1, 50, 1)
            lesson.offer_to_decode(lambda: learning.learn_draft(draft, rounds).draft())
            lesson.show(examples.diary_scene, draft, rounds)
        case "casino":
            seed = widgets.seed("casino", text, 13)
            lesson.offer_to_decode(lambda: learning.learn_casino(seed).draft())
            lesson.show(examples.casino_scene, seed)
            lesson.cite(hmm_preset("casino", text.language).source)
        case "letters":
            source, seed = prose(), widgets.seed("letters", text, 6)
            lesson.offer_to_decode(lambda: learning.learn_letters(source, seed).draft())
            lesson.show(examples.letters_scene, source, seed)
        case "zeros":
            which = widgets.select(
                "zero",
                text("welch.zero"),
                list(examples.ZEROS),
                lambda z: text(f"welch.zero_{z}"),
                "move",
                320,
            )
            nearly = widgets.toggle("nearly", text("welch.nearly", value=examples.NEARLY_ZERO))
            lesson.show(examples.zeros_scene, which, nearly)
            lesson.cite(hmm_preset("diary", text.language).source)
        case "restarts":
            lesson.show(examples.restarts_scene, widgets.seed("restarts", text, 1))
            lesson.cite(hmm_preset("casino", text.language).source)

lesson.close(hmm.HMM.baum_welch, hmm_counts.Unlabelled.e_step, hmm.HMM.m_step)
