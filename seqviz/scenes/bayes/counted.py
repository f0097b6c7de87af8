"""A labelled table, counted: what the Naive Bayes scenes draw, with a note for each number."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from pathlib import Path

import numpy as np

from seqviz.core import naive_bayes
from seqviz.core.arrays import Ints
from seqviz.core.categories import Categories
from seqviz.core.naive_bayes import Counts, NaiveBayes, count_labelled, m_step
from seqviz.data.bins import Bins
from seqviz.data.own import OwnTable
from seqviz.data.table import Table, parse_table, read_table, split_row
from seqviz.errors import InputError
from seqviz.figures.bars import Series
from seqviz.lessons import Text
from seqviz.scenes.class_tables import column_names, count, ratio, theta
from seqviz.scenes.numerals import number, whole
from seqviz.scenes.scene import Change, Line, Note, Term, chip, label

TableSource = str | Path | OwnTable  # typed, from the catalogue, or loaded

MOST_TYPED_ROWS, MOST_VALUES, MOST_CLASSES = 1000, 150, 6


@dataclass(frozen=True, eq=False)
class Labelled:
    raw: Table  # as it was written
    bins: Bins
    table: Table  # with measurements put into bins
    categories: Categories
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

    def excerpt(self, rows: int, features: int) -> "Labelled":
        """At most so many rows, evenly spread, and the first features, counted afresh."""
        kept = np.unique(np.linspace(0, len(self.labels) - 1, rows).round().astype(int)).tolist()
        cells = [self.table.rows[n][:features] for n in kept]
        table = Table(self.table.columns[:features], cells, [self.table.labels[n] for n in kept])
        categories = Categories(self.categories.values[:features])
        counts = naive_bayes.count(
            categories.indicators(cells), np.eye(len(self.classes))[self.labels[kept]]
        )
        return replace(self, table=table, categories=categories, counts=counts)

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

    def label(self, c: int) -> Term:
        return label(self.classes[c], c)

    def chip(self, c: int) -> str:
        return chip(self.classes[c], c)


@lru_cache(maxsize=16)
def labelled(source: TableSource) -> Labelled:
    """In typed text, the last column is the label."""
    if isinstance(source, str):
        raw = parse_table(source.splitlines(), -1)
    else:
        raw = read_table(source) if isinstance(source, Path) else source.labelled()
    if not raw.rows:
        raise InputError("no_label_column")
    if isinstance(source, str) and len(raw.rows) > MOST_TYPED_ROWS:
        raise InputError("table_too_large", rows=MOST_TYPED_ROWS, values=MOST_VALUES)
    if not raw.columns:
        raise InputError("no_features")
    bins = Bins.of(raw)
    table = bins.table(raw)
    found = enumerate(Categories.of(table.rows).values)
    values = [bins.names(j) if j in bins.cuts else seen for j, seen in found]
    categories = Categories(values)
    check_values(table, categories)
    if not 2 <= len(set(table.labels) - {None}) <= MOST_CLASSES:
        raise InputError("class_count", found=len(set(table.labels) - {None}), most=MOST_CLASSES)
    classes, counts = count_labelled(categories.indicators(table.rows), table.labels)
    return Labelled(raw, bins, table, categories, classes, counts)


def check_values(table: Table, categories: Categories) -> None:
    sizes = dict(zip(table.columns, map(len, categories.values), strict=True))
    if (found := sum(sizes.values())) > MOST_VALUES:
        name = max(sizes, key=sizes.__getitem__)
        raise InputError("too_many_values", found=found, limit=MOST_VALUES, name=name)
    if not all(sizes.values()):
        raise InputError("empty_column", name=min(sizes, key=sizes.__getitem__))


@dataclass(frozen=True)
class Fitted:
    """The tables for one amount of smoothing. `prefix` keeps apart the marks of two amounts."""

    data: Labelled
    smoothing: float
    smooth_prior: bool
    text: Text
    prefix: str = ""

    @cached_property
    def model(self) -> NaiveBayes:
        return self.data.model(self.smoothing, self.smooth_prior)

    @cached_property
    def _totals(self) -> list[list[float]]:
        totals: list[list[float]] = self.data.categories.totals(self.data.counts.values).tolist()
        return totals

    def prior(self, c: int) -> Term:
        return Term(f"{self.prefix}prior:{c}")

    def theta(self, c: int, column: int) -> Term:
        return Term(self.prefix + theta(c, column))

    def count_marks(self) -> list[Change]:
        data, classes = self.data, range(len(self.data.classes))
        entries = list(product(classes, data.names))
        return [
            Change(
                [count(*at) for at in entries],
                [whole(int(data.counts.values[at])) for at in entries],
                note=[count_note(data, *at, self.text) for at in entries],
            ),
            Change(
                [f"size:{c}" for c in classes],
                [whole(int(size)) for size in data.counts.classes],
                note=[count_note(data, c, None, self.text) for c in classes],
            ),
        ]

    def prior_marks(self) -> Change:
        values = self.model.prior.tolist()
        notes = [self._prior_note(c) for c in range(len(values))]
        return Change([note.focus[0] for note in notes], [*map(number, values)], values, notes)

    def table_marks(self, feature: int | None = None) -> Change:
        """One feature's probabilities, or all of them."""
        owner = self.data.categories.feature
        columns = [k for k in self.data.names if feature in (None, owner[k])]
        entries = list(product(range(len(self.data.classes)), columns))
        values = [float(self.model.table[at]) for at in entries]
        notes = [self.theta_note(*at) for at in entries]
        return Change([note.focus[0] for note in notes], [*map(number, values)], values, notes)

    def marks(self) -> list[Change]:
        return [*self.count_marks(), self.prior_marks(), self.table_marks()]

    def _prior_note(self, c: int) -> Note:
        data, added = self.data, self.smoothing * self.smooth_prior
        latex, slots = ratio(Term(f"size:{c}"), whole(len(data.labels)), added, len(data.classes))
        line = Line(f"P(#) & {{}}= {latex} = #", [data.label(c), *slots, self.prior(c)])
        return Note(
            self.text("bayes.prior", label=data.chip(c)), [line], [f"{self.prefix}prior:{c}"]
        )

    def theta_note(self, c: int, column: int) -> Note:
        data, name, total = self.data, self.data.names[column], self._totals[c][column]
        kinds = len(data.categories.values[data.categories.feature[column]])
        below = Term(f"size:{c}") if total == data.counts.classes[c] else whole(int(total))
        latex, slots = ratio(Term(count(c, column)), below, self.smoothing, kinds)
        key = "bayes.theta" if isinstance(below, Term) else "bayes.theta_gaps"
        if not total + self.smoothing:
            latex, slots, key = r"\dfrac{1}{#}", [str(kinds)], "bayes.theta_unknown"
        line = Line(
            rf"P(# \mid #) & {{}}= {latex} = #",
            [name, data.label(c), *slots, self.theta(c, column)],
        )
        caption = self.text(key, value=name, label=data.chip(c))
        return Note(caption, [line], [self.prefix + theta(c, column)])


def count_note(data: Labelled, c: int, column: int | None, text: Text, rows: int = 0) -> Note:
    """A count, which lights those of the first `rows` rows that are in it."""
    counted, feature = data.labels[:rows] == c, -1
    mark, caption = f"size:{c}", text("bayes.size", label=data.chip(c))
    if column is not None:
        feature = int(data.categories.feature[column])
        counted &= data.cells[:rows, feature] == column
        mark = count(c, column)
        caption = text("bayes.count", value=data.names[column], label=data.chip(c))
    lit = [f"cell:{n},{j}" for n in np.flatnonzero(counted) for j in (feature, -1)]
    return Note(caption, [Line("#", [Term(mark)])], [mark], lit)
