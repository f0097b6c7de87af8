"""Every formula on screen is true of the numbers on screen."""

import json
import math
from dataclasses import replace

import plotly.graph_objects as go
import pytest

from seqviz import InputError
from seqviz.data.samples import ENGLISH_POS, fruit_table, hmm_preset
from seqviz.lessons import Text
from seqviz.scenes import numerals
from seqviz.scenes.bayes.counted import RealTable
from seqviz.scenes.chain.fill import backward_scene, forward_scene, viterbi_scene
from seqviz.scenes.chain.filtering import filtering_scene, telling_change
from seqviz.scenes.chain.listing import listing_scene
from seqviz.scenes.chain.marginals import edges_scene, marginals_scene, through_scene
from seqviz.scenes.chain.rivals import greedy_scene, k_best_scene
from seqviz.scenes.chain.sources import ChainChoice, Tagging, chain_scene
from seqviz.scenes.chain.underflow import underflow_scene
from seqviz.scenes.em import views
from seqviz.scenes.encode import encode
from seqviz.scenes.graphs import MODELS, factors_scene, family_scene
from seqviz.scenes.scene import Line, Note, Picture, Scene, Step
from tests.arithmetic import Replay

EN = Text("en")
BOXES = hmm_preset("boxes").draft
EVEN = replace(BOXES.with_states("A B").with_symbols("red"), observations="red red red")
EVEN = replace(EVEN, start=("1", "1"), transition=(("1", "1"),) * 2)

SCENES = {
    "listing": listing_scene,
    "viterbi": viterbi_scene,
    "greedy": greedy_scene,
    "k-best": lambda chain: k_best_scene(chain, 5),
    "forward": forward_scene,
    "backward": backward_scene,
    "through": through_scene,
    "marginals": marginals_scene,
    "edges": edges_scene,
    "filtering": lambda chain: filtering_scene(chain, 0, telling_change(chain, 0), 0),
    "underflow": underflow_scene,
}
SOURCES = {
    **{name: hmm_preset(name).draft for name in ("boxes", "janet", "dead-end")},
    "stop": replace(hmm_preset("diary").draft, observations="2 3 1 1"),
    "long": replace(hmm_preset("casino").draft, observations="3151162464466442"),
    "one word": replace(BOXES, observations="white"),
    "one state": BOXES.with_states("1"),
    "ties": EVEN,
    "tagger": Tagging(ENGLISH_POS, "The blorfs FLY <s>"),
}


def check(scene, text=EN):
    for panel in scene.panels.values():
        if isinstance(panel, Picture):
            go.Figure(panel.figure)  # raises on anything that is not Plotly
    assert len(json.loads(encode(scene, text))["steps"]) == len(scene.steps) > 0
    return Replay(scene).check()


def captions(scene):
    return " ".join(step.note.caption for step in scene.steps)


def test_the_check_catches_wrong_arithmetic():
    def scene(result):
        line = Line(r"# \times # & {}= #", ["0.16", "0.5", result])
        return Scene({}, "", [], [Step(Note("caption", [line]))])

    assert Replay(scene("0.08")).check() == 1
    with pytest.raises(AssertionError):
        Replay(scene("0.09")).check()


@pytest.mark.parametrize("logs", [False, True])
@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("name", SCENES)
def test_lattice_scenes(name, source, logs):
    text = Text("zh" if logs else "en")
    chain = ChainChoice(SOURCES[source], logs, hide_hopeless=source == "tagger").chain(text)
    assert check(SCENES[name](chain), text) > 0


def test_the_page_says_when_paths_tie():
    chain = ChainChoice(EVEN).chain(EN)
    for name in "listing", "viterbi", "k-best":
        assert "8 paths tie" in captions(SCENES[name](chain))


def test_a_lattice_with_no_path_is_drawn_up_to_where_they_end():
    draft = replace(BOXES.with_symbols("red white blue"), observations="red blue red red")
    scene = chain_scene(viterbi_scene, ChainChoice(draft), (), EN)
    assert check(scene) > 0
    assert len(scene.steps) == 2 * 3 + 1
    assert "ended by position 2" in captions(scene)


