"""The glossary, with a box to search it."""

import streamlit as st

from seqviz.lessons import Text
from seqviz.scenes.glossary import glossary_markdown
from seqviz.ui import state, widgets

text = Text(state.language())

st.subheader(text("ui.lessons.glossary"), anchor=False)
wanted = widgets.line("term", text("glossary.search"), "")
with st.container(key="glossary"):
    st.markdown(glossary_markdown(text, wanted), anchors=False)
