"""Training a tagger on the page: its templates, its progress, and cancelling it."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from seqviz.data.features import TEMPLATES
from seqviz.lessons import Text
from seqviz.scenes.numerals import fixed
from seqviz.scenes.trained import CorpusSource, is_trained, linear_tagger
from seqviz.taggers import TrainingStep
from seqviz.taggers.base import Tagger
from seqviz.ui import state, widgets
from seqviz.ui.jobs import Job, Progress, Report
from seqviz.ui.lesson import Lesson

T = TypeVar("T")

_REDRAW_SECONDS = 0.25
_USUAL_STEPS = 120  # the bar has no known end, so it fills ever more slowly


def choose_templates(text: Text) -> tuple[str, ...]:
    return templates_in(widgets.editor(text("templates.open")), text)


def templates_in(panel: DeltaGenerator | None, text: Text) -> tuple[str, ...]:
    """The feature templates that are switched on, in a panel if it is open. The bias always is."""
    if panel:
        with panel:
            for name in list(TEMPLATES)[1:]:
                widgets.toggle(f"template.{name}", text(f"templates.{name}"), default=True)
    return tuple(name for name in TEMPLATES if state.get(f"template.{name}", True))


def progress_of(model: str, step: TrainingStep) -> Progress:
    values = {"model": model.upper(), "step": step.iteration, "loss": fixed(step.loss, 1)}
    share = step.iteration / (step.iteration + _USUAL_STEPS / 2)
    return Progress(share, "templates.progress", {**values})


def in_background(lesson: Lesson, key: Hashable, work: Callable[[Report], T]) -> T | None:
    """Wait for work, with its progress and a button to cancel it. None if it was cancelled."""
    text, place = lesson.text, lesson.messages.empty()
    job: Job[T] | None = state.get("own.job", None)
    with place.container(horizontal=True, vertical_alignment="center"):
        if job and (job.key != key or state.get("own.cancelled", None) == key):
            job.cancel()
        if state.get("own.cancelled", None) == key:
            state.forget("own.job")
            st.button(
                text("templates.again"), on_click=state.forget, args=("own.cancelled",), key="train"
            )
            widgets.message(text("templates.cancelled"), "notice")
            return None
        st.button(
            text("templates.cancel"), on_click=state.put, args=("own.cancelled", key), key="cancel"
        )
        bar = st.progress(0.0, text("templates.preparing"))
    while not job or job.key != key or not job.wait(_REDRAW_SECONDS) or job.abandoned:
        if not job or job.key != key or job.abandoned:
            state.put("own.job", job := Job(key, work))
        share, words, values = job.progress
        bar.progress(share, text(words, **values))  # Streamlit stops here if the visitor has left
    state.forget("own.job")
    place.empty()
    return job.future.result()


def train_with_progress(
    lesson: Lesson, corpus: CorpusSource, model: str, templates: tuple[str, ...]
) -> bool:
    """Whether the tagger is ready."""

    def work(report: Report) -> Tagger:
        return linear_tagger(*job, on_step=lambda step: report(progress_of(model, step)))

    job = corpus, model, templates
    return is_trained(*job) or in_background(lesson, job, work) is not None
