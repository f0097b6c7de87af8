"""HMMs as chains: one whose tables were typed, and a tagger whose tables were counted."""

from collections.abc import Sequence
from itertools import product
from typing import ClassVar

import numpy as np

from seqviz.core.arrays import Ints, log
from seqviz.core.hmm import HMM
from seqviz.core.lattice import Lattice
from seqviz.scenes.chain.view import Chain, Display
from seqviz.scenes.numerals import number
from seqviz.scenes.scene import Change, Line, Note, Panel, Slot, Table, Term
from seqviz.taggers.hmm import HMMTagger

Entry = tuple[int, ...]  # an index into one of the HMM's tables
Emitted = dict[str, int]  # the words in the emission table, each with its symbol

_COMMON_WORDS = 200
_SYMBOLS = {
    "start": r"\pi(#)",
    "transition": r"a(# \to #)",
    "stop": r"s(#)",
    "emission": r"b(# \mid #)",
}


class HMMChain(Chain):
    symbols: ClassVar[dict[str, str]] = {
        "Start": r"\pi_j",
        "Move": "a_{ij}",
        "NextMove": "a_{ij}",
        "FirstNode": r"\mul \val b_j(x_1)",
        "Node": r"\mul \val b_j(x_t)",
        "NextNode": r"\mul \val b_j(x_{t+1})",
        "Joint": "P(x, y)",
        "Through": "P(x, y_t = j)",
        "Z": "P(x)",
        "PathFactors": r"\val\pi_{y_1} \mul \val b_{y_1}(x_1) & {}\mul \val a_{y_1 y_2}"
        r" \mul \val b_{y_2}(x_2) & {}\mul \cdots",
    }

    def __init__(
        self, hmm: HMM, tones: Sequence[int], words: Sequence[str], display: Display
    ) -> None:
        self.hmm = hmm
        self.codes = self._encode(words)
        super().__init__(Lattice(hmm.states, hmm.scores(self.codes)), words, tones, display)

    def with_words(self, words: Sequence[str]) -> Chain:
        return HMMChain(self.hmm, self.tones, words, self.display)

    def alternatives(self) -> list[str]:
        return self.hmm.symbols

    def start(self, j: int) -> Term:
        return Term(f"start:{j}")

    def move(self, t: int, i: int, j: int) -> Term:
        return Term(f"transition:{i},{j}")

    def node(self, t: int, j: int) -> Term:
        return self.emission(j, self.words[t])

    def emission(self, j: int, word: str) -> Term:
        return Term(f"emission:{j},{word}")

    def stop(self, j: int) -> Term | None:
        return None if self.hmm.stop is None else Term(f"stop:{j}")

    def tables(self) -> dict[str, Panel]:
        shown, symbols = self.shown, self._symbols()
        header: list[Slot] = ["", *map(self.label, shown)]
        moves: list[list[Slot]] = [[self.text("lattice.start"), *map(self.start, shown)]]
        moves += [[self.label(i), *(self.move(0, i, j) for j in shown)] for i in shown]
        if self.has_stop:
            header.append(self.text("lattice.stop"))
            for row, stop in zip(moves, [None, *map(self.stop, shown)], strict=True):
                row.append(stop or "")
        emissions = [[self.label(j), *(self.emission(j, word) for word in symbols)] for j in shown]
        return {
            "moves": Table(self.title("hmm.transitions"), header, moves),
            "nodes": Table(self.title("hmm.emissions"), ["", *symbols], emissions),
        }

    def table_marks(self) -> list[Change]:
        labels = range(self.size)
        entries: list[tuple[str, Entry, str]] = [
            *(("start", (j,), "") for j in labels),
            *(("transition", pair, "") for pair in product(labels, labels)),
            *(("stop", (j,), "") for j in labels if self.has_stop),
        ]
        return [self._entry_marks(entries), self.emission_marks()]

    def emission_marks(self) -> Change:
        symbols, labels = self._symbols().items(), range(self.size)
        return self._entry_marks([("emission", (j, v), w) for w, v in symbols for j in labels])

    def _entry_marks(self, entries: Sequence[tuple[str, Entry, str]]) -> Change:
        notes = [self._note(*entry) for entry in entries]
        values = log([getattr(self.hmm, table)[entry] for table, entry, _ in entries]).tolist()
        marks = [note.focus[0] for note in notes]
        return Change(marks, [self.scale.show(value) for value in values], note=notes)

    def _encode(self, words: Sequence[str]) -> Ints:
        return self.hmm.encode(words)

    def _symbols(self) -> Emitted:
        return {symbol: v for v, symbol in enumerate(self.hmm.symbols)}

    def _note(self, table: str, entry: Entry, word: str) -> Note:
        names: list[Slot] = [word, self.label(entry[0])] if word else [*map(self.label, entry)]
        mark = f"{table}:{','.join(map(str, (entry[0], word) if word else entry))}"
        value = number(float(getattr(self.hmm, table)[entry]))
        other = word or self.chip(entry[-1])
        caption = self.text(f"hmm.{table}", label=self.chip(entry[0]), other=other)
        origin, working = self._origin(table, entry, value)
        latex = rf"\val {_SYMBOLS[table]} = " + (r"\ln # = #" if self.scale.logs else "#")
        line = self.scale.line(latex, *names, *[value] * self.scale.logs, Term(mark))
        return Note(self.text.joined(caption, origin), [*working, line], focus=[mark])

    def _origin(self, table: str, entry: Entry, value: str) -> tuple[str, list[Line]]:
        """Where an entry came from, in words and in arithmetic."""
        return self.text("hmm.given"), []


