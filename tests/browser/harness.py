"""Starting a server on loopback and driving Chromium, for the browser tests and the benchmarks."""

import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
PROJECTOR = {"width": 1280, "height": 720}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, host="127.0.0.1", base="", **options):
    """Run a command, in which {port} stands for a free port, and give the server's address."""
    port = free_port()
    address = f"http://{host}:{port}{base}"
    arguments = [str(part).replace("{port}", str(port)) for part in command]
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen(
            arguments, stdin=subprocess.DEVNULL, stdout=log, stderr=subprocess.STDOUT, **options
        )
        try:
            deadline = time.monotonic() + 60
            while not _is_up(address):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"The server did not start:\n{log.read()}")
                time.sleep(0.1)
            yield address
        finally:
            server.kill()
            server.wait()


def _is_up(address):
    try:
        with urllib.request.urlopen(f"{address}/_stcore/health", timeout=1):
            return True
    except OSError:
        return False


LAUNCH = {
    "executable_path": CHROMIUM,
    "args": ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
    "ignore_default_args": ["--hide-scrollbars"],
}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**LAUNCH)
        yield browser
        browser.close()
