"""An HMM as the reader typed it. Every cell stays text, so a mistake in one loses no other."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import count
from typing import Any, Literal, NamedTuple, Self

from seqviz.data.numerals import read_number
from seqviz.errors import InputError

Cells = tuple[tuple[str, ...], ...]
TableName = Literal["start", "transition", "emission"]

MOST_STATES, MOST_SYMBOLS = 20, 30


class Rescaled(NamedTuple):
    """A row that did not sum to 1, and was divided by its total."""

    table: TableName
    state: str
    total: float


class Probabilities(NamedTuple):
    start: list[float]
    transition: list[list[float]]
    emission: list[list[float]]
    stop: list[float] | None
    rescaled: list[Rescaled]


@dataclass(frozen=True)
class Draft:
    states: tuple[str, ...]
    symbols: tuple[str, ...]
    colours: tuple[int, ...]  # so that a state keeps its own when another is removed
    start: tuple[str, ...]
    transition: Cells
    emission: Cells
    stop: tuple[str, ...] | None
    observations: str
    excerpt: bool = False  # of larger tables, so never rescaled

    @classmethod
    def of(
        cls,
        states: Sequence[str],
        symbols: Sequence[str],
        colours: Sequence[int],
        tables: Sequence[Any],
        words: Sequence[str],
    ) -> Self:
        """From numbers: `tables` are start, transition, emission, and stop or None."""
        start, transition, emission, stop = tables
        return cls(
            tuple(states),
            tuple(symbols),
            tuple(colours),
            _typed(start),
            tuple(map(_typed, transition)),
            tuple(map(_typed, emission)),
            None if stop is None else _typed(stop),
            " ".join(words),
        )

    def with_cell(self, table: str, row: int, column: int, typed: str) -> Self:
        def put(cells: Sequence[Any], at: int, new: object) -> tuple[Any, ...]:
            return (*cells[:at], new, *cells[at + 1 :])

        old = getattr(self, table)
        new = typed if isinstance(old[row], str) else put(old[row], column, typed)
        changes: dict[str, Any] = {table: put(old, row, new)}
        return replace(self, **changes)

    def probabilities(self) -> Probabilities:
        """Read every cell, and make each row sum to 1."""
        rescaled: list[Rescaled] = []

        def read(
            table: TableName, state: str, cells: Sequence[str], to: Sequence[str]
        ) -> list[float]:
            row = [_read_cell(table, state, *pair) for pair in zip(to, cells, strict=True)]
            if self.excerpt or abs(sum(row) - 1) < 1e-9:
                return row
            if sum(row) == 0:
                raise InputError(f"zero_{table}", state=state)
            rescaled.append(Rescaled(table, state, sum(row)))
            return [value / sum(row) for value in row]

        size, start = len(self.states), read("start", "", self.start, self.states)
        leaving, emission = [], []
        for i, state in enumerate(self.states):
            cells = self.transition[i] + ((self.stop[i],) if self.stop else ())
            leaving.append(read("transition", state, cells, (*self.states, "stop")[: len(cells)]))
            emission.append(read("emission", state, self.emission[i], self.symbols))
        stop = [row[size] for row in leaving] if self.stop else None
        return Probabilities(start, [row[:size] for row in leaving], emission, stop, rescaled)

    def words(self) -> list[str]:
        """The observations, parted by spaces or commas, or run together if single characters."""
        words = []
        for chunk in self.observations.split():
            for piece in [chunk] if chunk in self.symbols else re.findall("[^,，、]+", chunk):
                together = piece not in self.symbols and set(piece) <= set(self.symbols)
                words += list(piece) if together else [piece]
        return words

    def with_states(self, typed: str) -> Self:
        """Add, remove, rename or reorder states. A new one has even rows, and no way into it."""
        names = _names(typed, "states", MOST_STATES)
        old = _match(self.states, names)
        spare = (c for c in count() if c not in {self.colours[i] for i in old if i is not None})
        leaving = f"1/{len(names) + bool(self.stop)}"
        emitting = (f"1/{len(self.symbols)}",) * len(self.symbols)
        return replace(
            self,
            states=names,
            colours=tuple(next(spare) if i is None else self.colours[i] for i in old),
            start=_pick(self.start, old, "0"),
            transition=tuple(
                (leaving,) * len(names) if i is None else _pick(self.transition[i], old, "0")
                for i in old
            ),
            emission=tuple(emitting if i is None else self.emission[i] for i in old),
            stop=self.stop and _pick(self.stop, old, leaving),
        )

    def with_symbols(self, typed: str) -> Self:
        """Add, remove, rename or reorder symbols. The observations follow a renaming."""
        names = _names(typed, "symbols", MOST_SYMBOLS)
        old = _match(self.symbols, names)
        renamed = {
            self.symbols[v]: name for v, name in zip(old, names, strict=True) if v is not None
        }
        return replace(
            self,
            symbols=names,
            emission=tuple(_pick(row, old, "0") for row in self.emission),
            observations=" ".join(renamed.get(word, word) for word in self.words()),
        )

    def renamed(self, names: Mapping[str, str]) -> Self:
        """States and symbols take their new `names`, except one that is already in use."""

        def rename(old: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name if names.get(name, name) in old else names[name] for name in old)

        draft, symbols = replace(self, states=rename(self.states)), rename(self.symbols)
        if symbols == self.symbols:
            return draft
        new = dict(zip(self.symbols, symbols, strict=True))
        words = (new.get(word, word) for word in self.words())
        return replace(draft, symbols=symbols, observations=" ".join(words))

    def with_stop(self, wanted: bool) -> Self:
        return replace(self, stop=(self.stop or ("0.1",) * len(self.states)) if wanted else None)


def _typed(row: Sequence[float | str]) -> tuple[str, ...]:
    return tuple(cell if isinstance(cell, str) else f"{cell:.12g}" for cell in row)


def _read_cell(table: TableName, state: str, column: str, cell: str) -> float:
    value = read_number(cell)
    if value is None or value < 0:
        raise InputError(f"bad_{table}_cell", state=state, column=column, cell=cell)
    return value


def _names(typed: str, kind: str, most: int) -> tuple[str, ...]:
    """Parted by spaces. A comma after a name is dropped, but a comma alone is a name."""
    names = tuple(name.rstrip(",，、") or name for name in typed.split())
    if not names:
        raise InputError(f"no_{kind}")
    if len(names) > most:
        raise InputError(f"too_many_{kind}", limit=most)
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError("repeated_name", name=name)
    return names


def _match(before: Sequence[str], after: Sequence[str]) -> list[int | None]:
    """The old index of each name. A new name in the place of a vanished one is a renaming."""
    old = [before.index(name) if name in before else None for name in after]
    for _, i1, i2, j1, j2 in SequenceMatcher(a=before, b=after).get_opcodes():
        vanished = [i for i in range(i1, i2) if before[i] not in after]
        new = [j for j in range(j1, j2) if old[j] is None]
        for i, j in zip(vanished, new, strict=False):
            old[j] = i
    return old


def _pick(cells: Sequence[str], old: Sequence[int | None], fresh: str) -> tuple[str, ...]:
    return tuple(fresh if index is None else cells[index] for index in old)
