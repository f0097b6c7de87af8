import os

import pytest


def need(present, reason):
    """Skip a test on a machine that lacks what it needs. In CI, fail instead."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
