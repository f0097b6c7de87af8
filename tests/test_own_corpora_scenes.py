"""A visitor's corpus, however odd, gives each lesson a true scene or a refusal that says why."""

import pytest

from seqviz import InputError
from seqviz.data.corpus import Sentence
from seqviz.data.own import Corpus
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.sources import ChainChoice, Tagging
from seqviz.scenes.hmm import counting, emissions
from seqviz.scenes.memm import templates
from seqviz.scenes.memm.local import local_scene
from tests.test_scenes import EN, SCENES, check


def corpus(*sentences):
    """From sentences of `word/label`, with _ for a space."""
    pairs = [[token.replace("_", " ").split("/") for token in s.split()] for s in sentences]
    return Corpus("own", [Sentence(*map(list, zip(*s, strict=True))) for s in pairs])


CORPORA = {
    "nothing shared": corpus("a/X b/Y", "c/Z d/W e/Z"),
    "one label": corpus("a/X b/X", "c/X"),
    "one word each": corpus("a/X", "b/Y", "a/Y"),
    "entities": corpus("Ann/B-PER Lee/I-PER left/O", "in/O Rome/B-LOC"),
    "characters": corpus("我/S 喜/B 欢/E 计/B 算/M 机/E", "他/S 喜/B 欢/E"),
    "long words": corpus("internationalisation/X notwithstanding/Y", "nevertheless/Y"),
    "markup": corpus("<s>/*a* =1+1/<s> {:}/#", "*a*/=1+1 <s>/<s>"),
    "spaces": corpus("New_York/a b_c/a c/a_b", "New_York/a_b b_c/a c/a_b"),
}
MANY = corpus(" ".join(f"w{n}/L{n}" for n in range(100)))


@pytest.mark.parametrize("name", CORPORA)
def test_training_scenes(name):
    own = CORPORA[name]
    assert check(counting.counting_scene(own, EN)) > 0
    assert check(emissions.both_ways_scene(own, emissions.ambiguous_words(own), EN)) > 0
    for word in "<s>", own.sentences[0].words[0]:
        assert check(emissions.unseen_scene(own, word, EN)) > 0
    scores = templates.held_out_scores(own, ("bias", "word"))
    assert check(templates.templates_scene(scores, EN)) > 0


@pytest.mark.parametrize("name", CORPORA)
def test_lattice_scenes(name):
    tagging = Tagging(CORPORA[name], "a <s> 喜")
    assert check(local_scene(ChainChoice(tagging, model="memm").chain(EN))) > 0
    for model, scene in ("hmm", "filtering"), ("memm", "greedy"), ("crf", "listing"):
        assert check(SCENES[scene](ChainChoice(tagging, False, True, model).chain(EN))) > 0


def test_a_corpus_of_long_sentences_is_not_counted_by_hand():
    with pytest.raises(InputError, match="at most 30 words"):
        counting.counting_scene(corpus("a/X b/Y " * 16), EN)


def test_of_many_tags_the_likeliest_are_drawn():
    scene = emissions.unseen_scene(MANY, "x77", EN)
    assert "20 likeliest of 100" in scene.panels["guess"].title
    assert any("L77" in trace.get("text", ()) for trace in scene.panels["guess"].figure["data"])


def test_a_memm_with_too_many_moves_is_refused():
    choice = ChainChoice(Tagging(MANY, "w1 w2 w3", ("bias",)), model="memm")
    with pytest.raises(InputError, match="with 100 labels shown the limit is 2"):
        viterbi_scene(choice.chain(EN))
