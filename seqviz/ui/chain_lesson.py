"""What the lessons on a lattice share: the example, its editor, and the ways to display it.

The choices made here are the same on every such page.
"""

from collections.abc import Callable, Collection, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from seqviz.data.catalogue import CATALOGUE
from seqviz.data.hmm_draft import Draft
from seqviz.data.samples import ENGLISH_POS, hmm_preset
from seqviz.errors import InputError
from seqviz.scenes.chain.sources import ChainChoice, Tagging, chain_scene
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.numerals import number
from seqviz.scenes.scene import Scene
from seqviz.ui import datasets, state, widgets
from seqviz.ui.lesson import Lesson
from seqviz.ui.model_editor import model_editor

EXAMPLES = ("boxes", "ice-cream", "fever", "janet", "casino", "diary", "dead-end", "tagger")
CORPORA = ("sample", *(name for name, entry in CATALOGUE.items() if not entry.columns))

_MOST_ROWS_UNASKED = 7


class ChainLesson(Lesson):
    """`scenes` maps each scene to the example that it opens on, until the reader picks or edits
    one. Those in `charts` draw no lattice, and so have no switches for it."""

    def __init__(self, name: str, scenes: dict[str, str], charts: Collection[str] = ()) -> None:
        super().__init__(name, list(scenes))
        self.suggested = scenes[self.scene]
        self.example = state.from_link("example", EXAMPLES, self.suggested)
        self.credit = ""
        with self.controls:
            st.selectbox(
                self.text("ui.example"),
                EXAMPLES,
                format_func=lambda example: self.text(f"hmm.examples.{example}"),
                label_visibility="collapsed",
                width=205,
                **state.bound("example", self.example, linked=True),
            )
            source = self._tagging() if self.example == "tagger" else self._draft()
            if self.scene in charts:
                self.choice = ChainChoice(source)
                return
            logs = widgets.toggle("logs", self.text("ui.logs"), tip=self.text("ui.logs_tip"))
            many = isinstance(source, Tagging) or len(source.states) > _MOST_ROWS_UNASKED
            tip = self.text("ui.hide_tip")
            hide = many and widgets.toggle("hide", self.text("ui.hide"), default=True, tip=tip)
        self.choice = ChainChoice(source, logs, hide)

    def chain(self) -> Chain | None:
        """The chosen chain, if it can be read. If not, `play` says why."""
        try:
            return self.choice.chain(self.text)
        except InputError:
            return None

    def play(
        self, build: Callable[..., Scene], *options: Hashable, dead_end: Callable[..., Scene]
    ) -> None:
        """Show `build(chain, *options)`, or `dead_end(chain)` if no path survives."""
        if chain := self.chain():
            self._say_what_was_rescaled()
            try:
                chain.lattice.require_a_path()
            except InputError as error:
                self.refuse(error)
                build, options = dead_end, ()
        self.show(chain_scene, build, self.choice, options, example=self.example)

    def _draft(self) -> Draft:
        preset, name = hmm_preset(self.example), f"draft.{self.example}"
        draft = state.get(name, preset.draft)
        if preset.source:
            self.credit = self.text("ui.from", source=preset.source)

        def edit(change: Callable[[Draft], Draft]) -> None:
            state.put(name, change(state.get(name, preset.draft)))
            state.put("example", self.example, linked=True)

        def observe(typed: str) -> None:
            edit(partial(replace, observations=typed))

        self._sequence_box(
            "ui.observations", state.bound("observations", draft.observations, observe)
        )
        model_editor(draft, preset.draft, edit, self.text)
        if draft.excerpt:
            st.badge(self.text("hmm.excerpt"), color="gray", help=self.text("hmm.excerpt_tip"))
        return draft

    def _tagging(self) -> Tagging:
        text = self.text
        corpus = widgets.select(
            "corpus", text("data.corpus"), CORPORA, lambda c: text(f"data.sets.{c}"), "sample", 190
        )
        path, self.credit = ENGLISH_POS, text("data.sample_credit")
        if corpus != "sample" and datasets.is_ready(corpus):
            path, self.credit = CATALOGUE[corpus].path, datasets.credit(corpus, text)
        elif corpus != "sample":
            with self.messages:
                datasets.offer_download(corpus, text)
            self.notice(text("data.meanwhile"))
        chinese = path.name.startswith("zh")
        sentence = state.get("sentence", text(f"data.sentence_{'zh' if chinese else 'en'}"))
        self._sequence_box("ui.sentence", state.bound("sentence", sentence))
        return Tagging(path, sentence)

    def _sequence_box(self, key: str, bound: dict[str, Any]) -> None:
        label = self.text(key)
        st.text_input(label, placeholder=label, label_visibility="collapsed", **bound)

    def _say_what_was_rescaled(self) -> None:
        source = self.choice.source
        rows = source.probabilities().rescaled if isinstance(source, Draft) else []
        named = [
            self.text(f"editor.rescaled_{table}", state=name, total=number(total, 6))
            for table, name, total in rows
        ]
        if named:
            self.notice(self.text("editor.rescaled", rows=self.text("ui.separator").join(named)))
