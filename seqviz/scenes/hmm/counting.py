"""Training an HMM by counting: two sentences by hand, then the whole corpus, then the division."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from seqviz.core import graphs
from seqviz.core.graphs import Variable
from seqviz.data.corpus import Sentence
from seqviz.errors import InputError
from seqviz.figures.canvas import shorten
from seqviz.figures.graph import edge_mark, graph_figure, node_mark
from seqviz.lessons import Text
from seqviz.scenes.numerals import number, whole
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
from seqviz.scenes.trained import CorpusSource, corpus_at, trained
from seqviz.taggers.hmm import HMMTagger

Event = tuple[str, str, str]  # "move" or "emit", from a label, to a label or a word

_HANDY_LENGTH, _LONGEST = 5, 30
_EDGE = ""  # in place of a label: before the first word, or after the last


def counting_scene(source: CorpusSource, text: Text) -> Scene:
    corpus, tagger = corpus_at(source), trained(source)
    short = [s for s in corpus if len(set(s.labels)) > 1 and max(map(len, s.words)) <= 8]
    if not (short := [sentence for sentence in short if len(sentence.words) <= _LONGEST]):
        raise InputError("no_handy_sentence", most=_LONGEST)
    length = min((len(s.words) for s in short), key=lambda n: abs(n - _HANDY_LENGTH))
    sentences = sorted(
        (s for s in short if len(s.words) == length), key=lambda s: -len(set(s.labels))
    )[:2]
    counter = _Counter(tagger, sentences, text)
    steps = [step for sentence in sentences for step in counter.by_hand(sentence)]
    steps += [counter.whole_corpus(len(corpus)), counter.divided("move"), counter.divided("emit")]
    panels: dict[str, Panel] = {
        "sentence": Picture(
            text("tally.sentence"), graph_figure(graphs.hmm(length), column=125, valued=True)
        ),
        "moves": counter.table("move"),
        "emissions": counter.table("emit"),
    }
    marks = [*map(_mark, counter.events), *(_total(*row) for row in counter.rows)]
    grid = '"sentence note" 1fr "emissions moves" 1.05fr / 2.6fr 2.3fr'
    return Scene(panels, grid, [Change(marks, ["0"] * len(marks))], steps)


def _mark(event: Event) -> str:
    return " ".join(event)


def _total(kind: str, source: str) -> str:
    return f"total {kind} {source}"


class _Counter:
    """The part of the tables that the two sentences touch."""

    def __init__(self, tagger: HMMTagger, sentences: Sequence[Sentence], text: Text) -> None:
        self.tagger, self.text, self.seen = tagger, text, Counter[str]()
        self.labels = list(dict.fromkeys(name for s in sentences for name in s.labels))
        words = list(dict.fromkeys(word for s in sentences for word in s.words))
        self.sources = {"move": [_EDGE, *self.labels], "emit": self.labels}
        self.targets = {"move": [*self.labels, _EDGE], "emit": words}
        self.rows = [(kind, source) for kind, sources in self.sources.items() for source in sources]
        self.events = [
            (kind, source, to) for kind, source in self.rows for to in self.targets[kind]
        ]

    def _name(self, name: str, edge: str) -> Slot:
        return label(name, self.tagger.labels.index(name)) if name else self.text(f"lattice.{edge}")

    def _describe(self, event: Event) -> str:
        kind, source, to = event
        chips = [
            chip(n, self.tagger.labels.index(n)) if n in self.labels else n for n in (source, to)
        ]
        key = kind if source and to else "stop" if source else "start"
        return self.text(f"tally.{key}", source=chips[0], to=to if kind == "emit" else chips[1])

    def table(self, kind: str) -> Table:
        targets = self.targets[kind]
        header = [self._name(to, "stop") if kind == "move" else to for to in targets]
        rows: list[list[Slot]] = [
            [
                self._name(source, "start"),
                *(Term(_mark((kind, source, to)), tone=0) for to in targets),
                Term(_total(kind, source)),
            ]
            for source in self.sources[kind]
        ]
        return Table(self.text(f"tally.{kind}_table"), ["", *header, self.text("tally.all")], rows)

    def by_hand(self, sentence: Sentence) -> Iterator[Step]:
        """A step for each word: the move into its label, and its emission."""
        ys, xs = ([Variable(letter, t + 1) for t in range(len(sentence.words))] for letter in "yx")
        names = [shorten(name, 8) for name in (*sentence.labels, *sentence.words)]
        picture = [Change([*map(node_mark, ys + xs)], names)]
        for t, (word, name) in enumerate(zip(sentence.words, sentence.labels, strict=True)):
            events = [("move", sentence.labels[t - 1] if t else _EDGE, name), ("emit", name, word)]
            events += [("move", name, _EDGE)] * (t == len(ys) - 1)
            changed = [m for event in events for m in (_mark(event), _total(*event[:2]))]
            self.seen.update(changed)
            lines = [
                Line(
                    "# & # + 1 = #",
                    [
                        self.text(
                            f"tally.{e[0] if e[1] and e[2] else 'stop' if e[1] else 'start'}_name"
                        ),
                        str(self.seen[_mark(e)] - 1),
                        Term(_mark(e)),
                    ],
                    "row",
                )
                for e in events
            ]
            lit = [node_mark(ys[t]), node_mark(xs[t]), edge_mark(ys[t], xs[t])] + [
                edge_mark(ys[t - 1], ys[t])
            ] * (t > 0)
            notes = [Note(self._describe(event), focus=[_mark(event)]) for event in events]
            changes = [
                Change(changed, [str(self.seen[m]) for m in changed]),
                Change([*map(_mark, events)], note=notes),
            ]
            caption = self.text(
                "tally.word", word=word, label=chip(name, self.tagger.labels.index(name))
            )
            yield Step(Note(caption, lines, lit=lit), picture * (t == 0) + changes)

    def _count(self, event: Event) -> tuple[int, int]:
        """How often the event is in the corpus, and its row's total."""
        (kind, source, to), counts, index = event, self.tagger.counts, self.tagger.labels.index
        if not source:
            return int(counts.start[index(to)]) if to else 0, int(counts.start.sum())
        i = index(source)
        if kind == "emit":
            found = counts.emission[i, self.tagger.vocabulary[to]]
        else:
            found = counts.transition[i, index(to)] if to else counts.stop[i]
        return int(found), int(counts.emission[i].sum())

    def whole_corpus(self, sentences: int) -> Step:
        counts = {_mark(e): self._count(e)[0] for e in self.events}
        totals = {_total(*e[:2]): self._count(e)[1] for e in self.events}
        notes = [Note(self._describe(event), focus=[_mark(event)]) for event in self.events]
        about = [Note(self.text("tally.total"), focus=[mark]) for mark in totals]
        changes = [
            Change(list(counts), [*map(whole, counts.values())], note=notes),
            Change(list(totals), [*map(whole, totals.values())], note=about),
        ]
        return Step(Note(self.text("tally.corpus", sentences=whole(sentences))), changes)

    def divided(self, kind: str) -> Step:
        events = [(kind, *pair) for pair in product(self.sources[kind], self.targets[kind])]
        ratios, notes = [], []
        for event in events:
            found, total = self._count(event)
            slots: list[Slot] = [whole(found), Term(_total(*event[:2])), Term(_mark(event))]
            ratios.append(found / total)
            notes.append(
                Note(self._describe(event), [Line(r"\dfrac{#}{#} = #", slots)], [_mark(event)])
            )
        largest = notes[max(range(len(events)), key=lambda n: ratios[n] * (ratios[n] < 0.8))]
        caption = f"{self.text(f'tally.divide_{kind}')} {largest.caption}"
        change = Change([*map(_mark, events)], [number(r, 3) for r in ratios], ratios, notes)
        return Step(largest._replace(caption=caption), [change])
