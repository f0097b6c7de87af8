"""`seqviz export DIR`: the whole course, on its default examples, as a static site."""

import html
import logging
from collections.abc import Iterator
from pathlib import Path

from streamlit.testing.v1 import AppTest

from seqviz.errors import InputError
from seqviz.lessons import LANGUAGES, Text
from seqviz.practice.sheets import key_html, sheet_html
from seqviz.scenes.glossary import glossary_markdown
from seqviz.ui import standalone
from seqviz.ui.lesson import LESSONS, Lesson, lesson_script
from seqviz.ui.server import SHELL

_PRACTICE_SEED = 1
_MARKER = "seqviz.js"  # a folder that has it is an earlier export


def export(folder: Path) -> int:
    """Returns the number of pages. Refuses a folder that holds anything else."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()) and not (folder / _MARKER).exists():
            raise InputError("folder_in_use", folder=folder)
        files = {**standalone.assets(), **dict(_pages())}
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(content, "utf-8")
    except OSError as error:
        raise InputError("unwritable_file", file=str(folder), reason=error.strerror) from None
    return sum(name.endswith(".html") for name in files)


def _pages() -> Iterator[tuple[str, str]]:
    choices = " · ".join(_link(f"{code}/index.html", name) for code, name in LANGUAGES.items())
    yield (
        "index.html",
        standalone.page(
            Text("en")("home.title"), "en", f"<main><h1>seqviz</h1><p>{choices}</p></main>", ""
        ),
    )
    for language in LANGUAGES:
        text, course = Text(language), [*_course(language)]
        for n, lesson in enumerate(course):
            around = {"prev": course[n - 1 : n], "next": course[n + 1 : n + 2]}
            footer = " · ".join(
                _link(
                    _file(other.name, other.scene),
                    text(f"teach.{rel}", title=other.words("question")),
                    f' rel="{rel}"',
                )
                for rel, others in around.items()
                for other in others
            )
            name = _file(lesson.name, lesson.scene)
            yield (
                f"{language}/{name}",
                standalone.scene_page(lesson, _bar(text, name, lesson), f"<p>{footer}</p>", "../"),
            )
        yield f"{language}/practice.html", sheet_html(_PRACTICE_SEED, text)
        yield f"{language}/practice-key.html", key_html(_PRACTICE_SEED, text)
        for name, title, body in (
            ("index.html", text("home.title"), _contents(course, text)),
            (
                "glossary.html",
                text("ui.lessons.glossary"),
                standalone.markdown(glossary_markdown(text)),
            ),
        ):
            main = f'<main class="sv-prose"><h1>{html.escape(title)}</h1>{body}</main>'
            yield (
                f"{language}/{name}",
                standalone.page(title, language, _bar(text, name) + main, "../"),
            )


def _course(language: str) -> Iterator[Lesson]:
    """Each scene as its page makes it for a new visitor, run by Streamlit with no browser."""
    logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True
    app = AppTest.from_file(str(SHELL), default_timeout=120).run()
    for name in LESSONS:
        scenes = [""]
        for scene in scenes:
            app.switch_page(str(lesson_script(name)))
            app.query_params = {"lang": language, "scene": scene}
            if app.run().exception:
                raise RuntimeError(app.exception[0].message)
            lesson: Lesson = app.session_state["choices"]["visit.run"].lesson
            scenes += [] if scene else lesson.scenes[1:]
            yield lesson


def _contents(course: list[Lesson], text: Text) -> str:
    parts = [standalone.markdown(text("teach.site_intro"))]
    for name in LESSONS:
        items = (_link(_file(name, s.scene), s.words("question")) for s in course if s.name == name)
        parts.append(
            f"<h2>{text(f'ui.lessons.{name}')}</h2><ol><li>{'</li><li>'.join(items)}</li></ol>"
        )
    sheets = (
        _link("practice.html", text("teach.sheet")),
        _link("practice-key.html", text("teach.key")),
    )
    return "".join(parts) + f"<h2>{text('ui.lessons.practice')}</h2><p>{' · '.join(sheets)}</p>"


def _bar(text: Text, file: str, lesson: Lesson | None = None) -> str:
    links = [_link("index.html", "seqviz")]
    if lesson:
        links.append(f"<b>{text(f'ui.lessons.{lesson.name}')}</b>")
        for scene in lesson.scenes:
            current = ' aria-current="page"' * (scene == lesson.scene)
            links.append(_link(_file(lesson.name, scene), lesson.tab(scene), current))
    else:
        links.append(_link("glossary.html", text("ui.lessons.glossary")))
    others = [
        _link(f"../{code}/{file}", name)
        for code, name in LANGUAGES.items()
        if code != text.language
    ]
    return f"<nav>{''.join(links)}<span>{' '.join(others)}</span></nav>"


def _file(lesson: str, scene: str) -> str:
    return f"{lesson}-{scene}.html"


def _link(address: str, words: str, attributes: str = "") -> str:
    return f'<a href="{address}"{attributes}>{html.escape(words)}</a>'
