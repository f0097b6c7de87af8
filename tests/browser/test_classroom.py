"""Presenting, sharing and taking away."""

import csv
import io
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from seqviz.data.samples import hmm_preset
from seqviz.scenes.chain.sources import build_hmm
from tests.browser.harness import PROJECTOR
from tests.browser.reader import Reader

# page and scene: a box, and what to type there
EDITS = {
    "naive-bayes?scene=classify": ("input[type=text]:not([role])", "Rain, Mild, High, Weak"),
    "em?scene=starts": ("input[type=number]", "7"),
    "maxent?scene=five": ("input[type=number]", "0.4"),
    "graphs?scene=factors&model=crf": ("input[type=number]", "6"),
    "hmm?scene=story&example=casino": ("input[type=number]", "7"),
    "viterbi?scene=fill&example=ice-cream&model=crf": ("input[type=text]:not([role])", "1 1 2 3"),
    "forward-backward?scene=edges": ("input[type=text]:not([role])", "白 红 红"),
    "baum-welch?scene=casino": ("input[type=number]", "3"),
    "memm?scene=bias": ("input[type=number]", "12"),
    "crf?scene=viterbi": ("input[type=number]", "4"),
    "workbench?scene=why&data=sample-entities": ("input[type=text]:not([role])", "Ford left York"),
}


def test_a_link_restores_every_page_in_another_browser(visit):
    reader, copies = visit(next(iter(EDITS)) + "&lang=zh"), {}
    for n, (link, (box, typed)) in enumerate(EDITS.items()):
        page = (reader.open(f"{link}&lang=zh") if n else reader).page
        box = page.locator(f".st-key-controls {box}").first
        box.fill(typed)
        reader.redrawn(lambda box=box: box.press("Enter"))
        reader.press("ArrowRight")
        expect(page).to_have_url(re.compile(r"state=.*step=2"))  # what a reload opens
        copied = reader.copy_link()
        assert copied == page.url
        copies[copied.removeprefix(f"{reader.server}/")] = reader.player.text_content()
    page.reload()
    expect(reader.player).to_have_text([*copies.values()][-1])
    for n, (link, shown) in enumerate(copies.items()):  # a new tab shares no state but the cache
        other = visit(link, fresh=n == 0)
        expect(other.player).to_have_text(shown)
        assert other.misfits() == []


