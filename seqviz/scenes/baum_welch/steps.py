"""A run of Baum-Welch as steps: the guess, then E and M in turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import Any

from seqviz.core.em import EMStep
from seqviz.core.hmm import HMM
from seqviz.core.hmm_counts import ExpectedCounts
from seqviz.core.lattice import Lattice
from seqviz.figures import theme
from seqviz.figures.chart import Chart
from seqviz.figures.lattice import cell
from seqviz.lessons import Text
from seqviz.scenes.baum_welch.notes import Entry, Notes
from seqviz.scenes.climbs import climb_chart, likelihood_text
from seqviz.scenes.numerals import from_log, number
from seqviz.scenes.scene import Change, Line, Link, Note, Slot, Step, Table, Term, draw

Round = EMStep[HMM, ExpectedCounts]

_EVERY_ROUND_UP_TO = 10


def value(tables: Any, entry: Entry) -> float:
    """An entry of an HMM, or of its counts."""
    table = getattr(tables, entry.table)
    return float(table[entry.state, entry.to] if table.ndim == 2 else table[entry.state])


@dataclass(frozen=True)
class Run:
    rounds: Sequence[Round]
    sequences: Sequence[Sequence[str]]
    tones: Sequence[int]
    text: Text
    digits: int = 3

    @cached_property
    def notes(self) -> Notes:
        hmm = self.rounds[0].model
        codes = hmm.encode(self.sequences[0]).tolist()
        return Notes(hmm, self.tones, codes, len(self.sequences) > 1, self.text)

    @cached_property
    def shown(self) -> list[int]:
        """Every round of a short run. Of a long one, the first few and then ever fewer."""
        last = len(self.rounds) - 1
        if last <= _EVERY_ROUND_UP_TO:
            return list(range(last + 1))
        return sorted({0, 1, 2, 3, *(round(last * (n / 12) ** 1.5) for n in range(13))})

    @cached_property
    def _cells(self) -> list[tuple[int, int]]:
        return list(product(range(len(self.notes.codes)), self.notes.states))

    @cached_property
    def _tallest(self) -> float:
        return max(float(step.model.emission.max()) for step in self.rounds)

    def table(self, title: str, prefix: str = "", emissions: bool = True) -> Table:
        """A row for each state: its probabilities, or with the prefix "count-", their counts."""
        notes, text = self.notes, self.text
        names: dict[str, Any] = {
            "start": lambda _: text("lattice.start"),
            "transition": lambda j: f"→ {notes.chip(j)}",
            "stop": lambda _: text("lattice.stop"),
            "emission": lambda v: f"“{notes.hmm.symbols[v]}”",
        }
        kept = [
            [e for e in notes.row(i) if emissions or e.table != "emission"] for i in notes.states
        ]
        rows: list[list[Slot]] = [
            [notes.label(i), *(Term(prefix + e.mark) for e in row)] for i, row in enumerate(kept)
        ]
        return Table(title, ["", *(names[entry.table](entry.to) for entry in kept[0])], rows)

    def curve(self, size: tuple[int, int], others: Sequence[float] = ()) -> Chart:
        """In a long run the start is left out, since it lies far below the rest."""
        drawn = self.shown[len(self.rounds) > 31 :]
        ys = [self.rounds[i].log_likelihood for i in drawn]
        chart = climb_chart(size, len(self.rounds), [*ys, *others], self.text)
        chart.points(drawn, ys, theme.INK, [f"likelihood:{i}" for i in drawn])
        return chart

    def marks(self) -> list[Change]:
        entries = self.notes.entries
        return [
            Change([e.mark for e in entries], note=[*map(self.notes.guessed, entries)]),
            Change([f"likelihood:{i}" for i in self.shown], style="gone"),
        ]

    def steps(self, position: int, worked: Entry) -> list[Step]:
        """The steps' formulas work out one position's marginal, and one entry."""
        steps = [
            Step(
                self.notes.guessed(worked)._replace(caption=self.text("welch.guess")),
                [self._tables(0)],
            )
        ]
        for before, i in pairwise([-1, *self.shown]):
            steps.append(self._e_step(before, i, position, worked.state))
            if i + 1 < len(self.rounds):
                steps.append(self._m_step(i + 1, worked))
        return steps

    def _tables(self, i: int) -> Change:
        entries = self.notes.entries
        values = [value(self.rounds[i].model, entry) for entry in entries]
        levels = [min(1, probability / self._tallest) for probability in values]
        return Change([e.mark for e in entries], [number(v, self.digits) for v in values], levels)

    def _lattice(self, i: int) -> Lattice:
        return self.rounds[i].model.lattice(self.sequences[0])

    def _marginals(self, i: int) -> list[Change]:
        lattice, notes, cells = self._lattice(i), self.notes, self._cells
        edges = [lattice.log_edge_marginals[at] for at in notes.edges]
        changes = [
            Change([f"alpha:{t},{j}" for t, j in cells], [*map(from_log, lattice.log_alpha.flat)]),
            Change([f"beta:{t},{j}" for t, j in cells], [*map(from_log, lattice.log_beta.flat)]),
            Change(["total"], [from_log(lattice.log_z)]),
            Change(
                [cell(*at) for at in cells],
                [from_log(v, 3) for v in lattice.log_marginals.flat],
                lattice.marginals.ravel().tolist(),
            ),
            Change([f"xi:{t},{i},{j}" for t, i, j in notes.edges], [from_log(v, 3) for v in edges]),
        ]
        if i:
            return changes
        explanations = [
            [notes.alpha(*at) for at in cells],
            [notes.beta(*at) for at in cells],
            [notes.total()],
            [notes.gamma(*at) for at in cells],
            [notes.xi(*at) for at in notes.edges],
        ]
        return [change._replace(note=n) for change, n in zip(changes, explanations, strict=True)]

    def _e_step(self, before: int, i: int, position: int, state: int) -> Step:
        step, point = self.rounds[i], f"likelihood:{i}"
        probability = from_log(step.log_likelihood, 7)
        line = Line(r"\ell = \ln # = #", [probability, Term(point)])
        explained = Note(self.text("welch.likelihood", rounds=i), [line], [point])
        changes = [
            *self._marginals(i),
            Change([point], [likelihood_text(step)], note=[explained], style=""),
            draw(f"climb:{i}", [Link(f"likelihood:{before}", point, "curve")] if i else []),
        ]
        note = self.notes.gamma(position, state)
        caption = self.text("welch.e_step", round=i + 1, t=position + 1)
        if i > before + 1:
            caption = f"{self.text('welch.skipped', skipped=i - before - 1)} {caption}"
            changes += self._skip_to(i)
        return Step(Note(caption, [*note.lines, line], [*note.focus, point]), changes)

    def _skip_to(self, i: int) -> list[Change]:
        """The counts and the tables after rounds that were left out."""
        entries, counts = self.notes.entries, self._counts(i)
        marks = [*(e.mark for e in entries), *counts.marks]
        notes = [Note(self.text("welch.after", rounds=i), focus=[mark]) for mark in marks]
        return [self._tables(i), counts, Change(marks, note=notes)]

    def _counts(self, i: int) -> Change:
        """The expected counts that the tables after i rounds are made from."""
        entries, counts = self.notes.entries, self.rounds[i - 1].expected.counts
        return Change(
            [f"count-{e.mark}" for e in entries], [number(value(counts, e)) for e in entries]
        )

    def _m_step(self, i: int, worked: Entry) -> Step:
        notes, counts = self.notes, self.rounds[i - 1].expected.counts
        entries, lattice = notes.entries, self._lattice(i - 1)
        marginal = {cell(*at): lattice.marginals[at] for at in self._cells}
        marginal |= {"xi:{},{},{}".format(*at): lattice.edge_marginals[at] for at in notes.edges}
        rests = {
            f"rest-{e.mark}": max(0, value(counts, e) - sum(marginal[mark] for mark in listed))
            for e in entries
            for listed, others in [notes.summed(e)]
            if others
        }
        heads = {notes.sum_mark(e): e for e in entries}
        totals = {
            mark: sum(value(counts, other) for other in notes.siblings(e))
            for mark, e in heads.items()
        }
        changes = [
            self._counts(i)._replace(note=self._count_notes),
            Change(
                list(rests),
                [*map(number, rests.values())],
                note=[Note(self.text("welch.rest"))] * len(rests),
            ),
            Change(
                list(totals),
                [*map(number, totals.values())],
                note=[*map(notes.row_total, heads.values())],
            ),
            self._tables(i)._replace(
                note=[notes.estimate(e, totals[notes.sum_mark(e)] > 0) for e in entries]
            ),
        ]
        estimate = notes.estimate(worked, totals[notes.sum_mark(worked)] > 0)
        caption = self.text("welch.m_step", round=i)
        note = Note(
            f"{caption} {estimate.caption}",
            [notes.count_line(worked), *estimate.lines],
            [worked.mark],
        )
        return Step(note, changes)

    @cached_property
    def _count_notes(self) -> list[Note]:
        return [*map(self.notes.count, self.notes.entries)]
