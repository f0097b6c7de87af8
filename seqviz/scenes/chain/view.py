"""A lattice as the scenes see it: its words, its rows, and where each of its factors comes from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np

from seqviz.core import paths
from seqviz.core.lattice import Lattice
from seqviz.figures.bars import Series
from seqviz.figures.canvas import text_width
from seqviz.figures.lattice import FULL, Column, Row, Size, cell, lattice_figure
from seqviz.lessons import Text
from seqviz.scenes.notation import Scale
from seqviz.scenes.scene import Change, Line, Link, Panel, Picture, Slot, Term, chip, label

HOPELESS = 0.005  # a label whose marginal never reaches this may be hidden
MOST_POSITIONS_SPELLED_OUT = 12

WITH_TABLES = '"lattice note note" 1.45fr "lattice moves nodes" 1fr / '
_WITH_WIDE_TABLES = '"lattice note" 1fr "moves note" 0.07fr "moves nodes" 0.94fr / 2.9fr 2fr'
_ROWS_WITH_WIDE_TABLES = range(5, 8)  # more would leave the lattice no room above them
WITH_LIST = '"lattice note" 1.2fr "lattice list" 1fr / 2.9fr 2fr'


@dataclass(frozen=True)
class Display:
    """How the reader wants a lattice shown."""

    text: Text
    scale: Scale
    hide_hopeless: bool = False


class Chain(ABC):
    """A model supplies its lattice, its tables, and a term for each factor of a path.

    It also supplies its notation, as the meaning of the macros that the scenes' formulas use, and
    its `dialects`: the tables of text whose captions replace the HMM's.
    """

    symbols: ClassVar[dict[str, str]]
    dialects: ClassVar[tuple[str, ...]] = ()
    widths: ClassVar[str] = "2.9fr 1fr 1fr"  # of the lattice and the two tables beside it

    def __init__(
        self, lattice: Lattice, words: Sequence[str], tones: Sequence[int], display: Display
    ) -> None:
        self.lattice, self.words, self.tones, self.display = lattice, words, tones, display
        self.scores, self.text = lattice.scores, Text(display.text.language, self.dialects)
        self.scale = Scale(display.scale.logs, tuple(self.symbols.items()))
        self.length, self.size = len(self.scores.node), len(lattice.labels)
        self._labels = [label(*series) for series in self.series(range(self.size))]
        self._chips = [chip(*series) for series in self.series(range(self.size))]

    @abstractmethod
    def start(self, j: int) -> Term: ...

    @abstractmethod
    def move(self, t: int, i: int, j: int) -> Term:
        """From label i at position t to label j at the next."""

    @abstractmethod
    def node(self, t: int, j: int) -> Term | None:
        """None if the model has no factor for a node alone."""

    @abstractmethod
    def stop(self, j: int) -> Term | None:
        """None if the model has no stop factor."""

    @abstractmethod
    def tables(self) -> dict[str, Panel]:
        """The panels "moves" and "nodes"."""

    @abstractmethod
    def table_marks(self) -> list[Change]:
        """The value and the explanation of every factor."""

    @abstractmethod
    def with_words(self, words: Sequence[str]) -> "Chain":
        """The same model on other observations."""

    def own(self, t: int, j: int) -> list[Slot]:
        """A node's factor, as a list that may be empty."""
        term = self.node(t, j)
        return [term] if term else []

    def added(self, path: Sequence[int], t: int) -> list[Slot]:
        """The factors that a path gains at a position: the way in, the node, and any stop."""
        j = path[t]
        stop = self.stop(j) if t == self.length - 1 else None
        entering = self.move(t - 1, path[t - 1], j) if t else self.start(j)
        return [entering, *self.own(t, j), *([stop] if stop else [])]

    def alternatives(self) -> list[str]:
        """Observations that the reader may swap in."""
        return list(dict.fromkeys(self.words))

    def remark(self, t: int) -> str:
        """A word or two to put above a column."""
        return ""

    @property
    def has_stop(self) -> bool:
        return self.stop(0) is not None

    @property
    def possible(self) -> bool:
        return self.lattice.log_z > -np.inf

    @cached_property
    def shown(self) -> list[int]:
        """The labels that get a row. Hidden ones still take part in every sum and maximum."""
        if not (self.display.hide_hopeless and self.possible):
            return list(range(self.size))
        hopeful = np.flatnonzero(self.lattice.marginals.max(axis=0) >= HOPELESS).tolist()
        return sorted({*hopeful, *self.lattice.best_indices, *paths.greedy(self.scores)})

    @cached_property
    def row_latex(self) -> dict[int, str]:
        """A label, the product of n factors, and its value unless that is the one factor."""
        products = {n: r" \mul ".join("#" * n) + " & {}= #" * (n > 1) for n in (1, 2, 3)}
        return {n: self.scale.line(f"# & {product}").latex for n, product in products.items()}

    def among(self, labels: Sequence[int]) -> Self:
        """The same chain, with every path through another label ruled out."""
        narrowed, allowed = copy(self), np.isin(range(self.size), labels)
        narrowed.scores = replace(self.scores, node=np.where(allowed, self.scores.node, -np.inf))
        narrowed.lattice, narrowed.shown = (
            Lattice(self.lattice.labels, narrowed.scores),
            list(labels),
        )
        return narrowed

    def along(self, *routes: Sequence[int]) -> Self:
        """The same chain, which need only explain the moves that leave these paths."""
        return self

    def prefix(self, length: int) -> Self:
        """The first positions, with the scores that they have in the whole sequence."""
        head = copy(self)
        head.words, head.length, head.scores = (
            self.words[:length],
            length,
            self.scores.prefix(length),
        )
        head.lattice = Lattice(self.lattice.labels, head.scores)
        return head

    def cells(self) -> Iterator[tuple[int, int]]:
        return ((t, j) for t in range(self.length) for j in self.shown)

    def name(self, j: int) -> str:
        return str(self.lattice.labels[j])

    def label(self, j: int) -> Term:
        return self._labels[j]

    def chip(self, j: int) -> str:
        return self._chips[j]

    def spell(self, path: Sequence[int]) -> str:
        """A path's labels, cut short if it is long."""
        names = [self.chip(j) for j in path[:MOST_POSITIONS_SPELLED_OUT]]
        return " ".join(names) + (" …" if len(path) > len(names) else "")

    def say(self, key: str, t: int, j: int, **values: Any) -> str:
        """A caption about one cell."""
        return self.text(key, t=t + 1, word=self.words[t], label=self.chip(j), **values)

    def title(self, key: str) -> str:
        """A table's title, which says so if its numbers are logs."""
        return self.text(key + "_logs" * self.scale.logs)

    def series(self, labels: Iterable[int]) -> list[Series]:
        return [Series(self.name(j), self.tones[j]) for j in labels]

    def picture(
        self,
        title: str,
        values: Sequence[str] = (),
        size: Size = FULL,
        rows: Sequence[int] | None = None,
        footer_title: str = "",
    ) -> Picture:
        """The lattice, with cells wide enough for the values that they will hold."""
        widest = max(values, key=len, default="")
        size = size._replace(cell=round(max(44, text_width(widest, 15) + 12)))
        columns = [Column(word, self.remark(t)) for t, word in enumerate(self.words)]
        drawn = [Row(j, self.name(j), self.tones[j]) for j in rows or self.shown]
        allowed = self.scores.moves > -np.inf
        title += f" {self.text('lattice.in_logs')}" * self.scale.logs
        return Picture(title, lattice_figure(columns, drawn, size, footer_title, allowed))

    @property
    def layout(self) -> tuple[str, Size]:
        """The grid of the lattice, the note and the two tables; and the lattice's room in it."""
        if len(self.shown) in _ROWS_WITH_WIDE_TABLES:
            return _WITH_WIDE_TABLES, Size(height=205)
        scrolling = len(self.shown) > _ROWS_WITH_WIDE_TABLES[-1]  # wider tables would not help
        return WITH_TABLES + (Chain.widths if scrolling else self.widths), FULL

    def product(self, path: Sequence[int], result: Slot) -> Line:
        """Every factor of a path in order, and what they come to."""
        spelled = range(min(len(path), MOST_POSITIONS_SPELLED_OUT))
        slots = [factor for t in spelled for factor in self.added(path, t)]
        return self.multiplied([*slots, *["⋯"] * (len(path) > len(spelled))], result)

    def multiplied(self, factors: Sequence[Slot], result: Slot) -> Line:
        latex = r" & {}\mul ".join("#" * len(factors)) + " & {}= #"
        return self.scale.line(latex, *factors, result)


def path_cells(path: Sequence[int]) -> list[str]:
    return [cell(t, j) for t, j in enumerate(path)]


def path_links(path: Sequence[int], style: str) -> list[Link]:
    return [Link(a, b, style) for a, b in pairwise(path_cells(path))]
