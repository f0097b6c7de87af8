import itertools
import math
import random

import networkx as nx
import numpy as np
import pytest

from seqviz import InputError
from seqviz.core import graphs
from seqviz.core.graphs import Variable
from seqviz.core.trails import markov_blanket, trails
from seqviz.data.network_draft import NetworkDraft
from seqviz.data.samples import network_preset
from seqviz.figures.network import RADIUS, Drawing
from seqviz.scenes.networks.forms import forms_scene
from seqviz.scenes.networks.independence import independence_scene
from seqviz.scenes.networks.later_word import later_word_scene
from seqviz.scenes.networks.products import product_scene
from seqviz.scenes.networks.view import Network, scopes
from seqviz.ui.network_lesson import DIRECTED, UNDIRECTED
from tests.test_scenes import EN, captions, check
from tests.textbook import example


def written(graph):
    def names(variables):
        return ",".join(f"{v.letter}{v.position or ''}" for v in variables if v)

    return [f"{names([f.child])}|{names(f.given)}" for f in graphs.factors(graph)]


@pytest.mark.parametrize(
    ("graph", "factors"),
    [
        (graphs.naive_bayes(2), "y| x1|y x2|y"),
        (graphs.maxent(2), "|y,x1 |y,x2"),
        (graphs.hmm(2), "y1| x1|y1 y2|y1 x2|y2"),
        (graphs.memm(2), "y1|x1 y2|y1,x2"),
        (graphs.memm(2, look_ahead=True), "y1|x1,x2 y2|y1,x2"),
        (graphs.crf(3), "|y1,y2,x |y2,y3,x"),
        (graphs.crf(1), "|y1,x"),
    ],
)
def test_factorisations_are_the_textbooks(graph, factors):
    assert written(graph) == factors.split()


def test_a_later_word_tells_of_an_earlier_label_in_the_hmm_but_not_the_memm():
    question = {Variable("y", 1)}, {Variable("x", 2)}, {Variable("x", 1)}
    assert not nx.is_d_separator(graphs.hmm(3), *question)
    assert nx.is_d_separator(graphs.memm(3), *question)


def random_draft(seed, edge, most=7):
    chance = random.Random(seed)
    names = chance.sample("ABCDEFGHIJKLMN", chance.randint(3, most))
    pairs = [
        pair for pair in itertools.combinations(names, 2) if chance.random() < 2.4 / len(names)
    ]
    return NetworkDraft("\n".join([*sorted(names), *(f"{a} {edge} {b}" for a, b in pairs)]))


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("student", "koller_friedman_student_bn"),
        ("asia", "asia_bn"),
        ("misconception", "koller_friedman_misconception_mrf"),
    ],
)
def test_networks_reproduce_their_textbooks(name, file):
    draft, known = network_preset(name).draft, example(file)["recomputed"]
    product = Network(draft, EN).product
    assert product.total({}) == pytest.approx(known["Z"], rel=1e-12)

    def read(part):
        pairs = (item.strip().split("=") for item in part.split(",") if item)
        return {node: draft.values(node).index(value) for node, value in pairs}

    for query, value in known["queries"].items():
        event, evidence = map(read, query.partition("|")[::2])
        assert product.total(event | evidence) / product.total(evidence) == pytest.approx(value)


@pytest.mark.parametrize("edge", ["->", "--"])
@pytest.mark.parametrize("seed", range(25))
def test_trails_agree_with_networkx_and_with_the_numbers(seed, edge):
    draft, chance = random_draft(seed, edge), random.Random(seed)
    graph, product = draft.graph, Network(draft, EN).product
    for a, b in itertools.combinations(graph, 2):
        evidence = {
            n: chance.randrange(2) for n in graph if n not in (a, b) and chance.random() < 0.4
        }
        separated = not any(trail.is_open for trail in trails(graph, a, b, evidence))
        if graph.is_directed():
            assert separated == nx.is_d_separator(graph, {a}, {b}, set(evidence))
        else:
            assert separated != nx.has_path(graph.subgraph(set(graph) - set(evidence)), a, b)
        assert not separated or product.independent(a, b, evidence)
        blanket = dict.fromkeys(markov_blanket(graph, a), 1)
        assert b in blanket or product.independent(a, b, blanket)


@pytest.mark.parametrize(("observed", "blocked"), [("", True), ("C", False), ("D", False)])
def test_a_collider(observed, blocked):
    [trail] = trails(NetworkDraft("A -> C <- B\nC -> D").graph, "A", "B", set(observed))
    assert trail.is_open != blocked


