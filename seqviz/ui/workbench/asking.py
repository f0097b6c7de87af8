"""The controls of "Why this label?": a sentence, a model, a word, and the label expected."""

from collections.abc import Mapping

import streamlit as st

from seqviz.data.corpus import Sentence
from seqviz.data.words import tokens_for
from seqviz.errors import InputError
from seqviz.scenes.chain.sources import Tagged
from seqviz.scenes.workbench.bench import joined, model_name, numbers_in
from seqviz.scenes.workbench.why import MOST_WORDS, Reading, why_scene
from seqviz.taggers.base import Tagger
from seqviz.ui import state, widgets
from seqviz.ui.lesson import Lesson, lesson_script


def choose_model(lesson: Lesson, models: list[str]) -> str:
    label, name = lesson.text("graphs.model"), lambda model: model_name(model, lesson.text)
    return widgets.select("bench.model", label, models, name, models[-1], 130)


def ask_about(held_out: list[Sentence], task: str, mark: str) -> None:
    """Open a token of a held-out sentence."""
    n, t = numbers_in(mark)
    state.put("bench.sentence", joined(held_out[n].words, task))
    _point(state.get("bench.sentence", ""), t)
    state.put("workbench.scene", "why", linked=True)


def show_why(
    lesson: Lesson, taggers: Mapping[str, Tagger], held_out: list[Sentence], default: int
) -> None:
    text, models, first = lesson.text, list(taggers), next(iter(taggers.values()))
    typed, (words, truth), number = _sentence(lesson, first, held_out, default)
    model = choose_model(lesson, models)
    m = models.index(model)
    reading = Reading(tuple(taggers.values()), tuple(words), tuple(truth), number)
    try:
        if len(reading.words) > MOST_WORDS:
            raise InputError("sentence_too_long", found=len(reading.words), limit=MOST_WORDS)
        t = state.get("bench.position", -1) if state.get("bench.pointed", "") == typed else -1
        t = t if 0 <= t < len(reading.words) else reading.doubtful(m)
        rivals = reading.rivals(m, t)
    except InputError as error:
        lesson.refuse(error)
        return
    expected = None
    if rivals:
        label = text("why.expected", label="…")
        expected = widgets.select(
            "bench.expected", label, rivals, lambda y: text("why.expected", label=y), rivals[0], 175
        )

    def pick(mark: str) -> None:
        *row, t = numbers_in(mark)
        _point(typed, t)
        if row and row[0] >= 0:
            state.put("bench.model", models[row[0]])

    for page, scene in ("viterbi", "fill"), ("forward-backward", "marginals"):
        if st.button(
            text(f"why.open_{scene}"),
            key=f"open-{scene}",
            help=text("why.open", page=text(f"ui.lessons.{page}")),
        ):
            state.put("own.tagged", Tagged(taggers[model], reading.words))
            query = {"lang": text.language, "scene": scene, "example": "workbench"}
            st.switch_page(lesson_script(page), query_params=query)
    lesson.show(why_scene, reading, m, t, expected, on_pick=pick)


def _point(typed: str, t: int) -> None:
    state.put("bench.pointed", typed)
    state.put("bench.position", t)
    state.forget("bench.expected")


def _sentence(
    lesson: Lesson, tagger: Tagger, held_out: list[Sentence], default: int
) -> tuple[str, Sentence, int | None]:
    """What is in the box. If that is a held-out sentence, its tokens, true labels and number."""
    text, spelled = lesson.text, [joined(sentence.words, tagger.task) for sentence in held_out]
    example = spelled[default] if held_out else text(f"why.examples.{tagger.task}")
    typed = widgets.line("bench.sentence", text("ui.sentence"), example)
    n = spelled.index(typed) + 1 if typed in spelled else None

    def copy(number: int | None) -> None:
        if number:
            state.put("bench.sentence", spelled[number - 1])

    if held_out:
        label, bound = text("why.held_out"), state.bound("bench.number", n, copy)
        st.number_input(
            label,
            1,
            len(held_out),
            None,
            placeholder=label,
            label_visibility="collapsed",
            width=140,
            **bound,
        )
    if n:
        return typed, held_out[n - 1], n
    return typed, Sentence(tokens_for(tagger.task, typed, tagger.vocabulary), []), None
