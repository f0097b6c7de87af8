"""Links, routes, saved scenes, exported tables and the command's flags."""

import base64
import json
import sys
import zlib
from decimal import Decimal
from urllib.parse import parse_qsl

import pytest
from streamlit import net_util
from streamlit.web import cli as streamlit_cli
from streamlit.web.server import server_util

from seqviz import InputError, cli
from seqviz.data import routes
from seqviz.data.links import Link
from seqviz.lessons import Text, entries
from seqviz.scenes import numerals, takeaway
from seqviz.scenes.scene import Change, Note, Scene, Step, Table, Term
from seqviz.ui import lecture, site, warming
from seqviz.ui.scene_cache import encoded
from tests.app import link_of, messages, open_page, scene_on, sent_to
from tests.test_comparison import STORED

LINKS = [line.split("\t") for line in (STORED / "links-v1.txt").read_text("utf-8").splitlines()]


def follow(address):
    page, _, query = address.partition("?")
    return open_page(page, **dict(parse_qsl(query)))


@pytest.mark.parametrize(
    ("address", "shown"), LINKS, ids=[a.partition("&step")[0] for a, _ in LINKS]
)
def test_links_of_version_1_still_open_whole(address, shown):
    page = follow(address)
    assert "sv-error" not in messages(page)
    assert shown in json.dumps(scene_on(page), ensure_ascii=False)
    assert Link.of("", link_of(page)).choices == Link.parse(address).choices  # each was used
    assert sent_to(page, "seqviz_player")["order"][1] == Link.parse(address).step


def packed(content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return base64.urlsafe_b64encode(zlib.compress(content)).decode()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"state": packed({"k": 3})[:-6]}, "damaged"),
        ({"state": "<script>é"}, "damaged"),
        ({"state": packed([1])}, "damaged"),
        ({"state": packed(b"[" * 50_000)}, "damaged"),
        ({"state": packed({"k": 10**8})}, "damaged"),
        ({"state": packed({"k": "many"})}, "damaged"),
        ({"state": packed(b'{"k": NaN}')}, "damaged"),
        ({"state": packed({"own.tagged": 1})}, "damaged"),
        ({"state": packed({"draft.boxes": {"states": ["a"]}})}, "damaged"),
        ({"state": packed({"route": "no such page"})}, "damaged"),
        ({"step": "9" * 5000}, "damaged"),
        ({"state": packed(b" " * 4_000_000)}, "longer than the limit"),
        ({"state": "A" * 6001}, "longer than the limit"),
        ({"v": "2"}, "format version 2"),
    ],
    ids=range(14),
)
def test_a_bad_link_gives_a_notice_and_the_default_scene(query, cause):
    page = open_page("viterbi", scene="k-best", **query)
    assert cause in messages(page)
    assert page.subheader[0].value == entries("en")["viterbi.scenes.paths.question"]
    assert scene_on(page)["steps"] and "state" not in link_of(page)


def test_an_address_that_names_an_upload_says_that_it_is_gone():
    page = open_page("naive-bayes", example="own")
    assert "an upload" in messages(page) and scene_on(page)


def test_an_edit_too_large_for_a_link_says_so():
    page = open_page("viterbi")
    assert sent_to(page, "seqviz_desk")["whole"]
    page.text_input("observations-en").set_value("red " * 30_000).run()
    assert not sent_to(page, "seqviz_desk")["whole"] and "state" not in link_of(page)


def bring(page, name, content):
    [key] = [p.proto.id.partition("-")[2].partition("-")[2] for p in page.sidebar.get("popover")]
    page.session_state[key] = True
    page.run().sidebar.file_uploader[0].upload(name, content)
    page.session_state[key] = True
    assert not page.run().exception
    return page


