"""A Scene as the JSON that the player reads. Notes, formulas and lists of marks are sent once."""

import json
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import numpy as np
from latex2mathml.converter import convert

from seqviz.figures import theme
from seqviz.lessons import Text, entries
from seqviz.scenes.scene import Change, Note, Panel, Picture, Scene


def encode(scene: Scene, text: Text) -> bytes:
    pool = _Pool()
    document = {
        "language": text.language,
        "words": {
            key.removeprefix("player."): entry
            for key, entry in entries(text.language).items()
            if key.startswith("player.")
        },
        "palette": {**theme.NAMED, **{f"tone-{n}": c for n, c in enumerate(theme.LABELS)}},
        "tones": len(theme.LABELS),
        "grid": scene.grid,
        "panels": {name: _panel(panel) for name, panel in scene.panels.items()},
        "marks": [pool.change(change) for change in scene.marks],
        "steps": [
            [pool.note(step.note), [pool.change(change) for change in step.changes]]
            for step in scene.steps
        ],
        "picks": scene.picks,
        "groups": list(pool.groups),
        "notes": pool.notes,
        "formulas": [[mathml(piece) for piece in latex.split("&")] for latex in pool.formulas],
    }
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode()


@lru_cache(maxsize=4096)
def mathml(latex: str) -> str:
    """Our own LaTeX as MathML, with an empty slot for each #."""
    markup = convert(latex.strip().replace(r"\ln #", r"\ln\, #").replace("#", r"\text{@}") or r"\,")
    markup = markup.replace("<mrow />", "<mi></mi>")  # so that "{}+" is spaced as a binary plus
    return markup.replace("<mtext>@</mtext>", '<mn class="sv-slot"></mn>')


def _panel(panel: Panel) -> dict[str, Any]:
    return {"kind": "picture" if isinstance(panel, Picture) else "table", **panel._asdict()}


def _number(table: dict[Any, int], key: Hashable) -> int:
    return table.setdefault(key, len(table))


class _Pool:
    """Gives each distinct thing a number."""

    def __init__(self) -> None:
        self.groups: dict[tuple[str, ...], int] = {}
        self.formulas: dict[str, int] = {}
        self.notes: list[list[Any]] = []
        self._note_numbers: dict[int, int] = {}

    def note(self, note: Note) -> int:
        number = _number(self._note_numbers, id(note))
        if number == len(self.notes):
            lines = [
                [_number(self.formulas, line.latex), line.slots, line.style] for line in note.lines
            ]
            self.notes.append([note.caption, lines, note.focus, note.lit, note.links])
        return number

    def change(self, change: Change) -> dict[str, Any]:
        fields = {name: value for name, value in change._asdict().items() if value is not None}
        fields["marks"] = _number(self.groups, tuple(change.marks))
        if change.level is not None:
            fields["level"] = np.array(change.level, dtype=float).round(2).tolist()
        if change.note is not None:
            fields["note"] = [self.note(note) for note in change.note]
        return fields
