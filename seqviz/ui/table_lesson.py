"""What the lessons on a labelled table share: the example, its editor, and a row to classify."""

from collections.abc import Collection

import streamlit as st

from seqviz.data.own import OwnTable
from seqviz.data.samples import TypedExample, iris, typed_example
from seqviz.data.table import join_row
from seqviz.data.wording import respelled, translated, words_of
from seqviz.errors import InputError
from seqviz.scenes.bayes.classifying import left_out
from seqviz.scenes.bayes.counted import Labelled, RealTable, TableSource, labelled
from seqviz.ui import datasets, own, state, widgets
from seqviz.ui.lesson import Lesson

EXAMPLES = ("tennis", "li-hang-4-1", "li-hang-4-2", "iris", *datasets.TABLES)
SMOOTHINGS = (0.0, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 5.0)


class TableLesson(Lesson):
    example: str
    preset: TypedExample
    source: TableSource

    def choose(self) -> None:
        """Pick and edit a table. Until a real one is downloaded, the first example stands in."""
        text, loaded = self.text, own.loaded(OwnTable)
        self.example = self.choose_example(
            "table.example", EXAMPLES, EXAMPLES[0], "bayes.examples", loaded
        )
        if loaded and self.example == own.OWN:
            self.preset, self.source = TypedExample("", smoothing=1.0), loaded
            return
        if self.example in datasets.TABLES:
            if datasets.fetch(self, self.example, text("data.meanwhile_table")):
                self.preset = TypedExample("", smoothing=1.0)
                self.source = RealTable(self.example, text.language)
                return
            self.example = EXAMPLES[0]
        if self.example == "iris":
            self.preset, self.credit = TypedExample(iris(), smoothing=1.0), text("data.iris_credit")
        else:
            self.preset = typed_example("tables", self.example, text.language)
            self.cite(self.preset.source)
        with self.controls:
            name = f"table.{self.example}"
            typed = translated(self.preset.typed, words_of(self.example, text.language))
            self.source = widgets.text_editor(
                name, text("em.edit"), text("bayes.edit_help"), typed, text
            )

    def data(self) -> Labelled | None:
        """The chosen table, if it can be read. If not, the scene says why."""
        try:
            return labelled(self.source)
        except InputError:
            return None

    def smoothing(self) -> float:
        with self.controls:
            return widgets.slider(
                f"smoothing.{self.example}", "λ", SMOOTHINGS, self.preset.smoothing, "{:g}".format
            )

    def query(self) -> str:
        """A row to classify: typed, or copied from the table by its number."""
        data, name = self.data(), f"query.{self.example}"
        if data is None:
            return ""
        fits = self.preset.query and len(data.raw.columns) == self.preset.query.count(",") + 1
        default = self.preset.query if fits else join_row(data.raw.rows[len(data.raw.rows) // 2])

        def copy(row: int | None) -> None:
            if row:
                state.put(f"row.{self.example}", row)
                state.put(name, join_row(data.raw.rows[row - 1]))

        known = {value for values in data.categories.values for value in values}
        typed = self.line(name, self.text("bayes.query"), default, known)
        with self.controls:
            label = self.text("bayes.row")
            row = state.get(f"row.{self.example}", 0)
            copied = 0 < row <= len(data.raw.rows) and join_row(data.raw.rows[row - 1]) == typed
            st.number_input(
                label, 1, len(data.raw.rows), None, placeholder=label,
                label_visibility="collapsed", width=130,
                **state.bound(f"row.{self.example}", row if copied else None, copy),
            )  # fmt: skip
        try:
            if unknown := left_out(data, data.read_query(typed)):
                self.notice(self.text("bayes.left_out", values=", ".join(unknown)))
        except InputError:
            pass  # the scene says why
        return typed

    def line(self, name: str, label: str, default: str, known: Collection[str]) -> str:
        """A box for some of the example's `known` words. They follow it into another language."""
        if stored := state.get(name, ""):
            state.put(name, respelled(stored, self.example, known))
        with self.controls:
            return widgets.line(name, label, respelled(default, self.example, known))
