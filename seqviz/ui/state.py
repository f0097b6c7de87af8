"""What the reader chose. Everything on a page is derived from it.

Choices live apart from Streamlit's widgets, which forget their values when they leave the page or
change their language. Those that a scene reads make up its link, so never rename one.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import streamlit as st

from seqviz.data.links import is_choice
from seqviz.errors import InputError
from seqviz.lessons import LANGUAGES

T = TypeVar("T")


@dataclass
class Run:
    """What one run of a page has used."""

    choices: dict[str, object] = field(default_factory=dict)
    plain: dict[str, str] = field(default_factory=dict)  # by their parameter in the address
    data: list[object] = field(default_factory=list)  # the visitor's own, which no link can carry
    lesson: Any = None


def _choices() -> dict[str, Any]:
    if "choices" not in st.session_state:
        st.session_state["choices"] = {}
    return cast(dict[str, Any], st.session_state["choices"])


def begin_run() -> None:
    put("visit.run", Run())


def run() -> Run:
    return cast(Run, _choices().setdefault("visit.run", Run()))


def get(name: str, default: T, fits: Callable[[T], bool] = lambda value: True) -> T:
    """A stored value that no longer `fits` gives way to the default. In a link, it is damage."""
    choices = _choices()
    if name not in choices:
        return default
    value = choices[name]
    if is_choice(name):
        if not (_is_like(value, default) and fits(value)):
            if name in choices.get("visit.unchecked", ()):
                raise InputError("damaged_link")
            return default
        run().choices[name] = value
    return cast(T, value)


def require(name: str) -> Any:
    return _choices()[name]


def put(name: str, value: object, linked: bool = False) -> None:
    """A `linked` choice is a place to go Back to."""
    _choices()[name] = value
    if linked:
        st.query_params[_parameter(name)] = str(value)


def forget(name: str) -> None:
    _choices().pop(name, None)


def forget_all(prefix: str) -> None:
    for name in [name for name in _choices() if name.startswith(prefix)]:
        forget(name)


def swap(choices: dict[str, object]) -> dict[str, object]:
    """Replace every choice, and give back the old ones. Data that was loaded stays."""
    old = {name: _choices().pop(name) for name in [*_choices()] if is_choice(name)}
    _choices().update(choices)
    return old


def from_link(name: str, options: Collection[str], default: str) -> str:
    """A choice with a parameter of its own: as the address has it, else as it was last made.

    Reading never writes the address, or the browser's Back button would be stuck.
    """
    if st.query_params.get(_parameter(name)) in options:
        put(name, st.query_params[_parameter(name)])
    value = _choices().get(name)
    if isinstance(value, str) and value in options:
        run().plain[_parameter(name)] = value
        return value
    return default


def language() -> str:
    browser = (st.context.locale or "")[:2]
    return from_link("lang", LANGUAGES, browser if browser in LANGUAGES else "en")


def bound(
    name: str,
    value: T,
    store: Callable[[T], None] | None = None,
    linked: bool = False,
    shown: Iterable[str] = (),
) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and keep what the reader changes it to.

    The browser holds a choice by the name that is `shown` for it. If the options are renamed and
    the value is not sent again, Streamlit takes the old name for a change to the first option.
    """
    key = name if name == "lang" else f"{name}-{language()}"
    # Write the value only where the widget lacks it, or that would undo what is being typed.
    setting = get("page", ""), *shown
    is_new = get(f"page.{key}", None) != setting
    if is_new or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
        put(f"page.{key}", setting)

    def changed() -> None:
        if store:
            store(st.session_state[key])
        else:
            put(name, st.session_state[key], linked)

    return {"key": key, "on_change": changed}


def _is_like(value: object, default: object) -> bool:
    alike = (int, float) if type(default) is float else (type(default),)
    return default is None or type(value) in alike


def _parameter(name: str) -> str:
    """Each lesson has its own `viterbi.scene`, but in the address it is just `scene`."""
    return name.rpartition(".")[2]
