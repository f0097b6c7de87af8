"""The frame of a lesson: scenes as tabs, a question, controls, the player, and what is folded."""

import inspect
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import streamlit as st
from cachetools import LRUCache, cached
from streamlit.delta_generator import DeltaGenerator

from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.locations import PAGES
from seqviz.scenes.encode import encode
from seqviz.scenes.scene import Scene
from seqviz.ui import state
from seqviz.ui.own import OWN
from seqviz.ui.player import player
from seqviz.ui.widgets import message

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
TOOLS = ("workbench",)

_CACHE_BYTES = 96_000_000
_PRIVATE_SCENES = 3


def lesson_script(name: str) -> Path:
    return PAGES / f"{name.replace('-', '_')}.py"


def lesson_link(name: str, text: Text, label: str | None = None, **choices: str) -> None:
    """A link to the scene at which the reader left a lesson."""
    scene = state.get(f"{name}.scene", "")
    query = {"lang": text.language, **({"scene": scene} if scene else {}), **choices}
    st.page_link(lesson_script(name), label=label or text(f"ui.lessons.{name}"), query_params=query)


@cached(LRUCache(_CACHE_BYTES, getsizeof=len), lock=Lock())
def encoded(build: Callable[..., Scene], inputs: tuple[Hashable, ...], text: Text) -> bytes:
    """`build(*inputs, text)` for the player, cached by content for all visitors."""
    return encode(build(*inputs, text), text)


def _encoded_privately(
    build: Callable[..., Scene], inputs: tuple[Hashable, ...], text: Text
) -> bytes:
    """The same, cached for this visitor alone, so that their data goes when they do."""
    cache: LRUCache[Hashable, bytes] = state.get("good.private", LRUCache(_PRIVATE_SCENES))
    state.put("good.private", cache)
    return cached(cache)(encoded.__wrapped__)(build, inputs, text)


class Lesson:
    """Lays out the page. A page then fills `controls`, calls `show`, and ends with `close`."""

    def __init__(self, name: str, scenes: Sequence[str], dialects: tuple[str, ...] = ()) -> None:
        self.name, self.text = name, Text(state.language(), dialects)
        self.credit = ""
        self.private = False  # whether the scene is made from the visitor's own data
        state.forget(f"{name}.scene")  # the address alone decides, so that Back works
        self.scene = state.from_link(f"{name}.scene", scenes, scenes[0])
        st.segmented_control(
            self.text("ui.scene"),
            scenes,
            format_func=lambda scene: self.text(f"{name}.scenes.{scene}.tab"),
            required=True,
            label_visibility="collapsed",
            **state.bound(f"{name}.scene", self.scene, linked=True),
        )
        with st.container(key="intro", gap=None):
            st.subheader(self.words("question"), anchor=False)
            st.markdown(self.words("intro"))
        self.controls = st.container(key="controls", horizontal=True, vertical_alignment="center")
        self._stage = st.container(key="stage", gap="xsmall")
        self._above = self._stage.empty()
        self.messages = self._stage.container(key="messages", gap="xsmall")
        self._picture = self._stage.container()

    def more_controls(self) -> DeltaGenerator:
        """A second row, for which the picture makes room."""
        return self._above.container(key="more", horizontal=True, vertical_alignment="center")

    def words(self, part: str, **values: object) -> str:
        return self.text(f"{self.name}.scenes.{self.scene}.{part}", **values)

    def choose_example(
        self, name: str, options: Sequence[str], default: str, names: str, own: str = ""
    ) -> str:
        """A linked drop-down. `names` is the table of text that names the options.

        `own` is the name of a file that the visitor has loaded, to be offered too.
        """
        options = [*options, *[OWN] * bool(own)]
        example = state.from_link(name, options, default)
        self.private = self.private or (bool(own) and example == OWN)
        self.controls.selectbox(
            self.text("ui.example"),
            options,
            format_func=lambda option: (
                self.text("data.own", name=own)
                if own and option == OWN
                else self.text(f"{names}.{option}")
            ),
            label_visibility="collapsed",
            width=205,
            **state.bound(name, example, linked=True),
        )
        return example

    def cite(self, source: str) -> None:
        self.credit = self.text("ui.from", source=source) if source else ""

    def refuse(self, error: InputError, more: str = "") -> None:
        with self.messages:
            message(f"{error.message(self.text)} {more}".strip(), "error")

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
        make = _encoded_privately if self.private else encoded
        try:
            scene = make(build, inputs, plain)
            state.put(f"good.{place}", partial(make, build, inputs))
        except InputError as error:
            good: Any = state.get(f"good.{place}", None)
            self.refuse(error, self.text("ui.last_good") if good else "")
            if good is None:
                return
            scene = good(plain)
        with self._picture:
            player(scene, place, on_pick=on_pick)

    def close(self, *functions: Callable[..., Any]) -> None:
        """Something to try; then the derivation and the code at work, folded."""
        with st.container(key="try"):
            st.markdown(f"**{self.text('ui.try')}** {self.words('try')}")
        why = st.expander(self.text("ui.derivation"), key="derivation", on_change="rerun")
        if why.open:
            why.markdown(f"{self.text('ui.preface')}\n\n{self.words('derivation')}".strip())
        code = st.expander(self.text("ui.source"), key="source", on_change="rerun")
        if code.open:
            code.code("\n\n".join(inspect.getsource(function) for function in functions))
        if self.credit:
            message(self.credit, "credit")
