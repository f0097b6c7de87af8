"""An HMM converted to a CRF, with the same marginals."""

from dataclasses import replace

from seqviz.figures.lattice import Size, cell
from seqviz.lessons import Text
from seqviz.scenes.chain.marginals import TOTAL, marginal_marks, sweep_marks
from seqviz.scenes.chain.sources import ChainChoice
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.compose import prefixed
from seqviz.scenes.scene import Change, Line, Note, Panel, Scene, Step, Term, notes_by_mark


def from_hmm_scene(choice: ChainChoice, text: Text) -> Scene:
    hmm, crf = (replace(choice, model=model).chain(text) for model in ("hmm", "crf"))
    hmm.lattice.require_a_path()
    parts = [
        prefixed(_marginals(chain, name), name) for name, chain in (("hmm", hmm), ("crf", crf))
    ]
    explained = notes_by_mark(parts[1].marks)
    j = hmm.lattice.best_indices[0]

    def converted(key: str, own: Term | None, other: Term | None) -> Step:
        source, target = (
            f"{name}-{term and term.mark}" for name, term in (("hmm", own), ("crf", other))
        )
        note = explained[target]
        return Step(note._replace(caption=text(f"from_hmm.{key}"), lit=[source]))

    steps = [
        converted("start", hmm.start(j), crf.start(j)),
        converted("emission", hmm.node(0, j), crf.node(0, j)),
    ]
    totals = Line(
        "P(x) = #, & \\quad Z(x) = #", [Term(f"{name}-{TOTAL}") for name in ("hmm", "crf")]
    )
    steps.append(Step(Note(text("from_hmm.total"), [totals])))
    for t, j in enumerate(hmm.lattice.best_indices):
        column = [f"{name}-{cell(t, k)}" for name in ("hmm", "crf") for k in hmm.shown]
        both = [
            Line("# & #", [name.upper(), Term(f"{name}-{cell(t, j)}")], "row")
            for name in ("hmm", "crf")
        ]
        steps.append(Step(Note(hmm.say("from_hmm.same", t, j), both), [Change(column, style="")]))
    panels = {name: panel for part in parts for name, panel in part.panels.items()}
    grid = (
        '"hmm-lattice hmm-moves hmm-nodes note" 1fr "crf-lattice crf-moves crf-nodes note" 1fr'
        " / 1.8fr 1fr 1fr 1.2fr"
    )
    return Scene(panels, grid, [change for part in parts for change in part.marks], steps)


def _marginals(chain: Chain, name: str) -> Scene:
    cells = marginal_marks(chain)
    picture = chain.picture(
        chain.text("from_hmm.title", model=name.upper()),
        cells.text or (),
        Size(350, 190, gap=8, heat=True),
    )
    panels: dict[str, Panel] = {"lattice": picture, **chain.tables()}
    return Scene(panels, "", [*sweep_marks(chain), cells._replace(style="pending")], [])
