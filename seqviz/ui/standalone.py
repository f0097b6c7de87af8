"""Pages that need no server: one scene in one file, and the parts of the static site."""

import base64
import html
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit
from latex2mathml.converter import convert

from seqviz.figures import theme
from seqviz.ui.lesson import Lesson
from seqviz.ui.player import PLAYER_CSS, PLAYER_SCRIPTS, script
from seqviz.ui.server import plotly_script

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# With this, the browser itself refuses any request but for the site's own files.
_POLICY = (
    "default-src 'none'; img-src data: blob:; font-src data:; "
    "script-src {0}'unsafe-inline'; style-src {0}'unsafe-inline'"
)


@cache
def assets() -> dict[str, str]:
    """The style sheet and the scripts, by file name."""
    light, dark = (
        "".join(
            f"--{n}: {pair[k]};" for n, pair in {**theme.NAMED, "tone-0": theme.LABELS[0]}.items()
        )
        for k in (0, 1)
    )
    colours = f":root {{{light}}} @media (prefers-color-scheme: dark) {{ :root {{{dark}}} }}\n"
    sheets = (Path(__file__).with_name(f"{name}.css") for name in ("standalone", "glossary"))
    own = "".join(sheet.read_text("utf-8") for sheet in sheets)
    return {
        "seqviz.css": colours + own + PLAYER_CSS + _font(),
        "plotly.js": plotly_script().decode(),
        "seqviz.js": script(*PLAYER_SCRIPTS, "alone"),
    }


def _font() -> str:
    """The figures are measured for the app's typeface: a wider one would overrun their cells."""
    files = Path(streamlit.__file__).parent.glob("static/static/media/SourceSansVF-Upright*.woff2")
    return "".join(
        "/* Source Sans, © Adobe. SIL Open Font License 1.1: https://openfontlicense.org */\n"
        '@font-face { font-family: "Source Sans"; font-weight: 200 900; '
        f"src: url(data:font/woff2;base64,{base64.b64encode(file.read_bytes()).decode()}); }}\n"
        for file in files
    )


def player(scene: bytes) -> str:
    """An encoded scene, where the page's scripts will find it."""
    safe = scene.decode().replace("<", "\\u003c")
    return f'<div id="player"></div><script type="application/json" id="scene">{safe}</script>'


def scene_page(
    lesson: Lesson, header: str = "", footer: str = "", folder: str | None = None
) -> str:
    """With a `folder` the assets are linked from there. Without, they are inside the page."""
    text = lesson.text
    parts = [f"<h1>{markdown(lesson.words('question'), inline=True)}</h1>"]
    parts.append(f'<div class="sv-prose">{markdown(lesson.words("intro"))}</div>')
    parts.append(player(lesson.sent))
    more = [markdown(f"**{text('ui.try')}** {lesson.words('try')}")]
    more.append(_small(text("teach.offline")))
    if lesson.source_code():
        more.append(_folded(text("ui.derivation"), markdown(lesson.derivation())))
        more.append(
            _folded(
                text("ui.source"), f'<pre tabindex="0">{html.escape(lesson.source_code())}</pre>'
            )
        )
    more.append(_small(lesson.credit))
    body = (
        f'{header}<main>{"".join(parts)}<div class="sv-prose">{"".join(more)}{footer}</div></main>'
    )
    return page(lesson.words("question"), text.language, body, folder, scripts=True)


def page(title: str, language: str, body: str, folder: str | None, scripts: bool = False) -> str:
    names = ["plotly.js", "seqviz.js"] * scripts
    if folder is None:
        style = f"<style>{assets()['seqviz.css']}</style>"
        code = [f"<script>{assets()[name]}</script>" for name in names]
    else:
        style = f'<link rel="stylesheet" href="{folder}seqviz.css">'
        code = [f'<script src="{folder}{name}"></script>' for name in names]
    policy = _POLICY.format("" if folder is None else "'self' file: ")
    return (
        f'<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<link rel="icon" href="data:,">\n'
        f"<title>{html.escape(title)} · seqviz</title>{style}</head>\n"
        f"<body>{body}\n{''.join(code)}</body></html>\n"
    )


def markdown(source: str, inline: bool = False) -> str:
    """Our own prose, with its formulas as MathML."""
    markup: str = _parser().renderInline(source) if inline else _parser().render(source)
    return markup


def _small(words: str) -> str:
    return f'<p class="sv-credit">{html.escape(words)}</p>'


def _folded(title: str, content: str) -> str:
    return f"<details><summary>{html.escape(title)}</summary>{content}</details>"


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # only exports need these
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def formula(latex: str, options: dict[str, Any]) -> str:
        spaced = re.sub(r"\\(ln|log|exp)(?![a-z_^])", r"\\,\g<0>\\,", latex)  # as TeX does itself
        return convert(spaced, display="block" if options["display_mode"] else "inline")

    return (
        MarkdownIt("commonmark", {"html": False})
        .enable("table")
        .use(dollarmath_plugin, renderer=formula)
    )
