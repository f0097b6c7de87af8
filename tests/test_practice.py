"""Practice problems, solved again from what a student is shown, with none of the core's code."""

import json
import math
import re
import zlib
from collections import Counter
from fractions import Fraction
from html import escape
from itertools import combinations, product
from urllib.parse import parse_qsl

import networkx as nx
import pytest

from seqviz.data.links import Link
from seqviz.lessons import Text
from seqviz.practice.answers import EXACT, Cliques, Number, Path, Verdict
from seqviz.practice.kinds import KINDS, problem
from seqviz.practice.sheets import key_html, sheet_html
from seqviz.scenes.encode import encode
from seqviz.scenes.scene import Line, Note, Scene, Step
from seqviz.ui.lesson import LESSONS
from tests.app import open_page, scene_on
from tests.arithmetic import Replay
from tests.enumeration import Enumeration

EN, ZH = Text("en"), Text("zh")
SEEDS = range(6)
TIED_SEED = 38  # whose Viterbi problem has two best paths

each_seed = pytest.mark.parametrize("seed", SEEDS)
each_kind = pytest.mark.parametrize("kind", KINDS)


def read(typed):
    return float(typed.replace("−", "-"))


def numbers(grid):
    return [[read(cell) for cell in row[1:]] for row in grid.rows]


def asked(question, pattern):
    return re.search(pattern, question.prompt).groups()


def agrees(question, right, **mistakes):
    """The right value is accepted, and each mistake is refused by its name."""
    assert question.answer.value == pytest.approx(float(right), rel=1e-6, abs=1e-6)
    assert question.answer.judge(f"{float(right):.3g}", EN).outcome == "right"
    for name, value in mistakes.items():
        outcome, words = question.answer.judge(f"{float(value):.6g}", EN)
        assert outcome == "wrong" and EN(f"practice.mistakes.{name}") in words, name


@each_seed
def test_naive_bayes_by_counting(seed):
    _, [table], (factor, posterior) = problem("naive-bayes", seed, EN)
    *query, label = asked(posterior, r"\((\w+), (\w+)\).*play = (\w+)")
    sizes = Counter(row[-1] for row in table.rows)

    def theta(y, j, extra):
        count = sum(row[-1] == y and row[j + 1] == query[j] for row in table.rows)
        return Fraction(count + 1, sizes[y] + extra)

    def joint(y, extras=(3, 2)):
        return Fraction(sizes[y], 8) * theta(y, 0, extras[0]) * theta(y, 1, extras[1])

    def share(*extras):
        return joint(label, *extras) / sum(joint(y, *extras) for y in sizes)

    agrees(factor, theta(label, 0, 3), denominator=theta(label, 0, 0))
    agrees(posterior, share(), denominator=share((0, 0)), no_evidence=joint(label))
    assert posterior.answer.judge(str(share()), EN).outcome == "right"  # as a fraction


@each_seed
def test_em_by_sharing_rows(seed):
    _, (table, guess), (e, m) = problem("em", seed, EN)
    a, b = (dict(zip(guess.header[1:], row, strict=True)) for row in numbers(guess))
    joints = [[math.prod(c[v] for v in row[1:]) / 2 for c in (a, b)] for row in table.rows]
    shares = [first / (first + second) for first, second in joints]
    c, [colour] = "AB".index(*asked(e, r"r₁\((.)")), asked(m, r"colour = (\w+)")
    count = sum(r for r, row in zip(shares, table.rows, strict=True) if colour in row)
    agrees(e, joints[0][c] / sum(joints[0]), no_evidence=joints[0][c])
    agrees(m, count / sum(shares), no_total=count, over_rows=count / 4)


