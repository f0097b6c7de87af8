"""What features buy: held-out accuracy as templates are added one at a time, beside the HMM's."""

from functools import lru_cache
from pathlib import Path

from seqviz.data.features import TEMPLATES
from seqviz.figures.bars import Segment, Stack, stacks_figure
from seqviz.lessons import Text
from seqviz.scenes.numerals import percent, whole
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Step, Term
from seqviz.scenes.trained import split_corpus
from seqviz.taggers import accuracy, train

_EXAMPLE = ["They", "Zorbled", "away"]


def runs(chosen: tuple[str, ...]) -> dict[str, tuple[str, tuple[str, ...]]]:
    """Each bar's model and templates, by the template that it adds. `chosen` starts with bias."""
    return {"hmm": ("hmm", ())} | {
        name: ("memm", chosen[:n]) for n, name in enumerate(chosen[1:], 2)
    }


@lru_cache(maxsize=256)
def held_out_score(corpus: Path, model: str, templates: tuple[str, ...]) -> tuple[int, int]:
    kept, held_out = split_corpus(corpus)
    return accuracy(train(model, kept, templates=templates), held_out)


def templates_scene(corpus: Path, chosen: tuple[str, ...], text: Text) -> Scene:
    steps, stacks, marks = [], [], []
    for name, job in runs(chosen).items():
        right, words = held_out_score(corpus, *job)
        lines = [Line(r"# \div # = #", [whole(right), whole(words), Term(name)])]
        if name != "hmm":
            offset, finders = TEMPLATES[name]
            lines = [*(Line("#", find([_EXAMPLE[1 + offset]])) for find in finders), *lines]
        note = Note(text(f"templates.about_{name}", sentence=" ".join(_EXAMPLE)), lines, [name])
        marks.append(Change([name], [percent(right / words)], note=[note], style="pending"))
        steps.append(Step(note, [Change([name], style="")]))
        title = "HMM" if name == "hmm" else "+ " + text(f"templates.{name}")
        stacks.append(Stack(title, [Segment(name, right / words, int(name != "hmm"))]))
    picture = Picture(text("templates.title"), stacks_figure(stacks, [], 380))
    return Scene({"accuracy": picture}, '"accuracy note" 1fr / 2.9fr 2fr', marks, steps)
