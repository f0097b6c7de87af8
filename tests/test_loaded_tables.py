"""The scenes that take a table, on the awkward tables that a visitor may load."""

import gc
import weakref

import numpy as np
import pytest

from seqviz.data.own import OwnTable
from seqviz.data.table import Table, join_row, parse_table
from seqviz.errors import InputError
from seqviz.scenes.bayes.classifying import classify_scene, naive_scene
from seqviz.scenes.bayes.counted import labelled
from seqviz.scenes.bayes.counting import counting_scene, regroup_scene
from seqviz.scenes.bayes.smoothing import smoothing_scene
from seqviz.scenes.em import views
from seqviz.scenes.maxent import fitted
from seqviz.scenes.maxent.logistic import logistic_scene
from seqviz.scenes.maxent.tables import formula_scene
from tests.test_scenes import EN, captions, check

TABLES = {
    "one feature": "a,y\nx,p\nz,q",
    "constant": "a,b,y\nx,x,p\nx,x,q\nx,x,q",
    "odd names": "<s>,*a*,y\n<s>,=1+1,<s>\n*a*,$#&,=1+1\n?,?,?\n<s>,?,=1+1",
    "four labels": "a,y\nx,p\nz,q\nx,r\nz,s",
    "a class with no cells": "a,b,y\nx,u,p\nz,v,p\n?,u,q\n?,v,q",
}


def loaded(typed, label=-1):
    return OwnTable("mine.csv", parse_table(typed.splitlines(), label))


def random_table(rows, features, values, classes):
    generator = np.random.default_rng(0)
    cells = generator.choice([f"v{v}" for v in range(values)], (rows, features)).tolist()
    labels = generator.choice(list("pqrstu"[:classes]), rows).tolist()
    return OwnTable("mine.csv", Table([f"f{j}" for j in range(features)], cells, labels))


@pytest.mark.parametrize("name", TABLES)
def test_every_scene_does_its_sums(name):
    own = loaded(TABLES[name])
    query = join_row(own.table.rows[0])
    for scene in (
        counting_scene(own, 0, False, EN),
        classify_scene(own, query, 1, False, EN),
        regroup_scene(own, EN),
        smoothing_scene(own, 1, EN),
        naive_scene(own, query, None, EN),
        views.crowd_scene(own, 0, EN),
        formula_scene(own, query, EN),
        logistic_scene(own, 1, EN),
    ):
        assert check(scene) > 0


def test_a_feature_that_a_class_lacks_is_not_called_a_zero():
    scene = smoothing_scene(loaded(TABLES["a class with no cells"]), 0, EN)
    assert "impossible" not in captions(scene) and "changes nothing" in captions(scene)


def test_smoothing_draws_the_zero_among_a_few_bars():
    scene = smoothing_scene(random_table(300, 1, 100, 6), 1, EN)
    drawn = {m for trace in scene.panels["counts"].figure["data"] for m in trace.get("ids", ())}
    assert scene.steps[0].note.focus[0] in drawn and len(drawn) <= 36


def test_em_is_scored_only_on_rows_with_a_label():
    last = views.crowd_scene(loaded("a,b,y\nx,x,p\nz,z,q\nx,x,?\nz,z,?\nz,z,?"), 0, EN).steps[-1]
    assert last.note.lines[-1].slots[-2:] == ["2", "100.0%"]


@pytest.mark.parametrize("own", [loaded("a,b\nx,x\nz,z", None), loaded("a,y\nx,?\nz,?")])
def test_em_without_labels_speaks_of_none(own):
    assert "true label" not in captions(views.crowd_scene(own, 0, EN))


def test_em_by_hand_names_an_empty_column():
    with pytest.raises(InputError, match="“a” has no values"):
        views.by_hand_scene("a\n?", 0.6, 0, EN)


def test_long_names_keep_their_ends_and_their_values():
    names = labelled(loaded(f"{'q' * 40}1,{'q' * 40}2,y\nx,x,p\nx,x,q")).names.values()
    assert [name[-5:] for name in names] == ["1 = x", "2 = x"] and max(map(len, names)) < 32


def test_maxent_says_when_it_learned_from_a_sample(monkeypatch):
    monkeypatch.setattr(fitted, "_MOST_WORK", 6 * 2 * 40)
    scene = formula_scene(random_table(100, 2, 3, 2), "v0, v1", EN)
    assert "40 of the rows" in scene.panels["weights"].title


def test_nothing_keeps_a_table_that_its_visitor_has_dropped():
    own = loaded(TABLES["one feature"])
    logistic_scene(own, 1, EN)
    kept = weakref.ref(labelled(own))
    assert kept() is labelled(own)
    del own
    gc.collect()
    assert kept() is None
