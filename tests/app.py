"""Running pages without a browser."""

import html
import json

from streamlit.testing.v1 import AppTest

from seqviz.ui.lesson import lesson_script
from seqviz.ui.server import SHELL


def open_page(name, **query):
    page = AppTest.from_file(str(SHELL), default_timeout=60).run()
    page.switch_page(str(lesson_script(name)))
    page.query_params.update(query)
    page.run()
    assert not page.exception
    return page


def messages(page):
    bodies = (element.proto.body for element in page.get("html"))
    return html.unescape(" ".join(body for body in bodies if "sv-message" in body[:40]))


def scene_on(page):
    """What the player was sent."""
    [component] = page.get("bidi_component")
    return json.loads(component.proto.bytes)["scene"]
