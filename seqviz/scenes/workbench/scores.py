"""How well each model does on held-out sentences, with all the data and with less."""

import math

from seqviz.data.scores import Ratio, Score
from seqviz.figures import theme
from seqviz.figures.bars import Series
from seqviz.figures.chart import Chart, axis
from seqviz.figures.grids import measures_figure
from seqviz.lessons import Text
from seqviz.scenes.numerals import number, percent, whole
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Step, Term, chip, label
from seqviz.scenes.workbench.bench import TONES, Bench, model_name

Curve = tuple[tuple[int, tuple[tuple[str, Score], ...]], ...]  # by sentences, then by model

_SYMBOLS = ("x", "circle", "square", "diamond", "triangle-up", "star")


def scores_scene(bench: Bench, text: Text) -> Scene:
    measures = list(dict.fromkeys([bench.measure, "accuracy", "seen", "unseen"]))
    names = [_measure_name(bench, measure, text) for measure in measures]
    slowest = max(result.seconds for result in bench.results.values())
    bars, marks, steps = {}, [], []
    for r, (model, result) in enumerate(bench.results.items()):
        name, lines = chip(model_name(model, text), TONES[model]), []
        for c, measure in enumerate(measures):
            mark, ratio = f"{measure}:{model}", getattr(result.score, measure)
            bars[r, c] = mark, ratio.value or 0
            note = _note(bench, result.score, measure, mark, name, text)
            marks.append(Change([mark], [_shown(ratio)], note=[note]))
            if measure == "f1" and ratio.whole:
                lines.append(_f1_line(names[c], result.score, mark))
            elif measure != "accuracy" or c == 0:
                lines.append(_line(names[c], ratio, Term(mark)))
        mark = f"seconds:{model}"
        bars[r, len(measures)] = mark, result.seconds / slowest
        note = Note(text("scores.seconds", model=name), focus=[mark])
        marks.append(Change([mark], [f"{number(result.seconds, 2)} s"], note=[note]))
        focus = [f"{bench.measure}:{model}"]
        steps.append(Step(Note(text(f"scores.about_{model}", model=name), lines, focus)))
    rows = [Series(model_name(model, text), TONES[model]) for model in bench.results]
    figure = measures_figure(rows, [*names, text("scores.time")], bars)
    title = text(
        "scores.title",
        name=bench.corpus.name,
        kept=whole(len(bench.kept)),
        held_out=whole(len(bench.held_out)),
    )
    return Scene({"bars": Picture(title, figure)}, '"bars" 2.15fr "note" 1fr / 1fr', marks, steps)


def curve_scene(bench: Bench, smaller: Curve, text: Text) -> Scene:
    runs = {size: dict(scores) for size, scores in smaller}
    runs[len(bench.kept)] = {model: result.score for model, result in bench.results.items()}
    xs, name = [math.log2(size) for size in runs], _measure_name(bench, bench.measure, text)
    ticks = axis(text("scores.sentences"), tickvals=xs, ticktext=[*map(whole, runs)])
    chart, marks, lines = Chart(600, 440, ticks, axis(tickformat=".0%")), [], {}
    for symbol, model in zip(_SYMBOLS, bench.results, strict=True):
        ratios = [getattr(run[model], bench.measure) for run in runs.values()]
        points, ys = [f"point:{model},{size}" for size in runs], [r.value or 0 for r in ratios]
        colour, who = theme.label_colour(TONES[model]), model_name(model, text)
        chart.curve(xs, ys, colour, dash="dash" if symbol == "x" else "solid")
        chart.points(xs, ys, colour, points, symbol, 11)
        notes = [
            _note(bench, run[model], bench.measure, point, chip(who, TONES[model]), text)
            for run, point in zip(runs.values(), points, strict=True)
        ]
        marks.append(Change(points, [*map(_shown, ratios)], note=notes))
        sign = text(f"scores.signs.{symbol}")
        for size, ratio, point in zip(runs, ratios, points, strict=True):
            lines[model, size] = _line(label(f"{sign} {who}", TONES[model]), ratio, Term(point))
    steps = [
        Step(Note(text("scores.with", count=whole(n), measure=name), [lines[m, n] for m in run]))
        for n, run in runs.items()
    ]
    picture = Picture(text("scores.curve", measure=name), chart.figure())
    return Scene({"curve": picture}, '"curve note" 1fr / 2.9fr 2fr', marks, steps)


def _measure_name(bench: Bench, measure: str, text: Text) -> str:
    unit = "_characters" * (bench.corpus.task == "segmentation" and measure != "accuracy")
    return text(f"scores.measures.{measure}{unit}")


def _shown(ratio: Ratio) -> str:
    return "–" if ratio.value is None else percent(ratio.value)


def _line(name: Term | str, ratio: Ratio, result: Term | str) -> Line:
    if not ratio.whole:
        return Line("# & #", [name, result], "row")
    return Line(
        r"# & # \div # & {}= #", [name, whole(ratio.part), whole(ratio.whole), result], "row"
    )


def _note(bench: Bench, score: Score, measure: str, mark: str, model: str, text: Text) -> Note:
    if measure != "f1" or not score.f1.whole:
        line = _line(_measure_name(bench, measure, text), getattr(score, measure), Term(mark))
        return Note(text(f"scores.{measure}", model=model), [line], [mark])
    shares = {"precision": score.precision, "recall": score.recall}
    lines = [_line(text(f"scores.measures.{k}"), r, _shown(r)) for k, r in shares.items()]
    return Note(text("scores.f1", model=model), [*lines, _f1_line("F1", score, mark)], [mark])


def _f1_line(name: str, score: Score, mark: str) -> Line:
    counts = map(whole, (score.recall.part, score.precision.whole, score.recall.whole))
    return Line(r"# & 2 \times # \div (# + #) & {}= #", [name, *counts, Term(mark)], "row")
