"""The scenes of the MEMM and the CRF: their arithmetic, and their promises."""

from dataclasses import replace

import numpy as np
import pytest

from seqviz import InputError
from seqviz.data.samples import ENGLISH_POS, crf_features, five_states
from seqviz.lessons import Text, entries
from seqviz.scenes.chain.rivals import greedy_scene
from seqviz.scenes.chain.sources import ChainChoice, Tagging
from seqviz.scenes.crf import features, learning, normaliser, penalty
from seqviz.scenes.crf.from_hmm import from_hmm_scene
from seqviz.scenes.crf.matrices import matrices_scene
from seqviz.scenes.memm import lattices, rib_rob, templates
from seqviz.scenes.memm.local import local_scene
from seqviz.scenes.takeaway import rows_of
from seqviz.scenes.trained import split_corpus
from seqviz.taggers import accuracy, train
from tests.test_learning_scenes import last_slot
from tests.test_scenes import EN, SCENES, SOURCES, captions, check
from tests.textbook import example

DRAFT = crf_features()[0]
ODD = replace(
    DRAFT,
    length=4,
    rows=(("2", "2", "", "-inf"), ("", "1", "5", "-3/2"), ("-", "2", "1, 4", "-50")),
)


@pytest.mark.parametrize("model", ["memm", "crf"])
@pytest.mark.parametrize("source", ["boxes", "dead-end", "stop", "one word", "tagger"])
@pytest.mark.parametrize(
    "name", [name for name in SCENES if name not in ("filtering", "underflow")]
)
def test_lattice_scenes_for_the_other_models(name, source, model):
    logs = source in ("stop", "one word")
    text = Text("zh" if logs else "en")
    scene = SCENES[name](ChainChoice(SOURCES[source], logs, source == "tagger", model).chain(text))
    assert check(scene, text) > 0
    formulas = " ".join(line.latex for step in scene.steps for line in step.note.lines)
    assert not any(
        hmm_only in captions(scene) + formulas for hmm_only in ("emi", "生成", "P(x)", "b_j")
    )


def test_a_dialect_replaces_only_entries_that_exist():
    own = [key.split(".", 2)[2] for key in entries("en") if key.startswith("dialects.")]
    assert own and set(own) <= set(entries("en"))


@pytest.mark.parametrize("logs", [False, True])
def test_the_memm_as_a_tagger(logs):
    choice = ChainChoice(Tagging(ENGLISH_POS, EN("local.garden_path")), logs, True, "memm")
    assert check(local_scene(choice.chain(EN))) > 0
    assert "greedy took" in captions(greedy_scene(choice.chain(EN)))
    assert choice.chain(EN).lattice.best_path[:4] == ["DET", "ADJ", "NOUN", "VERB"]


def test_on_a_real_corpus_the_memm_pulls_ahead(real_data):
    scores = templates.held_out_scores(ENGLISH_POS, ("bias", "suffix"))
    assert check(templates.templates_scene(scores, EN)) > 0
    kept, held_out = split_corpus(real_data("ewt-dev"))
    hmm, memm = (accuracy(train(model, kept), held_out) for model in ("hmm", "memm"))
    assert memm > hmm


@pytest.mark.parametrize(("counts", "letter"), [((30, 10), "o"), ((1, 999), "b")])
def test_rib_and_rob(counts, letter):
    assert check(rib_rob.bias_scene(counts, letter, EN)) > 0


@pytest.mark.parametrize(("share", "prior"), [(0.5, "1/2"), (0.75, "3/4")])
def test_the_experiment_lands_near_its_limits(share, prior):
    scene, limits = (
        rib_rob.experiment_scene(share, 0, EN),
        example("lafferty_rib_rob")["recomputed"]["by_rib_prior"][prior],
    )
    assert check(scene) > 0
    for step, kind in (1, "local"), (2, "global"):
        error = limits[kind]["sequence_error"]
        noise = np.sqrt(error * (1 - error) / rib_rob.TEST_WORDS)
        assert float(last_slot(scene, step).rstrip("%")) / 100 == pytest.approx(
            error, abs=3 * noise
        )


def test_the_switch_changes_the_best_path_and_only_global_scores_notice_a_shift():
    def best(model, later=lattices.LATER):
        scene = lattices.switch_scene(lattices.FIRST, later, model, EN)
        assert check(scene) > 0
        return scene.steps[1].note.caption, last_slot(scene, 1, 0)

    lowered = (("-10", "1"), ("-12", "0"), *lattices.LATER[2:])
    assert best("memm")[0] != best("crf")[0]
    assert best("memm") == best("memm", lowered) and best("crf") != best("crf", lowered)


def test_the_five_states_and_their_tie():
    scene, known = lattices.five_states_scene(EN), example("label_bias_five_state_lattice")
    printed = [
        [[step[i].get(j, 0) for j in "12345"] for i in "12"] for step in known["model"]["steps"]
    ]
    assert five_states().steps == printed
    assert check(scene) > 0 and "2 paths tie" in captions(scene)
    assert [last_slot(scene, n) for n in (2, 3, -1)] == ["0.054", "0.09", "0.09"]


