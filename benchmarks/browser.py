"""Opening, stepping and editing every scene in Chromium, beside plain Streamlit."""

import os
import sys
import tempfile
import time
import traceback
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import Error as PlaywrightError

from benchmarks.inputs import data, random_hmm
from benchmarks.table import faster, never, within
from benchmarks.visitor import Visitor
from seqviz.lessons import Text
from seqviz.locations import ROOT
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.hmm_view import HMMChain
from seqviz.scenes.chain.view import Display
from seqviz.scenes.encode import encode
from seqviz.scenes.notation import Scale
from seqviz.ui.lesson import LESSONS, TOOLS
from tests.browser.harness import chromium, serving
from tests.test_pages import scenes_of

TEXT = Text("en")
PRESSES, SLIDER_PRESSES = 9, 3
STEP, EDIT, OPENING = 5, 1 / 2, 1 / 3  # how many times as fast as the peer
LATTICES = {(4, 8): 5, (17, 30): 15}  # states and words: how many times as fast

SCENES = [(page, scene) for page in (*LESSONS, "workbench") for scene in scenes_of(page)]

_TAGGER = "viterbi?scene=fill&example=tagger"
REAL_DATA = [  # a link, and the set that it shows
    *((_TAGGER, name) for name in ("gsd-dev", "wnut-train", "ewt-train")),
    ("naive-bayes?scene=classify&example=mushrooms", "mushrooms"),
    ("em?scene=votes&example=mushrooms", "mushrooms"),
]


class Timed(NamedTuple):
    """One scene. It may have no steps to take, or nothing to edit."""

    first_visit: float
    trained: bool
    step: float | None
    calls: int
    edit: float | None
    slider: float


@contextmanager
def streamlit(app, folder=ROOT, **environment):
    """Run from our folder, an app has our settings."""
    flags = [
        "--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
    ]
    command = [sys.executable, "-m", "streamlit", "run", app, *flags]
    with serving(command, cwd=folder, env=os.environ | environment) as address:
        _until_warm()
        yield address


def _until_warm():
    """Our server builds its slow scenes soon after it starts, which would spoil the first rows."""
    server = max(psutil.Process().children(), key=psutil.Process.create_time)
    time.sleep(6)
    while server.cpu_percent(interval=1) > 20:
        pass


class Session:
    """The app and the peers' app, each with a visitor who has been there before."""

    def __init__(self, browser, app, peers, file):
        self.browser, self.file = browser, file
        self.reader, self.slider = Visitor(browser, app), Visitor(browser, peers)
        self.reader.time_opening("")
        file.write_bytes(self.reader.scene())
        self.slider.time_opening("?design=slider")

    def slide(self, reader, presses):
        """A step of the slider design on the scene that the reader has open."""
        self.file.write_bytes(reader.scene())
        seconds = self.slider.time_slider(presses)
        assert reader.agrees_with(self.slider), f"the captions differ: {reader.page.url}"
        return seconds

    def scene(self, link, corpus=None):
        reader = self.reader
        opened = reader.time_opening(link)
        trained = reader.page.evaluate("Boolean(window.waitedOnTraining)")
        if corpus:
            reader.choose(TEXT("data.corpus"), TEXT(f"data.sets.{corpus}"))
            reader.settle()
        step, calls = reader.time_steps(PRESSES) if reader.steps > 1 else (None, 0)
        slider = self.slide(reader, SLIDER_PRESSES)
        return Timed(opened, trained, step, calls, reader.time_edits(), slider)

    @contextmanager
    def newcomer(self, server):
        visitor = Visitor(self.browser, server)
        yield visitor
        visitor.page.close()

    def openings(self, server, link):
        """With nothing in the browser's cache; and then the median of three more."""
        with self.newcomer(server) as visitor:
            first, *again = (visitor.time_opening(link) for _ in range(4))
        return first, median(again)


