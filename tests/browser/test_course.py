import pytest
from playwright.sync_api import expect

from seqviz.lessons import Text
from seqviz.ui.lesson import LESSONS
from tests.test_pages import scenes_of


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("zh", "dark")])
@pytest.mark.parametrize("lesson", LESSONS)
def test_every_scene_steps_to_its_end_and_fits_a_projector(
    visit, real_data, lesson, language, theme
):
    real_data("votes")
    reader, misfits = visit(f"{lesson}?lang={language}", color_scheme=theme), {}
    for number, scene in enumerate(scenes_of(lesson)):
        if number:
            reader.tab(Text(language)(f"{lesson}.scenes.{scene}.tab"))
        misfits[scene] = reader.misfits()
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