@pytest.mark.parametrize("draft", [DRAFT, ODD, replace(DRAFT, length=2), replace(DRAFT, length=5)])
def test_scenes_on_written_features(draft):
    for picked in (), ((1, 0), (9, 1)):
        assert check(features.features_scene(draft, picked, EN)) > 0
        assert check(features.forms_scene(draft, picked, EN)) > 0
    for build in (
        features.decoding_scene,
        features.heat_scene,
        normaliser.listing_scene,
        matrices_scene,
    ):
        assert check(build(draft, EN)) > 0
    assert check(normaliser.zero_scene(draft, 0, 1, EN)) > 0


def test_the_greedy_ledger_multiplies_out_to_both_paths():
    tagging = Tagging(ENGLISH_POS, EN("local.garden_path"))
    chain = ChainChoice(tagging, model="memm").chain(EN)
    scene = greedy_scene(chain)
    _, *rows = rows_of(scene, "list", len(scene.steps))
    greedy, best = (float(np.prod([row[n] for row in rows])) for n in (2, 4))
    assert best == pytest.approx(np.exp(chain.lattice.best_score)) and greedy < best
    assert [row[3] for row in rows] == chain.lattice.best_path


def test_li_hangs_numbers_are_on_screen():
    assert last_slot(features.features_scene(DRAFT, (), EN), line=0) == "3.2"
    assert (
        last_slot(normaliser.listing_scene(DRAFT, EN))
        == last_slot(matrices_scene(DRAFT, EN))
        == "260.99"
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("3", "1", "2", "1"), "t1 has the label “3”"),
        (("1", "1", "1", "1"), "from 2 to 5"),
        (("", "1", "1", "__import__"), "s1 has the weight"),
    ],
)
def test_a_bad_feature_is_named(row, cause):
    with pytest.raises(InputError, match=cause):
        features.features_scene(replace(DRAFT, rows=(row,)), (), EN)


@pytest.mark.parametrize("amount", [0.0, 0.1, 10.0])
def test_learning(amount):
    assert check(learning.learning_scene(amount, 0, EN)) > 0


def test_no_penalty_is_overconfident_and_a_large_one_underfits():
    assert check(penalty.penalty_scene(0.1, EN)) > 0
    none, usual, large = (penalty.results(p)["held_out"] for p in (0.0, 0.1, 10.0))
    assert none.log_likelihood < 2 * usual.log_likelihood and none.right > 0.95 * usual.right
    assert large.right < 0.95 * usual.right


@pytest.mark.parametrize("source", ["boxes", "janet", "stop"])
def test_an_hmm_is_a_crf(source):
    assert check(from_hmm_scene(ChainChoice(SOURCES[source]), EN)) > 0
    hmm, crf = (ChainChoice(SOURCES[source], model=m).chain(EN).lattice for m in ("hmm", "crf"))
    np.testing.assert_allclose([crf.log_z, *crf.marginals.flat], [hmm.log_z, *hmm.marginals.flat])


def test_matrices_too_large_for_a_float():
    heavy = replace(DRAFT, length=5, rows=(("", "1", "", "50"),) * 16)
    shown = [text for change in matrices_scene(heavy, EN).marks for text in change.text or ()]
    assert "2.73×10³⁴⁷" in shown  # exp(800)


def test_a_move_that_is_already_forbidden_is_not_called_allowed():
    steps = normaliser.zero_scene(ODD, 1, 1, EN).steps
    assert all("already" in step.note.caption for step in steps)


def test_local_normalisation_refuses_a_state_with_no_way_on():
    later = (("-inf", "1"), ("-inf", "0"), *lattices.LATER[2:])
    assert check(lattices.switch_scene(lattices.FIRST, later, "crf", EN)) > 0
    with pytest.raises(InputError, match="way on"):
        lattices.switch_scene(lattices.FIRST, later, "memm", EN)


@pytest.mark.parametrize("model", ["hmm", "memm", "crf"])
@pytest.mark.parametrize("source", ["boxes", "stop"])
def test_the_cost_of_listing_counts_the_products_on_screen(source, model):
    chain = ChainChoice(SOURCES[source], model=model).chain(EN)
    steps = SCENES["listing"](chain).steps
    each = steps[0].note.lines[-1].latex.count(r"\times")
    row = next(line for line in steps[-1].note.lines if "win" in line.style)
    assert int(row.slots[1].replace(",", "")) == each * chain.size**chain.length


def test_a_crfs_path_is_told_whether_it_is_the_best():
    assert EN("crf_features.beaten") in captions(features.features_scene(DRAFT, (), EN))
    assert EN("crf_features.best") in captions(features.features_scene(DRAFT, ((2, 0),), EN))