@each_seed
def test_maxent_by_finite_differences(seed):
    _, (days, listed, _), (probability, gradient) = problem("maxent", seed, EN)
    weights = [weight for [weight] in numbers(listed)]
    i = [row[0] for row in listed.rows].index(*asked(gradient, r"weight of (\w+)"))

    def score(group, nudge=0):
        fired = [1, *group[:3]]
        return sum(f * w for f, w in zip(fired, weights, strict=True)) + nudge * fired[i]

    def likelihood(nudge):
        scores = ((score(group, nudge), *group[3:]) for group in numbers(days))
        return sum(yes * s - size * math.log(1 + math.exp(s)) for s, size, yes in scores)

    power = math.exp(score(numbers(days)[int(*asked(probability, r"G(\d)")) - 1]))
    slope = (likelihood(1e-5) - likelihood(-1e-5)) / 2e-5
    agrees(probability, power / (power + 1), no_z=power)
    agrees(gradient, slope, sign=-slope, averaged=slope / 14)


@each_seed
def test_separation_against_networkx(seed):
    _, [graph], questions = problem("separation", seed, EN)
    for question in questions:
        *seen, a, b = re.findall(r"\b[A-F]\b", question.prompt)
        right, wrong = ("yes", "no")[:: 1 if nx.is_d_separator(graph, a, b, set(seen)) else -1]
        assert question.answer.judge(right, EN).outcome == "right"
        assert "what you get if you" in question.answer.judge(wrong, EN).words


def test_each_misreading_of_a_graph_is_set_as_a_trap():
    verdicts = [q.answer for seed in SEEDS for q in problem("separation", seed, EN).questions]
    assert {(name, v.separated) for v in verdicts for name in v.mistakes} == {
        ("collider_passes", True),
        ("observed_passes", True),
        ("collider_blocks", False),
        ("descendant", False),
        ("one_trail", False),
    }


@each_seed
def test_cliques_by_trying_every_subset(seed):
    _, [graph], [question] = problem("cliques", seed, EN)
    subsets = (set(s) for size in range(1, 7) for s in combinations(graph, size))
    full = [s for s in subsets if all(graph.has_edge(*pair) for pair in combinations(s, 2))]
    typed = " ".join("".join(s) for s in full if not any(s < other for other in full))
    assert question.answer.judge(typed, EN).outcome == "right"


@each_seed
def test_z_by_listing(seed):
    _, (_, *tables), (z, probability) = problem("z", seed, EN)

    def weight(values):
        at = dict(zip("ABC", map(int, values), strict=True))
        return math.prod(numbers(t)[at[t.rows[0][0][0]]][at[t.header[1][0]]] for t in tables)

    every = [weight(values) for values in product((0, 1), repeat=3)]
    one = weight(asked(probability, r"A = (.), B = (.), C = (.)"))
    agrees(z, sum(every), best_only=max(every))
    agrees(probability, one / sum(every), no_z=one)
    assert z.answer.judge(str(sum(every) + 1), EN).outcome == "wrong"


def boxes(drawn, transposed=False, emissions=True):
    start, moves, emitted = ([[*map(math.log, r)] for r in numbers(g)] for g in drawn.givens[:3])
    balls = [int(ball == "white") for ball in re.findall("red|white", drawn.statement)]
    moves = list(zip(*moves, strict=True)) if transposed else moves
    node = [[row[ball] * emissions for row in emitted] for ball in balls]
    return Enumeration([first for [first] in start], node, [moves] * 2, [0, 0])


def path_in(question, labels="AB"):
    return tuple(map(labels.index, asked(question, r"y = \((.), (.), (.)\)")))


def cell_in(question):
    t, state = asked(question, r"([₁₂₃])\(([AB])\)")
    return "₁₂₃".index(t), "AB".index(state)


@each_seed
def test_a_path_of_the_hmm(seed):
    drawn = problem("hmm", seed, EN)
    [question] = drawn.questions
    right, transposed, silent = (
        math.exp(boxes(drawn, *how).scores[path_in(question)])
        for how in ((), (True,), (False, False))
    )
    agrees(question, right, transposed=transposed, no_emissions=silent)


