"""The pages, run without a browser."""

import subprocess
import sys

import pytest

from seqviz.lessons import entries
from seqviz.ui.chain_lesson import EXAMPLES
from seqviz.ui.lesson import LESSONS, lesson_script
from tests.app import messages, open_page, scene_on


def scenes_of(lesson):
    keys = (key.split(".") for key in entries("en"))
    return [key[2] for key in keys if key[:2] == [lesson, "scenes"] and key[3] == "tab"]


EVERY_SCENE = [(lesson, scene) for lesson in LESSONS for scene in scenes_of(lesson)]


def rerun_with(page, *opened):
    """AppTest cannot click a popover or an expander, so set them open for one run."""
    for key in opened:
        page.session_state[key] = True
    assert not page.run().exception
    return page


def type_in(page, key, typed):
    page.text_input(f"{key}-en").set_value(typed)
    return rerun_with(page, "editor")


@pytest.mark.parametrize(("lesson", "scene"), EVERY_SCENE)
def test_every_scene_has_its_derivation_and_its_code(lesson, scene):
    page = rerun_with(open_page(lesson, scene=scene, lang="zh"), "derivation", "source")
    assert entries("zh")[f"{lesson}.scenes.{scene}.derivation"] in [m.value for m in page.markdown]
    assert "def " in page.code[0].value


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_opens(example):
    page = open_page("forward-backward", scene="filtering", example=example)
    assert scene_on(page)["steps"]
    assert "sv-error" not in messages(page)


def test_an_unknown_link_gives_the_defaults():
    page = open_page("viterbi", scene="<b>", example="../x", lang="fr")
    assert page.subheader[0].value == entries("en")["viterbi.scenes.paths.question"]


def test_a_bad_cell_is_named_and_loses_nothing():
    page = rerun_with(open_page("viterbi", scene="fill"), "editor")
    type_in(page, "moves-1-1", "0.1")
    assert "the start probabilities (they summed to 0.9)" in messages(page)
    before = scene_on(page)
    type_in(page, "emissions-2-2", "-1")
    assert "The emission of “white” by “2” is “-1”" in messages(page)
    assert scene_on(page) == before
    assert page.text_input("moves-1-1-en").value == "0.1"
    assert page.text_input("emissions-2-2-en").value == "-1"


def test_refused_names_stay_in_their_box():
    page = type_in(rerun_with(open_page("viterbi"), "editor"), "states", "a b a")
    assert "“a” is used twice" in messages(page)
    assert page.text_input("states-en").value == "a b a"


def test_the_model_edited_on_one_page_is_the_model_on_the_other():
    page = type_in(rerun_with(open_page("viterbi"), "editor"), "states", "left middle right")
    page.switch_page(str(lesson_script("forward-backward")))
    page.query_params.update(scene="underflow")  # which would otherwise open on the casino
    assert rerun_with(page.run(), "editor").text_input("states-en").value == "left middle right"


def test_an_example_is_named_in_the_readers_language_and_keeps_its_edits():
    page = open_page("forward-backward", scene="filtering", example="boxes")
    type_in(rerun_with(page, "editor"), "symbols", "red white blue")
    page.selectbox("replacement.boxes-en").set_value("white").run()
    page.query_params.update(lang="zh")
    assert rerun_with(page.run(), "editor").text_input("symbols-zh").value == "红 白 blue"
    assert page.selectbox("replacement.boxes-zh").value == "white"
    page.text_input("observations-zh").set_value("白白红").run()
    page.query_params.update(lang="en")
    assert page.run().text_input("observations-en").value == "white white red"


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "no observations"), ("red blue", "“blue”, at position 2")]
)
def test_bad_observations_are_named(typed, cause):
    page = type_in(
        open_page("forward-backward", scene="filtering", example="boxes"), "observations", typed
    )
    assert cause in messages(page)


def test_a_corpus_that_is_not_there_is_offered(tmp_path, monkeypatch):
    monkeypatch.setenv("SEQVIZ_DATA", str(tmp_path))
    page = open_page("viterbi", scene="fill", example="tagger")
    page.selectbox("corpus-en").set_value("ewt-dev").run()
    assert "CC BY-SA 4.0" in messages(page)
    assert page.button("download") and scene_on(page)["steps"]


def test_importing_seqviz_loads_no_streamlit():
    script = "import seqviz, sys; sys.exit(bool({'streamlit', 'plotly'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_learned_model_follows_the_language():
    page = open_page("baum-welch", lang="zh").button("open").click().run()
    assert "冷" in str(scene_on(page)) and "Viterbi" not in page.subheader[0].value
    page.switch_page(str(lesson_script("viterbi")))
    page.query_params.update(lang="en", example="learned", scene="fill")
    assert not page.run().exception and scene_on(page) and "冷" not in str(scene_on(page))


def test_a_chinese_book_is_cited_in_chinese():
    assert "李航《统计学习方法》" in messages(open_page("viterbi", lang="zh"))


def test_a_slider_stops_between_whole_numbers():
    page = open_page("naive-bayes", scene="count")
    assert page.select_slider[0].set_value(0.5).run().select_slider[0].value == 0.5
    page = open_page("em", scene="labels")
    assert page.select_slider[0].set_value(0.5).run().select_slider[0].value == 0.5
