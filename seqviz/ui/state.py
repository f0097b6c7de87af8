"""What the reader chose. Everything on a page is derived from it.

Choices live apart from Streamlit's widgets, which forget their values when they leave the page or
change their language. A *linked* choice is also in the address, under a stable id.
"""

from collections.abc import Callable, Collection
from typing import Any, TypeVar, cast

import streamlit as st

from seqviz.lessons import LANGUAGES

T = TypeVar("T")


def _choices() -> dict[str, Any]:
    return cast(dict[str, Any], st.session_state.setdefault("choices", {}))


def get(name: str, default: T) -> T:
    return cast(T, _choices().get(name, default))


def require(name: str) -> Any:
    return _choices()[name]


def put(name: str, value: object, linked: bool = False) -> None:
    _choices()[name] = value
    if linked:
        st.query_params[_parameter(name)] = str(value)


def forget(name: str) -> None:
    _choices().pop(name, None)


def forget_all(prefix: str) -> None:
    for name in [name for name in _choices() if name.startswith(prefix)]:
        forget(name)


def from_link(name: str, options: Collection[str], default: str) -> str:
    """A linked choice: as the address has it, else as it was last made.

    Reading never writes the address, or the browser's Back button would be stuck.
    """
    if st.query_params.get(_parameter(name)) in options:
        put(name, st.query_params[_parameter(name)])
    return get(name, "") if get(name, "") in options else default


def language() -> str:
    browser = (st.context.locale or "")[:2]
    return from_link("lang", LANGUAGES, browser if browser in LANGUAGES else "en")


def bound(
    name: str, value: T, store: Callable[[T], None] | None = None, linked: bool = False
) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and keep what the reader changes it to."""
    key = name if name == "lang" else f"{name}-{language()}"
    # Write the value only where the widget lacks it, or that would undo what is being typed.
    arrived = get(f"page.{key}", None) != get("page", "")
    if arrived or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
        put(f"page.{key}", get("page", ""))

    def changed() -> None:
        if store:
            store(st.session_state[key])
        else:
            put(name, st.session_state[key], linked)

    return {"key": key, "on_change": changed}


def _parameter(name: str) -> str:
    """Each lesson has its own `viterbi.scene`, but in the address it is just `scene`."""
    return name.rpartition(".")[2]
