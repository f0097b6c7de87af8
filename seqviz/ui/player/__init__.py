"""The one component through which every lesson shows its scenes."""

import json
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from seqviz.ui import state
from seqviz.ui.server import PLOTLY_ADDRESS

_FOLDER = Path(__file__).parent

PLAYER_SCRIPTS = (
    "timeline",
    "panels",
    "note",
    "stage",
    "cursor",
    "saving",
    "menu",
    "presenter",
    "player",
)
PLAYER_CSS = (_FOLDER / "player.css").read_text("utf-8")


def script(*names: str) -> str:
    """Some of this folder's files, joined into one."""
    return "\n".join((_FOLDER / f"{name}.js").read_text("utf-8") for name in names)


_component = st.components.v2.component(
    "seqviz_player", js=script(*PLAYER_SCRIPTS, "mount"), css=PLAYER_CSS, isolate_styles=False
)


def player(
    scene: bytes, place: str, autoplay: bool = False, on_pick: Callable[[str], None] | None = None
) -> None:
    """Show an encoded scene. The browser remembers the reader's step under the name `place`.

    A click on one of the scene's `picks` calls `on_pick` with that mark, and reruns the page.
    """

    def picked() -> None:
        mark = st.session_state["player"].get("picked")
        if on_pick and isinstance(mark, str):
            on_pick(mark)

    options = json.dumps(
        {
            "place": place,
            "autoplay": autoplay,
            "plotly": PLOTLY_ADDRESS,
            "order": state.get("visit.order", (0, 0, "")),
        }
    )
    _component(
        data=options[:-1].encode() + b', "scene": ' + scene + b"}",
        key="player",
        on_picked_change=picked,
    )