@contextmanager
def session():
    with tempfile.TemporaryDirectory() as folder:
        file, peers = Path(folder, "scene.json"), Path(__file__).with_name("peer_app.py")
        with (
            streamlit(ROOT / "app.py") as app,
            streamlit(peers, BENCHMARK_SCENE=str(file)) as peers,
            chromium() as browser,
        ):
            yield Session(browser, app, peers, file)


def summary(work, pairs, least):
    """The median and the worst of some (ours, peer) pairs of times, and those that miss."""
    ratios = {name: peer / ours for name, (ours, peer) in pairs.items() if ours}
    ranked = sorted(ratios, key=ratios.get)
    yield faster(f"{work}, median of {len(ranked)}", *pairs[ranked[len(ranked) // 2]], least)
    yield faster(f"{work}, worst: {ranked[0]}", *pairs[ranked[0]], least)
    if least is None:
        return
    missed = (f"{name} ({ratios[name]:.2g})" for name in ranked if ratios[name] < least)
    yield never(f"{work}, misses (peer ÷ ours)", list(missed))


def every_scene(session, scenes=SCENES):
    with session.newcomer(session.slider.server) as visitor:
        _, *again = (visitor.time_opening("?design=empty") for _ in range(6))
    timed, broken = [], []
    for page, scene in scenes:
        try:
            timed.append((f"{page}/{scene}", session.scene(f"{page}?scene={scene}")))
        except (AssertionError, PlaywrightError):  # one scene must not cost the rows of the others
            traceback.print_exc()
            broken.append(f"{page}/{scene}")
    yield never("Scenes that could not be timed, or differ from their slider design", broken)
    yield from summary("A step", {name: (t.step, t.slider) for name, t in timed}, STEP)
    yield never("Scenes whose steps call the server", [name for name, t in timed if t.calls])
    yield from summary("An edit", {name: (t.edit, t.slider) for name, t in timed}, EDIT)
    if unedited := [name for name, t in timed if not t.edit]:
        yield never("Scenes with no edit timed", unedited)._replace(target="", met=None)
    visits = {name: (t.first_visit, median(again)) for name, t in timed}
    yield from summary("A scene's first visit since the server started", visits, None)
    yield never("Scenes that open on a training bar", [name for name, t in timed if t.trained])


def every_lesson(session, pages=("", *LESSONS, *TOOLS)):
    app, peers, new, returning = session.reader.server, session.slider.server, {}, {}
    for page in pages:
        session.reader.time_opening(page)  # warms the server
        ours, empty = session.openings(app, page), session.openings(peers, "?design=empty")
        new[page or "home"], returning[page or "home"] = zip(ours, empty, strict=True)
    yield from summary("Opening a lesson on a warm server, as a new visitor", new, OPENING)
    yield from summary("Opening a lesson on a warm server, once more", returning, OPENING)


def real_data(session):
    for link, name in REAL_DATA:
        data(name)
        timed = session.scene(link, corpus=name if link == _TAGGER else None)
        where = f"{link.partition('&')[0].replace('?scene=', '/')} on {name}"
        yield faster(f"A step, {where}", timed.step, timed.slider, STEP)
        yield within(f"An edit, {where}", timed.edit, timed.slider, 1 / EDIT)


def lattices(session):
    for (states, length), least in LATTICES.items():
        words = [f"word{t}" for t in range(length)]
        chain = HMMChain(random_hmm([words], states), range(states), words, Display(TEXT, Scale()))
        session.file.write_bytes(encode(viterbi_scene(chain), TEXT))
        with session.newcomer(session.slider.server) as reader:
            reader.time_opening("?design=player")
            times = reader.time_steps(30)[0], session.slide(reader, 10)
        yield faster(f"A step, Viterbi on {states} states and {length} words", *times, least)


def rows():
    with session() as both:
        for part in every_scene, every_lesson, real_data, lattices:
            yield from part(both)