def test_lessons_open_on_examples_that_make_their_point():
    def chain(name):
        return ChainChoice(hmm_preset(name).draft).chain(EN)

    assert "“back”, greedy took" in captions(greedy_scene(chain("janet")))
    assert "yet the single best path" in captions(marginals_scene(chain("boxes")))
    assert "is impossible" in captions(marginals_scene(chain("dead-end")))
    assert "too small for 64 bits" in captions(underflow_scene(chain("casino")))
    assert "135" in listing_scene(chain("boxes")).steps[-1].note.lines[2].slots


def test_the_greedy_verdict_puts_viterbis_own_products_on_its_path():
    scene = greedy_scene(ChainChoice(SOURCES["janet"]).chain(EN))
    assert scene.steps[-1].changes[0].text[-1] == "2.01×10⁻¹⁵"  # Jurafsky and Martin's


def test_a_forbidden_move_gets_no_line():
    draft = replace(EVEN, transition=(("1", "1"), ("0", "1")))
    mesh = viterbi_scene(ChainChoice(draft).chain(EN)).panels["lattice"].figure["data"][0]
    assert mesh["x"].count(None) == 2 * 3


def test_too_large_a_lattice_is_refused():
    with pytest.raises(InputError, match="with 3 labels the limit is 1333"):
        ChainChoice(replace(BOXES, observations="red " * 1334)).chain(EN)


@pytest.mark.parametrize(
    ("typed", "lean", "ending"),
    [
        (fruit_table("en"), 0.6, "Converged"),
        (fruit_table("zh"), 0.5, "Stuck"),
        ("a,b\n1,?\n1,x\n?,y\n2,z\n3,z", 0.8, "ℓ"),
        ("a\n1", 0.6, "ℓ"),
    ],
)
def test_em_by_hand(typed, lean, ending):
    scene = views.by_hand_scene(typed, lean, 0, EN)
    assert check(scene) > 0
    assert ending in scene.steps[-1].note.caption


def test_em_on_digits(monkeypatch):
    monkeypatch.setattr(views, "MOST_ITERATIONS", 2)
    scene = views.digits_scene(0, EN)
    assert check(scene) > 1000
    assert [step.note.caption[:6] for step in scene.steps[1:4]] == ["E step", "M step", "E step"]
    assert "not converged" in scene.steps[-1].note.caption


def test_em_on_votes(real_data, monkeypatch):
    real_data("votes")
    votes = RealTable("votes", "en")
    last = views.crowd_scene(votes, 0, EN).steps[-1].note
    assert "−3104.70" in last.caption
    assert last.lines[-1].slots[-1] == "86.9%"
    monkeypatch.setattr(views, "MOST_ITERATIONS", 1)
    assert check(views.crowd_scene(votes, 0, EN)) > 1000


@pytest.mark.parametrize("length", [1, 4])
@pytest.mark.parametrize("model", MODELS)
def test_the_factors_light_every_node_and_edge(model, length):
    scene = factors_scene(model, length, False, EN)
    check(scene)
    lit = {mark for step in scene.steps for mark in step.note.lit}
    assert lit == Replay(scene).known - {None}
    check(family_scene(length, EN))


@pytest.mark.parametrize(
    ("value", "printed"),
    [(0.052836, "0.05284"), (0.1, "0.1"), (1, "1"), (0.99999, "1.000"), (0, "0"), (1e-4, "0.0001")],
)
def test_numbers_print_as_in_a_textbook(value, printed):
    assert numerals.number(value) == printed


def test_tiny_values_never_print_as_zero():
    assert numerals.from_log(-5000 * math.log(10) + math.log(2.5)) == "2.5×10⁻⁵⁰⁰⁰"
    assert numerals.from_log(math.log(9.9999e-8)) == "1×10⁻⁷"
    assert numerals.fixed(-2e-7) == "−2×10⁻⁷"
