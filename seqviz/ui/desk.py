"""The teacher's corner of the sidebar: the link to this scene, lectures, and files to take away."""

import base64
import json
import time
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from seqviz.data.files import File
from seqviz.data.links import Link
from seqviz.data.predictions import csv_bytes
from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.scenes import takeaway
from seqviz.ui import arrival, lecture, saved_scene, state
from seqviz.ui.lesson import Lesson
from seqviz.ui.player import script
from seqviz.ui.standalone import scene_page
from seqviz.ui.uploader import uploader

_component = st.components.v2.component(
    "seqviz_desk", js=script("presenter", "saving", "desk"), isolate_styles=False
)


def teach_menu(text: Text) -> None:
    # A new key closes the menu, and empties its uploader.
    key = f"teach-{state.get('visit.present', 0)}-{state.get('visit.opened', 0)}"
    menu = st.popover(text("teach.menu"), key=key, on_change="rerun", width="stretch")
    if not menu.open:
        return
    with menu.container(width=360, gap="xsmall"):
        st.caption(text("teach.routes"))
        lecture.route_buttons(text)
        uploader(text("teach.open"), f"{key}-file", partial(_opened, f"{key}-file"), text)


def _opened(key: str) -> None:
    if upload := st.session_state[key]:
        state.put("visit.opened", state.get("visit.opened", 0) + 1)
        try:
            file = File(upload.name, upload.getvalue())
            saved_scene.open_scene(file) if file.is_archive else lecture.start(file.text)
        except InputError as error:
            state.put("visit.refusal", InputError(error.key, **error.values))


def desk(page: str, text: Text) -> None:
    """Call last: the link holds the choices that the page has read."""
    progress, link = lecture.progress(page, text), _link(page, text)
    try:
        address, whole = link.address(), not state.run().data
    except InputError:
        address, whole = replace(link, choices={}).address(), False
    arrival.is_known(address.partition("&state=")[2])
    data = {
        "page": page,  # two pages may have the same query, and the script runs only on a change
        "query": address.partition("?")[2],
        "whole": whole,
        "words": {key: text(f"teach.{key}") for key in ("copy", "copied", "save", "too_large")},
        "progress": progress,
        "present": state.get("visit.present", 0),
        "file": state.get("visit.file", None),
    }
    state.forget("visit.file")
    _component(
        data=json.dumps(data).encode(),
        key="desk",
        on_turned_change=partial(_turned, page),
        on_wanted_change=partial(_wanted, link, text),
    )


def _link(page: str, text: Text) -> Link:
    plain = dict(state.run().plain)
    plain.pop("lang", None)
    return Link(page, plain.pop("scene", ""), text.language, 0, dict(state.run().choices), plain)


def _turned(page: str) -> None:
    if (by := st.session_state["desk"].get("turned")) in (1, -1):
        lecture.turn(page, by, Lesson.on_screen())


def _wanted(link: Link, text: Text) -> None:
    """Make the file that the browser asks for. It goes out with the next run."""
    wanted: Any = st.session_state["desk"].get("wanted")
    lesson, name = Lesson.on_screen(), "-".join(filter(None, [link.page or "seqviz", link.scene]))
    match wanted:
        case {"kind": "scene", "step": int(step)} if step >= 0:
            content = saved_scene.scene_bytes(replace(link, step=step), state.run().data)
            name += saved_scene.SUFFIX
        case {"kind": "html"} if lesson:
            content, name = scene_page(lesson).encode(), f"{name}.html"
        case {"kind": "csv" | "tex" as kind, "panel": str(panel), "step": int(step)} if (
            lesson and lesson.build
        ):
            rows = takeaway.rows_of(lesson.build(), panel, step)
            content = csv_bytes(rows) if kind == "csv" else takeaway.latex_of(rows).encode()
            name = f"{name}-{panel}.{kind}"
        case _:
            return
    state.put("visit.file", [name, base64.b64encode(content).decode(), time.time()])
