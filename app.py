"""The launcher: `streamlit run app.py`. The pages are chosen in seqviz/ui/shell.py."""

import streamlit as st

from seqviz.ui.server import ROUTES, SHELL, lifespan

app = st.App(SHELL, routes=ROUTES, lifespan=lifespan)
