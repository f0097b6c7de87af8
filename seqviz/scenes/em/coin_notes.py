"""The numbers of EM on two coins, as marks with their notes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from seqviz.core.coins import FACES
from seqviz.lessons import Text
from seqviz.scenes.em.run import Round
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import from_log, number
from seqviz.scenes.scene import Change, Line, Note, Slot, Table, Term, chip, label

COINS = "AB"
_TOTALS = list(product((0, 1), (0, 1)))  # each coin with each face


@dataclass(frozen=True)
class CoinNotes:
    rows: Sequence[str]
    hold_weight: bool
    text: Text

    @cached_property
    def _copies(self) -> dict[int, int]:
        """Equal rows are shown once: the first of each kind, and how many there are."""
        return {self.rows.index(tosses): count for tosses, count in Counter(self.rows).items()}

    @cached_property
    def _shares(self) -> list[tuple[int, int]]:
        return list(product(self._copies, (0, 1)))

    def counts_table(self) -> Table:
        text = self.text
        header: list[Slot] = ["", *(label(f"r({coin})", c) for c, coin in enumerate(COINS))]
        header += [label(text(f"coins.{FACES[f]}", coin=COINS[c]), c) for c, f in _TOTALS]
        rows: list[list[Slot]] = [
            [
                self.rows[n] + f" × {copies}" * (copies > 1),
                *(Term(f"share:{n},{c}", tone=c) for c in (0, 1)),
                *(Term(f"part:{n},{c},{f}") for c, f in _TOTALS),
            ]
            for n, copies in self._copies.items()
        ]
        rows.append([text("coins.totals"), "", "", *(Term(f"total:{c},{f}") for c, f in _TOTALS)])
        return Table(text("coins.table"), header, rows)

    def coins_table(self) -> Table:
        header = [self.text(f"coins.{key}") for key in ("estimates", "picked", "heads")]
        rows: list[list[Slot]] = [
            [label(coin, c), Term(f"weight:{c}", tone=c), Term(f"bias:{c}", tone=c)]
            for c, coin in enumerate(COINS)
        ]
        return Table("", header, rows)

    def point(self, i: int) -> Note:
        terms = [Term(f"at:{i},{name}") for name in ("a", "b", "weight")]
        line = Line(r"p_A = #, & \quad p_B = #, & \quad \pi = #", [*terms])
        return Note(self.text("coins.point", rounds=i), [line], [f"point:{i}"])

    def guess(self, step: Round) -> list[Change]:
        changes = self._parameters(step)
        marks = changes[0].marks
        return [
            *changes,
            Change(marks, note=[Note(self.text("em.guessed"), focus=[m]) for m in marks]),
        ]

    def share(self, n: int, c: int) -> Note:
        joints = [Term(f"joint:{n},{k}") for k in (0, 1)]
        slots: list[Slot] = [label(COINS[c], c), joints[c], *joints, Term(f"share:{n},{c}")]
        lines = [
            self._joint(n, 0),
            self._joint(n, 1),
            Line(r"r(#) = # & {}\div (# + #) & {}= #", slots),
        ]
        caption = self.text("coins.share", coin=chip(COINS[c], c), row=self.rows[n])
        return Note(caption, lines, [f"share:{n},{c}"])

    def e_changes(self, step: Round) -> list[Change]:
        expected, cells = step.expected, self._shares
        shares = [float(expected.shares[at]) for at in cells]
        joints = [
            Note(self.text("coins.joint", row=self.rows[n]), [self._joint(n, c)]) for n, c in cells
        ]
        return [
            Change(
                [f"joint:{n},{c}" for n, c in cells],
                [from_log(expected.log_joint[at]) for at in cells],
                note=joints,
            ),
            Change(
                [f"share:{n},{c}" for n, c in cells],
                [number(share, 3) for share in shares],
                shares,
                [self.share(*at) for at in cells],
            ),
            *self._counts(step),
        ]

    def _counts(self, step: Round) -> list[Change]:
        """Each row's heads and tails, shared between the coins, and their totals."""
        parts, texts, notes = [], [], []
        for (n, c), f in product(self._shares, (0, 1)):
            times, mark = self.rows[n].count(FACES[f]) * self._copies[n], f"part:{n},{c},{f}"
            line = Line(r"# \times # = #", [Term(f"share:{n},{c}"), str(times), Term(mark)])
            caption = self.text("coins.part", coin=chip(COINS[c], c), face=FACES[f], times=times)
            parts.append(mark)
            texts.append(number(step.expected.shares[n, c] * times, 3))
            notes.append(Note(caption, [line], [mark]))
        totals = [number(total) for total in step.expected.counts.values.flat]
        return [
            Change(parts, texts, note=notes),
            Change(
                [f"total:{c},{f}" for c, f in _TOTALS],
                totals,
                note=[self._total(*at) for at in _TOTALS],
            ),
        ]

    def m_lines(self) -> list[Line]:
        biases = [self._bias(c).lines[0] for c in (0, 1)]
        return [*biases, *self._weight(0).lines]

    def m_changes(self, step: Round) -> list[Change]:
        notes = [*map(self._bias, (0, 1)), *map(self._weight, (0, 1))]
        return [*self._parameters(step), Change([note.focus[0] for note in notes], note=notes)]

    def _parameters(self, step: Round) -> list[Change]:
        i, values = step.iteration, [*step.model.table[:, 0], *step.model.prior]
        texts = [*map(number, values)]
        return [
            Change(["bias:0", "bias:1", "weight:0", "weight:1"], texts, values),
            Change([f"at:{i},{name}" for name in ("a", "b", "weight")], texts[:3]),
            Change([f"point:{i}"], note=[self.point(i)], style=""),
        ]

    def _joint(self, n: int, c: int) -> Line:
        heads, tails = map(self.rows[n].count, FACES)
        bias = Term(f"bias:{c}")
        slots: list[Slot] = [
            label(COINS[c], c),
            Term(f"weight:{c}"),
            bias,
            bias,
            Term(f"joint:{n},{c}"),
        ]
        return Line(rf"# & # \times {{#}}^{{{heads}}} \times (1 - #)^{{{tails}}} & {{}}= #", slots)

    def _total(self, c: int, f: int) -> Note:
        parts = [Term(f"part:{n},{c},{f}") for n in self._copies]
        line = sum_line(parts, Term(f"total:{c},{f}"))
        caption = self.text("coins.total", coin=chip(COINS[c], c), face=FACES[f])
        return Note(caption, [line], [f"total:{c},{f}"])

    def _bias(self, c: int) -> Note:
        heads, tails = (Term(f"total:{c},{f}") for f in (0, 1))
        line = Line(rf"p_{COINS[c]} = # \div (# + #) = #", [heads, heads, tails, Term(f"bias:{c}")])
        return Note(self.text("coins.estimate", coin=chip(COINS[c], c)), [line], [f"bias:{c}"])

    def _weight(self, c: int) -> Note:
        mark = f"weight:{c}"
        if self.hold_weight:
            return Note(self.text("coins.held"), focus=[mark])
        total = " & {}+ ".join(rf"{copies} \times #" for copies in self._copies.values())
        shares = [Term(f"share:{n},{c}") for n in self._copies]
        latex = "1 - " * c + rf"\pi = ({total}) \div # & {{}}= #"
        line = Line(latex, [*shares, str(len(self.rows)), Term(mark)])
        return Note(self.text("coins.weight", coin=chip(COINS[c], c)), [line], [mark])
