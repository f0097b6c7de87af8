"""One Viterbi lattice, stepped two ways: by the player, or by st.slider with st.plotly_chart."""

import numpy as np
import streamlit as st

from seqviz import HMM
from seqviz.lessons import Text
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.hmm_view import HMMChain
from seqviz.scenes.chain.view import Display
from seqviz.scenes.encode import encode
from seqviz.scenes.notation import Scale
from seqviz.ui.player import player
from seqviz.ui.server import ROUTES


@st.cache_resource
def random_scene(states, length):
    generator = np.random.default_rng(0)
    words = [f"word{t}" for t in range(length)]
    shapes = (states, None), (states, states), (length, states)
    tables = (generator.dirichlet(np.ones(width), rows) for width, rows in shapes)
    hmm = HMM([f"S{j}" for j in range(states)], words, *tables)
    return viterbi_scene(HMMChain(hmm, range(states), words, Display(Text("en"), Scale())))


def slider_design(scene):
    """The same figure, with its values filled in by the server. It draws no tables or formula."""
    step = st.slider("Step", 0, len(scene.steps) - 1)
    cells = next(change for change in scene.marks if change.style == "pending")
    texts = [text if n <= step else " " for n, text in enumerate(cells.text)]
    figure = scene.panels["lattice"].figure
    traces = [
        trace | {"text": texts} if trace.get("meta") == {"role": "value"} else trace
        for trace in figure["data"]
    ]
    st.text(scene.steps[step].note.caption)
    st.plotly_chart(figure | {"data": traces}, width="content", key="lattice")


def page():
    st.set_page_config(layout="wide")
    scene = random_scene(int(st.query_params["states"]), int(st.query_params["length"]))
    if st.query_params["design"] == "player":
        player(encode(scene, Text("en")), "benchmark")
    else:
        slider_design(scene)


app = st.App(page, routes=ROUTES)
