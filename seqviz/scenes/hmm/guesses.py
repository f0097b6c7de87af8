"""Guessing a word's tag from its spelling, one step for each finer class of words."""

from collections.abc import Iterator

from seqviz.lessons import Text
from seqviz.scenes.numerals import number, whole
from seqviz.scenes.scene import Change, Line, Note, Slot, Step, Term, label
from seqviz.taggers.hmm import HMMTagger
from seqviz.taggers.spelling import BACK_OFF_WEIGHT, spellings


class Guesses:
    """`bars[j]` shows the latest guess at tag j, and `guess:depth,j` keeps each one."""

    def __init__(self, tagger: HMMTagger, word: str, text: Text) -> None:
        self.tagger, self.model, self.word, self.text = tagger, tagger.spelling, word, text
        self.tags = range(len(tagger.labels))
        self.bars = [f"bar:{j}" for j in self.tags]
        self.spellings = [s for s in spellings(word) if s in self.model.index]
        self.likeliest = int(self.model.guess[self.model.finest(word)].argmax())

    def leading(self, count: int) -> list[int]:
        """The tags that some guess rates highest, in their usual order."""
        highest = self.model.guess[[self.model.index[s] for s in self.spellings]].max(axis=0)
        others = sorted(self.tags, key=lambda j: (j != self.likeliest, -highest[j]))
        return sorted(others[:count])

    def opening(self) -> Step:
        tagger, word, j = self.tagger, self.word, self.likeliest
        slots: list[Slot] = [word, self._label(j), whole(int(tagger.counts.emission[j].sum()))]
        zero = Line(r"b(# \mid #) = \dfrac{0}{#} = 0", slots)
        note = Note(self.text("unseen.zero", word=word), [zero])
        if word in tagger.vocabulary or word.lower() in tagger.vocabulary:
            note = Note(self.text("unseen.known", word=word))
        return Step(note, [Change(self.bars, ["?"] * len(self.bars))])

    def steps(self) -> Iterator[Step]:
        for depth, spelling in enumerate(self.spellings):
            guess = self.model.guess[self.model.index[spelling]]
            notes = [self._note(depth, j) for j in self.tags]
            kept = [f"guess:{depth},{j}" for j in self.tags]
            brief = [f"{p:.2f}" if p >= 0.005 else "<.01" if p else "0" for p in guess]
            changes = [
                Change(kept, [number(p, 3) for p in guess], note=notes),
                Change(self.bars, brief, guess.tolist(), notes),
            ]
            yield Step(notes[int(guess.argmax())], changes)

    def _label(self, j: int) -> Term:
        return label(self.tagger.labels[j], j)

    def _note(self, depth: int, j: int) -> Note:
        spelling = self.spellings[depth]
        words = self.model.words[self.model.index[spelling]]
        found, total, weight = number(words[j]), whole(round(words.sum())), number(BACK_OFF_WEIGHT)
        slots: list[Slot] = [found, weight, Term(f"guess:{depth - 1},{j}"), total, weight]
        latex = r"\dfrac{# + # \times #}{# + #}"
        if depth == 0:
            latex, slots = r"\dfrac{#}{#}", [found, total]
        key = "suffix" if spelling.suffix else "shape" if spelling.shape else "any"
        caption = self.text(f"unseen.{key}", count=total, **spelling._asdict())
        line = Line(rf"# & \quad {latex} = #", [self._label(j), *slots, Term(f"guess:{depth},{j}")])
        return Note(caption, [line], [self.bars[j]])
