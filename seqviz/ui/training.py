"""Training a tagger on the page: its templates, its progress, and cancelling it."""

from pathlib import Path

import streamlit as st

from seqviz.data.features import TEMPLATES
from seqviz.lessons import Text
from seqviz.scenes.numerals import fixed
from seqviz.scenes.trained import is_trained, linear_tagger
from seqviz.taggers import TrainingStep
from seqviz.ui import state, widgets
from seqviz.ui.lesson import Lesson

_USUAL_STEPS = 120  # the bar has no known end, so it fills ever more slowly


def choose_templates(text: Text) -> tuple[str, ...]:
    """The feature templates that are switched on. The bias always is."""
    if panel := widgets.editor(text("templates.open")):
        with panel:
            for name in list(TEMPLATES)[1:]:
                widgets.toggle(f"template.{name}", text(f"templates.{name}"), default=True)
    return tuple(name for name in TEMPLATES if state.get(f"template.{name}", True))


def train_with_progress(
    lesson: Lesson, corpus: Path, model: str, templates: tuple[str, ...]
) -> bool:
    """Whether the tagger is ready. Any click, and leaving the page, interrupts its training."""
    job, text = (corpus, model, templates), lesson.text
    if is_trained(*job):
        return True
    place = lesson.messages.empty()
    with place.container(horizontal=True, vertical_alignment="center"):
        if state.get("cancelled", None) == job:
            st.button(
                text("templates.again"), on_click=state.forget, args=("cancelled",), key="train"
            )
            widgets.message(text("templates.cancelled"), "notice")
            return False
        st.button(
            text("templates.cancel"), on_click=state.put, args=("cancelled", job), key="cancel"
        )
        bar = st.progress(0.0, text("templates.preparing"))

    def report(step: TrainingStep) -> None:
        words = text("templates.progress", step=step.iteration, loss=fixed(step.loss, 1))
        bar.progress(step.iteration / (step.iteration + _USUAL_STEPS / 2), words)

    linear_tagger(*job, on_step=report)
    place.empty()
    return True
