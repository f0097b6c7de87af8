"""Which written features fire on a path, and three forms of that path's score."""

from seqviz.data.feature_draft import FeatureDraft
from seqviz.figures.lattice import cell
from seqviz.figures.matrices import entry
from seqviz.lessons import Text
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.marginals import marginals_scene
from seqviz.scenes.crf.matrices import matrix_marks, matrix_tables
from seqviz.scenes.crf.written import Picked, Scored, chain_of
from seqviz.scenes.notation import product_line, sum_line
from seqviz.scenes.numerals import from_log, short
from seqviz.scenes.scene import (
    Line,
    Note,
    Scene,
    Slot,
    Step,
    Term,
)

_PARAMETRIC = r"\sum_{i, k} \lambda_k t_k(y_{i-1}, y_i, x, i) + \sum_{i, l} \mu_l s_l(y_i, x, i)"
_SIMPLIFIED = r"w \cdot F(y, x) = \sum_k w_k f_k(y, x)"


def decoding_scene(draft: FeatureDraft, text: Text) -> Scene:
    """In logs, where a path's score is the plain sum of its weights."""
    return viterbi_scene(chain_of(draft, text, logs=True))


def heat_scene(draft: FeatureDraft, text: Text) -> Scene:
    return marginals_scene(chain_of(draft, text))


def features_scene(draft: FeatureDraft, picked: Picked, text: Text) -> Scene:
    scored = Scored(draft, picked, text)
    picture, marks, picks = scored.lattice(200)
    parts = [Term(f"part:{name}") for name in scored.features if scored.fired(name)]
    lines = [
        sum_line(parts, Term("score"), signed=scored.signed),
        Line(r"\exp(#) = #", [Term("score"), from_log(scored.score)]),
    ]
    beaten = scored.chain.lattice.best_score - scored.score > 1e-9
    verdict = text("crf_features.beaten" if beaten else "crf_features.best")
    path = scored.chain.spell(scored.path)
    total = Note(text("crf_features.score", path=path, verdict=verdict), lines)
    steps = [*(Step(scored.feature_note(name)) for name in scored.features), Step(total)]
    panels = {"grid": scored.grid(), "lattice": picture}
    return Scene(
        panels,
        '"grid lattice" 1fr "grid note" 1.05fr / 1.15fr 1fr',
        [*scored.marks(), *marks],
        steps,
        picks,
    )


def forms_scene(draft: FeatureDraft, picked: Picked, text: Text) -> Scene:
    scored = Scored(draft, picked, text)
    path, (picture, marks, picks) = scored.path, scored.lattice(150)
    matrices, entries = matrix_tables(scored), matrix_marks(scored)
    ends = [0, *path, 0]
    used = [Term(entry(t, ends[t], ends[t + 1])) for t in range(len(path) + 1)]
    weight = from_log(scored.score)

    def grid_cells(fired: list[tuple[str, int]]) -> list[str]:
        return [f"fires:{name},{t}" for name, t in fired]

    def summed(fired: list[tuple[str, int]], result: Slot) -> Line:
        return sum_line([Term(f"weight:{name}") for name, _ in fired], result, signed=scored.signed)

    by_position = sorted(scored.fired(), key=lambda pair: pair[1])
    counts = {
        "first": sum(n[0] == "t" for n in scored.features),
        "second": sum(n[0] == "s" for n in scored.features),
    }
    parts = [Term(f"part:{name}") for name in scored.features]
    steps = [
        Step(
            Note(
                text("forms_crf.parametric"),
                [Line(_PARAMETRIC, style="rule"), summed(by_position, Term("score"))],
                lit=grid_cells(by_position),
            )
        ),
        Step(
            Note(
                text("forms_crf.simplified", **counts),
                [
                    Line(_SIMPLIFIED, style="rule"),
                    sum_line(parts, Term("score"), signed=scored.signed),
                ],
                lit=[f"total:{n}" for n in scored.features],
            )
        ),
    ]
    for t, term in enumerate(used[:-1]):
        here = scored.fired(t=t)
        value = short(sum(scored.features[name].weight for name, _ in here))
        lines = [*[summed(here, value)] * (len(here) > 1), Line(r"\exp(#) = #", [value, term])]
        note = Note(
            text("forms_crf.column", t=t + 1),
            lines,
            [str(term.mark)],
            [*grid_cells(here), cell(t, path[t])],
        )
        steps.append(Step(note))
    lines = [product_line(used, weight), Line(r"\exp(#) = #", [Term("score"), weight])]
    steps.append(Step(Note(text("forms_crf.matrix"), lines)))
    panels = {"grid": scored.grid(), "lattice": picture, **matrices}
    beside, half = " ".join(["grid"] * ((len(matrices) + 1) // 2)), len(matrices) // 2
    grid = f'"{beside}{" lattice" * half}" 1.65fr "{beside}{" note" * half}" 1.6fr'
    grid += f' "{" ".join(matrices)}" 1fr / {"1fr " * len(matrices)}'
    return Scene(panels, grid, [*scored.marks(), *marks, entries], steps, picks)