@pytest.mark.parametrize("seed", sorted({*SEEDS, TIED_SEED}))
def test_viterbi_by_listing(seed):
    drawn = problem("viterbi", seed, EN)
    (cell, path), listed = drawn.questions, boxes(drawn)
    t, j = cell_in(cell)
    agrees(
        cell,
        math.exp(listed.into(max)[t][j]),
        summed=listed.into(lambda scores: sum(map(math.exp, scores)))[t][j],
        no_emission=math.exp(listed.into(max)[t][j] - listed.node[t][j]),
        transposed=math.exp(boxes(drawn, transposed=True).into(max)[t][j]),
    )
    top = max(listed.scores.values())
    best = {each for each, score in listed.scores.items() if score > top - 1e-9}
    for each in listed.scores:
        outcome = path.answer.judge(" ".join("AB"[j] for j in each), EN).outcome
        assert outcome == ("right" if each in best else "wrong")
    assert len(best) > 1 or seed != TIED_SEED


@each_seed
def test_forward_backward_by_listing(seed):
    drawn = problem("forward-backward", seed, EN)
    (alpha, beta, marginal), listed, turned = drawn.questions, boxes(drawn), boxes(drawn, True)
    t, j = cell_in(alpha)
    summed = listed.into(lambda scores: sum(map(math.exp, scores)))[t][j]
    agrees(alpha, summed, maxed=math.exp(listed.into(max)[t][j]))
    t, j = cell_in(beta)
    agrees(beta, math.exp(listed.log_beta()[t][j]), transposed=math.exp(turned.log_beta()[t][j]))
    gamma = listed.probability(*cell_in(marginal))
    agrees(marginal, gamma, no_evidence=gamma * math.exp(listed.log_z))


@each_seed
def test_baum_welch_by_listing(seed):
    drawn = problem("baum-welch", seed, EN)
    (emissions, estimate, moves), listed = drawn.questions, boxes(drawn)
    gamma = [listed.probability(t, 0) for t in range(3)]
    balls = re.findall("red|white", drawn.statement)
    red = sum(g for g, ball in zip(gamma, balls, strict=True) if ball == "red")
    move = [*map("AB".index, asked(moves, "from (.) to (.)"))]
    xi = [listed.probability(t, *move) for t in (0, 1)]
    agrees(emissions, red, every_position=sum(gamma))
    agrees(estimate, red / sum(gamma), over_length=red / 3)
    agrees(moves, sum(xi), first_gap=xi[0], no_evidence=sum(xi) * math.exp(listed.log_z))
    alpha, beta = map(numbers, drawn.givens[3:])
    given = [a * b / math.exp(listed.log_z) for a, b in zip(alpha[0], beta[0], strict=True)]
    assert given == pytest.approx(gamma, rel=1e-3)


@each_seed
def test_the_memm_by_softmax(seed):
    _, (*tables, _), (local, whole) = problem("memm", seed, EN)
    scores, path = [*map(numbers, tables)], path_in(whole)

    def softmax(t, i, j):
        return math.exp(scores[t][i][j]) / sum(map(math.exp, scores[t][i]))

    t, j, i = asked(local, r"y(.) = (.) \| y. = (.)")
    t, i, j = "₁₂₃".index(t), "AB".index(i), "AB".index(j)
    agrees(local, softmax(t, i, j), no_z=math.exp(scores[t][i][j]))
    listed = Enumeration(scores[0][0], [[0, 0]] * 3, scores[1:], [0, 0])
    right = math.prod(map(softmax, range(3), (0, *path), path))
    agrees(whole, right, **{"global": listed.probability(0, *path)})


@each_seed
def test_the_crf_by_listing(seed):
    _, (table, _), (score, z) = problem("crf", seed, EN)

    def total(path, order=1):
        spelled = "".join("12"[j] for j in path)
        return sum(
            read(weight) * spelled[: int(t)].endswith("".join(re.findall("[12]", when))[::order])
            for _, when, where, weight in table.rows
            for t in where.split(",")
        )

    every = [total(path) for path in product((0, 1), repeat=3)]
    agrees(score, total(path_in(score, "12")), transposed=total(path_in(score, "12"), -1))
    agrees(z, sum(map(math.exp, every)), maxed=math.exp(max(every)), no_exp=sum(every))


def answers(seed, text):
    return {k: [q.answer.spell(text) for q in problem(k, seed, text).questions] for k in KINDS}


