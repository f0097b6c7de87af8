"""Offering the catalogue: a set in the data folder is used, and any other can be fetched."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import streamlit as st

from seqviz.data.catalogue import CATALOGUE
from seqviz.data.own import Corpus
from seqviz.data.samples import ENGLISH_POS
from seqviz.data.words import has_chinese
from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.scenes.trained import CorpusSource, corpus_at
from seqviz.ui import own
from seqviz.ui.lesson import Lesson
from seqviz.ui.widgets import message, select

CORPORA = ("sample", *(name for name, entry in CATALOGUE.items() if not entry.columns))
TABLES = tuple(name for name, entry in CATALOGUE.items() if entry.columns)


def _credit(name: str, text: Text) -> str:
    entry = CATALOGUE[name]
    return text(
        "data.credit", name=text(f"data.sets.{name}"), who=entry.credit, licence=entry.licence
    )


def _is_ready(name: str) -> bool:
    path = CATALOGUE[name].path
    return path.is_file() and _is_intact(name, path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4 * len(CATALOGUE))
def _is_intact(name: str, path: Path, modified: int) -> bool:
    return CATALOGUE[name].is_present()


def _offer_download(name: str, text: Text, meanwhile: str) -> None:
    """The set's credit and a button. The page runs again once the file is there."""
    entry = CATALOGUE[name]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        size = f"{entry.size / 1e6:.1f} MB" if entry.size > 1e5 else f"{entry.size / 1e3:.0f} kB"
        wanted = st.button(text("data.download", size=size), type="primary", key="download")
        message(text.joined(meanwhile, _credit(name, text)), "notice")
    if not wanted:
        return
    bar = st.progress(0.0, text("data.downloading"))
    try:
        entry.download(lambda share: bar.progress(share, text("data.downloading")))
    except InputError as error:
        bar.empty()
        message(error.message(text), "error")
    else:
        st.rerun()


def choose_corpus(
    lesson: Lesson, options: Sequence[str] = CORPORA, choice: str = "corpus"
) -> CorpusSource:
    """The corpus that the reader picks. Until it is downloaded, the sample stands in for it."""
    text, loaded = lesson.text, own.loaded(Corpus)
    names = {name: text(f"data.sets.{name}") for name in options}
    names |= {own.OWN: text("data.own", name=loaded.name)} if loaded else {}
    with lesson.controls:
        name = select(choice, text("data.corpus"), list(names), names.__getitem__, "sample", 165)
    if loaded and name == own.OWN:
        own.use(loaded)
        return loaded
    if name != "sample" and (path := fetch(lesson, name, text("data.meanwhile"))):
        return path
    lesson.credit = text("data.sample_credit")
    return ENGLISH_POS


def is_chinese(corpus: CorpusSource) -> bool:
    return has_chinese(word for sentence in corpus_at(corpus)[:50] for word in sentence.words)


def fetch(lesson: Lesson, name: str, meanwhile: str) -> Path | None:
    """A set's file, with its credit on the page; or None, with an offer to download it.

    `meanwhile` says what the page shows instead.
    """
    if not _is_ready(name):
        with lesson.messages:
            _offer_download(name, lesson.text, meanwhile)
        return None
    lesson.credit = _credit(name, lesson.text)
    return CATALOGUE[name].path
