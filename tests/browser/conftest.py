"""Browser tests run against the wheel, installed outside the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from seqviz.data.catalogue import data_folder
from seqviz.locations import ROOT
from tests.browser.harness import CHROMIUM, LAUNCH, PROJECTOR, serving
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
def profile(tmp_path_factory):
    """One for all tests, since its cache halves the time to open a page. A tab is a new visit."""
    need(CHROMIUM, "Chromium is not on PATH")
    with sync_playwright() as playwright:
        folder = tmp_path_factory.mktemp("profile")
        context = playwright.chromium.launch_persistent_context(
            folder, **LAUNCH, viewport=PROJECTOR
        )
        yield context
        context.close()


@pytest.fixture(scope="session")
def browser(profile):
    return profile.browser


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
def visit(profile, address):
    """Opens a link in a new tab, or in a `fresh` profile. No page may fail, or ask another host."""
    readers = []

    def open_link(link, server=address, fresh=False, **options):
        own = fresh or options
        page = (
            profile.browser.new_context(**{"viewport": PROJECTOR} | options) if own else profile
        ).new_page()
        readers.append(Reader(page, server))
        return readers[-1].open(link)

    yield open_link
    crashed = sum(reader.page.get_by_test_id("stException").count() for reader in readers)
    for context in {reader.page.context for reader in readers} - {profile}:
        context.close()
    for page in profile.pages[1:]:
        page.close()
    assert not crashed
    for reader in readers:
        assert reader.errors == []
        origin = "/".join(reader.server.split("/")[:3]) + "/"
        assert [url for url in reader.requests if not url.startswith(origin)] == []
