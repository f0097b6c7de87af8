"""Training an HMM by counting: two sentences by hand, then the whole corpus, then the division."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from seqviz.core.graphs import Variable
from seqviz.data.corpus import Sentence
from seqviz.errors import InputError
from seqviz.figures.graph import edge_mark, node_mark
from seqviz.lessons import Text
from seqviz.scenes.hmm.unrolled import in_node, unrolled_figure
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

_HANDY_LENGTH, _LONGEST, _LONGEST_NAME = 5, 30, 8
_EDGE = ""  # in place of a label: before the first word, or after the last


def counting_scene(source: CorpusSource, text: Text) -> Scene:
    corpus, tagger = corpus_at(source), trained(source)
    sentences = _handy_sentences(corpus)
    length = len(sentences[0].words)
    counter = _Counter(tagger, sentences, text)
    steps = [step for sentence in sentences for step in counter.by_hand(sentence)]
    steps += [counter.whole_corpus(len(corpus)), counter.divided("move"), counter.divided("emit")]
    panels: dict[str, Panel] = {
        "sentence": Picture(text("tally.sentence"), unrolled_figure(length, 125)),
        "moves": counter.table("move"),
        "emissions": counter.table("emit"),
    }
    marks = [*map(_mark, counter.events), *(_total(*row) for row in counter.rows)]
    grid = '"sentence note" 1fr "emissions moves" 1.05fr / 2.64fr 2.26fr'
    return Scene(panels, grid, [Change(marks, ["0"] * len(marks))], steps)


def _handy_sentences(corpus: Sequence[Sentence]) -> list[Sentence]:
    """Up to two of one length, if possible with varied labels and words that fit in a node."""
    if not (short := [s for s in corpus if len(s.words) <= _LONGEST]):
        raise InputError("no_short_sentence", most=_LONGEST)
    varied = [s for s in short if len(set(s.labels)) > 1] or short
    handy = [s for s in varied if max(map(len, s.words)) <= _LONGEST_NAME] or varied
    length = min((len(s.words) for s in handy), key=lambda n: abs(n - _HANDY_LENGTH))
    alike = (s for s in handy if len(s.words) == length)
    return sorted(alike, key=lambda s: -len(set(s.labels)))[:2]


def _mark(event: Event) -> str:
    return repr(event)  # names may hold spaces, or any other separator


def _total(kind: str, source: str) -> str:
    return f"total {kind} {source}"


def _two_digits(ratio: float) -> str:
    """Narrow enough for a wide table. A last 0 stays, or 0.0195 would pass for exactly 0.02."""
    return f"{ratio:#.2g}" if 1e-4 <= ratio < 0.99 else number(ratio, 3)


def _kind(event: Event) -> str:
    kind, source, to = event
    return kind if source and to else "stop" if source else "start"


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

    def _chip(self, name: str) -> str:
        return name and chip(name, self.tagger.labels.index(name))

    def _note(self, event: Event, *lines: Line) -> Note:
        kind, source, to = event
        names = {"source": self._chip(source), "to": to if kind == "emit" else self._chip(to)}
        return Note(self.text(f"tally.{_kind(event)}", **names), lines, [_mark(event)])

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
        names = [in_node(name) for name in (*sentence.labels, *sentence.words)]
        picture = [Change([*map(node_mark, ys + xs)], names)]
        for t, (word, name) in enumerate(zip(sentence.words, sentence.labels, strict=True)):
            events = [("move", sentence.labels[t - 1] if t else _EDGE, name), ("emit", name, word)]
            events += [("move", name, _EDGE)] * (t == len(ys) - 1)
            changed = [m for event in events for m in (_mark(event), _total(*event[:2]))]
            self.seen.update(changed)
            changes = [
                Change(changed, [str(self.seen[m]) for m in changed]),
                Change([*map(_mark, events)], note=[*map(self._note, events)]),
            ]
            lit = [node_mark(ys[t]), node_mark(xs[t]), edge_mark(ys[t], xs[t])]
            lit += [edge_mark(ys[t - 1], ys[t])] * (t > 0)
            caption = self.text("tally.word", word=word, label=self._chip(name))
            note = Note(caption, [*map(self._one_more, events)], lit=lit)
            yield Step(note, picture * (t == 0) + changes)

    def _one_more(self, event: Event) -> Line:
        name, before = self.text(f"tally.{_kind(event)}_name"), self.seen[_mark(event)] - 1
        return Line("# & # + 1 = #", [name, str(before), Term(_mark(event))], "row")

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
        notes = [*map(self._note, self.events)]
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
            notes.append(self._note(event, Line(r"\dfrac{#}{#} = #", slots)))
        # A ratio near 1 would hide what the division does.
        largest = notes[max(range(len(events)), key=lambda n: ratios[n] * (ratios[n] < 0.8))]
        caption = self.text.joined(self.text(f"tally.divide_{kind}"), largest.caption)
        change = Change([*map(_mark, events)], [*map(_two_digits, ratios)], ratios, notes)
        return Step(largest._replace(caption=caption), [change])
