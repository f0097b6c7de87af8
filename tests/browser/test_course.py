import re

import pytest
from playwright.sync_api import expect

from seqviz.lessons import Text
from seqviz.ui.lesson import LESSONS
from tests.test_pages import scenes_of


@pytest.mark.tour
@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("zh", "dark")])
@pytest.mark.parametrize("lessons", [LESSONS[:5], (*LESSONS[5:], "workbench")], ids="12")
def test_every_scene_steps_to_its_end_and_fits_a_projector(
    visit, real_data, lessons, language, theme
):
    real_data("votes")
    reader, text, misfits = visit(f"?lang={language}", color_scheme=theme), Text(language), {}
    for lesson in lessons:
        name, sidebar = text(f"ui.lessons.{lesson}"), reader.page.get_by_test_id("stSidebar")
        sidebar.get_by_role("link", name=name, exact=True).click()
        expect(reader.page).to_have_title(f"{name} · seqviz")
        tabs = [f"{lesson}.scenes.{scene}.tab" for scene in scenes_of(lesson)]
        expect(reader.page).to_have_url(re.compile(rf"/{lesson}\?.*v=1"))
        expect(reader.page.locator(".st-key-stage [data-step]")).to_have_attribute("lang", language)
        for number, tab in enumerate(tabs + ["summaries.tab"] * (lesson in LESSONS)):
            if number:
                reader.tab(text(tab))
            misfits[tab] = reader.misfits()
            assert reader.step == reader.steps - 1
    assert {scene: found for scene, found in misfits.items() if found} == {}


def test_the_home_page_is_playing_and_leads_to_the_lessons(visit):
    reader = visit("")
    expect(reader.player).to_have_attribute("data-step", "1")
    graph = reader.page.locator(".st-key-card-crf").get_by_role("link", name="Its graph")
    expect(graph).to_be_in_viewport(ratio=0.99)
    graph.click()
    expect(reader.caption).to_contain_text("maximal clique")


def test_train_on_ewt_type_a_sentence_and_step_to_the_end(visit, real_data):
    real_data("ewt-dev")
    reader = visit("viterbi?scene=fill")
    reader.choose("Example", "Tag your own sentence")
    reader.choose("Training corpus", "English EWT dev")
    reader.type("Type a sentence", "My neighbours didn't like the zorbling music.")
    reader.press(*["ArrowRight"] * reader.steps)
    assert reader.step == reader.steps - 1
    expect(reader.caption).to_contain_text("PRON NOUN AUX PART VERB DET")
    expect(reader.player).to_contain_text("7 · unseen")
    expect(reader.page.get_by_text("CC BY-SA 4.0")).to_be_attached()


def test_em_sharpens_the_digits(visit):
    def blank_pixels():
        opacities = "all => all.map((pixel) => +getComputedStyle(pixel).fillOpacity)"
        return sum(o < 0.05 for o in reader.page.locator(".sv-pixel").evaluate_all(opacities))

    reader = visit("em?scene=digits")
    assert blank_pixels() == 0
    reader.press("ArrowRight")
    expect(reader.caption).to_contain_text("E step 1")
    reader.press("ArrowRight")
    expect(reader.caption).to_contain_text("M step 1")
    reader.press("End")
    assert blank_pixels() > 200
    assert 65 < float(reader.formula.text_content().rpartition("=")[2].rstrip("%")) < 80


def test_nothing_spills_off_a_phone(visit):
    reader = visit("viterbi?scene=fill&example=janet", viewport={"width": 375, "height": 700})
    reader.player.scroll_into_view_if_needed()
    spill = "node => node.scrollWidth - node.clientWidth"
    assert reader.page.get_by_test_id("stMain").evaluate(spill) == 0
    assert reader.player.evaluate(spill) == 0
    assert reader.page.locator(".sv-picture").evaluate(spill) > 0


def test_a_click_on_the_surface_moves_the_start(visit):
    reader = visit("em?scene=coins")
    reader.redrawn(reader.shape("start:4,18").click)
    expect(reader.formula).to_contain_text("pA=0.2,pB=0.9")


def test_clicking_cells_builds_a_path(visit):
    reader = visit("hmm?scene=score")
    reader.press("End")
    for mark in "cell:1,0", "cell:2,1":
        reader.redrawn(reader.shape(mark).click)
    expect(reader.caption).to_contain_text("Healthy Healthy Fever is a best path")


