"""What the lessons on a lattice share: the example, its editor, and the ways to display it.

The choices made here are the same on every such page.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import streamlit as st

from seqviz.data.hmm_draft import Draft
from seqviz.data.samples import Preset, hmm_preset
from seqviz.errors import InputError
from seqviz.scenes.chain.sources import ChainChoice, Tagging, chain_scene
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.numerals import number
from seqviz.scenes.scene import Scene
from seqviz.ui import datasets, state, widgets
from seqviz.ui.lesson import Lesson, lesson_script
from seqviz.ui.model_editor import model_editor

EXAMPLES = ("boxes", "ice-cream", "fever", "janet", "casino", "diary", "dead-end", "tagger")

_MOST_ROWS_UNASKED = 7


class ChainLesson(Lesson):
    example: str
    choice: ChainChoice

    def choose(self, suggested: str, switches: bool = True, without: tuple[str, ...] = ()) -> None:
        """The controls of a lattice. It shows `suggested` until the reader picks or edits one."""
        self.choose_model(suggested, without)
        source = self._tagging() if self.example == "tagger" else self.draft(self.example)
        self.choice = ChainChoice(source)
        if not switches:
            return
        with self.controls:
            logs = widgets.toggle("logs", self.text("ui.logs"), tip=self.text("ui.logs_tip"))
            many = isinstance(source, Tagging) or len(source.states) > _MOST_ROWS_UNASKED
            tip = self.text("ui.hide_tip")
            hide = many and widgets.toggle("hide", self.text("ui.hide"), default=True, tip=tip)
        self.choice = ChainChoice(source, logs, hide)

    def choose_model(self, suggested: str, without: tuple[str, ...] = ()) -> None:
        options = [name for name in EXAMPLES if name not in without]
        options += ["learned"] if state.get("learned", None) else []
        self.example = self.choose_example("example", options, suggested, "hmm.examples")

    def draft(self, example: str, observations: bool = True) -> Draft:
        """An example as the reader has edited it, with the controls that edit it."""
        preset = (
            Preset(state.require("learned"), "") if example == "learned" else hmm_preset(example)
        )
        name = f"draft.{example}"
        draft = state.get(name, preset.draft)
        self.cite(preset.source)

        def edit(change: Callable[[Draft], Draft]) -> None:
            state.put(name, change(state.get(name, preset.draft)))
            state.put("example", example)

        def observe(typed: str) -> None:
            edit(partial(replace, observations=typed))

        with self.controls:
            if observations:
                label, bound = (
                    self.text("ui.observations"),
                    state.bound("observations", draft.observations, observe),
                )
                st.text_input(label, placeholder=label, label_visibility="collapsed", **bound)
            model_editor(draft, preset.draft, edit, self.text)
            if draft.excerpt:
                st.badge(self.text("hmm.excerpt"), color="gray", help=self.text("hmm.excerpt_tip"))
        self._say_what_was_rescaled(draft)
        return draft

    def chain(self) -> Chain | None:
        """The chosen chain, if it can be read. If not, `play` says why."""
        try:
            return self.choice.chain(self.text)
        except InputError:
            return None

    def play(
        self,
        build: Callable[..., Scene],
        *options: Hashable,
        dead_end: Callable[..., Scene],
        on_pick: Callable[[str], None] | None = None,
    ) -> None:
        """Show `build(chain, *options)`, or `dead_end(chain)` if no path survives."""
        if chain := self.chain():
            try:
                chain.lattice.require_a_path()
            except InputError as error:
                self.refuse(error)
                build, options = dead_end, ()
        self.show(chain_scene, build, self.choice, options, example=self.example, on_pick=on_pick)

    def offer_to_decode(self, learn: Callable[[], Draft]) -> None:
        """A button that opens a learned model on the Viterbi page."""
        if not self.controls.button(
            self.text("welch.open"), icon=":material/arrow_forward:", key="open"
        ):
            return
        try:
            state.put("learned", learn())
        except InputError:
            return  # the scene says why
        state.forget("draft.learned")
        query = {"lang": self.text.language, "scene": "fill", "example": "learned"}
        st.switch_page(lesson_script("viterbi"), query_params=query)

    def _tagging(self) -> Tagging:
        path = datasets.choose_corpus(self)
        default = self.text(
            "data.sentence_zh" if path.name.startswith("zh") else "data.sentence_en"
        )
        with self.controls:
            return Tagging(path, widgets.line("sentence", self.text("ui.sentence"), default))

    def _say_what_was_rescaled(self, draft: Draft) -> None:
        try:
            rows = draft.probabilities().rescaled
        except InputError:
            return  # the scene says why
        named = [
            self.text(f"editor.rescaled_{table}", state=name, total=number(total, 6))
            for table, name, total in rows
        ]
        if named:
            self.notice(self.text("editor.rescaled", rows=self.text("ui.separator").join(named)))
