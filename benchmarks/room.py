"""A class of 100 on one lesson, each a client of Streamlit's own protocol, on loopback."""

import asyncio
import random
import tempfile
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.browser import streamlit
from benchmarks.inputs import data
from benchmarks.table import Row, duration, faster, never, within
from seqviz.data.samples import hmm_preset
from seqviz.lessons import Text
from seqviz.locations import ROOT
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.sources import ChainChoice
from seqviz.scenes.encode import encode

VISITORS, SECONDS, PATIENCE = 100, 40, 120
EDIT_EVERY = 10  # seconds. Between edits a visitor steps once a second.
LESSON = "viterbi", "scene=fill&example=casino&lang=en"


class Visitor:
    def __init__(self, socket, page, query, errors):
        self.socket, self.page, self.query, self.errors = socket, page, query, errors
        self.widget, self.cached, self.ended = None, set(), []

    async def send(self, **value):
        message = BackMsg()
        run = message.rerun_script
        run.page_name, run.query_string = self.page, self.query
        run.cached_message_hashes.extend(self.cached)
        if value:
            run.widget_states.widgets.add(id=self.widget, **value)
        await self.socket.send(message.SerializeToString())

    async def run(self, **value):
        """The seconds until the page has run with a new value in its box or its slider."""
        began = time.perf_counter()
        await self.send(**value)
        async with asyncio.timeout(PATIENCE):
            while (await self.receive()).WhichOneof("type") != "script_finished":
                pass
        self.ended.append(time.monotonic())
        return time.perf_counter() - began

    async def receive(self):
        message = ForwardMsg.FromString(await self.socket.recv())
        element = message.delta.new_element
        if message.metadata.cacheable:
            self.cached.add(message.hash)
        self.widget = self.widget or element.text_input.id or element.slider.id
        if element.HasField("exception") or 'sv-error"' in element.html.body[:60]:
            self.errors.append(element.exception.message or element.html.body)
        return message


async def edits(visitor, chance, until):
    """Steps call no server, so only the edits are sent. Hardly any is found in a cache."""
    times = []
    await asyncio.sleep(chance.uniform(0, EDIT_EVERY))
    while time.monotonic() < until:
        times.append(await visitor.run(string_value=observations(chance)))
        await asyncio.sleep(min(chance.uniform(0.5, 1.5) * EDIT_EVERY, until - time.monotonic()))
    return times


async def slides(visitor, chance, until):
    """In the slider design every step is sent, and an edit is counted as only a step."""
    times = []
    await asyncio.sleep(chance.random())
    while time.monotonic() < until:
        times.append(await visitor.run(double_array_value={"data": [len(times) + 1]}))
        await asyncio.sleep(1 - times[-1])
    return times


def observations(chance):
    return " ".join(chance.choices("123456", k=6))


async def room(address, act, query, seconds, count=VISITORS, beside=None):
    """The times of arriving, the times of acting, and the errors."""
    url, errors = address.replace("http", "ws") + "/_stcore/stream", []
    async with AsyncExitStack() as stack:

        async def enter(page, query):
            options = {"subprotocols": ["streamlit"], "max_size": None, "ping_interval": None}
            socket = await stack.enter_async_context(
                connect(url, open_timeout=PATIENCE, proxy=None, **options)
            )
            return Visitor(socket, page, query, errors)

        visitors = await asyncio.gather(*(enter(*query) for _ in range(count)))
        arrivals = await asyncio.gather(*(visitor.run() for visitor in visitors))
        trainer = await enter(*beside) if beside else None
        training = asyncio.create_task(trainer.run()) if trainer else None
        until = time.monotonic() + seconds
        chances = (random.Random(f"{n} {count} {seconds} {beside}") for n in range(count))
        times = await asyncio.gather(*map(act, visitors, chances, [until] * count))
        times = np.concatenate(times)
        if trainer:  # only the edits that were made while it trained
            training.cancel()
            ends = np.concatenate([visitor.ended[1:] for visitor in visitors])
            times = times[ends < min(trainer.ended, default=np.inf)]
            assert len(times) >= count, "the training ended too soon"
    return arrivals, times, errors


async def alone(visitor, chance, until):
    times = []
    for _ in range(30):
        times.append(await visitor.run(string_value=observations(chance)))
        await asyncio.sleep(0.2)
    return times


def p95(times):
    return float(np.percentile(times, 95))


def slider_room():
    """Away from our settings, so that Streamlit has its defaults."""
    choice = ChainChoice(replace(hmm_preset("casino").draft, observations="3 1 5 1 1 6"))
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder, "scene.json")
        scene.write_bytes(encode(viterbi_scene(choice.chain(Text("en"))), Text("en")))
        peer = ROOT / "benchmarks/peer_app.py"
        with streamlit(peer, folder, BENCHMARK_SCENE=str(scene)) as address:
            asyncio.run(room(address, slides, ("", "design=slider"), 2, count=1))
            return asyncio.run(room(address, slides, ("", "design=slider"), SECONDS / 2))


def rows():
    data("ewt-train")
    with streamlit("app.py") as address:
        _, lone, _ = asyncio.run(room(address, alone, LESSON, 0, count=1))
        arrivals, times, errors = asyncio.run(room(address, edits, LESSON, SECONDS))
        trainer = "workbench", "scene=compare&data=ewt-train&lang=en"
        _, busy, more = asyncio.run(room(address, edits, LESSON, SECONDS, beside=trainer))
    their_arrivals, theirs, their_errors = slider_room()
    assert not their_errors, their_errors[0]
    yield never("Errors among 100 visitors", sorted(set(errors + more)))
    yield within("An edit among 100, beside a lone visitor's, at p95", p95(times), p95(lone), 5)
    yield faster(
        "An edit among 100, beside a step of the slider design, at p95", p95(times), p95(theirs), 10
    )
    yield faster(
        "100 arriving at once, beside the slider design, at p95", p95(arrivals), p95(their_arrivals)
    )
    yield faster(
        "An edit among 100 while one trains on EWT train, beside none, at p95",
        p95(busy),
        p95(times),
    )


def memory_rows(minutes=10):
    """The server's resident memory after each fifth of a long class."""

    async def watch(address, server):
        lesson, sizes = asyncio.create_task(room(address, edits, LESSON, 60 * minutes)), []
        for _ in range(5):
            await asyncio.sleep(12 * minutes)
            sizes.append(server.memory_info().rss / 1e6)
        return sizes, *(await lesson)[1:]

    with streamlit("app.py") as address:
        [server] = [child for child in psutil.Process().children() if "app.py" in child.cmdline()]
        sizes, times, errors = asyncio.run(watch(address, server))
    level = sizes[-1] < 1000 and sizes[-1] < 1.03 * sizes[-2]
    yield never(f"Errors in {len(times):,} edits over {minutes} minutes", sorted(set(errors)))
    shown = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
    yield Row(
        "Memory after each fifth of that", shown, target="level within 3%, under 1 GB", met=level
    )
    yield Row("An edit during that, at p95", duration(p95(times)))
