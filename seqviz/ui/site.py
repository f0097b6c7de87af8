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
from seqviz.scenes.welcome import welcome_scene
from seqviz.ui import standalone
from seqviz.ui.lesson import LESSONS, Lesson, lesson_script
from seqviz.ui.scene_cache import encoded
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
    yield "index.html", _door()
    for language in LANGUAGES:
        text, course = Text(language), [*_course(language)]
        for n, lesson in enumerate(course):
            name = _file(lesson.name, lesson.scene)
            bar, turns = _bar(text, name, lesson), _turns(course, n, text)
            yield f"{language}/{name}", standalone.scene_page(lesson, bar, turns, "../")
        yield f"{language}/index.html", _home(course, text)
        yield f"{language}/glossary.html", _glossary(text)
        yield f"{language}/practice.html", sheet_html(_PRACTICE_SEED, text)
        yield f"{language}/practice-key.html", key_html(_PRACTICE_SEED, text)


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


def _door() -> str:
    """The site's first page, which offers the languages."""
    links = "".join(
        f'<a href="{code}/index.html" lang="{code}"><b>{name}</b>{Text(code)("home.title")}</a>'
        for code, name in LANGUAGES.items()
    )
    main = f'<main class="sv-door"><h1>seqviz</h1>{links}</main>'
    return standalone.page(Text("en")("home.title"), "en", main, "")


def _home(course: list[Lesson], text: Text) -> str:
    contents = {
        name: {_file(name, s.scene): s.words("question") for s in course if s.name == name}
        for name in LESSONS
    }
    contents["practice"] = {
        "practice.html": text("teach.sheet"),
        "practice-key.html": text("teach.key"),
    }
    cards = "".join(
        f"<section><h2>{text(f'ui.lessons.{name}')}</h2>"
        f"<ol>{''.join(f'<li>{_link(*link)}</li>' for link in links.items())}</ol></section>"
        for name, links in contents.items()
    )
    title, intro = text("home.title"), standalone.markdown(text("home.site_intro"))
    main = (
        f'<main><h1>{title}</h1><div class="sv-prose">{intro}</div>'
        f'<div class="sv-welcome">{standalone.player(encoded(welcome_scene, (), text))}</div>'
        f'<div class="sv-prose"><div class="sv-cards">{cards}</div></div></main>'
    )
    body = _bar(text, "index.html") + main
    return standalone.page(title, text.language, body, "../", scripts=True)


def _glossary(text: Text) -> str:
    def address(page: str, scene: str) -> str:
        return _file(page, scene) if page in LESSONS else ""

    title = text("ui.lessons.glossary")
    tables = standalone.markdown(glossary_markdown(text, address))
    main = f'<main class="sv-prose sv-glossary"><h1>{title}</h1>{tables}</main>'
    return standalone.page(title, text.language, _bar(text, "glossary.html") + main, "../")


def _turns(course: list[Lesson], n: int, text: Text) -> str:
    """Links to the scenes before and after, which a clicker follows too."""
    links = (
        _link(
            _file(s.name, s.scene), text(f"teach.{rel}", title=s.words("question")), f' rel="{rel}"'
        )
        for rel, around in (("prev", course[n - 1 : n]), ("next", course[n + 1 : n + 2]))
        for s in around
    )
    return f'<p class="sv-turns">{"".join(links)}</p>'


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
