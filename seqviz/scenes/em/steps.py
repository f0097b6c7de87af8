"""A run of EM as steps: the guess, then E and M in turn, and the log-likelihood as it climbs."""

from collections.abc import Sequence
from itertools import product

from seqviz.core.arrays import log
from seqviz.core.naive_bayes import NaiveBayes, log_likelihoods
from seqviz.figures import theme
from seqviz.scenes.climbs import climb_chart, ending, likelihood_text
from seqviz.scenes.em import notes
from seqviz.scenes.em.run import Round, Run, share
from seqviz.scenes.numerals import fixed, from_logs, number
from seqviz.scenes.scene import Change, Link, Note, Picture, Step, draw

_CURVES = ("likelihood", "objective")


def lasting_marks(run: Run) -> list[Change]:
    """The notes that are there from the start."""
    guessed = run.theta_marks + [f"prior:{c}" for c in range(len(run.classes))]
    shares, rows = run.shares, notes.evidence_rows(run)
    return [
        Change(guessed, note=[notes.guess_note(run, mark) for mark in guessed]),
        Change(run.share_marks, ["?"] * len(shares)),
        Change(
            run.joint_marks,
            note=[notes.joint_note(run, *at) for at in shares],
        ),
        Change([f"evidence:{n}" for n in rows], note=[notes.evidence_note(run, n) for n in rows]),
        Change([f"{name}:{i}" for name in _CURVES for i in range(len(run.rounds))], style="gone"),
    ]


def em_steps(run: Run, row: int, column: int, guess: str = "") -> list[Step]:
    """`row` and `column` are those that the formulas work out. `guess` describes the start."""
    first = Note(guess or run.text("em.guess"), [notes.JOINT_RULE])
    steps = [Step(first, _tables(run, run.rounds[0].model))]
    for step in run.rounds:
        if step.iteration:
            steps.append(_m_step(run, step, column))
        steps.append(_e_step(run, step, row))
    return steps


def verdict(run: Run) -> str:
    last = run.rounds[-1]
    if (last.model.table == last.model.table[0]).all():
        return run.text("em.symmetric", likelihood=likelihood_text(last))
    return ending(run.rounds, run.text)


def likelihood_curve(run: Run, width: int, height: int) -> Picture:
    """With smoothing, the penalised objective too: only that one is sure to rise."""
    xs = range(len(run.rounds))
    ys, penalised = zip(
        *((step.log_likelihood, step.objective) for step in run.rounds), strict=True
    )
    chart = climb_chart((width, height), len(xs), ys + penalised, run.text)
    chart.points(xs, ys, theme.INK, [f"likelihood:{x}" for x in xs])
    if run.smoothing:
        chart.points(
            xs, penalised, theme.label_colour(2), [f"objective:{x}" for x in xs], "diamond"
        )
    return Picture(run.text("em.both_curves" if run.smoothing else "em.likelihood"), chart.figure())


def _values(marks: Sequence[str], values: Sequence[float], digits: int = 3) -> Change:
    return Change(marks, [number(value, digits) for value in values], values)


def _tables(run: Run, model: NaiveBayes) -> list[Change]:
    entries = model.table[:, list(run.shown_columns)].ravel().tolist()
    return [
        _values(run.theta_marks, entries),
        _values([f"prior:{c}" for c in range(len(run.classes))], model.prior.tolist()),
    ]


def _e_step(run: Run, step: Round, row: int) -> Step:
    rows, expected, i = list(run.shown_rows), step.expected, step.iteration
    summed = notes.evidence_rows(run)
    log_shares = expected.log_joint[rows] - expected.log_evidence[rows, None]
    log_joint = log_likelihoods(step.model, run.rows.indicators[rows]) + log(step.model.prior)
    point = f"likelihood:{i}"
    changes = [
        Change(
            run.share_marks,
            text=from_logs(log_shares, run.digits),
            level=expected.shares[rows].ravel().tolist(),
            note=None if i else [notes.share_note(run, *at) for at in run.shares],
        ),
        Change(run.joint_marks, from_logs(log_joint)),
        Change([f"evidence:{n}" for n in summed], from_logs(expected.log_evidence[summed])),
        Change([point], [likelihood_text(step)], note=[notes.likelihood_note(run, step)], style=""),
        draw(f"climb:{i}", [Link(f"likelihood:{i - 1}", point, "curve")] if i else []),
    ]
    if run.faint:
        faint = [share(*at) for at in run.shares if expected.shares[at] < run.faint]
        changes += [Change(run.share_marks, style=""), Change(faint, style="blank")]
    if run.smoothing:
        top, note = f"objective:{i}", notes.objective_note(run, step)
        changes.append(Change([top], [fixed(step.objective, 4)], note=[note], style=""))
        changes.append(draw(f"rise:{i}", [Link(f"objective:{i - 1}", top, "curve")] if i else []))
    c = int(expected.shares[row].argmax())
    caption = run.text(
        "em.e_step_hard" if run.held.get(row) == "hard" else "em.e_step",
        round=i + 1,
        row=row + 1,
        likelihood=likelihood_text(step),
    )
    return Step(Note(caption, notes.share_lines(run, row, c), [share(row, c), point]), changes)


def _m_step(run: Run, step: Round, column: int) -> Step:
    counts = run.rounds[step.iteration - 1].expected.counts
    classes, first = range(len(run.classes)), step.iteration == 1
    totals = step.model.categories.totals(counts.values)
    gaps = {run.feature[k]: k for k in run.shown_columns if run.has_gaps[run.feature[k]]}
    present = list(product(classes, gaps))
    counted = counts.values[:, list(run.shown_columns)].ravel().tolist()
    changes = [
        Change(run.count_marks, [number(value) for value in counted]),
        Change([f"size:{c}" for c in classes], [number(size) for size in counts.classes]),
        Change(
            [f"present:{c},{f}" for c, f in present],
            [number(totals[c, gaps[f]]) for c, f in present],
        ),
        *_tables(run, step.model),
    ]
    if first:
        explanations = [
            [notes.count_note(run, *at) for at in run.entries],
            [notes.size_note(run, c) for c in classes],
            [notes.present_note(run, *at) for at in present],
            [notes.theta_note(run, *at) for at in run.entries],
            [notes.prior_note(run, c) for c in classes],
        ]
        changes = [c._replace(note=n) for c, n in zip(changes, explanations, strict=True)]
    caption = run.text("em.m_step", round=step.iteration, value=run.shown_columns[column])
    return Step(notes.theta_note(run, 0, column)._replace(caption=caption), changes)
