"""Asking a practice question: a box for the answer, feedback on it, and the way to its lesson."""

import html

import streamlit as st

from seqviz.lessons import Text
from seqviz.practice.answers import Feedback, Verdict
from seqviz.practice.kinds import KINDS, problem
from seqviz.practice.problem import Question
from seqviz.ui import state

_SIGNS = {"right": "✓", "wrong": "✗", "unread": "?"}


def show_markup(markup: str) -> None:
    """Our own HTML, on one line. `st.html` would drop its SVG and MathML."""
    st.markdown(f"<div>{markup}</div>", unsafe_allow_html=True)


def ask(kind: str, seed: int, question: Question, prompt: str, text: Text) -> None:
    name = _name(kind, seed, question)
    with st.container(key=f"question-{kind}-{question.name}", gap="xxsmall"):
        if isinstance(question.answer, Verdict):
            _verdict(name, prompt, text)
        else:
            _box(name, prompt, question.answer.hint(text), text)
        show_markup(_status(_feedback(kind, seed, question, text)) + _show_me(question, text))


def tally(seed: int, text: Text) -> tuple[int, int]:
    """How many of a seed's questions have a right answer, and how many there are."""
    every = [
        _feedback(kind, seed, question, text)
        for kind in KINDS
        for question in problem(kind, seed, text).questions
    ]
    return sum(found.outcome == "right" for found in every if found), len(every)


def _verdict(name: str, prompt: str, text: Text) -> None:
    chosen = state.get(name, "", Verdict.OPTIONS.__contains__)
    st.radio(
        prompt,
        Verdict.OPTIONS,
        index=None,
        format_func=lambda option: text(f"practice.verdicts.{option}"),
        horizontal=True,
        **state.bound(name, chosen or None),
    )


def _box(name: str, prompt: str, hint: str, text: Text) -> None:
    """A screen reader gets the prompt and the hint once, as the box's label."""
    shown = f"{html.escape(prompt)} <small>{html.escape(hint)}</small>"
    st.html(f'<p class="sv-question" aria-hidden="true">{shown}</p>')
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        bound = state.bound(name, state.get(name, ""))
        st.text_input(f"{prompt} {hint}", label_visibility="collapsed", autocomplete="off", **bound)
        st.button(text("practice.check"), key=f"check-{name}")  # leaving the box sends its text


def _name(kind: str, seed: int, question: Question) -> str:
    return f"answer.{seed}.{kind}.{question.name}"


def _feedback(kind: str, seed: int, question: Question, text: Text) -> Feedback | None:
    typed = state.get(_name(kind, seed, question), "").strip()
    return question.answer.judge(typed, text) if typed else None


def _status(feedback: Feedback | None) -> str:
    """The region is there while it is empty, so that a screen reader announces what fills it."""
    words = ""
    if feedback:
        sign = f'<span aria-hidden="true">{_SIGNS[feedback.outcome]}</span>'
        words = (
            f'<p class="sv-feedback sv-{feedback.outcome}">{sign} {html.escape(feedback.words)}</p>'
        )
    return f'<div role="status">{words}</div>'


def _show_me(question: Question, text: Text) -> str:
    """In a new tab, so that neither the answers here nor the reader's edits there are lost."""
    address = question.place.link(text.language).address()
    label = html.escape(text("practice.show_label", prompt=question.prompt))
    return (
        f'<a class="sv-show" href="{html.escape(address)}" target="_blank" aria-label="{label}">'
        f"{html.escape(text('practice.show'))} ↗</a>"
    )
