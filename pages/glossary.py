"""The glossary, with a box to search it."""

from pathlib import Path

import streamlit as st

from seqviz import ui
from seqviz.data.links import Link
from seqviz.lessons import Text
from seqviz.scenes.glossary import glossary_markdown
from seqviz.ui import state, widgets

text = Text(state.language())


def address(page: str, scene: str) -> str:
    return Link(page, scene, text.language).address()


st.html(Path(ui.__file__).parent / "glossary.css")
st.subheader(text("ui.lessons.glossary"), anchor=False)
wanted = widgets.line("term", text("glossary.search"), "")
with st.container(key="glossary"):
    st.markdown(glossary_markdown(text, address, wanted), anchors=False)