@pytest.mark.parametrize("edge", ["->", "--"])
@pytest.mark.parametrize("seed", range(20))
def test_the_layout_keeps_edges_clear_of_nodes(seed, edge):
    drawing = Drawing(random_draft(seed, edge, most=14).graph)
    assert min(abs(a - b) for a, b in itertools.combinations(drawing.at.values(), 2)) > 3 * RADIUS
    for ends, route in drawing.routes.items():
        points = np.concatenate([np.linspace(a, b, 60) for a, b in itertools.pairwise(route)])
        others = (place for node, place in drawing.at.items() if node not in ends)
        assert min((np.abs(points - place).min() for place in others), default=math.inf) > RADIUS


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("A -> B -> C\nC -> A", "cycle: A → B → C → A"),
        ("A -- A", "cycle: A → A"),
        ("A -> B\n\nB -- C", "Line 1 has an arrow, and line 3"),
        ("A -> B\nB => C", "Line 2, “B => C”"),
        ("A=>B\nC", "Line 1"),
        ("A -> B\nB ->", "Line 2"),
        ("A - B", "Line 1"),
        ("A: x x\nA -> B", "Line 1 must give"),
        ("", "two nodes"),
        (" -> ".join("ABCDEFGHIJKLMNO"), "at most 14 nodes"),
        ("\n".join(f"{name}: 1 2 3 4 5 6" for name in "ABCDEFG"), "279,936 entries"),
        ("\n".join(f"{name} -> Z" for name in "ABCDEFG"), "more than 128 cells"),
    ],
)
def test_a_bad_graph_is_named(lines, cause):
    with pytest.raises(InputError, match=cause):
        product_scene(NetworkDraft(lines), (), EN)


def test_edges_as_people_type_them():
    graph = NetworkDraft("# a remark\n A->B; \nC ← B\nC --> 雨\nx-ray <- C").graph
    assert set(graph.edges) == {("A", "B"), ("B", "C"), ("C", "雨"), ("C", "x-ray")}


def test_impossible_evidence():
    draft = NetworkDraft("A -> B -> C\nB -> D").with_table(("A", "B"), (("1", "0"), ("0", "1")))
    with pytest.raises(InputError, match="This evidence is impossible: A = 0, B = 1"):
        independence_scene(draft, "C", "D", (("A", 0), ("B", 1)), EN)


def test_an_open_trail_only_permits_dependence():
    draft = NetworkDraft("A -> B").with_table(("A", "B"), (("1/2", "1/2"),) * 2)
    assert "only permits dependence" in captions(independence_scene(draft, "A", "B", (), EN))


def test_dot_quotes_every_name():
    assert '"a\\"b" -> "<s>";' in NetworkDraft('a"b -> <s>').dot()


@pytest.mark.parametrize("name", [*DIRECTED, *UNDIRECTED, "own"])
def test_scenes_on_the_presets(name):
    draft, asked, observed, _ = network_preset(name)
    assert not draft.tables or set(dict(draft.tables)) == set(scopes(draft))  # none is random
    assert check(product_scene(draft, observed, EN)) > 0
    assert check(independence_scene(draft, *asked, observed, EN)) > 0
    check(forms_scene(draft, EN))


@pytest.mark.parametrize("edge", ["->", "--"])
def test_scenes_on_typed_graphs(edge):
    for draft in [random_draft(seed, edge, most=9) for seed in range(4)]:
        assert check(product_scene(draft, (("gone", 1),), EN)) > 0
        assert check(independence_scene(draft, *list(draft.graph)[:2], (), EN)) > 0
        check(forms_scene(draft, EN))


def test_scaling_a_potential_changes_z_and_no_probability():
    scene = product_scene(network_preset("misconception").draft, (), EN)
    _, z, shares = scene.marks[-3:]
    *_, scaled_z, scaled_shares = scene.steps[-1].changes
    assert (z.text[0], scaled_z.text[0], scaled_shares.text) == (
        "7,201,840",
        "72,018,400",
        shares.text,
    )


def test_only_the_memm_ignores_a_later_word():
    scene = later_word_scene(0, EN)
    assert check(scene) > 0
    texts = {m: t for c in scene.marks for m, t in zip(c.marks, c.text or (), strict=False)}
    assert [texts[f"{m}-p:0,0"] == texts[f"{m}-p:1,0"] for m in ("hmm", "memm", "crf")] == [
        False,
        True,
        False,
    ]
    assert texts["crf-p:1,0"] == texts["hmm-p:1,0"]  # its potentials are the HMM's tables


def test_no_bar_averages_over_an_input():
    scene = independence_scene(network_preset("crf").draft, "y1", "x", (), EN)
    titles = [t for trace in scene.panels["numbers"].figure["data"] for t in trace.get("text", ())]
    assert "+ x = 0" in titles and EN("independence.prior") not in titles
