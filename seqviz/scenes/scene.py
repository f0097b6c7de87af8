"""What the player is given. It knows these records, and nothing about any model.

A *mark* is a named value. It may be drawn in a panel, or only appear in formulas. Steps change
marks; a mark's *note* explains it, with terms that point at the marks it came from.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from seqviz.figures.canvas import Figure


class Term(NamedTuple):
    """A slot in a formula or a table. Without `text`, it shows what its mark says."""

    mark: str | None = None
    text: str | None = None
    tone: int | None = None  # a label's colour


Slot = Term | str


class Line(NamedTuple):
    """One line of a formula. Each # in the LaTeX takes a slot; users' text goes only in slots.

    & divides the line into pieces. Styles: "rule" for a general formula, "row" for pieces that
    line up with the rows next to it (and "row win" to single one out), and "" for pieces that wrap.
    """

    latex: str
    slots: Sequence[Slot] = ()
    style: str = ""


class Link(NamedTuple):
    """A line from one mark to another, as thick as its level."""

    start: str
    end: str
    style: str
    level: float = 1.0


class Note(NamedTuple):
    """An explanation. The marks of its terms light up, and so do those in `lit`."""

    caption: str
    lines: Sequence[Line] = ()
    focus: Sequence[str] = ()  # what is being explained
    lit: Sequence[str] = ()
    links: Sequence[Link] = ()


class Change(NamedTuple):
    """New properties for some marks: one value each, or one style for all. None leaves it be."""

    marks: Sequence[str]
    text: Sequence[str] | None = None
    level: Sequence[float] | None = None  # from 0 to 1: shading, a bar's length, a line's weight
    note: Sequence[Note] | None = None
    ends: Sequence[tuple[str, str]] | None = None  # makes the mark a line between two others
    style: str | None = None


class Step(NamedTuple):
    note: Note
    changes: Sequence[Change] = ()


class Picture(NamedTuple):
    title: str
    figure: Figure


class Table(NamedTuple):
    """The header and each row's first cell stay in view as it scrolls."""

    title: str
    header: Sequence[Slot]
    rows: Sequence[Sequence[Slot]]


Panel = Picture | Table


@dataclass(frozen=True)
class Scene:
    panels: dict[str, Panel]
    grid: str  # a CSS grid-template that places the panels by name, and "note"
    marks: Sequence[Change]  # as they stand before the first step
    steps: Sequence[Step]
    picks: Sequence[str] = ()  # marks on which a click is an edit, and goes to the server


def label(name: str, tone: int) -> Term:
    return Term(text=name, tone=tone)


def chip(name: str, tone: int) -> str:
    """A label inside a caption or a table's text, marked so that the player colours it."""
    return f"\ue000{tone}\ue001{name}\ue002"


def notes_by_mark(changes: Iterable[Change]) -> dict[str, Note]:
    return {m: note for c in changes for m, note in zip(c.marks, c.note or (), strict=False)}


def draw(name: str, links: Sequence[Link]) -> Change:
    """Keep links of one style on the picture from this step on, as marks called `name:0`, ..."""
    return Change(
        [f"{name}:{n}" for n in range(len(links))],
        level=[link.level for link in links],
        ends=[(link.start, link.end) for link in links],
        style=links[0].style if links else "",
    )
