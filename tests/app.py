"""Running pages without a browser."""

import html
import json
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from seqviz.ui.lesson import lesson_script
from seqviz.ui.server import SHELL


def open_page(name, **query):
    page = AppTest.from_file(str(SHELL), default_timeout=60).run()
    page.session_state["choices"] = {}  # the run above only made the pages known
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
    return sent_to(page, "seqviz_player").get("scene")


def link_of(page):
    """The query that the address is given."""
    return dict(parse_qsl(sent_to(page, "seqviz_desk")["query"]))


def sent_to(page, name):
    found = [c.proto.bytes for c in page.get("bidi_component") if c.proto.component_name == name]
    return json.loads(found[0]) if found else {}
