"""Turning from scene to scene with a clicker: along a lecture route, or through the course."""

from dataclasses import replace
from functools import cache, lru_cache

import streamlit as st

from seqviz.data import routes
from seqviz.data.links import Link
from seqviz.data.routes import Route
from seqviz.lessons import Text, entries
from seqviz.ui import arrival, state, widgets
from seqviz.ui.lesson import LESSONS, SUMMARY, TOOLS, Lesson, lesson_script


@cache
def _scenes() -> dict[str, list[str]]:
    from seqviz.practice.kinds import KINDS  # imports most scenes, which only a route needs

    keys = [key.split(".") for key in entries("en")]
    found = {
        page: [k[2] for k in keys if k[:2] == [page, "scenes"] and k[3] == "tab"]
        for page in (*LESSONS, *TOOLS)
    }
    lessons = {page: [*found[page], SUMMARY] for page in LESSONS}
    return found | lessons | {"practice": list(KINDS)}


@lru_cache(maxsize=32)
def route_of(source: str) -> Route:
    """By the name of one of ours, or from the text of any other."""
    return routes.parse_route(
        routes.shipped(source) if source in routes.SHIPPED else source, _scenes()
    )


def place(page: str) -> tuple[Route, int] | None:
    """The route and the stop that the reader is at. Going anywhere else ends the route."""
    if not (source := state.get("route", "")):
        return None
    route = route_of(source)
    stop = state.get("stop", 0, range(len(route.stops)).__contains__)
    link = route.stops[stop].link
    if link.page == page and link.scene in ("", st.query_params.get("scene")):
        return route, stop
    state.swap(state.get("visit.aside", {}))
    state.forget("visit.aside")
    return None


def turn(page: str, by: int, lesson: Lesson | None) -> None:
    """Order the next scene, or the end of the one before."""
    if at := place(page):
        if 0 <= at[1] + by < len(at[0].stops):
            _order_stop(state.get("route", ""), at[1] + by, backwards=by < 0)
        return
    n = lesson.scenes.index(lesson.scene) + by if lesson else -1
    beside = LESSONS.index(page) + by if page in LESSONS else -1 if page else by - 1
    if lesson and 0 <= n < len(lesson.scenes):
        link = Link(page, lesson.scenes[n])
    elif 0 <= beside < len(LESSONS):
        link = Link(LESSONS[beside], SUMMARY if by < 0 else "")
    else:
        return
    state.put("visit.next", replace(link, step=min(by, 0)))


def _order_stop(source: str, stop: int, backwards: bool = False) -> None:
    """Each stop opens just as it is written. The reader's own choices wait until the route ends."""
    link, on_route = route_of(source).stops[stop].link, state.get("route", "")
    mine = state.swap({})
    if not on_route:
        state.put("visit.aside", mine)
    choices = {**link.choices, "route": source, "stop": stop}
    state.put("visit.next", replace(link, choices=choices, step=-1 if backwards else link.step))


def go_where_ordered() -> None:
    """A callback cannot change the page, so it leaves an order for the run that follows."""
    if link := state.get("visit.next", None):
        state.forget("visit.next")
        arrival.take(link)
        arrival.go_to_step(link.step, link.mark)
        st.switch_page(
            lesson_script(link.page or "home"),
            query_params=link.query() | {"lang": state.language()},
        )


def start(source: str) -> None:
    _order_stop(source, 0)
    state.put("visit.present", state.get("visit.present", 0) + 1)


def route_buttons(text: Text) -> None:
    for name in routes.SHIPPED:
        route = route_of(name)
        minutes = route.minutes_before(len(route.stops))
        label = text("teach.route", title=route.title(text.language), minutes=minutes)
        st.button(label, key=f"route-{name}", on_click=start, args=(name,), width="stretch")
    widgets.download(text("teach.example_route"), "route.txt", lambda: routes.shipped("hmm"))


def progress(page: str, text: Text) -> str:
    """Where the lecture stands, and the minute at which this stop is due."""
    if not (at := place(page)):
        return ""
    route, stop = at
    words = f"{route.title(text.language)[:60]} · {stop + 1} / {len(route.stops)}".lstrip(" ·")
    due = text("teach.due", minute=route.minutes_before(stop))
    return f"{words} · {due}" if route.minutes_before(len(route.stops)) else words
