"""Emissions: why they are P(word | tag) and not the reverse, and what an unseen word gets."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np

from seqviz.core import batch_paths
from seqviz.core.arrays import Floats, log, normalise
from seqviz.errors import InputError
from seqviz.figures.bars import Series, columns_figure, pairs_figure
from seqviz.figures.canvas import shorten
from seqviz.lessons import Text
from seqviz.scenes.chain.hmm_view import TaggerChain
from seqviz.scenes.chain.view import Display
from seqviz.scenes.hmm.guesses import Guesses
from seqviz.scenes.notation import Scale
from seqviz.scenes.numerals import number, percent, whole
from seqviz.scenes.scene import (
    Change,
    Line,
    Note,
    Panel,
    Picture,
    Scene,
    Slot,
    Step,
    Table,
    Term,
    chip,
    label,
)
from seqviz.scenes.trained import CorpusSource, split_corpus, trained
from seqviz.taggers import SMOOTHING
from seqviz.taggers.hmm import HMMTagger

_MOST_WORDS, _MOST_TAGS_DRAWN, _MOST_TAGS_GUESSED = 5, 5, 20
_WAYS = ("emission", "reverse")
_GRID = '"count emission reverse" 1.5fr "bars note note" 1fr / 1.1fr 1fr 1fr'


def ambiguous_words(source: CorpusSource) -> str:
    """A few words whose second commonest tag is common too."""
    tagger = trained(source)
    runners_up = np.sort(tagger.counts.emission, axis=0)[-2:][0]
    words = list(tagger.vocabulary)
    return " ".join(words[v] for v in np.argsort(-runners_up, kind="stable")[:3])


def both_ways_scene(source: CorpusSource, typed: str, text: Text) -> Scene:
    tagger = trained(source)
    words = list(dict.fromkeys(_known_words(typed, tagger.vocabulary)))[:_MOST_WORDS]
    if not words:
        raise InputError("no_observations")
    table = _Counts(tagger, words, text)
    emission, reverse = map(table.ratios, _WAYS)
    top = table.cells.index((table.tags_of(0)[0], 0))
    bayes = Line(r"P(y \mid x) = P(x \mid y) \times P(y) \div P(x)")
    steps = [
        Step(Note(text("ways.counts"), focus=[table.counts().marks[top]])),
        Step((emission.note or ())[top]._replace(caption=text("ways.by_row")), [emission]),
        Step((reverse.note or ())[top]._replace(caption=text("ways.by_column")), [reverse]),
        Step(Note(text("ways.why"), [bayes])),
        Step(Note(text("ways.tested"), _compared(*_accuracies(source)))),
    ]
    panels: dict[str, Panel] = {
        "count": table.panel("count", text("tally.all")),
        **{way: table.panel(way) for way in _WAYS},
        "bars": table.bars(),
    }
    return Scene(panels, _GRID, [table.counts()], steps)


def _known_words(typed: str, vocabulary: Container[str]) -> Iterator[str]:
    """Split at spaces, except inside a word of the corpus."""
    chunks = typed.split()[: 4 * _MOST_WORDS]
    while chunks:
        size = next((n for n in range(len(chunks), 0, -1) if " ".join(chunks[:n]) in vocabulary), 0)
        if not size:
            raise InputError("not_in_corpus", word=chunks[0])
        yield " ".join(chunks[:size])
        del chunks[:size]


class _Counts:
    """Tags by words: the marks `kind:j,w`, and the totals `tag:j` and `word:w`."""

    def __init__(self, tagger: HMMTagger, words: list[str], text: Text) -> None:
        self.names, self.words, self.text = tagger.labels, words, text
        self.found = tagger.counts.emission[:, [tagger.vocabulary[word] for word in words]]
        self.by_tag, self.by_word = tagger.counts.emission.sum(axis=1), self.found.sum(axis=0)
        self.tags = _commonest(self.found.sum(axis=1))
        self.cells = list(product(self.tags, range(len(words))))

    def tags_of(self, w: int) -> list[int]:
        return _commonest(self.found[:, w])

    def counts(self) -> Change:
        text, words = self.text, self.words
        tallies = {
            f"count:{j},{w}": (
                self.found[j, w],
                text("tally.emit", source=chip(self.names[j], j), to=words[w]),
            )
            for j, w in self.cells
        }
        tallies |= {f"tag:{j}": (self.by_tag[j], text("tally.total")) for j in self.tags}
        for w, total in enumerate(self.by_word):
            tallies[f"word:{w}"] = total, text("ways.word_total", word=words[w])
        notes = [Note(caption, focus=[mark]) for mark, (_, caption) in tallies.items()]
        return Change(list(tallies), [whole(int(n)) for n, _ in tallies.values()], note=notes)

    def ratios(self, way: str) -> Change:
        shares = self.found / (self.by_tag[:, None] if way == "emission" else self.by_word)
        notes = [self._ratio_note(way, *at) for at in self.cells]
        values = [shares[at] for at in self.cells]
        return Change([n.focus[0] for n in notes], [number(v, 3) for v in values], values, notes)

    def _ratio_note(self, way: str, j: int, w: int) -> Note:
        word, tag, mark = self.words[w], label(self.names[j], j), f"{way}:{j},{w}"
        event: list[Slot] = [word, tag] if way == "emission" else [tag, word]
        total = Term(f"tag:{j}" if way == "emission" else f"word:{w}")
        slots = [*event, Term(f"count:{j},{w}"), total, Term(mark)]
        caption = self.text(f"ways.{way}", word=word, label=chip(self.names[j], j))
        return Note(caption, [Line(r"P(# \mid #) = \dfrac{#}{#} = #", slots)], [mark])

    def panel(self, kind: str, *totals: str) -> Table:
        columns = range(len(self.words))
        rows: list[list[Slot]] = [
            [
                label(self.names[j], j),
                *(Term(f"{kind}:{j},{w}", tone=j) for w in columns),
                *(Term(f"tag:{j}") for _ in totals),
            ]
            for j in self.tags
        ]
        rows += [[name, *(Term(f"word:{w}") for w in columns), ""] for name in totals]
        return Table(self.text(f"ways.{kind}_table"), ["", *self.words, *totals], rows)

    def bars(self) -> Picture:
        """The first word's tags, with the two ways side by side."""
        tags = self.tags_of(0)[:_MOST_TAGS_DRAWN]
        series = [Series(self.text(f"ways.{way}_name"), tone) for tone, way in enumerate(_WAYS)]
        names = [self.names[j] for j in tags]
        figure = pairs_figure(names, series, lambda s, n: f"{_WAYS[s]}:{tags[n]},0", (350, 160))
        return Picture(self.text("ways.bars", word=self.words[0]), figure)


