"""Label bias on Lafferty's two words: both models trained alike, and his experiment rerun."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from seqviz.core import batch_paths, crf, label_bias, linear, memm
from seqviz.core.arrays import Floats, Ints
from seqviz.core.label_bias import BRANCHES, LABELS, LETTERS
from seqviz.figures.bars import Segment, Series, Stack, stacks_figure
from seqviz.figures.branches import branches_figure
from seqviz.figures.lattice import cell
from seqviz.lessons import Text
from seqviz.scenes.chain.linear_view import CRFChain, LinearChain, MEMMChain
from seqviz.scenes.chain.marginals import BETA, marginal_marks, sweep_marks
from seqviz.scenes.chain.view import Display
from seqviz.scenes.chain.weights import Weights
from seqviz.scenes.compose import prefixed
from seqviz.scenes.notation import Scale
from seqviz.scenes.numerals import number, percent, whole
from seqviz.scenes.scene import (
    Change,
    Line,
    Link,
    Note,
    Panel,
    Picture,
    Scene,
    Slot,
    Step,
    Table,
    Term,
    draw,
    notes_by_mark,
)
from seqviz.taggers import PENALTY

MODELS = ("memm", "crf")
TRAINING_WORDS, TEST_WORDS = 2000, 500

_WORDS = ("rib", "rob")


def _train(model: str, data: linear.Labelled) -> tuple[Floats, Floats]:
    loss = memm.loss if model == "memm" else crf.loss
    *_, last = linear.fit(loss, data, PENALTY, label_bias.forbidden(), 1e-10)
    state, moves = linear.split(last.weights)
    return state, moves + label_bias.forbidden()


def _weights(state: Floats, moves: Floats, word: Sequence[str]) -> Weights:
    return Weights(
        LABELS, [0, 1, 0, 1, 2], [{letter: state[LETTERS.index(letter)]} for letter in word], moves
    )


@lru_cache(maxsize=16)
def chain_for(model: str, counts: tuple[int, int], word: str, text: Text) -> LinearChain:
    weigh = partial(_weights, *_train(model, label_bias.clean(counts)))
    return (MEMMChain if model == "memm" else CRFChain)(weigh, word, Display(text, Scale()))


def bias_scene(counts: tuple[int, int], letter: str, text: Text) -> Scene:
    words = {"first": "rib", "second": f"r{letter}b"}
    parts = {
        f"{model}{which}": prefixed(
            _branches(chain_for(model, counts, word, text), model), model + which
        )
        for which, word in words.items()
        for model in MODELS
    }
    panels = {name: panel for part in parts.values() for name, panel in part.panels.items()}

    def moved(model: str) -> Line:
        terms = [Term(f"{model}{which}-{cell(0, 0)}") for which in words]
        return Line(r"P(y_1 = #):\; # \to #", [LABELS[0], *terms])

    def show(name: str, key: str, lines: Sequence[Line]) -> Step:
        caption = text(
            f"bias.{key}", rib=counts[0], rob=counts[1], word=words["second"], letter=letter
        )
        return Step(Note(caption, lines, [f"{name}-{cell(0, 0)}"]), parts[name].steps[0].changes)

    local = parts["memmsecond"].steps
    steps = [
        show("memmfirst", "memm_rib", parts["memmfirst"].steps[0].note.lines),
        show("crffirst", "crf_rib", parts["crffirst"].steps[0].note.lines),
        show("memmsecond", "memm_rob", [moved("memm")]),
        show("crfsecond", "crf_rob", [moved("crf")]),
        local[1],
        local[2],
        parts["crfsecond"].steps[2],
    ]
    grid = '"memmfirst-graph crffirst-graph note" 1fr "memmsecond-graph crfsecond-graph note" 1fr'
    return Scene(
        panels, grid + " / 1fr 1fr 1fr", [c for part in parts.values() for c in part.marks], steps
    )


def _branches(chain: LinearChain, model: str) -> Scene:
    """One model on one word, in three steps: its marginals, its second moves, and its beta."""
    text, lattice = chain.text, chain.lattice
    cells = list(
        dict.fromkeys((t, j) for branch in BRANCHES.tolist() for t, j in enumerate(branch))
    )
    edges = [(t, i, j) for branch in BRANCHES.tolist() for t, (i, j) in enumerate(pairwise(branch))]
    flows = [
        Link(cell(t, i), cell(t + 1, j), "weight", float(lattice.edge_marginals[t, i, j]))
        for t, i, j in edges
    ]
    names = [cell(*at) for at in cells]
    products = [
        chain.product(branch, chain.scale.show(score)) for branch, score in _branch_scores(chain)
    ]

    marks = [*sweep_marks(chain), marginal_marks(chain)._replace(style="pending")]
    explained = notes_by_mark(marks)
    seconds = []
    for i, j, _ in BRANCHES.tolist():
        latex, slots, _ = explained[str(chain.move(0, i, j).mark)].lines[-1]
        seconds.append(Line(rf"# \; & {latex}", [chain.label(i), *slots]))
    betas = [Line(r"\beta_1(#) = #", [chain.label(j), Term(BETA(0, j))]) for j in (0, 1)]
    steps = [
        Step(Note(model, products), [Change(names, style=""), draw("flow", flows)]),
        Step(
            Note(
                text("bias.conserved"),
                seconds,
                lit=[cell(1, 2), cell(1, 3)],
            )
        ),
        Step(Note(text(f"bias.beta_{model}"), betas, lit=[cell(0, 0), cell(0, 1)])),
    ]
    figure = branches_figure(chain.words, BRANCHES.tolist(), chain.series(range(chain.size)))
    return Scene({"graph": Picture(text(f"graphs.models.{model}.name"), figure)}, "", marks, steps)


def _branch_scores(chain: LinearChain) -> list[tuple[list[int], float]]:
    found = {tuple(path.labels): path.score for path in chain.lattice.k_best(2)}
    return [(branch, found[tuple(LABELS[j] for j in branch)]) for branch in BRANCHES.tolist()]


def experiment_scene(rib_share: float, seed: int, text: Text) -> Scene:
    """Sample noisy words, train both models, and count the test words put on the wrong branch."""
    generator = np.random.default_rng(seed)
    data = label_bias.corpus(*label_bias.noisy(TRAINING_WORDS, rib_share, generator))
    truth, letters = label_bias.noisy(TEST_WORDS, rib_share, generator)
    guesses = {model: _decode(model, _train(model, data), letters) for model in MODELS}
    kinds, first, sizes = np.unique(
        np.c_[truth, letters], axis=0, return_index=True, return_counts=True
    )
    rows: list[list[Slot]] = [
        [
            "".join(LETTERS[v] for v in kinds[k, 1:]),
            _WORDS[kinds[k, 0]],
            str(sizes[k]),
            *(Term(f"{model}:{k}") for model in MODELS),
        ]
        for k in np.argsort(-sizes, kind="stable")
    ]
    sampled = text("experiment.sample", train=whole(TRAINING_WORDS), test=TEST_WORDS)
    steps = [Step(Note(sampled, [Line(r"\dfrac{29}{32} = #", [number(label_bias.FAITHFUL)])]))]
    steps += [_tested(model, guessed, truth, first, text) for model, guessed in guesses.items()]
    header = [text(f"experiment.{name}") for name in ("seen", "truth", "count")] + ["MEMM", "CRF"]
    panels: dict[str, Panel] = {
        "words": Table(text("experiment.words"), header, rows),
        "errors": _errors({m: float(np.mean(g != truth)) for m, g in guesses.items()}, text),
    }
    bars = Change([f"{m}-{part}" for m in MODELS for part in ("wrong", "right")], style="pending")
    return Scene(panels, '"words errors" 1fr "words note" 1.3fr / 2fr 2.6fr', [bars], steps)


def _tested(model: str, guessed: Ints, truth: Ints, first: Ints, text: Text) -> Step:
    """`first` holds a test word for each row of the table."""
    wrong, cells = guessed != truth, [f"{model}:{k}" for k in range(len(first))]
    verdicts = [("✗ " if wrong[n] else "✓ ") + _WORDS[guessed[n]] for n in first]
    line = Line(r"# \div # = #", [str(wrong.sum()), str(TEST_WORDS), Term(f"{model}-wrong")])
    lit = np.compress(wrong[first], cells).tolist()
    note = Note(text(f"experiment.{model}"), [line], [f"{model}-wrong"], lit)
    shares = [percent(wrong.mean()), percent(1 - wrong.mean())]
    bar = Change([f"{model}-wrong", f"{model}-right"], shares, note=[note] * 2, style="")
    return Step(note, [bar, Change(cells, verdicts)])


def _errors(shares: dict[str, float], text: Text) -> Picture:
    """Each error stands beside its bar, since a small one has no room inside."""
    stacks = [
        Stack(
            model.upper(),
            [Segment(f"{model}-right", 1 - share, 2), Segment(f"{model}-wrong", share, 1)],
            remark=f"{model}-wrong",
        )
        for model, share in shares.items()
    ]
    legend = [Series(text("experiment.right"), 2), Series(text("experiment.wrong"), 1)]
    figure = stacks_figure(stacks, legend, 115, least=400, width=400)
    return Picture(text("experiment.errors"), figure)


def _decode(model: str, weights: tuple[Floats, Floats], letters: Ints) -> Ints:
    """The branch of each word's best path."""
    state, moves = weights
    node, lengths = state[letters.ravel()], np.full(len(letters), 3)
    scores = (
        memm.for_decoding(node, moves, lengths) if model == "memm" else linear.globally(node, moves)
    )
    return batch_paths.best_paths(scores, lengths)[0][::3]
