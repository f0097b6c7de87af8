"""The data scene: what was understood of a file, and the controls that correct it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from seqviz.data.intake import ENCODINGS, FORMATS, NO_COLUMN, Choices, Intake
from seqviz.data.own import Corpus, OwnTable, Prose
from seqviz.figures.canvas import shorten
from seqviz.lessons import Text
from seqviz.scenes.workbench.preview import preview_scene
from seqviz.ui import own, state, widgets
from seqviz.ui.lesson import Lesson, lesson_link
from seqviz.ui.workbench import sources

# Where each kind of data can be used: a page, and the choices that open it there.
_USES: dict[type, list[tuple[str, dict[str, str]]]] = {
    Corpus: [("workbench", {"scene": "compare"})],
    OwnTable: [("naive-bayes", {}), ("em", {"scene": "votes"}), ("maxent", {"scene": "formula"})],
    Prose: [("baum-welch", {"scene": "letters"})],
}


def show_data(lesson: Lesson) -> None:
    text = lesson.text
    with lesson.controls:
        sources.source_controls(text)
    intake, shown = sources.current(lesson), state.get("own.shown", None)
    if intake:
        with lesson.more_controls:
            _Corrections(intake, text).show()
            _links(intake, text)
        _remarks(lesson, intake)
    if error := state.get("own.refusal", None) or (intake and intake.error):
        lesson.refuse(error, text("bench.kept") if shown else "")
        state.forget("own.refusal")
    if shown and intake:  # a set that is not downloaded has only its offer
        if shown in own.intakes().values():
            own.use(shown.data)
        lesson.show(preview_scene, shown)


def _links(intake: Intake, text: Text) -> None:
    source = sources.source()
    for page, choices in _USES.get(type(intake.data), []):
        title = text("bench.train") if page == "workbench" else text(f"ui.lessons.{page}")
        choice = {"data" if page == "workbench" else "example": source}
        lesson_link(page, text, f":primary[**{title} →**]", **choices, **choice)


def _remarks(lesson: Lesson, intake: Intake) -> None:
    text, left_out = lesson.text, intake.used.left_out or ()
    if ids := [intake.columns[j] for j in left_out if intake.kinds[j] in ("id", "empty")]:
        lesson.notice(text("bench.ids", columns=", ".join(ids)))
    if intake.repaired:
        lesson.notice(text("bench.repaired", count=intake.repaired))
    if isinstance(intake.data, OwnTable) and (count := intake.data.table.labels.count(None)):
        lesson.notice(text("bench.unlabelled_rows", count=count))
    if intake.heading:
        lesson.notice(text("bench.heading", word=intake.heading[0], label=intake.heading[1]))
    if intake.lookalikes:
        lesson.notice(text("bench.lookalikes", a=intake.lookalikes[0], b=intake.lookalikes[1]))


class _Corrections:
    def __init__(self, intake: Intake, text: Text) -> None:
        self.intake, self.used, self.text = intake, intake.used, text

    def show(self) -> None:
        intake, used, text = self.intake, self.used, self.text
        brought, table = sources.source() == own.OWN, used.format == "table"
        if len(intake.sheets) > 1:
            self._select("sheet", intake.sheets, str, 130)
        if brought and used.encoding:
            self._select(
                "encoding", [*dict.fromkeys([used.encoding.lower(), *ENCODINGS])], str, 115
            )
        if brought and used.format:
            formats = ("sheet", "table") if intake.file.is_archive else FORMATS
            self._select("format", formats, lambda f: text(f"bench.formats.{f}"), 160)
        if brought and used.header is not None:
            st.toggle(text("preview.header"), **self._bound("header", used.header))
        for role in "sentence", "word", "label":
            if getattr(used, role) is not None and (role != "sentence" or used.format == "sheet"):
                self._column(role, optional=table or role == "sentence")
        if brought and used.left_out is not None:
            self._left_out(used.left_out)
        if len(intake.tasks) > 1:
            self._select("task", intake.tasks, lambda task: text(f"bench.tasks.{task}"), 180)

    def _column(self, role: str, optional: bool) -> None:
        names, examples = self.intake.columns, self.intake.examples

        def name(j: int) -> str:
            column = self.text("bench.none") if j < 0 else shorten(names[j], 20)
            example = f" ({shorten(examples[j], 10)})" if j >= 0 and examples[j] else ""
            return self.text(f"bench.choose.{role}") + ": " + column + example

        self._select(role, [*range(len(names)), *[NO_COLUMN] * optional], name, 180)

    def _left_out(self, left_out: tuple[int, ...]) -> None:
        with st.popover(self.text("bench.left_out", count=len(left_out))):
            st.multiselect(
                self.text("bench.choose.left_out"),
                [j for j in range(len(self.intake.columns)) if j != self.used.label],
                format_func=self.intake.columns.__getitem__,
                width=340,
                **self._bound("left_out", list(left_out)),
            )

    def _select(
        self, field: str, options: Sequence[Any], name: Callable[[Any], str], width: int
    ) -> None:
        value, label = getattr(self.used, field), self.text(f"bench.choose.{field}")
        value = value.lower() if field == "encoding" else value
        names = {option: name(option) for option in options}
        widgets.drop_down(f"read-{field}", label, names, value, width, partial(self._store, field))

    def _bound(self, field: str, value: object) -> dict[str, Any]:
        store = partial(self._store, field)
        return state.bound(f"read-{field}", value, store, shown=self.intake.columns)

    def _store(self, field: str, new: Any) -> None:
        """A choice stands until one that it depends on changes: those come earlier."""
        at, chosen = Choices._fields.index(field), self.intake.chosen._asdict()
        if at <= Choices._fields.index("header"):
            chosen |= dict.fromkeys(Choices._fields[at:])
        chosen[field] = tuple(new) if isinstance(new, list) else new
        sources.read_again(self.intake, Choices(**chosen))
