"""The MEMM and the CRF as chains: each factor comes from the weights that fire."""

from abc import abstractmethod
from collections.abc import Sequence
from copy import copy
from itertools import product
from typing import ClassVar, Self

import numpy as np

from seqviz.core import linear
from seqviz.core.chain import Scores
from seqviz.core.lattice import Lattice
from seqviz.errors import InputError
from seqviz.scenes.chain.view import Chain, Display
from seqviz.scenes.chain.weights import Fired, Weigher
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, from_log
from seqviz.scenes.scene import Change, Line, Note, Panel, Slot, Table, Term

MOST_MOVES = 25_000  # that a MEMM explains: it has one table of them for each position

_MOST_WEIGHTS_LISTED = 5


class LinearChain(Chain):
    """A move is named by the position that it enters, and the start is label K."""

    def __init__(self, weigh: Weigher, words: Sequence[str], display: Display) -> None:
        self.weigh, self.weights = weigh, weigh(words)
        self.raw = self.weights.node
        super().__init__(
            Lattice(self.weights.labels, self._scores()), words, self.weights.tones, display
        )

    @abstractmethod
    def _scores(self) -> Scores: ...

    @property
    def shared(self) -> bool:
        """Whether one table of moves serves every position."""
        return self.weights.moves.ndim == 2

    def with_words(self, words: Sequence[str]) -> Chain:
        return type(self)(self.weigh, words, self.display)

    def remark(self, t: int) -> str:
        return self.text("hmm.unseen") if self.weights.unseen and self.weights.unseen[t] else ""

    def entering(self, t: int, i: int, j: int) -> Term:
        return Term(f"move:{0 if self.shared else t},{i},{j}")

    def start(self, j: int) -> Term:
        return self.entering(0, self.size, j)

    def move(self, t: int, i: int, j: int) -> Term:
        return self.entering(t + 1, i, j)

    def stop(self, j: int) -> Term | None:
        return None

    def sources(self, labels: Sequence[int]) -> list[tuple[int, int]]:
        """Each position with each label that a move into it can leave."""
        later = range(1, 2 if self.shared else self.length)
        return [(0, self.size), *product(later, labels)]

    def source(self, i: int) -> str:
        return self.text("linear.start") if i == self.size else self.chip(i)

    def tables(self) -> dict[str, Panel]:
        shown = self.shown
        moves: list[list[Slot]] = [
            [
                f"{t + 1}: " * (not self.shared) + self.source(i),
                *(self.entering(t, i, j) for j in shown),
            ]
            for t, i in self.sources(shown)
        ]
        nodes: list[list[Slot]] = [
            [self.label(j), *(Term(f"node:{t},{j}") for t in range(self.length))] for j in shown
        ]
        return {
            "moves": Table(self.title("linear.moves"), ["", *map(self.label, shown)], moves),
            "nodes": Table(self.title("linear.nodes"), ["", *self.words], nodes),
        }

    def _weights_lines(self, fired: Fired) -> tuple[list[Line], list[Slot]]:
        """The largest weights by name, and every term of their sum."""
        fired = sorted(fired, key=lambda pair: -abs(pair[1]))
        if len(fired) > _MOST_WEIGHTS_LISTED:
            rest = fired[_MOST_WEIGHTS_LISTED - 1 :]
            others = self.text("lattice.rest_sum", count=len(rest)), sum(w for _, w in rest)
            fired = [*fired[: _MOST_WEIGHTS_LISTED - 1], others]
        rows = [Line("# & #", [name, fixed(weight)], "row") for name, weight in fired]
        return rows, [fixed(weight) for _, weight in fired]

    def _move_weights(self, t: int, i: int, j: int) -> Fired:
        if self.weights.move_names:
            return self.weights.move_names(t, i, j)
        previous = self.text("linear.start") if i == self.size else self.name(i)
        return [(f"{previous} → {self.name(j)}", float(self.weights.into(t)[i, j]))]


class CRFChain(LinearChain):
    dialects = ("crf", "conditional")
    symbols: ClassVar[dict[str, str]] = {
        "Start": r"\Psi_1(j)",
        "Move": r"\Psi_t(i, j)",
        "NextMove": r"\Psi_{t+1}(i, j)",
        "FirstNode": r"\mul \val\Phi_1(j)",
        "Node": r"\mul \val\Phi_t(j)",
        "NextNode": r"\mul \val\Phi_{t+1}(j)",
        "Joint": r"\tilde P(y)",
        "Through": r"\tilde P(y_t = j)",
        "Z": "Z(x)",
        "PathFactors": r"\val\Psi_1(y_1) \mul \val\Phi_1(y_1) & {}\mul \val\Psi_2(y_1, y_2)"
        r" \mul \val\Phi_2(y_2) & {}\mul \cdots",
    }

    def _scores(self) -> Scores:
        return linear.globally(self.raw, self.weights.moves)

    def node(self, t: int, j: int) -> Term:
        return Term(f"node:{t},{j}")

    def table_marks(self) -> list[Change]:
        labels = range(self.size)
        moves = [(t, i, j) for t, i in self.sources(labels) for j in labels]
        nodes = list(product(range(self.length), labels))
        notes = [
            self._potential(
                self.entering(t, i, j),
                self.text("linear.move", previous=self.source(i), label=self.chip(j)),
                self._move_weights(t, i, j),
            )
            for t, i, j in moves
        ]
        notes += [
            self._potential(self.node(*at), self.say("linear.node", *at), self.weights.on_node(*at))
            for at in nodes
        ]
        values = [*(self.weights.into(t)[i, j] for t, i, j in moves), *self.raw.flat]
        return [
            Change([note.focus[0] for note in notes], [*map(self.scale.show, values)], note=notes)
        ]

    def _potential(self, term: Term, caption: str, fired: Fired) -> Note:
        rows, terms = self._weights_lines(fired)
        total = fixed(sum(weight for _, weight in fired))
        lines = [*rows, *[sum_line(terms, total, signed=True)] * (len(terms) > 1)]
        lines += [] if self.scale.logs else [Line(r"\exp(#) = #", [total, term])]
        return Note(caption, lines or [Line("#", [term])], [str(term.mark)])


