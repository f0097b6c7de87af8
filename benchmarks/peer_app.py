"""The browser's peers: an empty page, and the slider design on the scene in a file."""

import os
from json import loads
from pathlib import Path

import streamlit as st

from seqviz.ui.player import player
from seqviz.ui.server import ROUTES

SCENE = Path(os.environ["BENCHMARK_SCENE"])


@st.cache_resource(max_entries=1)
def scene_as_of(modified):
    return loads(SCENE.read_bytes())


def texts_at(scene, step):
    changes = [*scene["marks"], *(c for _, made in scene["steps"][: step + 1] for c in made)]
    return {
        mark: " " if change.get("style") == "pending" else text or " "
        for change in changes
        for mark, text in zip(
            scene["groups"][change["marks"]], change.get("text", ()), strict=False
        )
    }


def filled_in(figure, texts, turn):
    def fill(trace):
        if "text" not in trace or "ids" not in trace:
            return dict(trace)  # Plotly changes what it is given, and visitors share the scene
        return trace | {"text": [texts.get(mark, " ") for mark in trace["ids"]]}

    return {
        "data": [*map(fill, figure["data"])],
        "layout": figure["layout"] | {"title": f"turn {turn}"},
    }


def cells(table, texts, turn):
    def cell(slot):
        return slot if isinstance(slot, str) else slot[1] or texts.get(slot[0], " ")

    header = [f"turn {turn}", *table["header"][1:]]
    return [[*map(cell, row)] for row in (header, *table["rows"])]


def slider_design(scene):
    """The scene's figures, filled in by the server, or its tables if it has none. No formula."""
    turn = st.slider("Step", 0, 10_000)
    step = turn % len(scene["steps"])
    figures = [panel["figure"] for panel in scene["panels"].values() if "figure" in panel]
    tables = [] if figures else list(scene["panels"].values())
    st.text(f"{turn} {len(figures + tables)} {scene['notes'][scene['steps'][step][0]][0]}")
    texts = texts_at(scene, step)
    for n, figure in enumerate(figures):
        st.plotly_chart(filled_in(figure, texts, turn), width="content", key=f"figure-{n}")
    for table in tables:
        st.table(cells(table, texts, turn))


def page():
    st.set_page_config(layout="wide")
    match st.query_params["design"]:
        case "empty":
            st.text("Nothing")
        case "player":
            player(SCENE.read_bytes(), "benchmark")
        case "slider":
            slider_design(scene_as_of(SCENE.stat().st_mtime_ns))


app = st.App(page, routes=ROUTES)
