"""The numbers of EM on two coins, as marks with their notes."""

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
    def _shares(self) -> list[tuple[int, int]]:
        return list(product(range(len(self.rows)), (0, 1)))

    def table(self) -> Table:
        header: list[Slot] = ["", *(label(f"r({coin})", c) for c, coin in enumerate(COINS))]
        header += [label(f"{COINS[c]}: {FACES[f]}", c) for c, f in _TOTALS]
        rows: list[list[Slot]] = [
            [
                tosses,
                *(Term(f"share:{n},{c}", tone=c) for c in (0, 1)),
                *(Term(f"part:{n},{c},{f}") for c, f in _TOTALS),
            ]
            for n, tosses in enumerate(self.rows)
        ]
        totals = [Term(f"total:{c},{f}") for c, f in _TOTALS]
        weights = [Term(f"weight:{c}") for c in (0, 1)]
        summary: list[list[Slot]] = [
            [self.text("coins.estimates"), *weights, Term("bias:0"), "", Term("bias:1"), ""],
            [self.text("coins.totals"), "", "", *totals],
        ]
        return Table(self.text("coins.table"), header, [*summary, *rows])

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
        caption = self.text("coins.share", coin=chip(COINS[c], c), row=n + 1)
        return Note(caption, lines, [f"share:{n},{c}"])

    def e_changes(self, step: Round) -> list[Change]:
        expected, cells = step.expected, self._shares
        shares = expected.shares.ravel().tolist()
        joints = [Note(self.text("coins.joint", row=n + 1), [self._joint(n, c)]) for n, c in cells]
        return [
            Change(
                [f"joint:{n},{c}" for n, c in cells],
                [*map(from_log, expected.log_joint.flat)],
                note=joints,
            ),
            Change(
                [f"share:{n},{c}" for n, c in cells],
                [number(share, 3) for share in shares],
                shares,
                [self.share(*at) for at in cells],
            ),
        ]

    def count_changes(self, step: Round) -> list[Change]:
        """Each row's heads and tails, shared between the coins, and their totals."""
        parts, texts, notes = [], [], []
        for (n, c), f in product(self._shares, (0, 1)):
            times, mark = self.rows[n].count(FACES[f]), f"part:{n},{c},{f}"
            line = Line(r"# \times # = #", [Term(f"share:{n},{c}"), str(times), Term(mark)])
            caption = self.text("coins.part", coin=chip(COINS[c], c), face=FACES[f], row=n + 1)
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
        lines = []
        for c, coin in enumerate(COINS):
            heads, tails = (Term(f"total:{c},{f}") for f in (0, 1))
            lines.append(
                Line(rf"p_{coin} = # \div (# + #) = #", [heads, heads, tails, Term(f"bias:{c}")])
            )
        return lines

    def m_changes(self, before: Round, after: Round) -> list[Change]:
        notes = [
            Note(self.text("coins.estimate", coin=chip(COINS[c], c)), [line], [f"bias:{c}"])
            for c, line in enumerate(self.m_lines())
        ]
        notes += map(self._weight, (0, 1))
        explained = Change([note.focus[0] for note in notes], note=notes)
        return [*self.count_changes(before), *self._parameters(after), explained]

    def _parameters(self, step: Round) -> list[Change]:
        i, texts = step.iteration, [*map(number, (*step.model.table[:, 0], *step.model.prior))]
        return [
            Change(["bias:0", "bias:1", "weight:0", "weight:1"], texts),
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
        parts = [Term(f"part:{n},{c},{f}") for n in range(len(self.rows))]
        line = sum_line(parts, Term(f"total:{c},{f}"))
        caption = self.text("coins.total", coin=chip(COINS[c], c), face=FACES[f])
        return Note(caption, [line], [f"total:{c},{f}"])

    def _weight(self, c: int) -> Note:
        if self.hold_weight:
            return Note(self.text("coins.held"), focus=[f"weight:{c}"])
        slots = [Term(f"share:{n},{c}") for n in range(len(self.rows))]
        latex = " & {}+ ".join("#" * len(slots))
        line = Line(
            rf"({latex}) \div # & {{}}= #", [*slots, str(len(self.rows)), Term(f"weight:{c}")]
        )
        return Note(self.text("coins.weight", coin=chip(COINS[c], c)), [line], [f"weight:{c}"])
