"""The four forms of answer. Each reads what was typed, and knows what the usual mistakes give."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from typing import Literal, NamedTuple

import networkx as nx

from seqviz.core import graphs
from seqviz.data.numerals import read_number
from seqviz.lessons import Text
from seqviz.scenes.numerals import number

_ROUNDING = 1e-9
_POWER_OF_TEN = re.compile(r"\s*[×X*]\s*10(?:\^|(?=−))")  # as the lessons print small numbers
_FOUR_DIGITS = 1e-3  # a mistake may give a large number, known only this well
_NEAR = 5  # tolerances


class Feedback(NamedTuple):
    outcome: Literal["right", "wrong", "unread"]
    words: str


class Tolerance(NamedTuple):
    name: str  # of the entry that states it
    share: float = 0
    amount: float = 0

    def around(self, value: float) -> float:
        return self.share * abs(value) + self.amount


ONE_PERCENT = Tolerance("percent", share=0.01)
TWO_HUNDREDTHS = Tolerance("hundredths", amount=0.02)
EXACT = Tolerance("exact")


def decimal(value: float) -> str:
    """A number of either sign, to four significant digits, written as it could be typed."""
    size = round(abs(float(value)), 12)
    digits = number(size) if size >= 1e-4 else f"{Decimal(f'{size:.4g}'):f}"
    return "−" + digits if value < -_ROUNDING else digits


def sequence(labels: Iterable[str]) -> str:
    return f"({', '.join(labels)})"


def _right(text: Text, key: str = "right", **values: object) -> Feedback:
    return Feedback("right", text(f"practice.feedback.{key}", **values))


def _wrong(text: Text, key: str = "wrong", **values: object) -> Feedback:
    return Feedback("wrong", text(f"practice.feedback.{key}", **values))


def _unread(text: Text, key: str, **values: object) -> Feedback:
    return Feedback("unread", text(f"practice.feedback.{key}", **values))


def _named(mistakes: Sequence[str], text: Text) -> Feedback:
    """Several mistakes can lead to one path or one verdict."""
    causes = text("practice.feedback.or").join(text(f"practice.mistakes.{m}") for m in mistakes)
    return _wrong(text, "mistake", cause=causes) if mistakes else _wrong(text)


def _plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).upper()


@dataclass(frozen=True)
class Number:
    value: float
    mistakes: Mapping[str, float]
    tolerance: Tolerance = ONE_PERCENT

    @property
    def fair(self) -> bool:
        """Whether the answer and every mistake lie well apart, so that none passes for another."""
        around = self.tolerance.around
        pairs = combinations([self.value, *self.mistakes.values()], 2)
        return all(abs(a - b) > 1.5 * (around(a) + around(b)) + 10 * _ROUNDING for a, b in pairs)

    def hint(self, text: Text) -> str:
        return text(f"practice.hints.{self.tolerance.name}")

    def spell(self, text: Text) -> str:
        return decimal(self.value)

    def wrong_answers(self, text: Text) -> dict[str, str]:
        return {name: decimal(value) for name, value in self.mistakes.items()}

    def judge(self, typed: str, text: Text) -> Feedback:
        given = read_number(_POWER_OF_TEN.sub("e", _plain(typed)))
        if given is None:
            return _unread(text, "not_a_number")
        around, error = self.tolerance.around, abs(given - self.value)
        if error <= around(self.value) + _ROUNDING:
            return _right(text, "right_value", value=self.spell(text))
        made = [
            name
            for name, value in self.mistakes.items()
            if abs(given - value) <= max(around(value), _FOUR_DIGITS * abs(value), _ROUNDING)
        ]
        near = not made and error <= _NEAR * around(self.value)
        return _wrong(text, "near") if near else _named(made, text)


@dataclass(frozen=True)
class Path:
    """Labels are single letters, and a path is a string of them."""

    labels: str
    best: Sequence[str]  # every path that ties
    mistakes: Mapping[str, str]  # only those that lead away from the best

    @property
    def fair(self) -> bool:
        return bool(self.mistakes)

    def hint(self, text: Text) -> str:
        return text("practice.hints.path", length=len(self.best[0]))

    def spell(self, text: Text) -> str:
        return text("practice.or").join(map(sequence, self.best))

    def wrong_answers(self, text: Text) -> dict[str, str]:
        return {name: sequence(path) for name, path in self.mistakes.items()}

    def judge(self, typed: str, text: Text) -> Feedback:
        given, length = re.sub(r"\W", "", _plain(typed)), len(self.best[0])
        if len(given) != length or not set(given) <= set(self.labels):
            return _unread(text, "not_a_path", length=length, labels=", ".join(self.labels))
        if given in self.best:
            return _right(text, "tied" if self.best[1:] else "right", paths=self.spell(text))
        return _named([name for name, path in self.mistakes.items() if path == given], text)


@dataclass(frozen=True)
class Verdict:
    """Whether two nodes are d-separated. Each mistake gives the opposite."""

    OPTIONS = ("yes", "no")

    separated: bool
    mistakes: Sequence[str]

    @property
    def fair(self) -> bool:
        return bool(self.mistakes)

    def hint(self, text: Text) -> str:
        return text("practice.hints.verdict")

    def spell(self, text: Text) -> str:
        return text(f"practice.verdicts.{self.OPTIONS[not self.separated]}")

    def wrong_answers(self, text: Text) -> dict[str, str]:
        opposite = text(f"practice.verdicts.{self.OPTIONS[self.separated]}")
        return dict.fromkeys(self.mistakes, opposite)

    def judge(self, typed: str, text: Text) -> Feedback:
        right = typed == self.OPTIONS[not self.separated]
        return _right(text) if right else _named(self.mistakes, text)


@dataclass(frozen=True)
class Cliques:
    """The maximal cliques of a graph whose nodes are single letters."""

    graph: nx.Graph

    @property
    def maximal(self) -> list[str]:
        return sorted(_spelled(factor.variables) for factor in graphs.factors(self.graph))

    @property
    def mistakes(self) -> dict[str, list[str]]:
        return {
            "edges": sorted(map(_spelled, self.graph.edges)),
            "largest": [c for c in self.maximal if len(c) == max(map(len, self.maximal))],
        }

    @property
    def fair(self) -> bool:
        return self.maximal not in self.mistakes.values()

    def hint(self, text: Text) -> str:
        return text("practice.hints.cliques")

    def spell(self, text: Text) -> str:
        return ", ".join(self.maximal)

    def wrong_answers(self, text: Text) -> dict[str, str]:
        return {name: ", ".join(groups) for name, groups in self.mistakes.items()}

    def judge(self, typed: str, text: Text) -> Feedback:
        given = _groups(typed)
        if not given or any(len(set(g) & set(self.graph)) < len(g) for g in given):
            return _unread(text, "not_cliques", nodes=", ".join(sorted(self.graph)))
        if given == self.maximal:
            return _right(text)
        if made := [name for name, groups in self.mistakes.items() if groups == given]:
            return _named(made, text)
        for group in given:
            for a, b in combinations(group, 2):
                if not self.graph.has_edge(a, b):
                    return _wrong(text, "not_joined", group=group, a=a, b=b)
        if small := [group for group in given if group not in self.maximal]:
            return _wrong(text, "not_maximal", group=small[0])
        return _wrong(text, "cliques_missing", count=len(self.maximal) - len(given))


Answer = Number | Path | Verdict | Cliques


def _spelled(nodes: Sequence[str]) -> str:
    return "".join(sorted(nodes))


def _groups(typed: str) -> list[str]:
    """`ABC CD`, `A B C, C D`, `A,B,C; C,D` or `{A, B, C} {C, D}`: the strongest mark parts them."""
    plain = _plain(typed)
    parting = next((p for p in (r"[][(){}]", ";", "[,、]") if re.search(p, plain)), r"\s")
    return sorted({_spelled(re.findall(r"\w", piece)) for piece in re.split(parting, plain)} - {""})
