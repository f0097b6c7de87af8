"""Practice: a problem to do by hand for every lesson, marked as it is answered."""

from pathlib import Path

import streamlit as st

from seqviz import ui
from seqviz.lessons import Text
from seqviz.practice.kinds import KINDS, problem
from seqviz.practice.markup import STYLE, givens_html, letter, solution_html
from seqviz.practice.sheets import key_html, sheet_html
from seqviz.ui import state, widgets
from seqviz.ui.practice import ask, show_markup, tally

text = Text(state.language())
st.html(STYLE)
st.html(Path(ui.__file__).parent / "practice.css")

state.forget("practice.scene")  # the address alone decides, so that Back works
kind = state.from_link("practice.scene", KINDS, next(iter(KINDS)))
st.segmented_control(
    text("practice.kind"),
    list(KINDS),
    format_func=lambda option: text(f"practice.{option}.tab"),
    required=True,
    label_visibility="collapsed",
    **state.bound("practice.scene", kind, linked=True),
)

with st.container(key="controls", horizontal=True, vertical_alignment="center"):
    seed = widgets.seed("practice", text, 1, "practice.seed")
    right, asked = tally(seed, text)
    st.html(f'<p id="sv-tally">{text("practice.tally", right=right, asked=asked)}</p>')
    stem = f"seqviz-{seed}-{text.language}"
    widgets.download(
        text("practice.sheet.get"), f"{stem}-sheet.html", lambda: sheet_html(seed, text)
    )
    widgets.download(text("practice.key.get"), f"{stem}-key.html", lambda: key_html(seed, text))

drawn = problem(kind, seed, text)
with st.container(key="intro", gap=None):
    st.subheader(text(f"practice.{kind}.title"), anchor=False)
    st.markdown(drawn.statement)

with st.container(key="problem", horizontal=True):
    with st.container(key="givens"):
        show_markup(givens_html(drawn, text))
    with st.container(key="questions"):
        for n, question in enumerate(drawn.questions):
            ask(kind, seed, question, letter(n, drawn) + question.prompt, text)

with st.container(key="solution"):
    solution = st.expander(
        text("practice.solution"), key=f"worked-{kind}-{seed}", on_change="rerun"
    )
    if solution.open:
        with solution:
            show_markup("".join(solution_html(n, drawn, text) for n in range(len(drawn.questions))))
