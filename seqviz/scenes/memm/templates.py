"""What features buy: held-out accuracy as templates are added one at a time, beside the HMM's."""

import weakref
from collections.abc import Callable, Hashable
from pathlib import Path
from threading import Lock

from cachetools import LRUCache, cached

from seqviz.data.features import TEMPLATES
from seqviz.figures.bars import Segment, Stack, stacks_figure
from seqviz.figures.letters import letter_mark, letters_figure
from seqviz.lessons import Text
from seqviz.scenes.numerals import percent, whole
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Step, Term
from seqviz.scenes.trained import CorpusSource, split_corpus
from seqviz.taggers import TrainingStep, accuracy, training

Scores = tuple[tuple[str, int, int], ...]  # each bar's name, its right words, and all its words

_EXAMPLE = ["They", "Zorbled", "away"]
_LOOKED_AT = {"prefix": slice(3), "suffix": slice(-3, None)}  # other templates see a whole word

# By a weak reference to the corpus, so that a visitor's own goes when they do.
_scored: LRUCache[Hashable, tuple[int, int]] = LRUCache(256)
_lock = Lock()


def _runs(
    corpus: CorpusSource, chosen: tuple[str, ...]
) -> dict[str, tuple[Hashable, str, tuple[str, ...]]]:
    """Each bar's model and templates, by the template that it adds. `chosen` starts with bias."""
    key = corpus if isinstance(corpus, Path) else weakref.ref(corpus)
    added = {name: (key, "memm", chosen[:n]) for n, name in enumerate(chosen[1:], 2)}
    return {"hmm": (key, "hmm", ()), **added}


def is_scored(corpus: CorpusSource, chosen: tuple[str, ...]) -> bool:
    with _lock:
        return all(run in _scored for run in _runs(corpus, chosen).values())


def held_out_scores(
    corpus: CorpusSource,
    chosen: tuple[str, ...],
    on_step: Callable[[TrainingStep], object] = lambda step: None,
) -> Scores:
    @cached(_scored, key=lambda *run: run, lock=_lock)
    def score(key: Hashable, model: str, templates: tuple[str, ...]) -> tuple[int, int]:
        kept, held_out = split_corpus(corpus)
        for step in training(model, kept, templates=templates):
            on_step(step)
        return accuracy(step.tagger, held_out)

    return tuple((name, *score(*run)) for name, run in _runs(corpus, chosen).items())


def templates_scene(scores: Scores, text: Text) -> Scene:
    steps, stacks, marks = [], [], []
    for n, (name, right, words) in enumerate(scores):
        lines = [Line(r"# \div # = #", [whole(right), whole(words), Term(name)])]
        offset, finders = TEMPLATES.get(name, (0, []))
        found = [find([_EXAMPLE[1 + offset]])[0] for find in finders]
        lines[:0] = [Line(r" & \quad ".join("#" * len(found)), found)] * bool(found)
        letters = range(len(_EXAMPLE[1 + offset]))[_LOOKED_AT.get(name, slice(None))]
        lit = [letter_mark(1 + offset, letter) for letter in letters]
        note = Note(
            text(f"templates.about_{name}", sentence=" ".join(_EXAMPLE)), lines, [name], lit
        )
        marks.append(Change([name], [percent(right / words)], note=[note], style="pending"))
        steps.append(Step(note, [Change([name], style="")]))
        key = "templates.added" if n > 1 else "templates.first"
        title = text(key, name=text(f"templates.{name}")) if n else "HMM"
        stacks.append(Stack(title, [Segment(name, right / words, int(n > 0))]))
    panels: dict[str, Panel] = {
        "accuracy": Picture(text("templates.title"), stacks_figure(stacks, [], 380, reach=1)),
        "letters": Picture(text("templates.letters"), letters_figure(_EXAMPLE, asked=1)),
    }
    return Scene(panels, '"accuracy letters" 1fr "accuracy note" 2.4fr / 2.9fr 2fr', marks, steps)
