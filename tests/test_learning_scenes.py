"""The scenes of Naive Bayes, EM, the HMM and Baum-Welch: their arithmetic, and their promises."""

from dataclasses import replace

import pytest

from seqviz import InputError
from seqviz.data.samples import ENGLISH_POS, coin_example, hmm_preset, iris, typed_example
from seqviz.data.table import join_row
from seqviz.scenes.baum_welch import examples as welch
from seqviz.scenes.baum_welch import learning
from seqviz.scenes.bayes.classifying import classify_scene, naive_scene
from seqviz.scenes.bayes.counted import RealTable, labelled
from seqviz.scenes.bayes.counting import counting_scene, regroup_scene
from seqviz.scenes.bayes.documents import documents_scene
from seqviz.scenes.bayes.peak import peak_scene
from seqviz.scenes.bayes.smoothing import smoothing_scene
from seqviz.scenes.chain.sources import ChainChoice, build_hmm
from seqviz.scenes.em import few_labels, irises, views
from seqviz.scenes.em.bound import bound_scene
from seqviz.scenes.em.coin_surface import coins_scene, log_sum_scene
from seqviz.scenes.hmm import counting, emissions, scoring, story
from seqviz.scenes.hmm.questions import questions_scene
from tests.test_scenes import EN, SOURCES, captions, check

TENNIS, DIARY = typed_example("tables", "tennis").typed, hmm_preset("diary").draft
GAPPY = "<s>,b,y\n1,?,p\n2,?,p\n?,x,q\n1,*z*,q\n1,x,r\n"


def last_slot(scene, step=-1, line=-1):
    """The text that a step's formula ends with."""
    slot = scene.steps[step].note.lines[line].slots[-1]
    changes = [*scene.marks, *(change for s in scene.steps for change in s.changes)]
    texts = {m: t for c in changes for m, t in zip(c.marks, c.text or (), strict=False)}
    return slot if isinstance(slot, str) else texts[slot.mark]


@pytest.mark.parametrize("smoothing", [0, 0.5])
@pytest.mark.parametrize("name", ["tennis", "gappy", "iris", "mushrooms"])
def test_scenes_on_a_table(name, smoothing, real_data):
    source = {"tennis": TENNIS, "gappy": GAPPY, "iris": iris()}.get(name)
    if source is None:
        real_data(name)
        source = RealTable(name, "zh")
    query = join_row(labelled(source).raw.rows[0])
    for scene in (
        counting_scene(source, smoothing, True, EN),
        classify_scene(source, query, smoothing, False, EN),
        regroup_scene(source, EN),
        smoothing_scene(source, smoothing, EN),
        naive_scene(source, query, None, EN),
    ):
        assert check(scene) > 0


def test_the_posterior_on_screen_is_the_textbooks():
    assert last_slot(classify_scene(TENNIS, "sunny cool high strong", 0, False, EN)) == "0.795"


def test_one_zero_wipes_out_a_class_and_smoothing_restores_it():
    scene = smoothing_scene(TENNIS, 1, EN)
    assert (last_slot(scene, 1), last_slot(scene)) == ("0", "0.316")


def test_regrouping_draws_two_bars_of_one_length():
    [blocks] = (
        t for t in regroup_scene(TENNIS, EN).panels["lengths"].figure["data"] if "base" in t
    )
    ends = {}
    for base, x, width in zip(blocks["base"], blocks["x"], blocks["width"], strict=True):
        ends[base] = x + width / 2
    by_row, by_count = ends.values()
    assert by_row == pytest.approx(by_count)


def test_copies_can_overturn_a_verdict():
    steps = naive_scene(TENNIS, "Sunny, Cool, High, Strong", 1, EN).steps
    first, last = (float(steps[n].note.caption.split()[-1].rstrip(".")) for n in (1, -1))
    assert first < 0.5 < last