class MEMMChain(LinearChain):
    dialects = ("memm", "conditional")
    widths = "2.6fr 1.35fr 1fr"
    symbols: ClassVar[dict[str, str]] = {
        "Start": r"P(j \mid x)",
        "Move": r"P(j \mid i, x)",
        "NextMove": r"P(j \mid i, x)",
        "FirstNode": "",
        "Node": "",
        "NextNode": "",
        "Joint": r"P(y \mid x)",
        "Through": r"P(y_t = j \mid x)",
        "Z": "Z",
        "PathFactors": r"\val P(y_1 \mid x) \mul \val P(y_2 \mid y_1, x) & {}\mul \cdots",
    }

    _followed: frozenset[tuple[int, int]] | None = None

    def _scores(self) -> Scores:
        return linear.locally(self.raw, self.weights.moves)

    def along(self, *routes: Sequence[int]) -> Self:
        narrowed = copy(self)
        narrowed._followed = frozenset(at for r in routes for at in enumerate([self.size, *r]))
        return narrowed

    def sources(self, labels: Sequence[int]) -> list[tuple[int, int]]:
        every = super().sources(labels)
        return [at for at in every if self._followed is None or at in self._followed]

    @property
    def shared(self) -> bool:
        return False

    def node(self, t: int, j: int) -> None:
        return None

    def local(self, t: int, i: int) -> Sequence[float]:
        """log P(j | i, x) for each j."""
        return list(self.scores.start if t == 0 else self.scores.moves[t - 1, i])

    def table_marks(self) -> list[Change]:
        labels, changes = range(self.size), []
        if self.length > (most := max(1, MOST_MOVES // (len(self.shown) * self.size))):
            raise InputError("too_many_moves", length=self.length, shown=len(self.shown), most=most)
        nodes = list(product(range(self.length), labels))
        notes = [self._score_note(*at) for at in nodes]
        changes.append(
            Change([note.focus[0] for note in notes], [*map(fixed, self.raw.flat)], note=notes)
        )
        log_z = linear.local_log_z(self.raw, self.weights.moves)
        for t, i in self.sources(labels):
            explained = i == self.size or i in self.shown  # the others would be K times as many
            marks = [str(self.entering(t, i, j).mark) for j in labels]
            notes = [self._local_note(t, i, j, log_z[t, i]) for j in labels if explained]
            changes.append(
                Change(marks, [*map(self.scale.show, self.local(t, i))], note=notes or None)
            )
            if explained:
                changes.append(
                    Change([f"z:{t},{i}"], [from_log(log_z[t, i])], note=[self._z_note(t, i)])
                )
        return changes

    def _score_note(self, t: int, j: int) -> Note:
        rows, terms = self._weights_lines(self.weights.on_node(t, j))
        lines = [*rows, sum_line(terms, Term(f"node:{t},{j}"), signed=True)]
        return Note(self.say("linear.node", t, j), lines, [f"node:{t},{j}"])

    def _local_note(self, t: int, i: int, j: int, log_z: float) -> Note:
        term, weight = self.entering(t, i, j), self.weights.into(t)[i, j]
        caption = self.say("linear.local", t, j, previous=self.source(i))
        if log_z == -np.inf:
            return Note(
                self.text("linear.dead_end", previous=self.source(i)), focus=[str(term.mark)]
            )
        slots: list[Slot] = [Term(f"node:{t},{j}"), fixed(weight), Term(f"z:{t},{i}"), term]
        latex = r"# + (#) - \ln # & {}= #" if self.scale.logs else r"\exp(# + (#)) \div # & {}= #"
        return Note(caption, [Line(latex, slots)], [str(term.mark)])

    def _z_note(self, t: int, i: int) -> Note:
        scores = np.sort(self.raw[t] + self.weights.into(t)[i])[::-1]
        largest, rest = np.split(scores, [_MOST_WEIGHTS_LISTED - 1])
        terms = [*largest, np.logaddexp.reduce(rest)] if len(rest) else [*largest]
        caption = self.text("linear.z", previous=self.source(i), t=t + 1)
        return Note(caption, [sum_line([*map(from_log, terms)], Term(f"z:{t},{i}"))])
