"""Offering the catalogue: a set in the data folder is used, and any other can be fetched."""

from functools import lru_cache
from pathlib import Path

import streamlit as st

from seqviz.data.catalogue import CATALOGUE
from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.ui.widgets import message


def credit(name: str, text: Text) -> str:
    entry = CATALOGUE[name]
    return text(
        "data.credit", name=text(f"data.sets.{name}"), who=entry.credit, licence=entry.licence
    )


def is_ready(name: str) -> bool:
    path = CATALOGUE[name].path
    return path.is_file() and _is_intact(name, path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4 * len(CATALOGUE))
def _is_intact(name: str, path: Path, modified: int) -> bool:
    return CATALOGUE[name].is_present()


def offer_download(name: str, text: Text) -> None:
    """The set's credit and a button. The page runs again once the file is there."""
    entry = CATALOGUE[name]
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        size = f"{entry.size / 1e6:.1f} MB" if entry.size > 1e5 else f"{entry.size / 1e3:.0f} kB"
        wanted = st.button(text("data.download", size=size), type="primary", key="download")
        message(f"{text('data.absent')} {credit(name, text)}", "credit")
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