class TaggerChain(HMMChain):
    def __init__(self, tagger: HMMTagger, words: Sequence[str], display: Display) -> None:
        self.tagger = tagger
        super().__init__(tagger.hmm, range(len(tagger.labels)), words, display)
        smoothed = tagger.smoothed
        leaving = smoothed.transition.sum(axis=1) + smoothed.stop
        self._totals = {
            "start": [smoothed.start.sum()] * self.size,
            "transition": leaving,
            "stop": leaving,
            "emission": smoothed.emission.sum(axis=1),
        }

    def with_words(self, words: Sequence[str]) -> Chain:
        return TaggerChain(self.tagger, words, self.display)

    def alternatives(self) -> list[str]:
        """The sentence's own words, then the corpus's commonest."""
        common = np.argsort(-self.tagger.counts.emission.sum(axis=0), kind="stable")[:_COMMON_WORDS]
        return list(dict.fromkeys([*self.words, *(self.hmm.symbols[v] for v in common)]))

    def remark(self, t: int) -> str:
        return "" if self.words[t] in self.tagger.vocabulary else self.text("hmm.unseen")

    def _encode(self, words: Sequence[str]) -> Ints:
        return self.tagger.encode(words)

    def _symbols(self) -> Emitted:
        return dict(zip(self.words, self.codes.tolist(), strict=True))

    def _origin(self, table: str, entry: Entry, value: str) -> tuple[str, list[Line]]:
        tagger, caption = self.tagger, self.text("hmm.counted")
        seen = table != "emission" or entry[1] < len(tagger.vocabulary)
        count = float(getattr(tagger.counts, table)[entry]) if seen else 0
        latex, added = r"\frac{# + #}{#} = #", [number(tagger.smoothing)]
        names = [self.text("hmm.count"), self.text("hmm.smoothing")]
        if table == "emission":
            symbol = self.hmm.symbols[entry[1]]
            spelling = tagger.spelling.finest(symbol) if seen else tagger.spelling.index[symbol]
            latex = r"\frac{# + # \times #}{#} = #"
            added.append(number(float(tagger.spelling.guess[spelling, entry[0]])))
            names.append(self.text("hmm.guess"))
            if seen:
                caption = self.text("hmm.counted_word", word=symbol)
            else:
                key = (
                    "hmm.suffix" if symbol.suffix else "hmm.shape" if symbol.shape else "hmm.unlike"
                )
                caption = self.text(key, shape=symbol.shape, suffix=symbol.suffix)
        total = number(float(self._totals[table][entry[0]]), 6)
        rule = latex.removesuffix(" = #")
        slots = [*names, self.text("hmm.total"), number(count, 6), *added, total, value]
        return caption, [Line(rf"\displaystyle {rule} & \displaystyle {{}}= {latex}", slots)]
