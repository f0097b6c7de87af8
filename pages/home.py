"""What seqviz is, in one screen: a lattice at work, and a map of the five models."""

import streamlit as st

from seqviz.lessons import Text
from seqviz.scenes.graphs import FORMULAS
from seqviz.scenes.welcome import welcome_scene
from seqviz.ui import state
from seqviz.ui.lesson import lesson_link
from seqviz.ui.player import player
from seqviz.ui.scene_cache import encoded

# The lessons that each model leads to, besides its graph.
LEADS_TO = {
    "nb": ["naive-bayes", "em"],
    "maxent": ["maxent"],
    "memm": ["memm"],
    "crf": ["crf", "forward-backward"],
    "hmm": ["hmm", "viterbi", "baum-welch"],
}

text = Text(state.language())


def card(model: str) -> None:
    with st.container(border=True, key=f"card-{model}", height="stretch"):
        name, kind = (text(f"graphs.models.{model}.{part}") for part in ("name", "kind"))
        st.markdown(f"**{name}** :gray[· {kind}]  \n${FORMULAS[model]}$")
        with st.container(horizontal=True, gap=None):
            for lesson in LEADS_TO.get(model, []):
                lesson_link(lesson, text)
            lesson_link("graphs", text, text("home.graph"), scene="factors", model=model)


with st.container(key="intro", gap=None):
    st.subheader(text("home.title"), anchor=False)
    st.markdown(text("home.intro"))

with st.container(key="welcome"):
    player(encoded(welcome_scene, (), text), "home", autoplay=True)

with st.container(key="map", gap="xsmall"):
    for row, models in ("one", ["nb", "maxent"]), ("sequence", ["hmm", "memm", "crf"]):
        widths = [0.26, 1.08, 1, 1] if len(models) == 3 else [0.26, 1.08, 2.02]
        heading, *places = st.columns(widths, gap="xsmall", vertical_alignment="center")
        heading.markdown(f"**{text(f'home.{row}')}**")
        for place, model in zip(places, models, strict=True):
            with place:
                card(model)
