"""A lecture route: a plain file that lists scenes in order. docs/teaching.md gives the format."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from seqviz.data.links import Link
from seqviz.errors import InputError
from seqviz.locations import SAMPLES

VERSION = 1
SHIPPED = ("classifiers", "hmm", "conditional")
MOST_STOPS, MOST_CHARACTERS = 100, 90_000

_SETTING = re.compile(r"(version|title(?:\.\w+)?)\s*[:：]\s*(.*)", re.IGNORECASE)
_STOP = re.compile(r"(\S+)(?:\s+(\d{1,3})\s*(?:min\w*|分钟)?)?")


class Stop(NamedTuple):
    link: Link
    minutes: int


class Route(NamedTuple):
    titles: dict[str, str]  # by language, with "" for any other
    stops: list[Stop]

    def title(self, language: str) -> str:
        return self.titles.get(language) or self.titles.get("", "")

    def minutes_before(self, stop: int) -> int:
        return sum(minutes for _, minutes in self.stops[:stop])


@cache
def shipped(name: str) -> str:
    return (SAMPLES / "routes" / f"{name}.txt").read_text("utf-8")


def parse_route(typed: str, scenes: Mapping[str, Collection[str]]) -> Route:
    """`scenes` are those that exist, by page."""
    if len(typed) > MOST_CHARACTERS:
        raise InputError("route_size", stops=MOST_STOPS, characters=f"{MOST_CHARACTERS:,}")
    route = Route({}, [])
    for number, line in enumerate(map(str.strip, typed.splitlines()), start=1):
        if not line or line.startswith("#"):
            continue
        if not (setting := _SETTING.fullmatch(line)):
            route.stops.append(_stop(number, line, scenes))
        elif setting[1].lower() != "version":
            route.titles[setting[1].lower().partition(".")[2]] = setting[2]
        elif setting[2] != str(VERSION):
            raise InputError("route_version", line=number, version=setting[2])
    if not 0 < len(route.stops) <= MOST_STOPS:
        raise InputError("route_size", stops=MOST_STOPS, characters=f"{MOST_CHARACTERS:,}")
    return route


def _stop(number: int, line: str, scenes: Mapping[str, Collection[str]]) -> Stop:
    found = _STOP.fullmatch(line)
    try:
        link = Link.parse(found[1]) if found else None
    except InputError:
        link = None
    if not (found and link):
        raise InputError("bad_stop", line=number)
    if link.page not in scenes or (link.scene and link.scene not in scenes[link.page]):
        raise InputError("unknown_stop", line=number, page=link.page, scene=link.scene)
    return Stop(link, int(found[2] or 0))
