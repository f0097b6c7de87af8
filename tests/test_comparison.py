"""Span labels, scores, explanations and model files."""

import csv
import io
import itertools
import json
import re
import zipfile
from functools import cache
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from seqeval import metrics

import seqviz
from seqviz import InputError
from seqviz.data.corpus import Sentence
from seqviz.data.samples import SAMPLE_CORPORA
from seqviz.data.scores import score
from seqviz.taggers import MODELS
from tests.test_readers import ODD_WORDS

STORED = Path(__file__).parent / "stored"


@cache
def compared(name):
    kept, held_out = seqviz.split(seqviz.read_corpus(SAMPLE_CORPORA[name]))
    return kept, held_out, seqviz.compare(kept, held_out)


def test_nothing_held_out_is_trained_on():
    corpus = seqviz.read_corpus(SAMPLE_CORPORA["sample"])
    kept, held_out = seqviz.split(corpus * 2, seed=3)
    assert (len(kept), len(held_out)) == (500, 124)
    assert not {tuple(s.words) for s in kept} & {tuple(s.words) for s in held_out}
    kept, held_out, results = compared("sample")
    for model in MODELS:
        assert set(results[model].tagger.vocabulary) == {w for s in kept for w in s.words}
        assert results[model].score.accuracy.value > results["baseline"].score.accuracy.value


def test_the_baseline_and_the_seen_and_unseen_counts():
    corpus = [Sentence(["a", "a", "a", "b", "c"], ["X", "X", "Y", "Y", "Y"])]
    result = seqviz.compare(corpus, [Sentence(["a", "b", "new"], ["X", "X", "Y"])])["baseline"]
    assert result.guesses == [["X", "Y", "Y"]]
    assert result.score[:3] == ((2, 3), (1, 2), (1, 1))


@pytest.mark.parametrize("places", ["BI", "BIES"])
def test_entity_scores_are_seqevals(places):
    labels = ["O", *(f"{place}-{kind}" for place in places for kind in "PL")]
    truth, guesses = np.random.default_rng(0).choice(labels, (2, 300, 6)).tolist()
    ours = score([Sentence(["w"] * 6, y) for y in truth], guesses, ())
    theirs = metrics.precision_score, metrics.recall_score, metrics.f1_score
    assert [r.value for r in ours[3:]] == pytest.approx([f(truth, guesses) for f in theirs])


@pytest.mark.parametrize("model", MODELS)
def test_span_labels_are_always_well_formed(model):
    cutter = compared("sample-words")[2][model].tagger
    assert cutter.tag([["研"], ["究"], ["鑫"]]) == [["S"]] * 3
    letters = np.random.default_rng(0).choice([*"研究生命起源的和尚鑫"], (100, 5)).tolist()
    assert all(re.fullmatch("(S|BM*E)+", "".join(labels)) for labels in cutter.tag(letters))
    assert cutter.tag(letters[:9]) == [cutter.lattice(s).best_path for s in letters[:9]]
    finder = compared("sample-entities")[2][model].tagger
    words = np.random.default_rng(0).choice(["York", "of", "University", "the"], (100, 4)).tolist()
    for labels in finder.tag(words):
        pairs = itertools.pairwise(["O", *labels])
        assert all(before[2:] == label[2:] for before, label in pairs if label[0] == "I")


def test_rules_that_the_corpus_breaks_are_not_imposed():
    older = [Sentence(["Ann", "ran"], ["I-PER", "O"])]
    assert seqviz.train("crf", older).tag([["Ann", "ran"]]) == [["I-PER", "O"]]
    words = compared("sample-words")[0]
    assert seqviz.train("hmm", words, constrained=False).rules is None


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", SAMPLE_CORPORA)
def test_an_explanation_sums_to_the_difference_between_two_listed_paths(name, model):
    _, held_out, results = compared(name)
    tagger, words = results[model].tagger, held_out[3].words[:3]
    s, labels = tagger.lattice(words).scores, range(len(tagger.labels))
    totals = {
        (a, b, c): s.start[a]
        + s.node[[0, 1, 2], [a, b, c]].sum()
        + s.moves[0, a, b]
        + s.moves[1, b, c]
        + s.stop[c]
        for a, b, c in itertools.product(labels, repeat=3)
    }
    for t, j in itertools.product(range(3), labels[:7]):
        rival = max(total for path, total in totals.items() if path[t] == j)
        if rival == -np.inf:
            with pytest.raises(InputError, match="No allowed path"):
                tagger.explain(words, t, tagger.labels[j])
            continue
        found = tagger.explain(words, t, tagger.labels[j])
        assert found.rival[t] == tagger.labels[j]
        for value in found.difference, sum(part.difference for part in found.parts):
            assert value == pytest.approx(max(totals.values()) - rival, abs=1e-10)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", SAMPLE_CORPORA)
