"""The frame of a lesson: scenes as tabs, a question, controls, the player, and what is folded."""

import inspect
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import streamlit as st

from seqviz.data.own import OwnTable, Prose
from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.locations import PAGES
from seqviz.scenes.scene import Scene
from seqviz.scenes.summary import summary_scene
from seqviz.ui import own, state
from seqviz.ui.player import player
from seqviz.ui.scene_cache import encoded, encoded_privately
from seqviz.ui.widgets import drop_down, message

LESSONS = (
    "naive-bayes",
    "em",
    "maxent",
    "graphs",
    "hmm",
    "viterbi",
    "forward-backward",
    "baum-welch",
    "memm",
    "crf",
)
TOOLS = ("workbench", "practice", "glossary")
SUMMARY = "summary"


def lesson_script(name: str) -> Path:
    return PAGES / f"{name.replace('-', '_')}.py"


def lesson_link(name: str, text: Text, label: str | None = None, **choices: str) -> None:
    """A link to the scene at which the reader left a lesson."""
    scene = state.get(f"{name}.scene", "")
    query = {"lang": text.language, **({"scene": scene} if scene else {}), **choices}
    st.page_link(lesson_script(name), label=label or text(f"ui.lessons.{name}"), query_params=query)


class PageEnded(Exception):
    """The lesson has shown its summary, and the rest of its script has nothing to add."""


class Lesson:
    """Lays out the page. A page then fills `controls`, calls `show`, and ends with `close`."""

    def __init__(self, name: str, scenes: Sequence[str], dialects: tuple[str, ...] = ()) -> None:
        self.name, self.text = name, Text(state.language(), dialects)
        self.credit = ""
        self.private = False  # whether its scenes are cached for this visitor alone
        self.scenes = [*scenes, *[SUMMARY] * (name in LESSONS)]
        self.build: Callable[[], Scene] | None = None  # the scene on screen, for taking away
        self.sent = b""
        self._functions: Sequence[Callable[..., Any]] = ()
        state.run().lesson = self
        state.forget(f"{name}.scene")  # the address alone decides, so that Back works
        self.scene = state.from_link(f"{name}.scene", self.scenes, scenes[0])
        st.segmented_control(
            self.text("ui.scene"),
            self.scenes,
            format_func=self.tab,
            required=True,
            label_visibility="collapsed",
            **state.bound(f"{name}.scene", self.scene, linked=True),
        )
        with st.container(key="intro", gap=None):
            st.subheader(self.words("question"), anchor=False)
            st.markdown(self.words("intro"))
        self.controls = st.container(key="controls", horizontal=True, vertical_alignment="center")
        self._stage = st.container(key="stage", gap="xsmall")
        self.more_controls = self._stage.container(  # a second row
            key="more", horizontal=True, vertical_alignment="center"
        )
        self.messages = self._stage.container(key="messages", gap="xsmall")
        self._picture = self._stage.container()
        if self.scene == SUMMARY:
            self._summarise()

    @staticmethod
    def on_screen() -> "Lesson | None":
        """In a callback, the lesson that the reader acted on."""
        lesson: Lesson | None = state.run().lesson
        return lesson

    def _summarise(self) -> NoReturn:
        following = (*LESSONS, *TOOLS)[LESSONS.index(self.name) + 1]
        with self.controls:
            label = self.text("summaries.next", lesson=self.text(f"ui.lessons.{following}"))
            lesson_link(following, self.text, label)
        self.show(summary_scene, self.name)
        self.close()
        raise PageEnded

    def tab(self, scene: str) -> str:
        return self.text("summaries.tab" if scene == SUMMARY else f"{self.name}.scenes.{scene}.tab")

    def words(self, part: str, **values: object) -> str:
        if self.scene == SUMMARY:
            name = self.text(f"ui.lessons.{self.name}")
            shared = part in ("question", "try")
            return self.text(
                f"summaries.{part}" if shared else f"summaries.{self.name}.{part}", lesson=name
            )
        return self.text(f"{self.name}.scenes.{self.scene}.{part}", **values)

    def derivation(self) -> str:
        return f"{self.text('ui.preface')}\n\n{self.words('derivation')}".strip()

    def source_code(self) -> str:
        return "\n\n".join(inspect.getsource(function) for function in self._functions)

    def choose_example(
        self,
        name: str,
        options: Sequence[str],
        default: str,
        names: str,
        loaded: OwnTable | Prose | None = None,
    ) -> str:
        """A linked drop-down. `names` is the table of text that names the options.

        What the visitor has `loaded` is offered too.
        """
        shown = {option: self.text(f"{names}.{option}") for option in options}
        shown |= {own.OWN: self.text("data.own", name=loaded.name)} if loaded else {}
        example = state.from_link(name, shown, default)
        if example == own.OWN and loaded:
            own.use(loaded)
        with self.controls:
            drop_down(name, self.text("ui.example"), shown, example, 205, linked=True)
        return example

    def cite(self, source: str) -> None:
        self.credit = self.text("ui.from", source=source) if source else ""

    def refuse(self, error: InputError, more: str = "") -> None:
        with self.messages:
            message(self.text.joined(error.message(self.text), more), "error")

    def notice(self, words: str) -> None:
        with self.messages:
            message(words, "notice")

    def show(
        self,
        build: Callable[..., Scene],
        *inputs: Hashable,
        example: str = "",
        on_pick: Callable[[str], None] | None = None,
    ) -> None:
        """Play `build(*inputs, text)`. If that is refused, say why over the last good scene."""
        plain = Text(self.text.language)
        place = f"{self.name}/{self.scene}/{example}"
        make = encoded_privately if self.private or state.run().data else encoded
        try:
            scene = make(build, inputs, plain)
            state.put(f"good.{place}", (make, build, inputs))
        except InputError as error:
            good: Any = state.get(f"good.{place}", None)
            self.refuse(error, self.text("ui.last_good") if good else "")
            if good is None:
                return
            make, build, inputs = good
            scene = make(build, inputs, plain)
        self.build, self.sent = partial(build, *inputs, plain), scene
        with self._picture:
            player(scene, place, on_pick=on_pick)

    def close(self, *functions: Callable[..., Any]) -> None:
        """Something to try; then the derivation and the code at work, folded."""
        with st.container(key="try"):
            st.markdown(f"**{self.text('ui.try')}** {self.words('try')}")
        self._functions = functions
        if functions:
            why = st.expander(self.text("ui.derivation"), key="derivation", on_change="rerun")
            if why.open:
                why.markdown(self.derivation())
            code = st.expander(self.text("ui.source"), key="source", on_change="rerun")
            if code.open:
                code.code(self.source_code())
        if self.credit:
            message(self.credit, "credit")
