"""Text: each word's evidence under multinomial and under Bernoulli Naive Bayes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import log_expit

from seqviz.core import bags
from seqviz.core.arrays import log
from seqviz.core.naive_bayes import NaiveBayes
from seqviz.data.documents import Documents, parse_documents
from seqviz.figures.bars import Evidence, Series, evidence_figure
from seqviz.lessons import Text
from seqviz.scenes.class_tables import ratio
from seqviz.scenes.numerals import fixed, from_log, number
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
)

_MOST_ABSENT_LISTED = 5


class _Weighed(NamedTuple):
    """One bar: the log of how much likelier something is in the first class than in the second."""

    title: str
    value: float
    note: Note


def documents_scene(typed: str, sentence: str, text: Text) -> Scene:
    documents = parse_documents(typed)
    known, _ = documents.read(sentence)
    words, pairs = bags.vocabulary(documents.words), (documents.words, documents.labels)
    multinomial = _Judge("multinomial", bags.multinomial(*pairs, 1), documents, text)
    bernoulli = _Judge("bernoulli", bags.bernoulli(*pairs, 1), documents, text)

    present = [words.index(word) for word in dict.fromkeys(known)]
    absent = [
        bernoulli.word(2 * v + 1, w, "absent") for v, w in enumerate(words) if v not in present
    ]
    bars = {
        multinomial: [
            multinomial.word(v, words[v], "used", known.count(words[v])) for v in present
        ],
        bernoulli: [
            *(bernoulli.word(2 * v, words[v], "present") for v in present),
            *(absent if len(absent) <= _MOST_ABSENT_LISTED else [bernoulli.together(absent)]),
        ],
    }
    for judge, rows in bars.items():
        rows.insert(0, judge.prior())
        rows.append(judge.total(rows))

    every = [row for rows in bars.values() for row in rows]
    sides = [Series(str(name), c) for c, name in enumerate(multinomial.model.classes)]
    panels: dict[str, Panel] = {
        judge.kind: Picture(
            text(f"documents.{judge.kind}"),
            evidence_figure(
                [Evidence(row.title, row.note.focus[0], row.value) for row in rows],
                sides,
                reach=max(abs(row.value) for row in every),
            ),
        )
        for judge, rows in bars.items()
    }
    weighed = [*every, *absent]
    marks = Change(
        [row.note.focus[0] for row in weighed],
        [fixed(row.value) for row in weighed],
        note=[row.note for row in weighed],
        style="pending",
    )
    steps = [Step(row.note, [Change(row.note.focus, style="")]) for row in every]
    listed: list[list[Slot]] = [
        [chip(label, multinomial.model.classes.index(label)), " ".join(document)]
        for document, label in zip(*pairs, strict=True)
    ]
    panels["documents"] = Table(text("documents.training"), ["", ""], listed)
    grid = '"documents multinomial bernoulli" 1.9fr "note note note" 1fr / 0.72fr 1fr 1fr'
    return Scene(panels, grid, [marks, *multinomial.marks(), *bernoulli.marks()], steps)


@dataclass(frozen=True, eq=False)
class _Judge:
    kind: str
    model: NaiveBayes
    documents: Documents
    text: Text

    def _chip(self, c: int) -> str:
        return chip(str(self.model.classes[c]), c)

    def _own(self, c: int) -> list[list[str]]:
        pairs = zip(self.documents.words, self.documents.labels, strict=True)
        return [words for words, label in pairs if label == self.model.classes[c]]

    def marks(self) -> list[Change]:
        """Each probability, as its count over its total."""
        words, changes = bags.vocabulary(self.documents.words), []
        for c in 0, 1:
            counts = bags.word_counts(words, self._own(c))
            if self.kind == "multinomial":
                tallies, total, kinds = counts.sum(axis=0), counts.sum(), len(words)
                keys = [("count_used", word) for word in words]
            else:
                having = (counts > 0).sum(axis=0)
                tallies, total, kinds = np.c_[having, len(counts) - having].ravel(), len(counts), 2
                keys = [(key, word) for word in words for key in ("count_present", "count_absent")]
            names, notes = [f"{self.kind}:{c},{k}" for k in range(len(keys))], []
            for name, tally, (key, word) in zip(names, tallies, keys, strict=True):
                latex, slots = ratio(number(tally), number(total), 1, kinds)
                caption = self.text(f"documents.{key}", word=word, label=self._chip(c))
                notes.append(Note(caption, [Line(latex + " = #", [*slots, Term(name)])]))
            changes.append(Change(names, [*map(number, self.model.table[c])], note=notes))
        return changes

    def prior(self) -> _Weighed:
        mark, sizes = f"{self.kind}:prior", [str(len(self._own(c))) for c in (0, 1)]
        caption = self.text("documents.prior", first=self._chip(0), second=self._chip(1))
        note = Note(caption, [Line(r"\ln(\dfrac{#}{#}) = #", [*sizes, Term(mark)])], [mark])
        return _Weighed(
            self.text("classify.prior"), float(-np.diff(log(self.model.prior))[0]), note
        )

    def word(self, column: int, word: str, how: str, times: int = 1) -> _Weighed:
        mark = f"{self.kind}:word,{column}"
        slots: list[Slot] = [*(Term(f"{self.kind}:{c},{column}") for c in (0, 1)), Term(mark)]
        repeat = rf"{times} \times " * (times > 1)
        value = times * float(-np.diff(log(self.model.table[:, column]))[0])
        caption = self.text(
            f"documents.{how}", word=word, first=self._chip(0), second=self._chip(1)
        )
        note = Note(caption, [Line(repeat + r"\ln(\dfrac{#}{#}) = #", slots)], [mark])
        title = self.text("documents.no", word=word) if how == "absent" else word
        return _Weighed(title + f" × {times}" * (times > 1), value, note)

    def together(self, rows: Sequence[_Weighed]) -> _Weighed:
        title = self.text("documents.others", count=len(rows))
        note = Note(
            self.text("documents.all_absent"), [self._sum(rows, "absent")], [f"{self.kind}:absent"]
        )
        return _Weighed(title, sum(row.value for row in rows), note)

    def total(self, rows: Sequence[_Weighed]) -> _Weighed:
        value, mark = sum(row.value for row in rows), f"{self.kind}:total"
        share = from_log(float(log_expit(value)), 3)
        first = Term(text=str(self.model.classes[0]), tone=0)
        posterior = Line(
            r"P(# \mid x) & {}= 1 \div (1 + \exp(-(#))) & {}= #", [first, Term(mark), share]
        )
        key = "documents.tie" if abs(value) < 1e-12 else "documents.verdict"
        caption = self.text(key, label=self._chip(int(value < 0)))
        note = Note(caption, [self._sum(rows, "total"), posterior], [mark])
        return _Weighed(self.text("documents.total"), value, note)

    def _sum(self, rows: Sequence[_Weighed], name: str) -> Line:
        terms = [Term(row.note.focus[0]) for row in rows]
        latex = " & {}+ ".join("(#)" if row.value < 0 else "#" for row in rows)
        return Line(latex + " & {}= #", [*terms, Term(f"{self.kind}:{name}")])
