"""What the server offers besides the pages: Plotly's script, from the installed package."""

import gzip
from functools import cache
from importlib import metadata, resources
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

SHELL = Path(__file__).with_name("shell.py")
PLOTLY_ADDRESS = f"plotly-{metadata.version('plotly')}.js"  # relative to any page


@cache
def _compressed_plotly() -> bytes:
    return gzip.compress((resources.files("plotly") / "package_data/plotly.min.js").read_bytes(), 5)


def _serve_plotly(request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_compressed_plotly(), media_type="text/javascript", headers=headers)


ROUTES = [Route("/{base:path}" + PLOTLY_ADDRESS, _serve_plotly)]
