"""Browser tests run against the wheel, installed outside the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from seqviz.data.catalogue import data_folder
from seqviz.locations import ROOT
from tests.browser.harness import CHROMIUM, PROJECTOR, chromium, serving
from tests.browser.reader import Reader
from tests.needs import need

expect.set_options(timeout=20_000)


def install(requirement, folder):
    """A new environment with seqviz in it, which borrows its dependencies from this one."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", vars={"base": str(folder), "platbase": str(folder)})
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--quiet"]
    python = Path(paths["scripts"], "python")
    subprocess.run([python, "-m", "pip", "install", *offline, requirement], check=True, cwd=folder)
    return Path(paths["scripts"], "seqviz")


def serve_installed(command):
    environment = os.environ | {"SEQVIZ_DATA": str(data_folder())}
    return serving(
        [command, "--port", "{port}", "--no-browser"], cwd=command.parent, env=environment
    )


@pytest.fixture(scope="session")
def browser():
    need(CHROMIUM, "Chromium is not on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    return install(next(folder.glob("*.whl")), folder / "environment")


@pytest.fixture(scope="session")
def address(browser, command):
    with serve_installed(command) as served:
        yield served


@pytest.fixture
def visit(browser, address):
    """Opens a link in a fresh profile. No page may fail, or ask another host for anything."""
    readers = []

    def open_link(link, server=address, **options):
        page = browser.new_context(**{"viewport": PROJECTOR} | options).new_page()
        readers.append(Reader(page, server))
        return readers[-1].open(link)

    yield open_link
    for reader in readers:
        crashed = reader.page.get_by_test_id("stException").count()
        reader.page.context.close()
        assert not crashed
        assert reader.errors == []
        assert [url for url in reader.requests if not url.startswith(reader.server)] == []
