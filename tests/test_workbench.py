"""The workbench's scenes, its page, and its background jobs."""

import threading
import time

import numpy as np
import pytest

from seqviz.data.own import Corpus
from seqviz.lessons import Text
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.marginals import marginals_scene
from seqviz.scenes.chain.sources import ChainChoice, Tagged
from seqviz.scenes.workbench import mistakes, scores, strongest, why
from seqviz.scenes.workbench.bench import Bench
from seqviz.taggers import MODELS
from seqviz.ui import jobs
from seqviz.ui.lesson import lesson_script
from tests.app import messages, open_page, scene_on
from tests.test_comparison import STORED, compared
from tests.test_intake import CORPORA, TABLES
from tests.test_pages import scenes_of
from tests.test_scenes import check

EN = Text("en")
SAMPLES = ["sample", "sample-entities", "sample-words"]


def bench_of(name):
    kept, held_out, results = compared(name)
    return Bench(Corpus(name, kept + held_out), kept, held_out, 0.1, results)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_arithmetic_on_screen(name):
    bench = bench_of(name)
    for scene in (
        scores.scores_scene(bench, EN),
        scores.curve_scene(bench, (), EN),
        mistakes.confusion_scene(bench, "crf", (-1, -1), EN),
        mistakes.disputes_scene(bench, EN),
    ):
        assert check(scene) > 0
    reading = why.Reading(tuple(bench.taggers.values()), *map(tuple, bench.held_out[bench.telling]))
    for m, tagger in enumerate(reading.taggers):
        t = reading.doubtful(m)
        assert check(why.why_scene(reading, m, t, reading.rivals(m, t)[-1], EN)) > 0
        assert check(strongest.strongest_scene(tagger, tagger.labels[1], EN)) > 0


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_model_has_the_same_lattice_in_the_lessons(name, model):
    bench = bench_of(name)
    tagger, words = bench.taggers[model], tuple(bench.held_out[0].words[:3])
    chain = ChainChoice(Tagged(tagger, words), hide_hopeless=True).chain(EN)
    np.testing.assert_allclose(chain.lattice.marginals, tagger.lattice(words).marginals, atol=1e-12)
    assert check(viterbi_scene(chain)) > 0 and check(marginals_scene(chain)) > 0


def upload(page, name, content):
    page.file_uploader[0].upload(name, content if isinstance(content, bytes) else content.encode())
    assert not page.run().exception
    return page


def go(page, name, **query):
    page.switch_page(str(lesson_script(name)))
    page.query_params.clear()
    page.query_params.update(query)
    assert not page.run().exception
    return page


def test_a_failed_load_keeps_the_data_and_the_models():
    page = upload(open_page("workbench"), "mine.csv", CORPORA["csv"])
    before = scene_on(go(page, "workbench", scene="compare"))
    for name, content, cause in ("bad.txt", "a/X b/Y c", "“c” lacks"), ("m.seqviz", "x", "damaged"):
        upload(go(page, "workbench"), name, content)
        assert cause in messages(page) and "are kept" in messages(page)
        assert scene_on(go(page, "workbench", scene="compare")) == before
    assert "Yours: mine.csv" in go(page, "hmm", scene="count").selectbox("corpus-en").options


def test_an_upload_serves_every_lesson_and_no_other_visitor():
    page = upload(open_page("workbench"), "irises.csv", TABLES["an id column"])
    assert "only name the rows or are empty: Id" in messages(page)
    upload(page, "story.txt", "The quick brown fox jumps over the lazy dog again and again.")
    for name, scene in ("naive-bayes", "count"), ("em", "votes"), ("maxent", "formula"):
        assert "sepal" in str(scene_on(go(page, name, scene=scene, example="own")))
        other = open_page(name, scene=scene, example="own")
        assert not [o for box in other.selectbox for o in box.options if "irises.csv" in o]
    assert "Yours: story.txt" in go(page, "baum-welch", scene="letters").selectbox[0].options


@pytest.mark.parametrize("typed", ["a/X", "a/X\nb/X", "<s>/*a* =1+1/$\n![x](y)/$ NA/007\n1/10"])
def test_tiny_and_odd_corpora_break_no_scene(typed):
    page = upload(open_page("workbench"), "*odd*.txt", typed)
    for scene in scenes_of("workbench"):
        go(page, "workbench", scene=scene)
        assert scene_on(page) or "two different sentences" in messages(page)


def test_a_saved_model_loads_on_the_page_and_opens_in_viterbi():
    page = upload(
        open_page("workbench"), "m.seqviz", (STORED / "memm-words-v1.seqviz").read_bytes()
    )
    assert "The text cut into words" in str(scene_on(page))
    assert not page.button("open-fill").click().run().exception
    assert "shown as a CRF" in messages(page)


def endless(started):
    def work(report):
        started.append(threading.current_thread())
        while True:
            report(jobs.Progress(0, "", {}))
            time.sleep(0.005)

    return work


def test_only_so_many_jobs_run_and_a_cancel_frees_a_place():
    started = []
    running = [jobs.Job(n, endless(started)) for n in range(jobs.AT_ONCE)]
    queued = jobs.Job("last", lambda report: "done")
    assert not queued.wait(0.3) and len(started) == jobs.AT_ONCE
    for job in running:
        job.cancel()
    assert queued.wait(10) and queued.future.result() == "done"


def test_a_job_that_nobody_waits_for_ends(monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0.05)
    job = jobs.Job("left", endless([]))
    assert job.future.result(timeout=10) is None and job.abandoned
