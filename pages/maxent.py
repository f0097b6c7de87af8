"""Maximum entropy: the principle, the model, and training it."""

from collections.abc import Callable, Sequence

import streamlit as st

from seqviz.core import maxent, optimise, simplex
from seqviz.data.samples import typed_example
from seqviz.scenes.maxent import principle, tables, training
from seqviz.scenes.maxent.copies import copies_scene
from seqviz.scenes.maxent.logistic import logistic_scene
from seqviz.ui import state, widgets
from seqviz.ui.table_lesson import TableLesson

LARGEST_WEIGHT = 6.0

lesson = TableLesson(
    "maxent",
    [
        "principle",
        "five",
        "formula",
        "by-hand",
        "training",
        "penalty",
        "logistic",
        "duality",
        "copies",
    ],
)
text = lesson.text


def stepper(name: str, default: float, low: float, high: float, step: float) -> float:
    return round(widgets.stepper(name, text(f"maxent.{name}"), default, low, high, step), 6)


def set_weights(weights: Sequence[float]) -> None:
    for i, weight in enumerate(weights):
        state.put(f"weight.{i}", max(-LARGEST_WEIGHT, min(float(weight), LARGEST_WEIGHT)))


def weight_sliders() -> tuple[float, ...]:
    weights = [state.get(f"weight.{i}", 0.0) for i in range(training.BY_HAND.size)]
    hints = training.BY_HAND.hints(weights)
    for i, name in enumerate(training.BY_HAND.names(text)):
        pair = st.container(horizontal=True, width="content", vertical_alignment="center")
        pair.markdown(f"{name} **{hints[i]}**", width="content")
        bound = state.bound(f"weight.{i}", weights[i])
        pair.slider(
            name,
            -LARGEST_WEIGHT,
            LARGEST_WEIGHT,
            step=0.05,
            label_visibility="collapsed",
            width=115,
            **bound,
        )
    st.button(
        text("training.step_button"),
        on_click=set_weights,
        args=(training.gradient_step(weights),),
        key="step",
    )
    st.button(
        text("training.solve"), on_click=set_weights, args=(training.solution(),), key="solve"
    )
    st.button(text("training.zero"), on_click=set_weights, args=([0] * len(weights),), key="zero")
    return tuple(weights)


def choose_label() -> int:
    """The class whose probability the logistic curve gives. Of two, it is the second."""
    classes = data.classes if (data := lesson.data()) else []
    if len(classes) <= 2:
        return 1
    return widgets.select(
        f"against.{lesson.example}",
        text("logistic.label"),
        range(len(classes)),
        lambda c: text("logistic.against", label=classes[c]),
        default=1,
        width=240,
    )


code: list[Callable[..., object]] = [maxent.loss, maxent.penalised]
if lesson.scene in ("by-hand", "training", "penalty"):
    lesson.cite(typed_example("tables", "tennis").source)

with lesson.controls:
    match lesson.scene:
        case "principle":
            lesson.show(
                principle.principle_scene,
                stepper("mean", 2.4, 1.1, 2.9, 0.1),
                stepper("middle", 0.1, 0.05, 0.95, 0.05),
            )
            code = [simplex.entropy, maxent.most_even]
        case "five":
            lesson.show(
                principle.five_outcomes_scene,
                stepper("a_or_b", 0.3, 0.05, 0.95, 0.05),
                stepper("a_or_c", 0.5, 0.05, 0.95, 0.05),
            )
            lesson.cite(text("five.source"))
            code = [maxent.most_even]
        case "formula":
            lesson.choose()
            lesson.show(tables.formula_scene, lesson.source, lesson.query(), example=lesson.example)
            code = [maxent.probabilities, maxent.normalise_scores]
        case "by-hand":
            lesson.show(training.by_hand_scene, weight_sliders())
        case "training":
            lesson.show(
                training.training_scene,
                widgets.slider(
                    "penalty", text("maxent.penalty"), training.PENALTIES[::-1], 0.0, "{:g}".format
                ),
            )
            code = [maxent.fit, optimise.minimise]
        case "penalty":
            lesson.show(training.penalty_scene)
        case "logistic":
            lesson.choose()
            lesson.show(logistic_scene, lesson.source, choose_label(), example=lesson.example)
            code = [maxent.probabilities, maxent.normalise_scores]
        case "duality":
            counts = [
                widgets.stepper(f"face.{face}", text("peak.count", value=face), n, 0, 99, 1)
                for face, n in ((1, 3), (2, 0), (3, 7))
            ]
            lesson.show(principle.duality_scene, tuple(counts))
            code = [maxent.most_even]
        case "copies":
            lesson.show(
                copies_scene,
                widgets.slider(
                    "twin-penalty", text("maxent.penalty"), (0.1, 0.5, 1.0, 2.0), 0.5, "{:g}".format
                ),
            )
            lesson.cite(typed_example("tables", "li-hang-4-1", text.language).source)

lesson.close(*code)