def test_a_saved_model_predicts_the_same(name, model, tmp_path):
    _, held_out, results = compared(name)
    seqviz.save_model(results[model].tagger, tmp_path / "m.seqviz")
    loaded, words = seqviz.load_model(tmp_path / "m.seqviz"), held_out[0].words
    assert loaded.tag([s.words for s in held_out]) == results[model].guesses
    assert np.array_equal(
        loaded.lattice(words).marginals, results[model].tagger.lattice(words).marginals
    )


@pytest.mark.parametrize("name", ["hmm", "crf", "memm-words"])
def test_files_of_version_1_still_load(name):
    words, labels, confidences = json.loads((STORED / "models-v1.json").read_text("utf-8"))[name]
    lattice = seqviz.load_model(STORED / f"{name}-v1.seqviz").lattice(words)
    assert lattice.best_path == labels
    assert lattice.marginals.max(axis=1) == pytest.approx(confidences, rel=1e-9)


def altered(numbers=lambda content: content, **fields):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(STORED / "crf-v1.seqviz") as old,
        zipfile.ZipFile(out, "w", 8, compresslevel=1) as new,
    ):
        new.writestr("model.json", json.dumps(json.loads(old.read("model.json")) | fields))
        new.writestr("numbers.f64", numbers(old.read("numbers.f64")))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: altered()[:-40], "is damaged"),
        (lambda: b"plain text", "is damaged"),
        (lambda: altered()[:200] + b"\0\0\0" + altered()[203:], "is damaged"),
        (lambda: altered(lambda numbers: numbers[8:]), "is damaged"),
        (lambda: altered(lambda numbers: np.float64("nan").tobytes() + numbers[8:]), "is damaged"),
        (lambda: altered(templates=["os.system"]), "is damaged"),
        (lambda: altered(constrained=True), "is damaged"),
        (lambda: altered(version=2), "has format version 2"),
        (lambda: altered(lambda numbers: bytes(129_000_000)), "unpacks to more than"),
    ],
)
def test_a_bad_model_file_is_refused_by_name(make, cause, tmp_path):
    (tmp_path / "bad.seqviz").write_bytes(make())
    with pytest.raises(InputError, match=f"bad.seqviz {cause}"):
        seqviz.load_model(tmp_path / "bad.seqviz")


def test_predictions_stay_text(tmp_path):
    words = [[*ODD_WORDS, "@SUM(A1)", "-2+3", "-", '"', "New York", "词"], ["the", "dog", "the"]]
    for suffix in "conll", "xlsx":
        seqviz.write_predictions(tmp_path / f"p.{suffix}", words, {"tag": [w[::-1] for w in words]})
        assert seqviz.read_corpus(tmp_path / f"p.{suffix}") == [(w, w[::-1]) for w in words]
    cells = openpyxl.load_workbook(tmp_path / "p.xlsx").active.iter_rows()
    assert {cell.data_type for row in cells for cell in row} == {"s"}
    seqviz.write_predictions(tmp_path / "p.csv", words, {"tag": words})
    rows = list(csv.reader((tmp_path / "p.csv").read_text("utf-8-sig").splitlines()))[1:]
    guarded = ["'" * (w in ("=1+1", "@SUM(A1)", "-2+3")) + w for s in words for w in s]
    assert [row[1] for row in rows] == [row[2] for row in rows] == guarded