def test_a_saved_scene_of_version_1_opens_and_a_damaged_one_changes_nothing():
    content = (STORED / "table-v1.seqviz-scene").read_bytes()
    page = bring(open_page("viterbi"), "mine.seqviz-scene", content)
    assert "plum" in str(scene_on(page)) and link_of(page)["scene"] == "classify"
    page = bring(open_page("viterbi"), "cut.seqviz-scene", content[:-25])
    assert "cut.seqviz-scene is damaged" in messages(page) and scene_on(page)


def test_a_teachers_route_of_version_1_opens():
    page = bring(open_page("em"), "route.txt", (STORED / "route-v1.txt").read_bytes())
    assert sent_to(page, "seqviz_desk")["progress"] == "Tuesday · 1 / 3 · minute 0"
    assert LINKS[0][1] in str(scene_on(page))


@pytest.mark.parametrize("name", routes.SHIPPED)
def test_our_routes_take_fifty_minutes_in_both_languages(name):
    route = lecture.route_of(name)
    assert route.minutes_before(len(route.stops)) == 50
    assert route.title("zh") != route.title("en")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("title: Empty", "from 1 to 100 stops"),
        ("hmm\nviterbi?scene=nope", "Line 2 .* “nope”"),
        ("hmm three minutes", "Line 1 of the route"),
        ("hmm?state=xx", "Line 1 of the route"),
        ("version: 2\nhmm", "not “2”"),
    ],
)
def test_a_bad_route_is_refused_with_its_line(typed, cause):
    with pytest.raises(InputError, match=cause):
        lecture.route_of(typed)


def test_exported_tables_keep_every_digit_and_text_as_text():
    values = numerals.number(1 / 3), numerals.from_log(-2000), numerals.fixed(-2.5)
    table = Table("", ["=1+1", "a_b & 5%", "\\input{x}"], [[Term("a"), Term("b"), Term("c")]])
    scene = Scene({"t": table}, "", [], [Step(Note("")), Step(Note(""), [Change("abc", values)])])
    assert takeaway.rows_of(scene, "t", 0)[1] == ["", "", ""]
    rows = takeaway.rows_of(scene, "t", 1)
    assert rows[1] == [Decimal(repr(1 / 3)), Decimal("2.57653587296115E-869"), Decimal("-2.5")]
    assert takeaway.latex_of(rows).splitlines()[1:4:2] == [
        r"=1+1 & a\_b \& 5\% & \textbackslash{}input\{x\} \\",
        r"$0.3333333333333333$ & $2.57653587296115 \times 10^{-869}$ & $-2.5$ \\",
    ]


def test_an_export_leaves_a_folder_in_use_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        site.export(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def flags_for(monkeypatch, *arguments):
    given = []
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "127.0.0.2")
    monkeypatch.setattr(streamlit_cli, "main", lambda flags, prog_name: given.extend(flags))
    monkeypatch.setattr(sys, "argv", ["seqviz", *arguments])
    cli.main()
    return given


def test_serving_a_room_shows_its_address_and_warns(monkeypatch, capsys):
    flags = flags_for(monkeypatch, "--host", "0.0.0.0")
    assert {"--server.address=0.0.0.0", "--browser.serverAddress=127.0.0.2"} <= set(flags)
    assert "with no password" in capsys.readouterr().out
    flags = flags_for(monkeypatch)
    assert {"--server.address=127.0.0.1", "--server.allowedHosts=localhost"} <= set(flags)


def test_a_foreign_origin_makes_the_server_ask_nobody(monkeypatch):
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "127.0.0.2")
    monkeypatch.setattr(net_util, "_make_blocking_http_get", lambda *_, **__: pytest.fail("asked"))
    assert not server_util.is_url_from_allowed_origins("https://example.org")


def test_the_scenes_built_at_the_start_are_those_that_the_pages_open_on():
    for place, build, inputs in warming.slow_scenes():
        name, scene = place.split("/")
        lesson = open_page(name, scene=scene).session_state["choices"]["visit.run"].lesson
        assert lesson.sent is encoded(build, inputs, Text("en")), place