@pytest.mark.parametrize(
    ("source", "query", "cause"),
    [
        (TENNIS, "Sunny, Cool", "has 2 values, but needs 4"),
        ("a,b,y\n0,0,p\n1,1,q", "0, 1", "Raise the smoothing"),
        ("a,y\n0,p\n1,p", "0", "1 different labels"),
        ("a,y\n0,p\n1,q\n1,?", "0", "Row 3 has no label"),
        ("y\np\nq", "", "column of features"),
        ("a,b,y\n0,?,p\n1,?,q", "0, ?", "“b” has no values"),
    ],
)
def test_bad_tables_and_rows_are_named(source, query, cause):
    with pytest.raises(InputError, match=cause):
        classify_scene(source, query, 0, False, EN)


@pytest.mark.parametrize("counts", [(2, 3, 5), (0, 1, 6), (99, 0, 0)])
def test_the_peak(counts):
    assert check(peak_scene(counts, EN)) > 0


@pytest.mark.parametrize("name", ["manning", "mail-en", "mail-zh"])
def test_documents(name):
    preset = typed_example("texts", name)
    for sentence in preset.query, "", "Unknown <s> words!":
        assert check(documents_scene(preset.typed, sentence, EN)) > 0
    if name == "manning":
        scene = documents_scene(preset.typed, preset.query.lower() + ".", EN)
        assert (last_slot(scene, 4), last_slot(scene)) == ("0.69", "0.191")


def test_edge_cases_of_em_by_hand():
    scene = views.by_hand_scene("a,b\n1,1\n1,1\n0,0\n0,0", 0.9, 1, EN)
    assert check(scene) > 0
    assert "−3.5664" in captions(scene) and "−4.6913" in captions(scene)
    assert "log prior" in scene.panels["curve"].title


@pytest.mark.parametrize("start", [(0.6, 0.5), (0.3, 0.3), (0.01, 0.99)])
def test_coins(start):
    scenes = [
        log_sum_scene(start, EN),
        bound_scene(start[0], EN),
        coins_scene("three-1", start, EN),
    ]
    assert all(check(scene) > 0 for scene in [*scenes, coins_scene("two", start, EN)])
    assert ("saddle" in captions(coins_scene("two", start, EN))) == (start[0] == start[1])


def test_an_e_step_shows_the_counts_that_its_shares_make():
    changes = coins_scene("two", (0.6, 0.5), EN).steps[1].changes
    [totals] = (change.text for change in changes if "total:0,0" in change.marks)
    assert [round(float(total), 1) for total in totals] == [21.3, 8.6, 11.7, 8.4]


def test_all_three_coin_starts_end_on_one_ridge():
    for name in "three-1", "three-2", "three-3":
        assert (
            "−6.7301" in coins_scene(name, coin_example(name).start[1:], EN).steps[-1].note.caption
        )


def test_em_disappoints_where_the_lesson_says(monkeypatch):
    starts = irises.starts_scene(13, EN)
    assert check(starts) > 0 and "ends lower" in captions(starts)
    assert "still climbing" in irises.starts_scene(26, EN).steps[1].note.caption
    soft, hard = (line.slots for line in irises.hard_scene(0, EN).steps[-1].note.lines[1:])
    assert float(hard[3].rstrip("%")) < float(soft[3].rstrip("%"))
    monkeypatch.setattr(irises, "_ITERATIONS", 2)
    assert check(irises.hard_scene(0, EN)) > 0


def test_unlabelled_rows_help_a_few_labels_and_hurt_many(monkeypatch):
    few, many = (few_labels._right(percentage, 2) for percentage in (1, 20))
    assert few["em"] > few["counting"] and many["em"] < many["counting"]
    monkeypatch.setattr(few_labels, "MOST_ITERATIONS", 1)
    monkeypatch.setattr(few_labels, "_right", few_labels._right.__wrapped__)
    assert all(check(few_labels.few_labels_scene(p, 2, EN)) > 0 for p in (0, 100))


