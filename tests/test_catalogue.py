"""Downloads, from a server on loopback."""

import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from seqviz import InputError
from seqviz.data.catalogue import CATALOGUE
from seqviz.scenes.em import views
from seqviz.ui.scene_cache import encoded
from tests.app import messages, open_page, scene_on

CONTENT = (b"democrat" + b",y" * 16 + b"\nrepublican" + b",n" * 16 + b"\n") * 2000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        kind = self.path.split("/")[1]
        self.send_response(404 if kind == "missing" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"cut": CONTENT[:70_000], "wrong": CONTENT[::-1]}.get(kind, CONTENT))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Points the catalogue's votes at a local server that behaves in the given way."""
    monkeypatch.setenv("SEQVIZ_DATA", str(tmp_path / "data"))
    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def entry(kind):
        address = f"http://127.0.0.1:{server.server_port}/{kind}/"
        checksum = hashlib.sha256(CONTENT).hexdigest()
        local = replace(CATALOGUE["votes"], address=address, sha256=checksum, size=len(CONTENT))
        monkeypatch.setitem(CATALOGUE, "votes", local)
        return local

    yield entry
    server.shutdown()
    server.server_close()
    for cached in views._ours, encoded:  # they know the set by its name
        cached.cache_clear()


def test_a_download_reports_progress_and_replaces_a_damaged_copy(served):
    entry, shares = served("good"), []
    entry.path.parent.mkdir()
    entry.path.write_text("damaged")
    assert not entry.is_present()
    assert entry.download(shares.append).read_bytes() == CONTENT
    assert entry.is_present()
    assert shares == sorted(shares) and shares[0] < shares[-1] == 1


@pytest.mark.parametrize(
    ("kind", "cause"), [("missing", "status 404"), ("cut", "broke off"), ("wrong", "checksum")]
)
def test_a_failed_download_says_why_and_leaves_nothing(served, kind, cause):
    entry = served(kind)
    with pytest.raises(InputError, match=cause):
        entry.download()
    assert list(entry.path.parent.iterdir()) == []


def test_a_folder_that_cannot_be_made_is_named(served, tmp_path):
    (tmp_path / "data").write_text("a file is in the way")
    with pytest.raises(InputError, match="SEQVIZ_DATA"):
        served("good").download()


def test_one_click_on_the_page_downloads_a_set(served):
    served("missing")
    page = open_page("em", scene="votes")
    assert "CC BY 4.0" in messages(page)
    assert "versicolor" in str(scene_on(page))  # the page is not empty meanwhile
    assert "status 404" in messages(page.button("download").click().run())
    served("good")
    page.button("download").click().run()
    assert not page.exception and not page.button
    assert "CC BY 4.0" in messages(page)


@pytest.mark.parametrize("name", CATALOGUE)
def test_checksums_and_sizes_are_those_of_the_real_files(real_data, name):
    assert real_data(name).stat().st_size == CATALOGUE[name].size
    assert CATALOGUE[name].is_present()