def test_dragging_over_the_simplex_needs_no_server(visit):
    reader = visit("naive-bayes?scene=peak")
    reader.page.wait_for_load_state("networkidle")
    sent, mouse = len(reader.sent), reader.page.mouse
    reader.shape("point:400").hover()
    mouse.down()
    peak = reader.page.locator('.sv-point[data-mark="peak"]').bounding_box()
    mouse.move(peak["x"] + peak["width"] / 2, peak["y"] + peak["height"] / 2, steps=8)
    mouse.up()
    mouse.move(0, 0)
    expect(reader.caption).to_contain_text("count over total")
    assert len(reader.sent) == sent


def test_a_learned_model_opens_in_viterbi(visit):
    reader = visit("baum-welch")
    reader.page.get_by_role("button", name="Open in Viterbi").click()
    expect(reader.caption).to_contain_text("A path can begin in C")
    assert "/viterbi" in reader.page.url and "example=learned" in reader.page.url


def test_back_and_forward_and_the_sidebar_keep_the_page_whole(visit):
    reader = visit("viterbi?lang=en")
    page, heading = reader.page, reader.page.get_by_role("heading")
    reader.tab("Fill the lattice")
    reader.tab("Greedy")
    for move, question in (
        (page.go_back, "find the best"),
        (page.go_back, "every path"),
        (page.go_forward, "find the best"),
    ):
        move()
        expect(heading).to_contain_text(question)
    page.get_by_role("link", name="Forward-backward").click()
    expect(heading).to_contain_text("How likely are the observations")
    expect(page.get_by_label("Observations")).to_have_value("red white red")


def test_clicking_nodes_observes_them(visit):
    reader = visit("graphs?scene=independence")
    reader.press("ArrowRight")
    expect(reader.caption).to_contain_text("This trail is open")
    reader.redrawn(reader.shape("node:wet").click)
    expect(reader.caption).to_contain_text("This trail is blocked")
    reader.redrawn(reader.shape("node:mud").click)
    expect(reader.caption).to_contain_text("its descendant “mud” is observed")


def test_a_typed_graph_is_kept_when_refused_and_exports_as_dot(visit):
    reader = visit("graphs?scene=directed&example=own")
    page = reader.page
    page.get_by_role("button", name="Edit the graph").click()
    box = page.locator("textarea")
    box.fill("<b> -> *x*\n*x* -> <b>")
    box.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("cycle: <b> → *x* → <b>")
    expect(box).to_have_value("<b> -> *x*\n*x* -> <b>")
    box.fill("<b> -> *x*")
    reader.redrawn(lambda: box.press("Control+Enter"))
    expect(reader.caption).to_contain_text("look up <b> = 0")
    with page.expect_download() as download:
        page.get_by_role("button", name="DOT").click()
    assert '"<b>" -> "*x*";' in download.value.path().read_text()


def test_solve_makes_the_counts_meet(visit):
    reader = visit("maxent?scene=by-hand")
    for button in "Step", "Solve":
        reader.redrawn(reader.page.get_by_role("button", name=button, exact=True).click)
    expect(reader.page.locator('td[data-mark^="hint"]')).to_have_text(["✓"] * 4)


def test_adding_a_feature_changes_the_crfs_score(visit):
    reader = visit("crf")
    reader.press("End")
    expect(reader.formula).to_contain_text("=3.2")
    reader.redrawn(reader.shape("cell:2,0").click)
    expect(reader.formula).to_contain_text("=4.3")
    reader.page.get_by_role("button", name="Edit the features").click()
    reader.redrawn(reader.page.get_by_role("button", name="Add").click)
    weight = reader.page.locator(".st-key-features-10-4-en input")
    weight.fill("2")
    reader.redrawn(lambda: weight.press("Enter"))
    reader.press("End")
    expect(reader.formula).to_contain_text("=6.3")


def test_training_shows_progress_and_can_be_cancelled(visit, real_data):
    real_data("ewt-train")
    reader = visit("viterbi?scene=fill&example=tagger&model=crf")
    page = reader.page
    page.get_by_role("combobox", name="Training corpus").click()
    page.get_by_role("option", name="English EWT train").click()
    expect(page.get_by_text("Training: step")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Training was cancelled")).to_be_visible()
    expect(page.get_by_role("button", name="Train", exact=True)).to_be_visible()
    assert reader.steps > 1
