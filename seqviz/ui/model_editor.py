"""Editing an HMM's names and tables."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from seqviz.data.hmm_draft import Cells, Draft
from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.ui import state
from seqviz.ui.widgets import cell_grid, editor, message

# An edit is applied to the newest draft, since several may arrive in one rerun.
Edit = Callable[[Callable[[Draft], Draft]], None]


def model_editor(draft: Draft, original: Draft, edit: Edit, text: Text) -> None:
    def same_shape(newest: Draft) -> bool:
        """Cells typed into grids that a renaming has just reshaped belong nowhere."""
        sizes = [(len(d.states), len(d.symbols), bool(d.stop)) for d in (draft, newest)]
        return sizes[0] == sizes[1]

    def set_moves(cells: Cells) -> None:
        edit(lambda newest: _with_moves(newest, cells) if same_shape(newest) else newest)

    def set_emissions(cells: Cells) -> None:
        edit(lambda newest: replace(newest, emission=cells) if same_shape(newest) else newest)

    def set_stop(wanted: bool) -> None:
        edit(lambda newest: newest.with_stop(wanted))

    def reset() -> None:
        state.forget("typed.states")
        state.forget("typed.symbols")
        edit(lambda newest: original)

    panel = editor(text("editor.open"))
    if panel is None:
        return
    with panel:
        _names("states", draft.states, Draft.with_states, edit, text)
        _names("symbols", draft.symbols, Draft.with_symbols, edit, text)
        st.caption(text("editor.transitions"))
        stop = [text("lattice.stop")] if draft.stop else []
        columns = [text("lattice.start"), *(f"→ {name}" for name in draft.states), *stop]
        cell_grid("moves", draft.states, columns, _moves(draft), set_moves)
        st.caption(text("editor.emissions"))
        cell_grid("emissions", draft.states, draft.symbols, draft.emission, set_emissions)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.toggle(text("editor.stop"), **state.bound("stop", bool(draft.stop), set_stop))
            st.button(text("editor.reset"), on_click=reset, key="reset")


def _names(
    kind: str, names: Sequence[str], rename: Callable[[Draft, str], Draft], edit: Edit, text: Text
) -> None:
    """A list that is refused stays in its box, with the reason under it."""

    def changed(typed: str) -> None:
        try:
            edit(lambda newest: rename(newest, typed))
            state.forget(f"typed.{kind}")
        except InputError as error:
            state.put(f"typed.{kind}", {names: (typed, error)})

    refused: dict[Sequence[str], tuple[str, InputError | None]] = state.get(f"typed.{kind}", {})
    typed, error = refused.get(names, (" ".join(names), None))
    st.text_input(text(f"editor.{kind}"), **state.bound(kind, typed, changed))
    if error:
        message(error.message(text), "error")


def _moves(draft: Draft) -> Cells:
    """Each state's start, transitions and stop, side by side."""
    stops = [(stop,) for stop in draft.stop] if draft.stop else [()] * len(draft.states)
    rows = zip(draft.start, draft.transition, stops, strict=True)
    return tuple((start, *row, *stop) for start, row, stop in rows)


def _with_moves(draft: Draft, cells: Cells) -> Draft:
    return replace(
        draft,
        start=tuple(row[0] for row in cells),
        transition=tuple(row[1 : len(cells) + 1] for row in cells),
        stop=draft.stop and tuple(row[-1] for row in cells),
    )