def test_a_seed_keeps_its_problems():
    """Teachers set homework by seed. If this fails, undo the change: do not edit these values."""
    assert answers(1, EN) == {
        "naive-bayes": ["0.25", "0.641"],
        "em": ["0.7714", "0.8427"],
        "maxent": ["0.7311", "−0.7311"],
        "separation": ["Yes, d-separated", "No, a trail is open", "Yes, d-separated"],
        "cliques": ["ACD, ACE, BC"],
        "z": ["56", "0.3571"],
        "hmm": ["0.06003"],
        "viterbi": ["0.028", "(A, B, A)"],
        "forward-backward": ["0.0912", "0.1224", "0.4496"],
        "baum-welch": ["0.9612", "0.7209", "0.7256"],
        "memm": ["0.3775", "0.05077"],
        "crf": ["3.5", "79.59"],
    }
    assert zlib.crc32(json.dumps([answers(seed, EN) for seed in SEEDS]).encode()) == 3140909657


@each_kind
def test_both_languages_set_the_same_problem(kind):
    for english, chinese in zip(*(problem(kind, 2, t).questions for t in (EN, ZH)), strict=True):
        assert english.name == chinese.name
        assert isinstance(english.answer, Cliques) or english.answer == chinese.answer
        assert english.answer.wrong_answers(EN) == chinese.answer.wrong_answers(EN)


@each_kind
def test_the_key_adds_up_and_its_mistakes_are_the_ones_named(kind):
    for question in (q for seed in SEEDS for q in problem(kind, seed, EN).questions):
        answer, lines = question.answer, [w for w in question.working if isinstance(w, Line)]
        redone = Replay(Scene({}, "", [], [Step(Note("key", lines))])).check()
        if isinstance(answer, Number):
            assert redone and answer.spell(EN) in [line.slots[-1] for line in lines if line.slots]
        for name, typed in (
            {} if isinstance(answer, Verdict) else answer.wrong_answers(EN)
        ).items():
            outcome, words = answer.judge(typed, EN)
            assert outcome == "wrong" and EN(f"practice.mistakes.{name}") in words


def shown_at(place):
    """The scene's note at the place's step, and the text of each mark that is in view by then."""
    scene, texts, styles = place.build(), {}, {}
    for change in [*scene.marks, *(c for s in scene.steps[: place.step + 1] for c in s.changes)]:
        texts.update(zip(change.marks, change.text or (), strict=False))
        styles.update({} if change.style is None else dict.fromkeys(change.marks, change.style))
    visible = {mark: text for mark, text in texts.items() if styles.get(mark) != "pending"}
    return scene.steps[place.step].note, visible, styles


@each_kind
@pytest.mark.parametrize("seed", [2, 3])
def test_show_me_opens_on_the_answer(kind, seed):
    for question in problem(kind, seed, EN).questions:
        answer, place = question.answer, question.place
        note, visible, styles = shown_at(place)
        if isinstance(answer, Verdict):
            assert bool(re.search(r"\b0 of \d", note.caption)) == answer.separated
            assert re.search(r"\d of \d", note.caption)
        elif isinstance(answer, Path):
            chosen = sorted(mark for mark, style in styles.items() if style == "chosen")
            assert "".join("AB"[int(mark[-1])] for mark in chosen) in answer.best
        elif isinstance(answer, Cliques):
            named = (re.findall("[A-F]", slot.text) for slot in note.lines[0].slots)
            assert sorted("".join(sorted(nodes)) for nodes in named) == answer.maximal
        else:
            is_z = (kind, question.name) == ("crf", "z")  # a sum that has no mark of its own
            shown = note.lines[0].slots[-1] if is_z else visible[place.mark]
            assert read(shown) == pytest.approx(
                answer.value, rel=5e-3, abs=5e-4 * (kind == "maxent")
            )


@each_kind
def test_a_lesson_builds_the_problem_from_its_link(kind):
    places = {q.place.scene: q.place for q in problem(kind, 2, ZH).questions}
    for place in places.values():
        page, _, query = place.link("zh").address().partition("?")
        opened = open_page(page, **dict(parse_qsl(query)))
        assert scene_on(opened) == json.loads(encode(place.build(), ZH))


