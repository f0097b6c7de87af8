"""A seeded random walk over the controls of every scene, and the link to where it ends."""

import json
import os
import random
import re

import pytest

from seqviz.data.catalogue import DataSet
from seqviz.practice.kinds import KINDS as PROBLEMS
from seqviz.ui import lesson as lessons
from seqviz.ui.lesson import LESSONS
from tests.app import link_of, messages, open_page, scene_on
from tests.test_pages import scenes_of

ACTIONS = int(os.environ.get("ACTIONS", 3))
SEEDS = range(int(os.environ.get("WALKS", 1)))
TYPED = ["", "0", "1", "0.5", "-1", "1e300", "1/0", "<s> *a* =1+1 ![x](y)", "词 词", "a,b\n1,2"]
KINDS = (
    "selectbox",
    "select_slider",
    "slider",
    "number_input",
    "toggle",
    "text_input",
    "text_area",
    "button",
)
AWAY = re.compile(r"open|download")  # these leave the page, or the machine


@pytest.fixture
def clicks(monkeypatch, tmp_path):
    """Marks to click in the player, which AppTest cannot reach. Large data sets are absent."""
    waiting, show = [], lessons.player

    def player(scene, place, on_pick=None):
        if waiting:
            on_pick(waiting.pop())
        show(scene, place, on_pick=on_pick)

    monkeypatch.setattr(lessons, "player", player)
    monkeypatch.setattr(DataSet, "download", lambda *_: pytest.fail("the walk began a download"))
    monkeypatch.setenv("SEQVIZ_DATA", str(tmp_path))
    return waiting


def operate(page, control, chance):
    """Send what a browser would: AppTest's own setters cannot undo a format_func."""
    states, proto = page._tree.get_widget_states(), control.proto
    [sent] = [state for state in states.widgets if state.id == control.id]
    match control.type:
        case "selectbox":
            sent.string_value = chance.choice(proto.options)
        case "select_slider":
            sent.string_array_value.data[:] = [proto.options[chance.choice([0, -1])]]
        case "slider":
            sent.double_array_value.data[:] = [chance.choice([proto.min, proto.max])]
        case "number_input":
            sent.double_value = chance.choice([proto.min, proto.max])
        case "toggle":
            sent.bool_value = not sent.bool_value
        case "button":
            sent.trigger_value = True
        case _:
            old = sent.string_value
            sent.string_value = chance.choice(
                [*TYPED, old[: len(old) // 2], f"{old} {old}"] + [old[2:]] * 4
            )
    page._run(states)


def walk(page, chance, clicks):
    for _ in range(ACTIONS):
        controls = [c for kind in KINDS for c in getattr(page.main, kind)]
        controls = [c for c in controls if not (c.proto.disabled or AWAY.match(c.key or ""))]
        outside = controls[:6]  # so that an editor's many cells do not crowd out the rest
        picks = [m for m in (scene_on(page) or {}).get("picks", ()) if not m.startswith("token")]
        page.session_state["editor"] = chance.random() < 0.6
        if picks and chance.random() < 0.3:
            clicks.append(chance.choice(picks))
            page.run().run()
        elif controls:
            operate(page, chance.choice(chance.choice([controls, outside])), chance)
        assert not page.exception, (
            page.exception[0].message,
            page.exception[0].stack_trace[-3:],
        )
        shown = [scene_on(page), *(block.value for block in page.main.markdown)]
        assert not re.search(r"\bnan\b", json.dumps(shown), re.IGNORECASE)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_over_the_pages_that_have_no_player(seed, clicks):
    walk(open_page("glossary"), random.Random(seed), clicks)
    page = open_page("practice")
    for kind in PROBLEMS:
        page.query_params = {"scene": kind, "lang": "en"}
        walk(page.run(), random.Random(f"{seed} {kind}"), clicks)


@pytest.mark.parametrize("lesson", [*LESSONS, "workbench"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_meets_no_exception_and_its_link_leads_back(lesson, seed, clicks):
    page, fresh = open_page(lesson), open_page(lesson)
    for scene in scenes_of(lesson):
        page.query_params = {"scene": scene, "lang": "en"}
        walk(page.run(), random.Random(f"{seed} {lesson} {scene}"), clicks)
        absent = any(button.key == "download" for button in page.button)
        if absent or "sv-error" in messages(page) or not scene_on(page):
            continue  # the last good scene is no part of the link
        fresh.session_state["choices"], fresh.query_params = {}, link_of(page)
        if scene != "compare" and link_of(page).get("data") != "own":  # times differ; no link
            assert scene_on(fresh.run()) == scene_on(page), link_of(page)
