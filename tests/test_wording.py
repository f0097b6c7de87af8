"""The examples in Chinese are the same examples, and choices carry over between languages."""

import json

import pytest
from numpy.testing import assert_array_equal

from seqviz.data.samples import iris, network_preset, typed_example
from seqviz.data.wording import respelled, translated, words_of
from seqviz.lessons import Text
from seqviz.scenes.bayes.counted import labelled
from seqviz.scenes.networks.view import Network
from tests.app import messages, open_page, scene_on


@pytest.mark.parametrize("name", ["tennis", "iris"])
def test_a_table_keeps_its_counts(name):
    typed = iris() if name == "iris" else typed_example("tables", name).typed
    chinese = translated(typed, words_of(name, "zh"))
    assert not any(letter.isascii() and letter.isalpha() for letter in chinese)
    assert_array_equal(labelled(chinese).counts.values, labelled(typed).counts.values)


@pytest.mark.parametrize("name", ["collider", "asia", "own"])
def test_a_graph_keeps_its_joint(name):
    draft = network_preset(name).draft
    chinese = draft.in_words(words_of(name, "zh"))
    assert not set(chinese.graph) & set(draft.graph)
    assert_array_equal(*(Network(d, Text("zh")).product.weights for d in (draft, chinese)))


def test_only_words_that_the_example_lacks_are_respelled():
    assert respelled("sunny, 凉爽, Plum", "tennis", {"晴天", "Cool"}) == "晴天, Cool, Plum"
    assert respelled("Sunny, 晴天", "tennis", {"Sunny", "晴天"}) == "Sunny, 晴天"


@pytest.mark.parametrize(
    ("page", "scene", "choices", "shown"),
    [
        ("naive-bayes", "classify", {"query.tennis": "Rain, Hot, High, Weak"}, "× 天气 = 雨天"),
        ("naive-bayes", "text", {"sentence.manning": "Tokyo Tokyo"}, "东京 × 2"),
        (
            "graphs",
            "independence",
            {"evidence.collider": (("mud", 1),), "ask-a.collider": "hose"},
            "关于“洒水”的信息吗？已观测：泥泞 = 是",
        ),
    ],
)
def test_choices_in_english_keep_their_meaning_in_chinese(page, scene, choices, shown):
    opened = open_page(page, scene=scene, lang="zh")
    opened.session_state["choices"].update(choices)
    assert shown in json.dumps(scene_on(opened.run()), ensure_ascii=False)
    assert "sv-notice" not in messages(opened)