def test_every_lesson_has_a_problem():
    assert {problem(kind, 1, EN).questions[0].place.page for kind in KINDS} == set(LESSONS)


@pytest.mark.parametrize(
    ("typed", "feedback"),
    [
        ("3/8", "Right"),
        ("37.5%", "Right"),
        ("０．３７５", "Right"),
        ("3.75×10⁻¹", "Right"),
        ("3.75 x 10^-1", "Right"),
        ("0.37875", "Right"),
        ("0.379", "Close"),
        ("0.6", "forget to divide by Z"),
        ("0.9", "not one of the usual"),
        ("3/0", "cannot be read"),
        ("<b>", "cannot be read"),
    ],
)
def test_numbers_as_they_are_typed(typed, feedback):
    assert feedback in Number(0.375, {"no_z": 0.6}).judge(typed, EN).words


def test_a_tiny_answer_is_printed_as_it_could_be_typed():
    assert Number(6.48e-5, {}).spell(EN) == "0.0000648"


def test_a_draw_is_unfair_if_a_mistake_could_pass_for_another_value():
    assert Number(0.5, {"no_z": 0.6, "sign": -0.5}).fair
    assert not Number(0.5, {"no_z": 0.508}).fair
    assert not Number(0.5, {"no_z": 0.6, "sign": 0.61}).fair
    assert not Number(0.0, {"no_z": 0.0}, EXACT).fair


@pytest.mark.parametrize(
    ("typed", "feedback"),
    [
        ("aba", "tie"),
        ("B → B → A", "tie"),
        ("（Ａ，Ｂ，Ａ）", "tie"),
        ("A A A", "never look back"),
        ("B B B", "not one of the usual"),
        ("A B", "is 3 labels"),
        ("A B C", "is 3 labels"),
    ],
)
def test_paths_as_they_are_typed(typed, feedback):
    assert feedback in Path("AB", ["ABA", "BBA"], {"greedy": "AAA"}).judge(typed, EN).words


@pytest.mark.parametrize(
    ("typed", "feedback"),
    [
        ("dc bca", "Right"),
        ("A B C，C D", "Right"),
        ("A,B,C; C,D", "Right"),
        ("{A, B, C}, {C, D}", "Right"),
        ("AB, AC, BC, CD", "every edge"),
        ("ABC", "only the largest"),
        ("ABC, BCD", "no edge joins B and D"),
        ("ABC, AB, CD", "AB is a clique, but"),
        ("CD", "has 1 more"),
        ("ABC, CX", "letters from A, B, C, D"),
        (",", "letters from A, B, C, D"),
    ],
)
def test_cliques_as_they_are_typed(typed, feedback):
    assert (
        feedback in Cliques(nx.Graph(map(tuple, ["AB", "AC", "BC", "CD"]))).judge(typed, EN).words
    )


@pytest.mark.parametrize("text", [EN, ZH])
def test_the_sheet_asks_and_only_the_key_answers(text):
    sheet, key = sheet_html(1, text), key_html(1, text)
    for question in (q for kind in KINDS for q in problem(kind, 1, text).questions):
        answer = escape(text("practice.answer", answer=question.answer.spell(text)))
        assert escape(question.prompt) in sheet and escape(question.prompt) in key
        assert answer in key and answer not in sheet
    assert answers(1, text)["crf"][1] not in sheet
    for page in sheet, key:
        assert page.count("<svg") == 3 and "<math" in page and "sv-slot" not in page
        assert not re.search(r'<script|src=|url\(|@import|href="(?!data:)', page)


def test_a_link_restores_a_seed_and_its_answers():
    choices = {"seed.practice": 2, "answer.2.z.z": answers(2, EN)["z"][0]}
    query = Link("practice", "z", "en", choices=choices).address().partition("?")[2]
    page = open_page("practice", **dict(parse_qsl(query)))
    assert sum("sv-right" in block.value for block in page.markdown) == 1
    page.number_input("seed.practice-en").set_value(3).run()
    assert [box.value for box in page.text_input] == ["", ""]
