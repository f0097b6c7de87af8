"""A table made ready for the scenes: read, binned, checked, and counted by its labels."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from seqviz.core import naive_bayes
from seqviz.core.arrays import Ints
from seqviz.core.categories import Categories, Indicators
from seqviz.core.naive_bayes import Counts, NaiveBayes, count_labelled, m_step
from seqviz.data.bins import Bins
from seqviz.data.catalogue import CATALOGUE
from seqviz.data.own import OwnTable
from seqviz.data.table import Table, parse_table, read_table, split_row
from seqviz.data.wording import words_of
from seqviz.errors import InputError
from seqviz.figures.bars import Series
from seqviz.scenes.class_tables import abridged, column_names
from seqviz.scenes.scene import Term, chip, label


class RealTable(NamedTuple):
    """A table of the catalogue, with its columns and labels named in a language."""

    name: str
    language: str

    def read(self) -> Table:
        table, words = read_table(CATALOGUE[self.name].path), words_of(self.name, self.language)
        columns = [words.get(name, name) for name in table.columns]
        return Table(columns, table.rows, [name and words.get(name, name) for name in table.labels])


TableSource = str | RealTable | OwnTable  # typed, from the catalogue, or loaded
Binned = tuple[Bins, Table, Categories]
Key = TypeVar("Key")
Value = TypeVar("Value")

MOST_TYPED_ROWS, MOST_VALUES, MOST_CLASSES = 1000, 150, 6


@dataclass(frozen=True, eq=False)
class Labelled:
    raw: Table  # as it was written
    bins: Bins
    table: Table  # with measurements put into bins
    categories: Categories
    indicators: Indicators
    classes: list[str]
    counts: Counts

    @cached_property
    def cells(self) -> Ints:
        """The column of each row's value for each feature, or -1."""
        return self.categories.columns(self.table.rows)

    @cached_property
    def labels(self) -> Ints:
        return np.array([self.classes.index(str(name)) for name in self.table.labels])

    @cached_property
    def names(self) -> dict[int, str]:
        return column_names(self.table.columns, self.categories)

    @property
    def series(self) -> list[Series]:
        return [Series(name, c) for c, name in enumerate(self.classes)]

    def model(self, smoothing: float, smooth_prior: bool = False) -> NaiveBayes:
        return m_step(
            self.classes, self.categories, self.counts, smoothing, smoothing * smooth_prior
        )

    def spread(self, most: int) -> list[int]:
        """At most so many rows, evenly spread."""
        size = len(self.labels)
        return [round(n) for n in np.linspace(0, size - 1, min(most, size))]

    def excerpt(self, rows: int, features: int) -> "Labelled":
        """At most so many rows, evenly spread, and the first features, counted afresh."""
        kept = self.spread(rows)
        cells = [self.table.rows[n][:features] for n in kept]
        table = Table(self.table.columns[:features], cells, [self.table.labels[n] for n in kept])
        categories = Categories(self.categories.values[:features])
        indicators = categories.indicators(cells)
        counts = naive_bayes.count(indicators, np.eye(len(self.classes))[self.labels[kept]])
        return Labelled(self.raw, self.bins, table, categories, indicators, self.classes, counts)

    def read_query(self, typed: str) -> list[str | None]:
        """A typed row, in the table's own spelling and bins."""
        cells = split_row(typed, len(self.table.columns))
        spellings = [{v.casefold(): v for v in values} for values in self.categories.values]
        return [
            cell if cell is None or cell in values else known.get(cell.casefold(), cell)
            for cell, values, known in zip(
                self.bins.row(cells), self.categories.values, spellings, strict=True
            )
        ]

    def row_columns(self, n: int) -> list[int]:
        """The columns of row n's values, without its missing cells."""
        return [k for k in self.cells[n].tolist() if k >= 0]

    def query_columns(self, typed: str) -> list[int]:
        """The columns of a typed row's values, without those that are missing or unknown."""
        return [k for k in self.categories.columns([self.read_query(typed)])[0].tolist() if k >= 0]

    def label(self, c: int) -> Term:
        return label(abridged(self.classes[c], 14), c)

    def chip(self, c: int) -> str:
        return chip(abridged(self.classes[c], 14), c)


def while_alive(work: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """Cache what is made from a table for as long as the table lives: it may be a visitor's."""
    return cached(WeakKeyDictionary(), key=lambda table: table, lock=Lock())(work)


def labelled(source: TableSource) -> Labelled:
    """In typed text, the last column is the label."""
    return _loaded(source) if isinstance(source, OwnTable) else _public(source)


def binned(raw: Table) -> Binned:
    """The table with its measurements in bins, if it is small enough to draw."""
    if not raw.columns:
        raise InputError("no_features")
    bins = Bins.of(raw)
    table = bins.table(raw)
    found = enumerate(Categories.of(table.rows).values)
    values = [bins.names(j) if j in bins.cuts else seen for j, seen in found]
    sizes = dict(zip(table.columns, map(len, values), strict=True))
    if (total := sum(sizes.values())) > MOST_VALUES:
        name = max(sizes, key=sizes.__getitem__)
        raise InputError("too_many_values", found=total, limit=MOST_VALUES, name=name)
    if not all(sizes.values()):
        raise InputError("empty_column", name=min(sizes, key=sizes.__getitem__))
    return bins, table, Categories(values)


@while_alive
def _loaded(own: OwnTable) -> Labelled:
    return _counted(own.labelled())


@lru_cache(maxsize=16)
def _public(source: str | RealTable) -> Labelled:
    if isinstance(source, RealTable):
        return _counted(source.read())
    raw = parse_table(source.splitlines(), -1)
    if len(raw.rows) > MOST_TYPED_ROWS:
        raise InputError("table_too_large", rows=MOST_TYPED_ROWS, values=MOST_VALUES)
    return _counted(raw)


def _counted(raw: Table) -> Labelled:
    if not raw.rows:
        raise InputError("no_label_column")
    bins, table, categories = binned(raw)
    if not 2 <= (found := len(set(table.labels) - {None})) <= MOST_CLASSES:
        raise InputError("class_count", found=found, most=MOST_CLASSES)
    indicators = categories.indicators(table.rows)
    classes, counts = count_labelled(indicators, table.labels)
    return Labelled(raw, bins, table, categories, indicators, classes, counts)
