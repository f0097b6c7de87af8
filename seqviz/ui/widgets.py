"""Controls and messages that the lessons share. Each control returns the reader's choice."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from seqviz.data.hmm_draft import Cells
from seqviz.lessons import Text
from seqviz.ui import state

T = TypeVar("T")
Number = TypeVar("Number", int, float)

_CELL_WIDTH = 72


def select(
    name: str, label: str, options: Sequence[T], show: Callable[[T], str], default: T, width: int
) -> T:
    """A drop-down whose options describe themselves, so that it needs no label above it."""
    value = state.get(name, default)
    value = value if value in options else default
    drop_down(name, label, {option: show(option) for option in options}, value, width)
    return value


def drop_down(
    name: str,
    label: str,
    names: Mapping[T, str],
    value: T,
    width: int,
    store: Callable[[T], None] | None = None,
    linked: bool = False,
) -> None:
    """The same, for a value that the caller looks up."""
    st.selectbox(
        label,
        names,
        format_func=names.__getitem__,
        label_visibility="collapsed",
        width=width,
        **state.bound(name, value, store, linked, names.values()),
    )


def toggle(name: str, label: str, default: bool = False, tip: str | None = None) -> bool:
    value = state.get(name, default)
    st.toggle(label, help=tip, **state.bound(name, value))
    return value


def stepper(
    name: str, label: str, default: Number, low: Number, high: Number, step: Number
) -> Number:
    """A number with minus and plus, its label beside it."""
    value = type(default)(state.get(name, default, lambda v: low - 1e-9 <= v <= high + 1e-9))
    value = max(low, min(value, high))
    _labelled(label).number_input(
        label, low, high, step=step, label_visibility="collapsed", width=130,
        **state.bound(name, value),
    )  # fmt: skip
    return value


def _labelled(label: str) -> DeltaGenerator:
    """A place for a control, which stays beside its label when the row wraps."""
    pair = st.container(horizontal=True, width="content", vertical_alignment="center", gap="xsmall")
    pair.markdown(label, width="content")
    return pair


def seed(name: str, text: Text, default: int, label: str = "em.seed") -> int:
    return stepper(f"seed.{name}", text(label), default, low=0, high=999, step=1)


def slider(
    name: str, label: str, options: Sequence[T], default: T, show: Callable[[T], str] = str
) -> T:
    """A slider over a few values, its label beside it."""
    value = state.get(name, default, options.__contains__)
    _labelled(label).select_slider(
        label,
        options,
        format_func=show,
        label_visibility="collapsed",
        width=220,
        **state.bound(name, value),
    )
    return value


def line(name: str, label: str, default: str) -> str:
    """A box for one line of text, which takes the room that the other controls leave."""
    value = state.get(name, default)
    st.text_input(
        label, placeholder=label, label_visibility="collapsed", **state.bound(name, value)
    )
    return value


def text_editor(name: str, opener: str, label: str, default: str, text: Text) -> str:
    """Several lines of text, in a panel."""
    value = state.get(name, default)
    if panel := editor(opener):
        panel.text_area(label, height=300, **state.bound(name, value))
        panel.button(text("editor.reset"), on_click=state.forget, args=(name,), key="reset")
    return value


def editor(label: str, icon: str = ":material/edit:") -> DeltaGenerator | None:
    """A button that opens a panel beside the picture. Gives the panel while it is open."""
    popover = st.popover(label, icon=icon, key="editor", on_change="rerun")
    if not popover.open:
        return None
    st.html("<style>:root { --sv-editor: 430px; }</style>")  # messages keep clear of it
    return popover.container(width=400, gap="xsmall")


def download(label: str, file: str, make: Callable[[], bytes | str]) -> None:
    """A button for a file that is made only when it is asked for."""
    st.download_button(label, make, file, key=f"download-{file}", on_click="ignore")


def cell_grid(
    name: str,
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Cells,
    store: Callable[[Cells], None],
) -> None:
    """A table of text boxes. Any change passes all the cells to `store`."""
    bounds: list[list[dict[str, Any]]] = []

    def changed(typed: str) -> None:
        store(tuple(tuple(st.session_state[cell["key"]] for cell in row) for row in bounds))

    def heading(words: str) -> None:
        escaped = html.escape(words)
        st.html(f'<p class="sv-heading" title="{escaped}">{escaped}</p>', width=_CELL_WIDTH)

    text = Text(state.language())
    with st.container(key=f"grid-{name}", gap="xxsmall"):
        with st.container(horizontal=True, wrap=False, gap="xxsmall"):
            for title in ("", *columns):
                heading(title)
        for i, (title, row) in enumerate(zip(rows, cells, strict=True), start=1):
            bounds.append(
                [state.bound(f"{name}-{i}-{j}", c, changed) for j, c in enumerate(row, 1)]
            )
            with st.container(horizontal=True, wrap=False, gap="xxsmall"):
                heading(title)
                for j, bound in enumerate(bounds[-1], start=1):
                    label = text("ui.cell", row=i, column=j)  # a label is Markdown: no names in it
                    st.text_input(label, label_visibility="collapsed", width=_CELL_WIDTH, **bound)


def message(words: str, kind: Literal["error", "notice", "credit"]) -> None:
    """Plain text, shown exactly: it may quote what the reader typed."""
    role = ' role="alert"' if kind == "error" else ""
    st.html(f'<p class="sv-message sv-{kind}"{role}>{html.escape(words)}</p>')
