"""What the lessons on a lattice share: the example, its editor, and the ways to display it.

The choices made here are the same on every such page.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from seqviz.data.hmm_draft import Draft
from seqviz.data.samples import ENGLISH_POS, Preset, hmm_preset
from seqviz.data.wording import words_between
from seqviz.data.words import tokens_for
from seqviz.errors import InputError
from seqviz.scenes.chain.linear_view import CRFChain, MEMMChain
from seqviz.scenes.chain.sources import ChainChoice, Tagged, Tagging, chain_scene
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.numerals import number
from seqviz.scenes.scene import Scene
from seqviz.scenes.workbench.bench import joined, model_name
from seqviz.ui import datasets, own, state, widgets
from seqviz.ui.lesson import Lesson, lesson_script
from seqviz.ui.model_editor import model_editor
from seqviz.ui.training import choose_templates, templates_in, train_with_progress

PRESETS = ("boxes", "ice-cream", "fever", "janet", "casino", "diary", "dead-end")
EXAMPLES = (*PRESETS, "tagger")

MODELS = {"hmm": (), "memm": MEMMChain.dialects, "crf": CRFChain.dialects}

_MOST_ROWS_UNASKED = 7


def _renamed(draft: Draft, example: str, source: str, target: str) -> Draft:
    """Of the learned models, only the diary's has names to translate."""
    example = "diary" if example == "learned" else example
    return draft.renamed(words_between(example, source, target))


def _preset(example: str, language: str) -> Preset:
    if example == "learned":
        return Preset(_renamed(state.require("learned"), example, "en", language), "")
    return hmm_preset(example, language)


def _edited(example: str, language: str) -> Draft:
    """Names that are still the example's own follow the language."""
    draft = state.get(f"draft.{example}", _preset(example, "en").draft)
    return _renamed(draft, example, state.get(f"edited-in.{example}", "en"), language)


