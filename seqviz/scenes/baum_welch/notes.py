"""Where each number in Baum-Welch came from. The notes hold marks only, and serve every round."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from seqviz.core.hmm import HMM
from seqviz.figures.lattice import cell
from seqviz.lessons import Text
from seqviz.scenes.notation import sum_line
from seqviz.scenes.scene import Line, Note, Slot, Term, chip, label

MOST_TERMS = 40  # marginals listed in one count; the others are summed as "the rest"


class Entry(NamedTuple):
    """One probability of the model."""

    table: str
    state: int
    to: int = 0  # the next state, or the symbol

    @property
    def mark(self) -> str:
        return f"{self.table}:{self.state},{self.to}"

    @property
    def sum_mark(self) -> str:
        """The total that its count is divided by. Stopping is one more place to go."""
        if self.table == "start":
            return "sum-start"
        return f"sum-{'emission' if self.table == 'emission' else 'leaving'}:{self.state}"


@dataclass(frozen=True)
class Notes:
    hmm: HMM
    tones: Sequence[int]
    codes: Sequence[int]  # of the first sequence, which is the one drawn
    more_sequences: bool
    text: Text

    @cached_property
    def states(self) -> range:
        return range(len(self.hmm.states))

    @cached_property
    def entries(self) -> list[Entry]:
        """In the order of a row of the table on screen, state by state."""
        return [entry for i in self.states for entry in self.row(i)]

    def row(self, i: int) -> list[Entry]:
        stop = [Entry("stop", i)] * (self.hmm.stop is not None)
        emissions = (Entry("emission", i, v) for v in range(len(self.hmm.symbols)))
        return [
            Entry("start", i),
            *(Entry("transition", i, j) for j in self.states),
            *stop,
            *emissions,
        ]

    def label(self, j: int) -> Term:
        return label(str(self.hmm.states[j]), self.tones[j])

    def chip(self, j: int) -> str:
        return chip(str(self.hmm.states[j]), self.tones[j])

    def caption(self, kind: str, entry: Entry) -> str:
        emitted = entry.table == "emission"
        other = self.hmm.symbols[entry.to] if emitted else self.chip(entry.to)
        return self.text(f"{kind}{entry.table}", label=self.chip(entry.state), other=other)

    def _emission(self, t: int, j: int) -> Term:
        return Term(Entry("emission", j, self.codes[t]).mark)

    def _move(self, i: int, j: int) -> Term:
        return Term(Entry("transition", i, j).mark)

    def guessed(self, entry: Entry) -> Note:
        caption = self.text.joined(self.caption("hmm.", entry), self.text("em.guessed"))
        return Note(caption, [Line("#", [Term(entry.mark)])], [entry.mark])

    def alpha(self, t: int, j: int) -> Note:
        slots = [
            term for i in self.states for term in (Term(f"alpha:{t - 1},{i}"), self._move(i, j))
        ]
        arriving = "(" + " & {}+ ".join([r"# \times #"] * len(self.states)) + ")"
        if t == 0:
            arriving, slots = "#", [Term(Entry("start", j).mark)]
        line = Line(
            rf"\alpha = {arriving} & {{}}\times # & {{}}= #",
            [*slots, self._emission(t, j), Term(f"alpha:{t},{j}")],
        )
        return Note(self.text("welch.alpha", t=t + 1, label=self.chip(j)), [line], [cell(t, j)])

    def beta(self, t: int, i: int) -> Note:
        if t == len(self.codes) - 1:
            onward, slots = (
                ("1", []) if self.hmm.stop is None else ("#", [Term(Entry("stop", i).mark)])
            )
        else:
            onward = " & {}+ ".join([r"# \times # \times #"] * len(self.states))
            slots = [
                s
                for j in self.states
                for s in (self._move(i, j), self._emission(t + 1, j), Term(f"beta:{t + 1},{j}"))
            ]
        line = Line(rf"\beta = {onward} & {{}}= #", [*slots, Term(f"beta:{t},{i}")])
        return Note(self.text("welch.beta", t=t + 1, label=self.chip(i)), [line], [cell(t, i)])

    def total(self) -> Note:
        slots = [Term(f"{name}:0,{j}") for j in self.states for name in ("alpha", "beta")]
        latex = "P(x) = " + " & {}+ ".join([r"# \times #"] * len(self.states)) + " & {}= #"
        return Note(self.text("through.column"), [Line(latex, [*slots, Term("total")])])

    def gamma(self, t: int, j: int) -> Note:
        slots: list[Slot] = [
            str(t + 1),
            self.label(j),
            Term(f"alpha:{t},{j}"),
            Term(f"beta:{t},{j}"),
        ]
        lines = [
            Line(r"\gamma_t(j) = \alpha_t(j) \times \beta_t(j) \div P(x)", style="rule"),
            Line(
                r"\gamma_{#}(#) & {}= # \times # & {}\div # & {}= #",
                [*slots, Term("total"), Term(cell(t, j))],
            ),
        ]
        return Note(self.text("marginals.cell", t=t + 1, label=self.chip(j)), lines, [cell(t, j)])

    @cached_property
    def edges(self) -> list[tuple[int, int, int]]:
        return list(product(range(min(len(self.codes) - 1, MOST_TERMS)), self.states, self.states))

    def xi(self, t: int, i: int, j: int) -> Note:
        terms = [
            Term(f"alpha:{t},{i}"),
            self._move(i, j),
            self._emission(t + 1, j),
            Term(f"beta:{t + 1},{j}"),
        ]
        latex = r"\xi = # & {}\times # & {}\times # & {}\times # & {}\div # & {}= #"
        caption = self.text(
            "edges.edge", t=t + 1, after=t + 2, label=self.chip(i), following=self.chip(j)
        )
        line = Line(latex, [*terms, Term("total"), Term(f"xi:{t},{i},{j}")])
        return Note(caption, [line], lit=[cell(t, i), cell(t + 1, j)])

    def summed(self, entry: Entry) -> tuple[list[str], bool]:
        """The marginals listed in an entry's expected count, and whether there are others."""
        table, i, to = entry
        if table == "transition":
            marks = [f"xi:{t},{i},{to}" for t in range(len(self.codes) - 1)]
        elif table == "emission":
            marks = [cell(t, i) for t, code in enumerate(self.codes) if code == to]
        else:
            marks = [cell(0 if table == "start" else len(self.codes) - 1, i)]
        listed = marks if len(marks) <= MOST_TERMS else marks[:8]
        return listed, self.more_sequences or len(listed) < len(marks)

    def count_line(self, entry: Entry) -> Line:
        listed, others = self.summed(entry)
        terms = [*map(Term, listed + [f"rest-{entry.mark}"] * others)]
        return sum_line(terms, Term(f"count-{entry.mark}"))

    def count(self, entry: Entry) -> Note:
        rest = self.text("welch.rest_last") * self.summed(entry)[1]
        return Note(
            self.text.joined(self.caption("welch.count_", entry), rest),
            [self.count_line(entry)],
            [f"count-{entry.mark}"],
        )

    @cached_property
    def distributions(self) -> dict[str, list[Entry]]:
        """The entries that sum to 1 together, by the mark of their counts' total."""
        groups: dict[str, list[Entry]] = {}
        for entry in self.entries:
            groups.setdefault(entry.sum_mark, []).append(entry)
        return groups

    def row_total(self, mark: str) -> Note:
        terms = [Term(f"count-{entry.mark}") for entry in self.distributions[mark]]
        return Note(self.text("welch.row_total"), [sum_line(terms, Term(mark))])

    def estimate(self, entry: Entry, counted: bool = True) -> Note:
        if not counted:
            return Note(self.text("welch.uncounted"), focus=[entry.mark])
        terms = [Term(f"count-{entry.mark}"), Term(entry.sum_mark), Term(entry.mark)]
        return Note(self.caption("hmm.", entry), [Line(r"# \div # = #", terms)], [entry.mark])