@pytest.mark.parametrize("source", ["boxes", "dead-end", "stop", "one word", "one state", "long"])
def test_scenes_of_the_hmm(source):
    draft = SOURCES[source]
    check(story.story_scene(draft, 12, 0, EN))
    for logs in False, True:
        chain = ChainChoice(draft, logs).chain(EN)
        assert check(scoring.score_scene(chain, [(0, 2), (40, 1)])) > 0
    assert check(questions_scene(ChainChoice(draft).chain(EN))) > 0


@pytest.mark.parametrize("corpus", ["sample", "gsd-dev", "wnut-test"])
def test_scenes_of_training(corpus, real_data):
    path = ENGLISH_POS if corpus == "sample" else real_data(corpus)
    assert check(counting.counting_scene(path, EN)) > 0
    assert check(emissions.both_ways_scene(path, emissions.ambiguous_words(path), EN)) > 0
    assert all(
        check(emissions.unseen_scene(path, word, EN)) > 0 for word in ("zorbling", "<s>", "the")
    )


def test_reversed_emissions_tag_worse():
    right, wrong = emissions._accuracies(ENGLISH_POS)
    assert right > wrong


def test_the_diary_shows_eisners_numbers():
    scene = welch.diary_scene(DIARY, 10, EN)
    assert check(scene) > 1000
    shown = [
        line.slots[0] for step in scene.steps for line in step.note.lines if r"\ln" in line.latex
    ]
    assert (shown[0], shown[-1]) == ("9.12756×10⁻¹⁹", "4.51357×10⁻¹⁶")


def test_states_that_start_alike_are_said_to_stay_alike():
    alike = replace(DIARY, emission=DIARY.emission[:1] * 2)
    assert "emit alike" in captions(welch.diary_scene(alike, 3, EN))
    assert "emit alike" not in captions(welch.diary_scene(DIARY, 3, EN))


@pytest.mark.parametrize("source", ["janet", "dead-end", "one word", "one state"])
def test_baum_welch_on_odd_models(source):
    assert check(welch.diary_scene(SOURCES[source], 12, EN)) > 0


@pytest.mark.parametrize("which", welch.ZEROS)
def test_a_zero_stays_zero_and_costs_likelihood(which):
    zero, nearly = (line.slots for line in welch.zeros_scene(which, False, EN).steps[-1].note.lines)
    assert zero[:2] == ["0", "0"] and float(nearly[1]) > 0.05
    assert float(zero[2].lstrip("−")) > float(nearly[2].lstrip("−")) + 1


def test_the_casino_opens_on_a_start_that_finds_the_die():
    found = [
        learning.learn_casino(seed).rounds[-1].model.emission[:, 5].max() > 0.5
        for seed in (13, 1, 5, 6)
    ]
    assert found == [True, False, False, False]
    assert check(welch.restarts_scene(1, EN)) > 0
    assert check(welch.casino_scene(13, EN)) > 0


def test_the_letters_open_on_a_start_that_finds_the_vowels():
    scene = welch.letters_scene(ENGLISH_POS, 6, EN)
    assert check(scene) > 0
    vowels, consonants = sorted(
        (set(line.slots[1:]) for line in scene.steps[-1].note.lines), key=len
    )
    assert vowels >= set("aeiouh_") and consonants >= set("bcdfglmnprstvw")
    good, other = (learning.learn_letters(ENGLISH_POS, seed).rounds[-1] for seed in (6, 2))
    assert other.log_likelihood < good.log_likelihood - 100


def test_pasted_text_loses_its_accents_and_no_letter():
    learned = learning.learn_letters("Él está aquí, ¿no? " * 9 + "x" * 130, 0)
    assert "".join(learned.sequences) == "el_esta_aqui_no_" * 9 + "x" * 130 + "_"
    with pytest.raises(InputError, match="0 letters"):
        learning.learn_letters("只有汉字", 0)


def test_a_learned_model_opens_whole():
    learned = learning.learn_draft(replace(DIARY, observations="1 2 3 3"), 5)
    draft = learned.draft()
    assert not draft.probabilities().rescaled
    log_z = build_hmm(draft).lattice(draft.words()).log_z
    assert log_z == pytest.approx(learned.rounds[-1].log_likelihood, rel=1e-9)
