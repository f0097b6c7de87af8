"""Graphical models: the five of this course, directed and undirected products, and independence."""

from functools import partial

import streamlit as st

from seqviz.core import factors, graphs, trails
from seqviz.scenes.graphs import MODELS, factors_scene, family_scene
from seqviz.scenes.networks.forms import forms_scene
from seqviz.scenes.networks.independence import independence_scene
from seqviz.scenes.networks.later_word import later_word_scene
from seqviz.scenes.networks.products import product_scene
from seqviz.ui import state, widgets
from seqviz.ui.network_lesson import DIRECTED, UNDIRECTED, NetworkLesson

lesson = NetworkLesson(
    "graphs", ["factors", "family", "directed", "undirected", "independence", "later", "forms"]
)
text = lesson.text

match lesson.scene:
    case "factors":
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
    case "family":
        with lesson.controls:
            lesson.show(
                family_scene, widgets.stepper("family-length", text("graphs.length"), 3, 1, 4, 1)
            )
        lesson.close(graphs.naive_bayes, graphs.maxent, graphs.hmm, graphs.memm, graphs.crf)
    case "directed" | "undirected":
        options = DIRECTED if lesson.scene == "directed" else UNDIRECTED
        lesson.choose(options, options[0])
        click = partial(lesson.click, "assignment")
        lesson.show(
            product_scene,
            lesson.draft,
            lesson.chosen("assignment"),
            example=lesson.example,
            on_pick=click,
        )
        lesson.close(graphs.factors, factors.Product)
    case "independence":
        lesson.choose([*DIRECTED, "misconception", "crf"], "collider")
        inputs = lesson.draft, *lesson.question(), lesson.chosen("evidence")
        lesson.show(
            independence_scene,
            *inputs,
            example=lesson.example,
            on_pick=partial(lesson.click, "evidence"),
        )
        lesson.close(trails.Junction, trails.trails, trails.markov_blanket)
    case "later":
        with lesson.controls:
            lesson.show(
                later_word_scene, widgets.stepper("first-word", text("later.first"), 0, 0, 1, 1)
            )
        lesson.close(factors.Product.conditional)
    case "forms":
        lesson.choose([*DIRECTED, *UNDIRECTED], "student")
        lesson.show(forms_scene, lesson.draft, example=lesson.example)
        lesson.close(graphs.factors)
