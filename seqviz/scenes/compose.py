"""Putting two scenes on one screen."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from seqviz.scenes.scene import Change, Note, Panel, Picture, Scene, Slot, Step, Term


def prefixed(scene: Scene, name: str) -> Scene:
    """The scene with `name-` before each of its panels and marks, so that it can join others."""
    return _Prefixer(f"{name}-").scene(scene)


def side_by_side(scenes: dict[str, Scene], grid: str) -> Scene:
    """The scenes step together, each with its name before its panels and marks.

    A step shows the note of the first scene that has not yet ended.
    """
    parts = [prefixed(scene, name) for name, scene in scenes.items()]
    steps = []
    for together in zip_longest(*(part.steps for part in parts)):
        running = [step for step in together if step]
        steps.append(Step(running[0].note, [change for s in running for change in s.changes]))
    panels = {name: panel for part in parts for name, panel in part.panels.items()}
    return Scene(panels, grid, [change for part in parts for change in part.marks], steps)


class _Prefixer:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self._notes: dict[int, Note] = {}  # so that a shared note stays shared

    def scene(self, scene: Scene) -> Scene:
        return replace(
            scene,
            panels={self.prefix + name: self._panel(panel) for name, panel in scene.panels.items()},
            marks=[*map(self._change, scene.marks)],
            steps=[Step(self._note(s.note), [*map(self._change, s.changes)]) for s in scene.steps],
        )

    def _all(self, marks: Any) -> list[str]:
        return [mark and self.prefix + mark for mark in marks]

    def _slot(self, slot: Slot) -> Slot:
        if isinstance(slot, Term) and slot.mark:
            return slot._replace(mark=self.prefix + slot.mark)
        return slot

    def _note(self, note: Note) -> Note:
        if id(note) not in self._notes:
            self._notes[id(note)] = Note(
                note.caption,
                [line._replace(slots=[*map(self._slot, line.slots)]) for line in note.lines],
                self._all(note.focus),
                self._all(note.lit),
                [
                    k._replace(start=self.prefix + k.start, end=self.prefix + k.end)
                    for k in note.links
                ],
            )
        return self._notes[id(note)]

    def _change(self, change: Change) -> Change:
        return change._replace(
            marks=self._all(change.marks),
            note=change.note and [*map(self._note, change.note)],
            ends=change.ends and [(self.prefix + a, self.prefix + b) for a, b in change.ends],
        )

    def _panel(self, panel: Panel) -> Panel:
        if not isinstance(panel, Picture):
            return panel._replace(rows=[[*map(self._slot, row)] for row in panel.rows])
        traces = [dict(trace) for trace in panel.figure["data"]]
        for trace in traces:
            if "ids" in trace:
                trace["ids"] = self._all(trace["ids"])
            if trace.get("meta", {}).get("mark"):
                trace["meta"] = trace["meta"] | {"mark": self.prefix + trace["meta"]["mark"]}
        return panel._replace(figure=panel.figure | {"data": traces})
