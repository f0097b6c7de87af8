"""A seed's problems as a sheet to print, and its worked key. Each is one self-contained file."""

from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path

from seqviz.lessons import Text
from seqviz.practice.kinds import KINDS, problem
from seqviz.practice.markup import STYLE, givens_html, letter, solution_html, tag
from seqviz.practice.problem import Problem

_PAPER = Path(__file__).parent / "paper.css"


def sheet_html(seed: int, text: Text) -> str:
    """The problems with room for answers, and nothing that gives one away."""

    def blanks(drawn: Problem) -> Iterator[str]:
        for n, question in enumerate(drawn.questions):
            hint = tag("small", escape(question.answer.hint(text)))
            prompt = tag("p", [escape(letter(n, drawn) + question.prompt), " ", hint])
            yield tag("div", [prompt, tag("span", "", "blank")], "ask")

    fields = (
        tag("span", escape(text(f"practice.sheet.{name}")), "blank") for name in ("name", "date")
    )
    opening = tag("div", fields, "fields") + tag("p", escape(text("practice.sheet.how")))
    return _document(text("practice.sheet.title", seed=seed), opening, blanks, seed, text)


def key_html(seed: int, text: Text) -> str:
    """The problems worked out, with the wrong answers to expect and the cause of each."""

    def solutions(drawn: Problem) -> Iterator[str]:
        for n, question in enumerate(drawn.questions):
            wrong = (
                tag("li", [tag("b", escape(value)), " ", escape(text(f"practice.mistakes.{name}"))])
                for name, value in question.answer.wrong_answers(text).items()
            )
            heading = tag("p", escape(text("practice.key.mistakes")))
            mistakes = tag("div", [heading, tag("ul", wrong)], "mistakes")
            yield tag("div", [tag("div", solution_html(n, drawn, text)), mistakes], "solved")

    glance = (_answers(problem(kind, seed, text), text) for kind in KINDS)
    opening = tag("p", escape(text("practice.key.how")))
    opening += tag("h2", escape(text("practice.key.glance"))) + tag("ol", glance, "glance")
    return _document(text("practice.key.title", seed=seed), opening, solutions, seed, text)


def _answers(drawn: Problem, text: Text) -> str:
    spelled = (letter(n, drawn) + q.answer.spell(text) for n, q in enumerate(drawn.questions))
    return tag("li", (tag("span", escape(answer)) for answer in spelled))


def _document(
    title: str, opening: str, parts: Callable[[Problem], Iterator[str]], seed: int, text: Text
) -> str:
    body = [tag("h1", escape(title)), opening]
    for number, kind in enumerate(KINDS, start=1):
        drawn = problem(kind, seed, text)
        heading = tag("h2", escape(f"{number}. {text(f'practice.{kind}.title')}"))
        given = tag(
            "div", [heading, tag("p", escape(drawn.statement)), givens_html(drawn, text)], "set"
        )
        body.append(tag("section", [given, *parts(drawn)]))
    head = [
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<link rel="icon" href="data:,">',  # or a browser would ask for one
        tag("title", escape(title)),
        tag("style", (path.read_text("utf-8") for path in (STYLE, _PAPER))),
    ]
    page = tag("head", head) + tag("body", "\n".join(body))
    return f'<!doctype html>\n<html lang="{text.language}">{page}</html>\n'
