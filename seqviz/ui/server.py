"""What the server offers besides the pages: Plotly's script, and warm caches."""

import gc
import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import metadata, resources
from pathlib import Path
from threading import Timer

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit import net_util

_WARM_AFTER_SECONDS = 5  # so that the first page, which opens at once, has the processor

SHELL = Path(__file__).with_name("shell.py")
PLOTLY_ADDRESS = f"plotly-{metadata.version('plotly')}.js"  # relative to any page


# On a request from a foreign origin, Streamlit would ask an outside service for our address.
net_util.get_external_ip = cache(lambda: None)


def plotly_script() -> bytes:
    return (resources.files("plotly") / "package_data/plotly.min.js").read_bytes()


@cache
def _compressed_plotly() -> bytes:
    return gzip.compress(plotly_script(), 5)


def _serve_plotly(request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_compressed_plotly(), media_type="text/javascript", headers=headers)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    timer = Timer(_WARM_AFTER_SECONDS, _warm)
    timer.daemon = True
    timer.start()
    yield
    timer.cancel()


def _warm() -> None:
    from seqviz.ui.warming import warm  # imports most of seqviz, which the start need not wait for

    _compressed_plotly()
    warm()
    gc.freeze()  # or every full collection walks all this again, and stalls a room of readers
    gc.set_threshold(20_000)


ROUTES = [Route("/{base:path}" + PLOTLY_ADDRESS, _serve_plotly)]
