"""The script behind every visit: the language, the sidebar, then the page that was asked for."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from seqviz.lessons import LANGUAGES, Text
from seqviz.locations import PAGES
from seqviz.ui import arrival, desk, lecture, state
from seqviz.ui.lesson import LESSONS, TOOLS, PageEnded, lesson_link, lesson_script
from seqviz.ui.widgets import message

HERE = Path(__file__).parent

state.begin_run()
text = Text(state.language())
pages = [st.Page(PAGES / "home.py", title="seqviz", default=True)]
pages += [
    st.Page(lesson_script(name), title=text(f"ui.lessons.{name}"), url_path=name)
    for name in (*LESSONS, *TOOLS)
]
page = st.navigation(pages, position="hidden")
state.put("page", page.url_path)
lecture.go_where_ordered()
arrival.follow_address(page.url_path)

st.set_page_config(
    page_title=f"{page.title} · seqviz" if page.url_path else "seqviz",
    page_icon=(HERE / "icon.svg").read_text("utf-8"),
    layout="wide",
    initial_sidebar_state=200,
)
st.html(HERE / "page.css")

with st.sidebar:
    with st.container(key="brand"):
        st.page_link(pages[0], label="seqviz", query_params={"lang": text.language})
    desk.teach_menu(text)
    for name in (*LESSONS, *TOOLS):
        lesson_link(name, text)
    st.segmented_control(
        text("ui.language"),
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        required=True,
        label_visibility="collapsed",
        **state.bound("lang", text.language, linked=True),
    )

notices = st.container(key="notices")
if refusal := state.get("visit.refusal", None):
    state.forget("visit.refusal")
    with notices:
        message(refusal.message(text), "error")

with arrival.on_trial(), suppress(PageEnded):
    lecture.place(page.url_path)
    page.run()

with st.sidebar:
    desk.desk(page.url_path, text)
