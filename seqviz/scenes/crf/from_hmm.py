"""An HMM converted to a CRF: its logs as weights, and then the same paths and marginals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from seqviz.figures.lattice import Size, cell
from seqviz.lessons import Text
from seqviz.scenes.chain.marginals import TOTAL, marginal_marks, sweep_marks
from seqviz.scenes.chain.sources import ChainChoice
from seqviz.scenes.chain.view import Chain, path_links
from seqviz.scenes.compose import prefixed
from seqviz.scenes.numerals import from_log
from seqviz.scenes.scene import Change, Line, Note, Panel, Scene, Step, Term

_MODELS = ("hmm", "crf")
_HEIGHTS = {2: (1.05, 1.45), 3: (1.25, 1.45)}  # of the tables and the lattices, by states
_GRID = (
    '"hmm-moves hmm-nodes weight-moves weight-nodes" {}fr'
    ' "hmm-lattice hmm-lattice crf-lattice crf-lattice" {}fr'
    ' "note note note note" 1.05fr / 1fr 1fr 1fr 1fr'
)


def from_hmm_scene(choice: ChainChoice, text: Text) -> Scene:
    hmm, crf = (replace(choice, model=model).chain(text) for model in _MODELS)
    hmm.lattice.require_a_path()
    weights = replace(choice, model="crf", logs=True).chain(text)
    tables = {
        area: table._replace(title=text(f"from_hmm.{area}_table"))
        for area, table in weights.tables().items()
    }
    parts = [
        prefixed(_marginals(hmm, "hmm", hmm.tables()), "hmm"),
        prefixed(_marginals(crf, "crf", {}), "crf"),
        prefixed(Scene(tables, "", weights.table_marks(), []), "weight"),
    ]
    converted = _conversions(hmm, crf)
    totals = Line(r"P(x) = #, & \quad Z(x) = #", [Term(f"{name}-{TOTAL}") for name in _MODELS])
    steps = [
        *converted,
        Step(_one_path(hmm, crf)),
        Step(Note(text("from_hmm.total"), [totals])),
        *(_column(hmm, t, j) for t, j in enumerate(hmm.lattice.best_indices)),
    ]
    marks = [change for part in parts for change in part.marks]
    marks += [Change(step.changes[0].marks, style="pending") for step in converted]
    panels = {name: panel for part in parts for name, panel in part.panels.items()}
    return Scene(panels, _GRID.format(*_HEIGHTS.get(hmm.size, (1.1, 1.7))), marks, steps)


def _marginals(chain: Chain, name: str, tables: dict[str, Panel]) -> Scene:
    cells, title = marginal_marks(chain), chain.text("from_hmm.title", model=name.upper())
    picture = chain.picture(title, cells.text or (), Size(500, 160))
    marks = [*sweep_marks(chain), cells._replace(style="pending")]
    return Scene({"lattice": picture, **tables}, "", marks, [])


def _term(model: str, term: Term | None) -> Term:
    return Term(f"{model}-{term and term.mark}")


def _conversions(hmm: Chain, crf: Chain) -> list[Step]:
    """The moves' weights, and then the nodes'. A stop joins the last node."""
    labels, last = range(hmm.size), hmm.length - 1
    moves = {crf.start(j): [hmm.start(j)] for j in labels}
    moves |= {crf.move(0, *at): [hmm.move(0, *at)] for at in product(labels, labels)}
    nodes = {
        crf.node(t, j): list(filter(None, [hmm.node(t, j), hmm.stop(j) if t == last else None]))
        for t, j in product(range(hmm.length), labels)
    }

    def step(key: str, sources: Mapping[Any, Sequence[Term]]) -> Step:
        caption, notes = hmm.text(f"from_hmm.{key}"), []
        for target, terms in sources.items():
            weight, latex = _term("weight", target), " + ".join([r"\ln #"] * len(terms))
            line = Line(latex + " = #", [*(_term("hmm", term) for term in terms), weight])
            notes.append(Note(caption, [line], [str(weight.mark)]))
        change = Change([note.focus[0] for note in notes], note=notes, style="")
        return Step(notes[hmm.lattice.best_indices[0]], [change])

    return [step("moves", moves), step("nodes", nodes)]


def _one_path(hmm: Chain, crf: Chain) -> Note:
    """The best path: a product in one model, and exp of a sum in the other."""
    path, score = hmm.lattice.best_indices, hmm.lattice.best_score
    factors, weights = (chain.product(path, "").slots[:-1] for chain in (hmm, crf))
    lines = []
    for name, slots, latex in (
        ("hmm", factors, " & {}\\times ".join("#" * len(factors))),
        ("weight", weights, r"\exp(" + " & {}+ ".join(["(#)"] * len(weights)) + ")"),
    ):
        terms = [_term(name, slot) if isinstance(slot, Term) else slot for slot in slots]
        lines.append(Line(latex + " & {}= #", [*terms, from_log(score)]))
    links = [
        link._replace(start=f"{name}-{link.start}", end=f"{name}-{link.end}")
        for name, link in product(_MODELS, path_links(path, "flow"))
    ]
    return Note(hmm.text("from_hmm.path", path=hmm.spell(path)), lines, links=links)


def _column(chain: Chain, t: int, j: int) -> Step:
    column = [f"{name}-{cell(t, k)}" for name in _MODELS for k in chain.shown]
    both = [slot for name in _MODELS for slot in (name.upper(), Term(f"{name}-{cell(t, j)}"))]
    note = Note(chain.say("from_hmm.same", t, j), [Line(r"# \; # & \qquad # \; #", both)])
    return Step(note, [Change(column, style="")])
