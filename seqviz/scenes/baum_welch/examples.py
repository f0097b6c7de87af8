"""Pictures of Baum-Welch: Eisner's diary, the casino's rolls, and the letters of real text."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from seqviz.data.hmm_draft import Draft
from seqviz.data.own import Prose
from seqviz.data.samples import hmm_preset
from seqviz.figures import theme
from seqviz.figures.bars import Series, columns_figure
from seqviz.figures.canvas import shorten
from seqviz.figures.lattice import cell
from seqviz.figures.strip import strip_figure
from seqviz.lessons import Text
from seqviz.scenes.baum_welch.learning import STATES, learn_casino, learn_draft, learn_letters
from seqviz.scenes.baum_welch.notes import Entry
from seqviz.scenes.baum_welch.steps import Round, Run, value
from seqviz.scenes.chain.sources import build_hmm
from seqviz.scenes.climbs import Overlay, ending, likelihood_text
from seqviz.scenes.numerals import fixed, number, percent
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Term, chip
from seqviz.scenes.trained import CorpusSource

ZEROS = {
    "move": Entry("transition", 1, 0),
    "start": Entry("start", 1),
    "emit": Entry("emission", 0, 1),
}
NEARLY_ZERO = 0.001

_STARTS = 5
_TALLEST_FACE = 0.7  # the probability that fills a column


def diary_scene(draft: Draft, iterations: int, text: Text) -> Scene:
    run = Run(*learn_draft(draft, iterations), text, digits=4)
    worked = Entry("emission", 0, min(run.notes.codes))
    return _with_tables(run, worked, Picture(text("em.likelihood"), run.curve((410, 150)).figure()))


def zeros_scene(which: str, nearly: bool, text: Text) -> Scene:
    """The diary with one starting probability at 0, or nearly so; the other run is dashed."""
    entry, diary = ZEROS[which], hmm_preset("diary", text.language).draft
    runs = [learn_draft(diary.with_cell(*entry, str(p)), 30) for p in (0, NEARLY_ZERO)]
    run, other = Run(*runs[nearly], text), [step.log_likelihood for step in runs[not nearly].rounds]
    chart = run.curve((410, 150), other)
    chart.curve(range(len(other)), other, theme.MUTED, dash="dash")
    title = text("welch.other_run", value=0 if nearly else NEARLY_ZERO)
    scene = _with_tables(run, entry, Picture(title, chart.figure()))
    lines = [
        Line(
            r"# \to # & \ell = #",
            [
                number(value(rounds[0].model, entry), 2),
                number(value(rounds[-1].model, entry), 3),
                fixed(rounds[-1].log_likelihood, 2),
            ],
            "row",
        )
        for rounds, _, _ in runs
    ]
    return replace(
        scene, steps=[*scene.steps, Step(Note(text("welch.zeros"), lines, [entry.mark]))]
    )


def _with_tables(run: Run, worked: Entry, curve: Picture) -> Scene:
    text, words = run.text, run.sequences[0]
    figure = columns_figure(
        [shorten(w, 8) for w in words], _series(run), lambda j, t: cell(t, j), (620, 190), 56
    )
    panels: dict[str, Panel] = {
        "marginals": Picture(text("welch.marginals"), figure),
        "counts": run.table(text("welch.counts"), "count-"),
        "tables": run.table(text("welch.tables")),
        "curve": curve,
    }
    emission, caption = run.rounds[-1].model.emission, ending(run.rounds, text)
    if min(emission.shape) > 1 and np.allclose(emission, emission[0], rtol=0, atol=1e-9):
        caption += f" {text('welch.alike')}"
    rise = Line(r"\ell:\; # \to #", [likelihood_text(run.rounds[n]) for n in (0, -1)])
    steps = [*run.steps(len(words) // 3, worked), Step(Note(caption, [rise]))]
    grid = '"marginals note" 2fr "counts note" 0.7fr "counts curve" 0.3fr "tables curve" 1.15fr'
    return Scene(panels, grid + " / 3fr 2fr", run.marks(), steps)


def casino_scene(seed: int, text: Text) -> Scene:
    run, truth = Run(*learn_casino(seed), text), hmm_preset("casino").truth
    last = run.rounds[-1].model
    loaded = int(last.emission[:, -1].argmax())
    rows = [*_series(run), Series(text("welch.loaded"), 8)]
    figure = strip_figure(len(truth), rows, lambda t, r: cell(t, r) if r < 2 else f"truth:{t}", 100)
    marks = Change(
        [f"truth:{t}" for t in range(len(truth))], level=[float(die == "L") for die in truth]
    )
    guessed = last.lattice(run.sequences[0]).marginals.argmax(axis=1) == loaded
    right = int(np.sum(guessed == [die == "L" for die in truth]))
    six, true = Entry("emission", loaded, 5), build_hmm(hmm_preset("casino").draft)
    stay = Entry("transition", loaded, loaded)
    lines = [
        Line("& # & #", [text("welch.learned"), text("welch.true")], "row"),
        Line(r"b(6) & # & #", [Term(six.mark), number(true.emission[1, 5])], "row"),
        Line(
            r"# & # & #",
            [text("welch.stays"), Term(stay.mark), number(true.transition[1, 1])],
            "row",
        ),
        Line(
            r"# & \quad # \div # = #",
            [text("welch.rolls_right"), str(right), str(len(truth)), percent(right / len(truth))],
        ),
    ]
    caption = text.joined(
        ending(run.rounds, text), text("welch.casino_end", label=run.notes.chip(loaded))
    )
    return _with_emissions(
        run, Picture(text("welch.rolls"), figure), six, Note(caption, lines), marks
    )


def letters_scene(source: str | Prose | CorpusSource, seed: int, text: Text) -> Scene:
    run = Run(*learn_letters(source, seed), text)
    last, line = run.rounds[-1].model, run.sequences[0]
    beneath = list(enumerate(line))
    figure = strip_figure(len(line), _series(run), lambda t, j: cell(t, j), 90, beneath=beneath)
    owners = last.emission.argmax(axis=0)
    groups: list[list[Slot]] = [
        [
            run.notes.label(j),
            *(s for s, owner in zip(last.symbols, owners, strict=True) if owner == j),
        ]
        for j in (0, 1)
    ]
    lines = [Line(r" & \; ".join("#" * len(group)), group) for group in groups]
    commonest = int(run.rounds[0].expected.counts.emission.sum(axis=0)[1:].argmax()) + 1
    worked = Entry("emission", int(owners[commonest]), commonest)
    note = Note(text.joined(ending(run.rounds, text), text("welch.letters_end")), lines)
    return _with_emissions(run, Picture(text("welch.first_line"), figure), worked, note)


def _series(run: Run) -> list[Series]:
    return [
        Series(str(name), tone) for name, tone in zip(run.notes.hmm.states, run.tones, strict=True)
    ]


def _emissions(
    symbols: Sequence[str], series: Sequence[Series], size: tuple[int, int], text: Text
) -> Picture:
    figure = columns_figure(symbols, series, lambda j, v: Entry("emission", j, v).mark, size)
    return Picture(text("hmm.emissions"), figure)


def _with_emissions(run: Run, strip: Picture, worked: Entry, last: Note, *marks: Change) -> Scene:
    text = run.text
    panels: dict[str, Panel] = {
        "emissions": _emissions(run.notes.hmm.symbols, _series(run), (600, 190), text),
        "marginals": strip,
        "tables": run.table(text("hmm.transitions"), emissions=False),
        "curve": Picture(text("em.likelihood"), run.curve((410, 150)).figure()),
    }
    steps = [*run.steps(len(run.sequences[0]) // 5, worked), Step(last)]
    grid = '"emissions note" 2fr "marginals note" .6fr "marginals curve" .6fr "tables curve" 1fr'
    return Scene(panels, grid + " / 3fr 2fr", [*run.marks(), *marks], steps)


def restarts_scene(first_seed: int, text: Text) -> Scene:
    seeds = range(first_seed, first_seed + _STARTS)
    overlay = Overlay({text("starts.seed", seed=s): learn_casino(s).rounds for s in seeds}, text)
    steps, symbols = [], hmm_preset("casino").draft.symbols
    for n, rounds in enumerate(overlay.runs):
        key = "welch.highest" if overlay.reached_the_best(n) else "welch.lower"
        stays = Line(
            r"a(A \to A) = #, & \quad a(B \to B) = #",
            [number(p, 2) for p in rounds[-1].model.transition.diagonal()],
        )
        note = Note(text(key, name=overlay.names[n]), [stays], [f"run:{n}", f"final:{n}"])
        steps.append(Step(note, [*overlay.reveal(n), _dice(rounds, text)]))
    panels: dict[str, Panel] = {
        "chart": overlay.picture((560, 260), skipped=1),
        "runs": overlay.table(),
        "emissions": _emissions(symbols, [*map(Series, STATES, (0, 1))], (420, 240), text),
    }
    grid = '"chart note" 1.2fr "chart emissions" 0.7fr "runs emissions" 1.1fr / 2.7fr 2fr'
    return Scene(panels, grid, [overlay.hidden()], steps)


def _dice(rounds: Sequence[Round], text: Text) -> Change:
    """A run's last emissions, each from the counts of the round before."""
    model, counts, notes = rounds[-1].model, rounds[-2].expected.counts.emission, []
    for j, v in np.ndindex(counts.shape):
        mark = Entry("emission", j, v).mark
        caption = text("hmm.emission", label=chip(STATES[j], j), other=model.symbols[v])
        slots: list[Slot] = [number(counts.item(j, v)), number(counts[j].sum()), Term(mark)]
        notes.append(Note(caption, [Line(r"# \div # = #", slots)], [mark]))
    values = model.emission.ravel().tolist()
    levels = [min(1, v / _TALLEST_FACE) for v in values]
    return Change([note.focus[0] for note in notes], [number(v, 3) for v in values], levels, notes)
