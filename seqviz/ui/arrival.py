"""Opening a link: its choices go into the state, on trial until a page has run with them."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import streamlit as st

from seqviz.data.links import Link
from seqviz.errors import InputError
from seqviz.ui import state

_REMEMBERED = 200


def follow_address(page: str) -> None:
    """Take the choices in the address, unless this visit has already had them."""
    query = st.query_params.to_dict()
    known = is_known(query.get("state", ""))
    try:
        link = Link.of(page, {k: v for k, v in query.items() if not (known and k == "state")})
    except InputError as error:
        _start_afresh(error)
    take(link)
    if not state.get("visit.begun", False):
        state.put("visit.begun", True)
        go_to_step(link.step, link.mark)
        named = {*link.plain.values(), link.choices.get("corpus")}
        if named & {"own", "workbench"} and page != "graphs":  # an "own" graph is typed
            state.put("visit.refusal", InputError("link_without_data"))


def is_known(packed: str) -> bool:
    """Whether this visit has met these packed choices before. From now on it has."""
    known: deque[int] = state.get("visit.known", deque(maxlen=_REMEMBERED))
    state.put("visit.known", known)
    if hash(packed) in known:
        return True
    known.append(hash(packed))
    return False


def take(link: Link) -> None:
    for name, value in link.choices.items():
        state.put(name, value)
    state.put("visit.unchecked", {*state.get("visit.unchecked", ()), *link.choices})


def go_to_step(step: int, mark: str = "") -> None:
    """The next scene opens at this step, or at its last for -1, with any `mark` explained."""
    state.put("visit.order", (state.get("visit.order", (0,))[0] + 1, step, mark))


@contextmanager
def on_trial() -> Iterator[None]:
    """If the page fails on a link's choices, drop them all and show its default scene."""
    try:
        yield
    except Exception:
        unchecked: set[str] = state.get("visit.unchecked", set())
        if not unchecked:
            raise
        for name in (*unchecked, "visit.unchecked"):
            state.forget(name)
        _start_afresh(InputError("damaged_link"))
    state.put("visit.unchecked", set(state.get("visit.unchecked", ())) - set(state.run().choices))


def _start_afresh(error: InputError) -> NoReturn:
    state.put("visit.refusal", InputError(error.key, **error.values))
    state.put("visit.begun", True)
    st.query_params.from_dict({"lang": state.language()})
    go_to_step(0)
    st.rerun()
