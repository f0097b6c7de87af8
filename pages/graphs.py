"""The five models as graphs."""

import streamlit as st

from seqviz.core import graphs
from seqviz.scenes.graphs import MODELS, factors_scene, family_scene
from seqviz.ui import state, widgets
from seqviz.ui.lesson import Lesson

lesson = Lesson("graphs", ["factors", "family"])
text = lesson.text

if lesson.scene == "factors":
    with lesson.controls:
        model = state.from_link("model", MODELS, "hmm")
        st.segmented_control(
            text("graphs.model"),
            list(MODELS),
            format_func=lambda name: text(f"graphs.models.{name}.name"),
            required=True,
            label_visibility="collapsed",
            **state.bound("model", model, linked=True),
        )
        length = widgets.stepper("length", text("graphs.length"), 4, low=1, high=8, step=1)
        look_ahead = model == "memm" and widgets.toggle("look-ahead", text("graphs.look_ahead"))
    lesson.show(factors_scene, model, length, look_ahead, example=model)
    lesson.close(graphs.memm if model == "memm" else MODELS[model], graphs.factors)
else:
    with lesson.controls:
        length = widgets.stepper("family-length", text("graphs.length"), 3, low=1, high=4, step=1)
    lesson.show(family_scene, length)
    lesson.close(graphs.naive_bayes, graphs.maxent, graphs.hmm, graphs.memm, graphs.crf)