class ChainLesson(Lesson):
    example: str
    choice: ChainChoice
    tagged: Tagged | None = None  # a sentence and a model sent from the workbench

    def choose(
        self,
        suggested: str,
        switches: bool = True,
        without: tuple[str, ...] = (),
        model: str = "hmm",
    ) -> None:
        """The controls of a lattice. It shows `suggested` until the reader picks or edits one."""
        self.choose_model(suggested, without)
        if self.example == "tagger" and model != "hmm":
            self._choose_in_little_room(model)
            return
        source: Draft | Tagging | Tagged
        if self.example == "workbench":
            source = self._from_workbench()
        else:
            source = self._sentence() if self.example == "tagger" else self.draft(self.example)
        self.choice = (
            self._switches(source, model) if switches else ChainChoice(source, model=model)
        )

    def choose_sentence(self, model: str, sentence: str) -> None:
        """The controls of a tagger's lattice, with no other example on offer."""
        self.example, tagging = "tagger", self._sentence(sentence)
        with self.controls:
            templates = choose_templates(self.text)
        self.choice = self._switches(self._trained(tagging, model, templates), model)

    def _choose_in_little_room(self, model: str) -> None:
        """A switch joins the templates in their panel, and leaves its room to the sentence."""
        tagging = self._sentence()
        with self.controls:
            logs, panel = self._logs(), widgets.editor(self.text("lattice.options"))
        if panel:
            with panel:
                self._hide()
                st.caption(self.text("templates.open"))
        tagging = self._trained(tagging, model, templates_in(panel, self.text))
        self.choice = ChainChoice(tagging, logs, state.get("hide", True), model)

    def _switches(self, source: Draft | Tagging | Tagged, model: str) -> ChainChoice:
        many = not isinstance(source, Draft) or len(source.states) > _MOST_ROWS_UNASKED
        with self.controls:
            return ChainChoice(source, self._logs(), many and self._hide(), model)

    def _logs(self) -> bool:
        return widgets.toggle("logs", self.text("ui.logs"), tip=self.text("ui.logs_tip"))

    def _hide(self) -> bool:
        return widgets.toggle("hide", self.text("ui.hide"), True, self.text("ui.hide_tip"))

    def choose_model(self, suggested: str, without: tuple[str, ...] = ()) -> None:
        options = [name for name in EXAMPLES if name not in without]
        options += ["learned"] if state.get("learned", None) else []
        options += ["workbench"] if self.tagged else []
        self.example = self.choose_example("example", options, suggested, "hmm.examples")

    def draft(self, example: str, observations: bool = True) -> Draft:
        """An example as the reader has edited it, with the controls that edit it."""
        language, draft = self.text.language, _edited(example, self.text.language)
        preset = _preset(example, language)
        self.cite(preset.source)

        def edit(change: Callable[[Draft], Draft]) -> None:
            state.put(f"draft.{example}", change(_edited(example, language)))
            state.put(f"edited-in.{example}", language)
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

    def storable(self, chain: Chain) -> dict[str, str]:
        """The chain's alternatives, each with a name that is the same in every language."""
        words = chain.alternatives()
        if self.example not in PRESETS:
            return {word: word for word in words}
        return dict(zip(words, _edited(self.example, "en").symbols, strict=True))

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
            state.put("learned", _renamed(learn(), "learned", self.text.language, "en"))
        except InputError:
            return  # the scene says why
        state.forget("draft.learned")
        state.forget("edited-in.learned")
        query = {"lang": self.text.language, "scene": "fill", "example": "learned"}
        st.switch_page(lesson_script("viterbi"), query_params=query)

    def _from_workbench(self) -> Tagged:
        assert self.tagged
        own.use(self.tagged)
        tagger, tokens = self.tagged.tagger, self.tagged.tokens
        spelled, label = joined(list(tokens), tagger.task), self.text("ui.sentence")

        def retype(typed: str) -> None:
            words = tokens_for(tagger.task, typed, tagger.vocabulary)
            state.put("own.tagged", Tagged(tagger, tuple(words)))

        bound = state.bound("tagged", spelled, retype)
        self.controls.text_input(label, placeholder=label, label_visibility="collapsed", **bound)
        if self.tagged.model != tagger.model:
            key = "bench.as_crf_rules" if tagger.rules else "bench.as_crf"
            self.notice(self.text(key, model=model_name(tagger.model, self.text)))
        return self.tagged

    def _sentence(self, english: str = "") -> Tagging:
        path, text = datasets.choose_corpus(self), self.text
        default = (
            text("data.sentence_zh")
            if datasets.is_chinese(path)
            else english or text("data.sentence_en")
        )
        with self.controls:
            return Tagging(path, widgets.line("sentence", text("ui.sentence"), default))

    def _trained(self, tagging: Tagging, model: str, templates: tuple[str, ...]) -> Tagging:
        """While training is cancelled, the sample corpus stands in."""
        tagging, path, text = replace(tagging, templates=templates), tagging.corpus, self.text
        if path == ENGLISH_POS or train_with_progress(self, path, model, templates):
            return tagging
        self.credit = text("data.sample_credit")
        self.notice(text("templates.stand_in"))
        return replace(tagging, corpus=ENGLISH_POS)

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


class AnyModelLesson(ChainLesson):
    """A lesson on an algorithm that the three chain models share, in the chosen one's words."""

    def __init__(self, name: str, scenes: Sequence[str], hmm_only: Collection[str] = ()) -> None:
        fixed = st.query_params.get("scene") in hmm_only
        self.model = "hmm" if fixed else state.from_link("chain.model", MODELS, "hmm")
        self.tagged = None if fixed else state.get("own.tagged", None)
        if (
            self.tagged
            and state.from_link("example", [*EXAMPLES, "learned", "workbench"], "") == "workbench"
        ):
            self.model, fixed = self.tagged.model, True
        super().__init__(name, scenes, MODELS[self.model])
        self.controls.selectbox(
            self.text("graphs.model"),
            list(MODELS),
            format_func=str.upper,
            label_visibility="collapsed",
            disabled=fixed,
            width=92,
            **state.bound("chain.model", self.model, linked=True),
        )