def _commonest(counts: Floats) -> list[int]:
    return [j for j in np.argsort(-counts, kind="stable").tolist() if counts[j]]


def _compared(right: float, wrong: float) -> list[Line]:
    return [
        Line(r"P(x \mid y) & #", [percent(right)], "row win" if right > wrong else "row"),
        Line(r"P(y \mid x) & #", [percent(wrong)], "row win" if wrong > right else "row"),
    ]


@lru_cache(maxsize=6)
def _accuracies(source: CorpusSource) -> list[float]:
    """Viterbi on held-out sentences, with the emissions as they should be and then reversed."""
    kept, held_out = split_corpus(source)
    tagger = HMMTagger.train(kept, SMOOTHING)
    codes = tagger.encode([word for sentence in held_out for word in sentence.words])
    scores = tagger.hmm.scores(codes)
    reversed_scores = replace(scores, node=log(normalise(tagger.smoothed.emission.T[codes])))
    truth = np.concatenate([sentence.labels for sentence in held_out])
    lengths = np.array([len(sentence.words) for sentence in held_out])
    guesses = (batch_paths.best_paths(each, lengths)[0] for each in (scores, reversed_scores))
    return [float(np.mean(np.take(tagger.labels, guess) == truth)) for guess in guesses]


def unseen_scene(source: CorpusSource, typed: str, text: Text) -> Scene:
    """The guess at a word's tag, sharpened by its shape and then by ever longer suffixes."""
    tagger, word = trained(source), " ".join(typed.split())
    if not word:
        raise InputError("no_observations")
    guesses = Guesses(tagger, word, text)
    chain = TaggerChain(tagger, [word], Display(text, Scale()))
    entries, likeliest = chain.emission_marks(), guesses.likeliest
    emitted = (entries.note or ())[likeliest]
    last = emitted._replace(caption=text("unseen.emission"), focus=[guesses.bars[likeliest]])
    steps = [guesses.opening(), *guesses.steps(), Step(last)]
    tags = guesses.leading(_MOST_TAGS_GUESSED)
    names, bars = [shorten(tagger.labels[j], 14) for j in tags], [guesses.bars[j] for j in tags]
    figure = columns_figure(names, [Series("", 0)], lambda s, n: bars[n], (980, 240))
    key = "unseen.title" if len(tags) == len(tagger.labels) else "unseen.title_some"
    picture = Picture(text(key, word=word, count=len(tags), total=len(tagger.labels)), figure)
    return Scene({"guess": picture}, '"guess" 1.7fr "note" 1fr / 1fr', [entries], steps)
