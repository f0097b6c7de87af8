"""Editing a CRF's features, by form."""

from dataclasses import replace

import streamlit as st

from seqviz.data.feature_draft import LONGEST, MOST_FEATURES, FeatureDraft
from seqviz.data.samples import crf_features
from seqviz.ui import state, widgets
from seqviz.ui.lesson import Lesson


def edit_features(lesson: Lesson) -> FeatureDraft:
    (original, source), text = crf_features(lesson.text.language), lesson.text
    lesson.credit = text.joined(text("ui.from", source=source), text("crf_features.printings"))
    draft = state.get("features", original)

    def keep(edited: FeatureDraft) -> None:
        state.put("features", edited)

    with lesson.controls:
        length = widgets.stepper("crf-length", text("graphs.length"), draft.length, 2, LONGEST, 1)
        if panel := widgets.editor(text("crf_features.edit")):
            with panel:
                st.caption(text("crf_features.edit_help"))
                columns = [text(f"crf_features.column_{n}") for n in range(4)]
                widgets.cell_grid(
                    "features",
                    draft.names(),
                    columns,
                    draft.rows,
                    lambda rows: keep(replace(draft, rows=rows)),
                )
                with st.container(horizontal=True):
                    full, names = len(draft.rows) == MOST_FEATURES, draft.names()
                    st.button(
                        text("crf_features.add"),
                        on_click=keep,
                        args=(draft.with_another(),),
                        disabled=full,
                        key="add",
                    )
                    n = widgets.select(
                        "doomed",
                        text("crf_features.remove"),
                        range(len(names)),
                        names.__getitem__,
                        len(names) - 1,
                        80,
                    )
                    st.button(
                        text("crf_features.remove"),
                        on_click=keep,
                        args=(draft.without(n),),
                        disabled=len(names) == 1,
                        key="remove",
                    )
                st.button(text("editor.reset"), on_click=keep, args=(original,), key="reset")
    return replace(draft, length=length)
