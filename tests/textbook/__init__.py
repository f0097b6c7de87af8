"""Textbook examples. Each file cites its source; `published` holds the values as printed there,
and `recomputed` the same at full precision, from an implementation that is not ours."""

import json
from pathlib import Path


def example(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text("utf-8"))
