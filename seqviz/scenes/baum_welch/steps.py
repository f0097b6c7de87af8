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
from seqviz.scenes.baum_welch.notes import MOST_TERMS, Entry, Notes
from seqviz.scenes.climbs import climb_chart, likelihood_text
from seqviz.scenes.numerals import from_log, from_logs, number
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
        guess = self.text("welch.guess", entry=self.notes.caption("hmm.", worked))
        steps = [Step(self.notes.guessed(worked)._replace(caption=guess), [self._tables(0)])]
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

    @cached_property
    def _lattices(self) -> dict[int, Lattice]:
        return {i: self.rounds[i].model.lattice(self.sequences[0]) for i in self.shown}

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        """The marks of the tables that every E step fills."""
        names = {kind: [f"{kind}:{t},{j}" for t, j in self._cells] for kind in ("alpha", "beta")}
        names["gamma"] = [cell(*at) for at in self._cells]
        return names | {"xi": [f"xi:{t},{i},{j}" for t, i, j in self.notes.edges]}

    def _marginals(self, i: int) -> list[Change]:
        lattice, notes, cells, names = self._lattices[i], self.notes, self._cells, self._names
        changes = [
            Change(names["alpha"], from_logs(lattice.log_alpha, 4)),
            Change(names["beta"], from_logs(lattice.log_beta, 4)),
            Change(["total"], [from_log(lattice.log_z)]),
            Change(
                names["gamma"],
                from_logs(lattice.log_marginals, 3),
                lattice.marginals.ravel().tolist(),
            ),
            Change(names["xi"], from_logs(lattice.log_edge_marginals[:MOST_TERMS], 3)),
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
            caption = self.text.joined(self.text("welch.skipped", skipped=i - before - 1), caption)
            changes += self._skip_to(i)
        return Step(Note(caption, [*note.lines, line], [*note.focus, point]), changes)

    def _skip_to(self, i: int) -> list[Change]:
        """The counts and the tables after rounds that were left out."""
        caption = self.text("welch.after", rounds=i)
        return [
            change._replace(note=[Note(caption, focus=[mark]) for mark in change.marks])
            for change in (self._tables(i), self._counts(i))
        ]

    def _counts(self, i: int) -> Change:
        """The expected counts that the tables after i rounds are made from."""
        entries, counts = self.notes.entries, self.rounds[i - 1].expected.counts
        return Change(
            [f"count-{e.mark}" for e in entries], [number(value(counts, e)) for e in entries]
        )

    def _rests(self, i: int) -> dict[str, float]:
        """What each of an E step's counts holds beyond the marginals that its note lists."""
        lattice, counts = self._lattices[i], self.rounds[i].expected.counts
        values = [*lattice.marginals.flat, *lattice.edge_marginals[:MOST_TERMS].flat]
        marginal = dict(zip(self._names["gamma"] + self._names["xi"], values, strict=True))
        return {
            f"rest-{e.mark}": max(0, value(counts, e) - sum(marginal[mark] for mark in listed))
            for e, listed in self._partly_listed.items()
        }

    def _m_step(self, i: int, worked: Entry) -> Step:
        notes, counts, rests = self.notes, self.rounds[i - 1].expected.counts, self._rests(i - 1)
        totals = {
            mark: sum(value(counts, entry) for entry in entries)
            for mark, entries in notes.distributions.items()
        }
        estimates = {e: self._estimates[e, totals[e.sum_mark] > 0] for e in notes.entries}
        sums = [
            Change(list(rests), [*map(number, rests.values())]),
            Change(list(totals), [*map(number, totals.values())]),
        ]
        if i == 1:  # these notes then stay
            about = [Note(self.text("welch.rest"))] * len(rests), [*map(notes.row_total, totals)]
            sums = [change._replace(note=n) for change, n in zip(sums, about, strict=True)]
        changes = [
            self._counts(i)._replace(note=self._count_notes),
            *sums,
            self._tables(i)._replace(note=list(estimates.values())),
        ]
        caption = self.text.joined(self.text("welch.m_step", round=i), estimates[worked].caption)
        lines = [notes.count_line(worked), *estimates[worked].lines]
        return Step(Note(caption, lines, [worked.mark]), changes)

    @cached_property
    def _partly_listed(self) -> dict[Entry, list[str]]:
        summed = {entry: self.notes.summed(entry) for entry in self.notes.entries}
        return {entry: listed for entry, (listed, others) in summed.items() if others}

    @cached_property
    def _count_notes(self) -> list[Note]:
        return [*map(self.notes.count, self.notes.entries)]

    @cached_property
    def _estimates(self) -> dict[tuple[Entry, bool], Note]:
        return {at: self.notes.estimate(*at) for at in product(self.notes.entries, (False, True))}
