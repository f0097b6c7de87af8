"""Where the workbench's data comes from: an upload, a paste, a sample or the catalogue."""

from functools import cache, lru_cache
from pathlib import Path
from typing import cast

import streamlit as st

from seqviz.data.catalogue import CATALOGUE
from seqviz.data.files import File
from seqviz.data.intake import Choices, Intake, take_in
from seqviz.data.limits import ON_A_PAGE
from seqviz.data.own import Corpus
from seqviz.data.samples import SAMPLE_CORPORA
from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.taggers.model_file import is_model, parse_model
from seqviz.ui import datasets, own, state, widgets
from seqviz.ui.lesson import Lesson
from seqviz.ui.uploader import uploader

OFFERED = (*SAMPLE_CORPORA, *CATALOGUE)


@lru_cache(maxsize=4)
def _shipped(path: Path, choices: Choices) -> Intake:
    return take_in(File.at(path), choices)


@cache
def _sample(name: str) -> Intake:
    return take_in(File.at(SAMPLE_CORPORA[name]), Choices())


def first_sample() -> Corpus:
    return cast(Corpus, _sample("sample").data)


def source() -> str:
    """One of OFFERED, or `own.OWN` for the file that was last brought or chosen."""
    options = [*OFFERED, *[own.OWN] * bool(state.get("own.current", None))]
    return state.from_link("bench.data", options, "sample")


def current(lesson: Lesson) -> Intake | None:
    """The chosen source as it reads, with its credit on the page. None if it is not downloaded."""
    name = source()
    if name == own.OWN:
        intake: Intake = state.require("own.current")
    elif path := SAMPLE_CORPORA.get(name) or datasets.fetch(
        lesson, name, lesson.text("data.absent")
    ):
        choices = state.get(f"bench.choices.{name}", Choices())
        as_it_is = name in SAMPLE_CORPORA and choices == Choices()
        intake = _sample(name) if as_it_is else _shipped(path, choices)
        lesson.credit = lesson.credit or lesson.text("bench.sample_credit")
    else:
        return None
    if intake.data:
        state.put("own.shown", intake)
    if isinstance(intake.data, Corpus):
        if state.get("own.corpus", (intake.data,))[0] is not intake.data:
            state.forget("bench.sentence")  # it may be in another language
        state.put("own.corpus", (intake.data, name, lesson.credit))
    return intake


def corpus(lesson: Lesson) -> tuple[Corpus, str]:
    """The corpus to train on, and its source: the last one that could be read."""
    intake = current(lesson)
    last: tuple[Corpus, str, str] | None = state.get("own.corpus", None)
    if last is None:
        last = first_sample(), "sample", lesson.text("bench.sample_credit")
    if last[1] == own.OWN:
        own.use(last[0])
    elif intake and last[1] != source():  # a table or a text is chosen: link to what is shown
        state.run().plain["data"] = last[1]
    lesson.credit = last[2]
    return last[0], last[1]


def read_again(intake: Intake, choices: Choices) -> None:
    if source() == own.OWN:
        _take(intake.file, choices)
    else:
        state.put(f"bench.choices.{source()}", choices)


def source_controls(text: Text) -> None:
    kept = own.intakes()
    latest: Intake | None = state.get("own.current", None)
    brought = {own.OWN: latest} if latest else {}
    brought |= {
        kind: intake for kind, intake in kept.items() if latest and intake.file is not latest.file
    }

    def chosen(option: str) -> None:
        if option in kept:
            state.put("own.current", kept[option])
        state.put("bench.data", own.OWN if option in kept else option, linked=True)

    def name(option: str) -> str:
        if option in brought:
            return text("data.own", name=brought[option].file.name)
        return text(
            f"bench.samples.{option}" if option in SAMPLE_CORPORA else f"data.sets.{option}"
        )

    names = {option: name(option) for option in [*brought, *OFFERED]}
    widgets.drop_down("source", text("data.table"), names, source(), 250, chosen)
    key = f"upload-{state.get('own.uploads', 0)}"
    uploader(text("bench.upload"), key, lambda: _uploaded(key), text, "collapsed")
    if panel := widgets.editor(text("bench.paste")):
        bound = state.bound(
            "own.pasted", state.get("own.pasted", ""), lambda typed: _pasted(typed, text)
        )
        panel.text_area(text("bench.paste_help"), height=300, **bound)


def _uploaded(key: str) -> None:
    """A new key then empties the uploader, which frees its copy of the file."""
    if upload := st.session_state[key]:
        state.put("own.uploads", state.get("own.uploads", 0) + 1)
        _bring(upload.name, upload.getvalue(), Choices())


def _pasted(typed: str, text: Text) -> None:
    state.put("own.pasted", typed)
    if typed.strip():
        _bring(text("bench.pasted"), typed.encode(errors="replace"), Choices(encoding="utf-8"))


def _bring(name: str, content: bytes, choices: Choices) -> None:
    try:
        file = File(name, content)
        if is_model(file):
            own.keep_model(parse_model(file, ON_A_PAGE), name)
            state.put("workbench.scene", "why", linked=True)
        else:
            _take(file, choices)
    except InputError as error:
        state.put("own.refusal", InputError(error.key, **error.values))


def _take(file: File, choices: Choices) -> None:
    intake = take_in(file, choices)
    state.put("own.current", intake)
    state.put("bench.data", own.OWN, linked=True)
    if intake.data:
        own.keep(intake)
