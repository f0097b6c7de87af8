"""Data that a visitor has loaded. Each is equal only to itself, so no cache can mix two up."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from seqviz.data.corpus import Sentence
from seqviz.data.spans import task_of
from seqviz.data.table import Table


@dataclass(frozen=True, eq=False)
class Corpus:
    name: str
    sentences: list[Sentence]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(label for sentence in self.sentences for label in sentence.labels)

    @cached_property
    def labels(self) -> list[str]:
        return sorted(self.counts)

    @property
    def tokens(self) -> int:
        return self.counts.total()

    @property
    def task(self) -> str:
        return task_of(self.labels)


@dataclass(frozen=True, eq=False)
class OwnTable:
    name: str
    table: Table

    def labelled(self) -> Table:
        """Only the rows that have a label."""
        kept = [n for n, label in enumerate(self.table.labels) if label is not None]
        rows, labels = self.table.rows, self.table.labels
        return Table(self.table.columns, [rows[n] for n in kept], [labels[n] for n in kept])


@dataclass(frozen=True, eq=False)
class Prose:
    name: str
    text: str
