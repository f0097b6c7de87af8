"""A path of the reader's own, scored factor by factor."""

from collections.abc import Iterator, Sequence
from itertools import cycle, product

from seqviz.figures.lattice import cell, word
from seqviz.scenes.chain.hmm_view import HMMChain
from seqviz.scenes.chain.marginals import TOTAL, total_marks
from seqviz.scenes.chain.view import Chain, path_cells, path_links
from seqviz.scenes.scene import Change, Line, Link, Note, Scene, Step, Term, draw


def score_scene(chain: HMMChain, picked: Sequence[tuple[int, int]]) -> Scene:
    """`picked` holds (position, label) for each cell that was clicked, oldest first."""
    chosen, running, texts = dict(picked), 0.0, []
    unpicked = zip(range(chain.length), cycle(chain.shown))
    path = [chosen.get(t, j) % chain.size for t, j in unpicked]
    steps: list[Step] = []
    for n, (t, kind, factor, value) in enumerate(_draws(chain, path)):
        here, mark, running = cell(t, path[t]), f"running:{n}", running + value
        line = chain.multiplied([Term(f"running:{n - 1}"), factor], Term(mark))
        note = Note(
            chain.say(f"score.{kind}", t, path[t], previous=chain.chip(path[t - 1])),
            [line if n else Line("#", [factor])],
            [here],
            [word(t)] * (kind == "emit"),
            [Link(cell(t - 1, path[t - 1]), here, "flow")] * (kind == "move"),
        )
        texts.append(chain.scale.show(running))
        steps.append(Step(note, [Change([mark, here], texts[-1:] * 2, note=[note] * 2)]))

    steps.append(_verdict(chain, path, running, Term(mark)))
    grid, room = chain.layout
    picture = chain.picture(chain.text("score.title"), texts, room, sorted({*chain.shown, *path}))
    marks = [
        *_answers(chain),
        Change(path_cells(path), style="chosen"),
        draw("path", path_links(path, "path")),
    ]
    every = [cell(t, j) for t, j in product(range(chain.length), range(chain.size))]
    picks = sorted(set(every) - set(path_cells(path)))
    return Scene({"lattice": picture, **chain.tables()}, grid, marks, steps, picks)


def _draws(chain: HMMChain, path: list[int]) -> Iterator[tuple[int, str, Term, float]]:
    """Each draw that makes a path: its position, its kind, its factor, and that factor's log."""
    scores = chain.scores
    for t, j in enumerate(path):
        if t:
            yield t, "move", chain.move(t - 1, path[t - 1], j), scores.transition[path[t - 1], j]
        else:
            yield t, "start", chain.start(j), scores.start[j]
        yield t, "emit", chain.node(t, j), scores.node[t, j]
    if stop := chain.stop(j):
        yield t, "stop", stop, scores.stop[j]


def _answers(chain: Chain) -> list[Change]:
    """The sum over all paths, and the best of them."""
    path, best = chain.lattice.best_indices, chain.scale.show(chain.lattice.best_score)
    caption = chain.text("lattice.best", path=chain.spell(path))
    note = Note(caption, [chain.product(path, Term("best"))])
    return [*total_marks(chain), Change(["best"], [best], note=[note])]


def _verdict(chain: Chain, path: list[int], score: float, joint: Term) -> Step:
    scale, lattice = chain.scale, chain.lattice
    share = scale.show(score - lattice.log_z)
    lines = [
        scale.line(r"\val P(x, y) = #", joint),
        scale.line(r"\val P(y \mid x) & {}= # \over # & {}= #", joint, Term(TOTAL), share),
        scale.line(r"\max_y \val P(x, y) = #", Term("best")),
    ]
    key = "score.best" if lattice.best_score - score < 1e-9 else "score.beaten"
    return Step(Note(chain.text(key, path=chain.spell(path)), lines))
