"""Where each number in a run of EM came from.

These notes hold no values, only marks, so one note serves every iteration.
"""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from seqviz.core.arrays import Bools
from seqviz.scenes.class_tables import count, ratio, theta
from seqviz.scenes.em.run import Round, Run, share
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, whole
from seqviz.scenes.scene import Line, Note, Slot, Term

JOINT_RULE = Line(r"P(c, x) = P(c) \times \prod_j P_j(x_j \mid c)", style="rule")

_MOST_TERMS = 8


def guess_note(run: Run, mark: str) -> Note:
    return Note(run.text("em.guessed"), [Line("#", [Term(mark)])], [mark])


def joint_line(run: Run, n: int, c: int) -> Line:
    """Factors of the form 1 - p come last, so that many rows share one formula."""
    columns = [k for k in run.rows.cells[n].tolist() if k >= 0]
    direct = [run.thetas[c][k] for k in columns if k not in run.stand_ins]
    others = [run.thetas[c][k] for k in columns if k in run.stand_ins]
    factors = r" & {}\times #" * len(direct) + r" & {}\times (1 - #)" * len(others)
    slots = [run.label(c), Term(f"prior:{c}"), *direct, *others, Term(f"joint:{n},{c}")]
    return Line(f"P(#, x) = #{factors} & {{}}= #", slots)


def joint_note(run: Run, n: int, c: int) -> Note:
    caption = run.text("em.joint", row=n + 1, name=run.classes[c])
    return Note(caption, [JOINT_RULE, joint_line(run, n, c)], [share(n, c)])


def evidence_note(run: Run, n: int) -> Note:
    joints = [Term(f"joint:{n},{c}") for c in range(len(run.classes))]
    if n in run.held:
        return Note(
            run.text("em.evidence_held", row=n + 1), [Line(", & ".join("#" * len(joints)), joints)]
        )
    line = sum_line(joints, Term(f"evidence:{n}"), "P(x)")
    return Note(run.text("em.evidence", row=n + 1), [line])


def share_lines(run: Run, n: int, c: int) -> list[Line]:
    """Bayes' rule. With few features, the products come first."""
    classes = range(len(run.classes))
    joint, result = Term(f"joint:{n},{c}"), Term(share(n, c))
    if n in run.held:
        products = [joint_line(run, n, k) for k in classes if run.held[n] == "hard"]
        return [*products, Line("r_{#}(#) = #", [str(n + 1), run.label(c), result])]
    if len(classes) > 2:
        below, slots = "#", [Term(f"evidence:{n}")]
    else:
        below, slots = " + ".join("#" * len(classes)), [Term(f"joint:{n},{k}") for k in classes]
    latex = rf"r_{{#}}(#) = \dfrac{{P(#, x)}}{{P(x)}} & {{}}= \dfrac{{#}}{{{below}}} & {{}}= #"
    bayes = Line(latex, [str(n + 1), run.label(c), run.label(c), joint, *slots, result])
    if run.rows.cells.shape[1] <= _MOST_TERMS and len(classes) <= 3:
        return [*(joint_line(run, n, k) for k in classes), bayes]
    return [bayes, JOINT_RULE]


def share_note(run: Run, n: int, c: int) -> Note:
    caption = run.text(
        f"em.share_{run.held[n]}" if n in run.held else "em.share", row=n + 1, name=run.classes[c]
    )
    return Note(caption, share_lines(run, n, c), [share(n, c)])


def _first_rows(run: Run) -> Sequence[int]:
    return run.shown_rows[: _MOST_TERMS if len(run.rows) <= _MOST_TERMS else 2]


def evidence_rows(run: Run) -> list[int]:
    """The rows whose P(x) some formula uses. With two classes, Bayes' rule spells out the sum."""
    return list(run.shown_rows if len(run.classes) > 2 else _first_rows(run))


def likelihood_line(run: Run, step: Round) -> Line:
    rows = _first_rows(run)
    logs = " & {}+ ".join([r"\ln #"] * len(rows)) + r" & {}+ \cdots" * (len(rows) < len(run.rows))
    slots = [*(Term(f"evidence:{n}") for n in rows), Term(f"likelihood:{step.iteration}")]
    return Line(rf"\ell = {logs} & {{}}= #", slots)


def likelihood_note(run: Run, step: Round) -> Note:
    caption = run.text("em.likelihood_at", iteration=step.iteration, rows=whole(len(run.rows)))
    lines = [Line(r"\ell = \sum_n \ln P(x_n)", style="rule"), likelihood_line(run, step)]
    return Note(caption, lines, [f"likelihood:{step.iteration}"])


def objective_note(run: Run, step: Round) -> Note:
    mark, prior = f"objective:{step.iteration}", fixed(step.objective - step.log_likelihood, 4)
    slots: list[Slot] = [Term(f"likelihood:{step.iteration}"), prior, Term(mark)]
    line = Line(r"\ell + \lambda \sum \ln P_j(v \mid c) & {}= # + (#) = #", slots)
    return Note(run.text("em.objective"), [line], [mark])


def _shares_line(run: Run, c: int, counted: Bools, result: str) -> Line:
    """The shares in class c of the rows that count, as far as there is room to list them."""
    total = int(counted.sum())
    listed = [*islice(filter(counted.item, run.shown_rows), total if total <= _MOST_TERMS else 3)]
    slots: list[Slot] = [Term(share(n, c)) for n in listed]
    if len(listed) < total:
        slots.append(run.text("em.more_rows", count=whole(total - len(listed))))
    return sum_line(slots, Term(result))


def count_line(run: Run, c: int, column: int) -> Line:
    return _shares_line(run, c, run.rows.cells[:, run.feature[column]] == column, count(c, column))


def count_note(run: Run, c: int, column: int) -> Note:
    caption = run.text("em.count", value=run.shown_columns[column], name=run.classes[c])
    return Note(caption, [count_line(run, c, column)], [count(c, column)])


def size_note(run: Run, c: int) -> Note:
    line = _shares_line(run, c, np.ones(len(run.rows), dtype=bool), f"size:{c}")
    return Note(run.text("em.size", name=run.classes[c]), [line], [f"size:{c}"])


def present_note(run: Run, c: int, feature: int) -> Note:
    line = _shares_line(run, c, run.rows.cells[:, feature] >= 0, f"present:{c},{feature}")
    return Note(run.text("em.present", name=run.classes[c]), [line])


def theta_note(run: Run, c: int, column: int) -> Note:
    value = run.shown_columns[column]
    kinds = len(run.rows.categories.values[run.feature[column]])
    latex, slots = ratio(Term(count(c, column)), Term(run.total(c, column)), run.smoothing, kinds)
    line = Line(
        rf"P(# \mid #) & {{}}= {latex} = #", [value, run.label(c), *slots, Term(theta(c, column))]
    )
    caption = run.text("em.theta", value=value, name=run.classes[c])
    return Note(caption, [count_line(run, c, column), line], [theta(c, column)])


def prior_note(run: Run, c: int) -> Note:
    slots: list[Slot] = [run.label(c), Term(f"size:{c}"), whole(len(run.rows)), Term(f"prior:{c}")]
    line = Line(r"P(#) = \dfrac{#}{#} = #", slots)
    return Note(run.text("em.prior", name=run.classes[c]), [line], [f"prior:{c}"])