def test_links_restore_the_pages_that_have_no_player(visit):
    reader = visit("?lang=en")
    page, other = reader.page, reader.page.context.new_page()
    for name, typed in ("Practice", "3/8"), ("Glossary", "团"):
        page.get_by_test_id("stSidebar").get_by_role("link", name=name).click()
        expect(page).to_have_url(re.compile(rf"/{name.lower()}\?.*v=1"))
        page.get_by_role("textbox").first.fill(typed)
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile("state="))
        other.goto(reader.copy_link())
        expect(other.get_by_role("textbox").first).to_have_value(typed)
        found = Axe().run(other, context='[data-testid="stHtml"], .sv-copy').response["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_back_and_later_edits_do_not_fight_the_link(visit):
    reader = visit("viterbi?scene=fill")
    reader.type("Observations", "white")
    expect(reader.page).to_have_url(re.compile("state="))
    reader.open(reader.page.url.removeprefix(f"{reader.server}/"))
    reader.type("Observations", "red red")
    reader.tab("Greedy")
    reader.redrawn(reader.page.go_back)
    expect(reader.page.get_by_label("Observations")).to_have_value("red red")


def test_a_clicker_runs_through_a_route_with_no_focus(visit):
    reader = visit("")
    page, press, heading = (
        reader.page,
        reader.page.keyboard.press,
        reader.page.get_by_role("heading"),
    )
    page.get_by_role("button", name="Teach").click()
    page.get_by_role("button", name="The hidden Markov model").click()
    expect(page.locator(".sv-progress")).to_contain_text("1 / 15")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(page).to_have_url(re.compile("scene=story"))
    expect(reader.player).to_have_attribute("data-step", "0")
    page.evaluate("document.activeElement.blur()")
    first, steps = heading.text_content(), reader.steps
    for _ in range(steps - 1):
        press("PageDown")
    assert reader.step == steps - 1
    reader.redrawn(lambda: [press("PageDown"), press("PageDown")])
    expect(page.locator(".sv-progress")).to_contain_text("2 / 15")
    press("Home")
    reader.redrawn(lambda: press("PageUp"))
    expect(heading).to_have_text(first)
    assert reader.step == steps - 1
    press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_clicker_goes_on_into_the_next_lesson_and_back(visit):
    reader = visit("viterbi?scene=summary&step=3&present=1")
    for key, question in ("PageDown", "How likely"), ("PageUp", "Viterbi: what to remember"):
        reader.redrawn(lambda key=key: reader.page.keyboard.press(key))
        expect(reader.page.get_by_role("heading")).to_contain_text(question)
    assert reader.step == 2


def test_ask_the_class_hides_the_answer_until_the_next_press(visit):
    reader = visit("viterbi?scene=fill&step=5")
    reader.press("a", "PageDown")
    expect(reader.caption).to_have_text("What comes next?")
    assert reader.step == 4 and "0.28×0.5=?" in reader.formula.text_content()
    assert not re.search(r"0\.042|0\.14", reader.player.text_content())
    reader.press("PageDown")
    assert reader.step == 5
    expect(reader.page.locator('text[data-mark="cell:1,2"]')).to_have_text("0.042")


def test_the_keyboard_alone_points_and_clicks(visit):
    reader = visit("viterbi?scene=fill&step=6")
    reader.press("Shift+ArrowLeft", "Shift+ArrowLeft")
    assert reader.lit("focus") == {"cell:0,2"} and reader.step == 5
    expect(reader.caption).to_have_attribute("aria-live", "polite")
    reader.open("graphs?scene=independence").press("ArrowRight")
    for _ in range(6):
        reader.press("Shift+ArrowDown")
    mark = reader.page.locator(".sv-cursor").get_attribute("data-mark")
    assert mark.startswith("node:")
    reader.redrawn(lambda: reader.press("Enter"))


def test_reduced_motion_stops_the_home_page_playing(visit):
    reader = visit("", reduced_motion="reduce")
    expect(reader.page.get_by_role("button", name="Play (Space)")).to_be_visible()


def test_axe_finds_no_serious_fault(visit):
    ours, faults = "[data-seqviz-player], .sv-message, .sv-copy, .sv-copy-status", []
    for link in "viterbi?scene=fill&example=janet&step=9", "workbench?v=x":
        reader = visit(link)
        for theme in "light", "dark":
            if theme == "dark":
                reader.redrawn(lambda page=reader.page: page.emulate_media(color_scheme="dark"))
            reader.page.get_by_role("button", name="Take away").click()
            found = Axe().run(reader.page, context=ours).response["violations"]
            faults += [
                (v["id"], v["nodes"][0]["html"])
                for v in found
                if v["impact"] in ("serious", "critical")
            ]
    assert faults == []


def offline(browser, path):
    page = browser.new_context(viewport=PROJECTOR, offline=True).new_page()
    return Reader(page, path.parent.as_uri()).open(path.name)


def test_a_scene_is_taken_away_as_a_page_pictures_and_numbers(visit, browser, tmp_path):
    reader = visit("forward-backward?scene=forward")
    reader.press("End")
    reader.page.get_by_role("button", name="Take away").click()

    def saved(kind):
        button = reader.page.get_by_role("button", name=f"{kind}: ").first
        return reader.download(button.click).path().read_bytes()

    alpha = np.exp(build_hmm(hmm_preset("boxes").draft).lattice(["red", "white", "red"]).log_alpha)
    header, *rows = csv.reader(io.StringIO(saved("CSV").decode("utf-8-sig")))
    assert header == ["", "1 red", "2 white", "3 red"]
    np.testing.assert_allclose(np.array(rows[:3], float)[:, 1:], alpha.T, rtol=1e-14)
    assert f"2 & ${rows[1][1]}$ & ${rows[1][2]}$" in saved("LaTeX").decode()
    assert {"white", "0.1104"} <= set(ElementTree.fromstring(saved("SVG")).itertext())
    assert len(Image.open(io.BytesIO(saved("PNG"))).getcolors(10**6)) > 50

    (tmp_path / "scene.html").write_bytes(saved("HTML"))
    alone = offline(browser, tmp_path / "scene.html")
    alone.press("End")
    alone.shape("cell:1,1").hover()
    expect(alone.formula).to_contain_text("0.1104")
    assert (alone.errors, alone.requests) == ([], [(tmp_path / "scene.html").as_uri()])
    alone.page.context.close()


def test_the_static_site_works_with_the_network_off(browser, command, tmp_path):
    subprocess.run([command, "export", tmp_path], check=True, cwd=command.parent)
    pages = {path: path.read_text("utf-8") for path in tmp_path.rglob("*.html")}
    assert len(pages) > 160
    for path, page in pages.items():
        assert all(
            (path.parent / to).exists()
            for to in re.findall(r'(?:href|src)="(?!data:)([^"]+)"', page)
        )
        assert "$" not in re.sub(r"(?s)<(script|pre)\b.*?</\1>", "", page), path
    reader = offline(browser, tmp_path / "zh" / "viterbi-summary.html")
    reader.press("p", "End", "PageDown")
    expect(reader.page).to_have_url(re.compile("forward-backward-forward.html"))
    expect(reader.player).to_have_attribute("data-step", "0")
    assert reader.misfits() == reader.errors == []
    assert all(url.startswith(tmp_path.as_uri()) for url in reader.requests)
    reader.page.context.close()
