"""The three questions that one can ask of an HMM, each answered in a picture of its own."""

from dataclasses import replace
from itertools import pairwise

from seqviz.figures import theme
from seqviz.figures.lattice import Size, cell
from seqviz.scenes.chain.fill import forward_scene, viterbi_scene
from seqviz.scenes.chain.hmm_view import HMMChain
from seqviz.scenes.climbs import climb_chart, likelihood_text
from seqviz.scenes.compose import prefixed
from seqviz.scenes.numerals import from_log, whole
from seqviz.scenes.scene import Change, Line, Link, Note, Picture, Scene, Slot, Step, Term, draw

_ROUNDS = 8
_SIZE = Size(385, 300, gap=22)
_GRID = '"likelihood-lattice decoding-lattice learning-curve" 3fr "note note note" 1fr'


def questions_scene(chain: HMMChain) -> Scene:
    """Of a chain that shows plain probabilities."""
    answers = {"likelihood": _likelihood, "decoding": _decoding, "learning": _learning}
    parts = {name: prefixed(answer(chain), name) for name, answer in answers.items()}
    return Scene(
        {
            area: panel._replace(title=chain.text(f"questions.{name}_title"))
            for name, part in parts.items()
            for area, panel in part.panels.items()
        },
        _GRID + " / 1.55fr 1.55fr 1fr",
        [change for part in parts.values() for change in part.marks],
        [step for part in parts.values() for step in part.steps],
    )


def _at_once(filling: Scene, note: Note) -> Scene:
    """The lattice alone, filled in one step."""
    changes = [change for step in filling.steps for change in step.changes]
    panels = {"lattice": filling.panels["lattice"]}
    return replace(filling, panels=panels, steps=[Step(note, changes)])


def _likelihood(chain: HMMChain) -> Scene:
    last = chain.length - 1
    ends = [[Term(cell(last, j)), *filter(None, [chain.stop(j)])] for j in range(chain.size)]
    latex = " & {}+ ".join(r" \times ".join("#" * len(end)) for end in ends)
    slots: list[Slot] = [*(term for end in ends for term in end), from_log(chain.lattice.log_z)]
    note = Note(
        chain.text("questions.likelihood", count=whole(chain.size**chain.length)),
        [Line(rf"P(x) = \sum_y P(x, y) & {{}}= {latex} & {{}}= #", slots)],
    )
    return _at_once(forward_scene(chain, _SIZE), note)


def _decoding(chain: HMMChain) -> Scene:
    best = chain.lattice.best_indices
    latex, slots, _ = chain.product(best, from_log(chain.lattice.best_score))
    note = Note(
        chain.text("questions.decoding", path=chain.spell(best)),
        [Line(rf"\max_y P(x, y) = {latex}", slots)],
    )
    return _at_once(viterbi_scene(chain, _SIZE), note)


def _learning(chain: HMMChain) -> Scene:
    text, rounds = chain.text, list(chain.hmm.baum_welch([chain.words], _ROUNDS))
    points, ys = [f"round:{s.iteration}" for s in rounds], [s.log_likelihood for s in rounds]
    chart = climb_chart((245, 290), len(rounds), ys, text)
    chart.points(range(len(ys)), ys, theme.INK, points)
    notes = [
        Note(
            text("welch.likelihood", rounds=i),
            [Line(r"\ell = \ln # = #", [from_log(ys[i], 7), likelihood_text(rounds[i])])],
            [point],
        )
        for i, point in enumerate(points)
    ]
    rise = Line(r"P(x):\; # \to # \to \cdots \to #", [Term(points[i]) for i in (0, 1, -1)])
    climb = draw("climb", [Link(a, b, "curve") for a, b in pairwise(points)])
    note = Note(text("questions.learning", rounds=_ROUNDS), [rise])
    marks = [Change(points, [*map(from_log, ys)], note=notes, style="gone")]
    steps = [Step(note, [Change(points, style=""), climb])]
    return Scene({"curve": Picture("", chart.figure())}, "", marks, steps)
