"""What a problem is: what is given, and questions that each know their place in a lesson."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import networkx as nx

from seqviz.data.links import Link
from seqviz.practice.answers import Answer, decimal
from seqviz.scenes.notation import operand
from seqviz.scenes.scene import Line, Note, Scene, Term


class Grid(NamedTuple):
    """A table whose first column names its rows."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Powers(NamedTuple):
    """Values of exp, so that no calculator needs that key."""

    exponents: Sequence[float]

    @classmethod
    def covering(cls, scores: Sequence[float]) -> "Powers":
        """Every half from the lowest score to the highest, whether it is needed or not."""
        halves = range(round(2 * min(scores)), round(2 * max(scores)) + 1)
        return cls([half / 2 for half in halves if half])


Given: TypeAlias = Grid | Powers | nx.Graph


@dataclass(frozen=True)
class Place:
    """Where a lesson works a question out. `build` makes the scene that `choices` lead to."""

    page: str
    scene: str
    choices: Mapping[str, object]
    build: Callable[[], Scene]
    mark: str = ""
    last: bool = False  # take the last step whose note has the mark, not the first
    hold: bool = True  # open the mark's own explanation, if the step's note is about another

    @cached_property
    def _found(self) -> tuple[int, str]:
        """The first step whose note explains the mark; else uses it; else that changes it.

        With it, the mark to hold, if any.
        """
        steps = list(enumerate(self.build().steps))
        explaining = [n for n, step in steps if self.mark in step.note.focus]
        using = [n for n, step in steps if self.mark in _terms(step.note)]
        changing = [n for n, step in steps if any(self.mark in c.marks for c in step.changes)]
        if self.last:
            return max(explaining + using), ""
        if explaining:
            return explaining[0], ""
        return (using or changing)[0], self.mark if self.hold else ""

    @property
    def step(self) -> int:
        return self._found[0]

    def link(self, language: str) -> Link:
        return Link(self.page, self.scene, language, self.step, self.choices, mark=self._found[1])


class Question(NamedTuple):
    name: str
    prompt: str
    answer: Answer
    working: Sequence[Line | str]
    place: Place


class Problem(NamedTuple):
    statement: str
    givens: Sequence[Given]
    questions: Sequence[Question]


def equation(name: str, latex: str, *values: float) -> Line:
    """name = latex, with a value for each #."""
    return Line(f"# & {{}}= {latex}", [name, *map(decimal, values)])


def products(name: str, terms: Sequence[Sequence[float]], result: float) -> Line:
    """name = a × b + c × d + ... = result."""
    latex = " & {}+ ".join(r" & {}\times ".join(map(operand, term)) for term in terms)
    return equation(name, latex + " & {}= #", *(v for term in terms for v in term), result)


def total(name: str, terms: Iterable[float], result: float) -> Line:
    """name = a + b + ... = result."""
    each = [[term] for term in terms]
    return products(name, each, result) if each[1:] else equation(name, "#", result)


def share(name: str, part: float, parts: Sequence[float], result: float) -> Line:
    """name = part / (a + b + ...) = result."""
    below = " + ".join("#" * len(parts))
    return equation(name, rf"\dfrac{{#}}{{{below}}} & {{}}= #", part, *parts, result)


def softmax(name: str, score: float, scores: Sequence[float], result: float) -> Line:
    below, powers = " + ".join(["e^{#}"] * len(scores)), " + ".join("#" * len(scores))
    latex = rf"\dfrac{{e^{{#}}}}{{{below}}} & {{}}= \dfrac{{#}}{{{powers}}} & {{}}= #"
    return equation(name, latex, score, *scores, *map(math.exp, (score, *scores)), result)


def _terms(note: Note) -> set[str | None]:
    slots = (slot for line in note.lines for slot in line.slots)
    return {slot.mark for slot in slots if isinstance(slot, Term)}
