"""The sentences behind the scores: where a model is wrong, and where the models disagree."""

from collections import defaultdict

from seqviz.figures.canvas import shorten
from seqviz.figures.grids import matrix_figure
from seqviz.lessons import Text
from seqviz.scenes.numerals import percent, whole
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Slot, Step, Table, Term, chip
from seqviz.scenes.workbench.bench import Bench, joined, model_name, token_mark
from seqviz.taggers import MODELS

Pair = tuple[int, int]  # a true label and a model's, by their tones

MOST_LISTED = 200
_CONTEXT, _WINDOW, _MOST_DISPUTES = 9, 9, 100


def confusion_scene(bench: Bench, model: str, chosen: Pair, text: Text) -> Scene:
    """Lists the tokens of the chosen cell, or else those of the commonest mistake."""
    labels, tokens = bench.corpus.labels, _tokens_by_pair(bench, model)
    if chosen not in tokens:
        chosen = max(tokens, key=lambda pair: (pair[0] != pair[1], len(tokens[pair])))
    cells, totals = (
        {pair: "pair:{},{}".format(*pair) for pair in tokens},
        defaultdict[int, int](int),
    )
    for (i, _), found in tokens.items():
        totals[i] += len(found)
    worst = max((len(found) for (i, j), found in tokens.items() if i != j), default=1)
    levels = [
        len(found) / totals[i] * 0.6 if i == j else (len(found) / worst) ** 0.5
        for (i, j), found in tokens.items()
    ]
    notes = {
        (i, j): Note(
            text(
                "mistakes.right" if i == j else "mistakes.wrong",
                truth=chip(labels[i], i),
                guess=chip(labels[j], j),
                model=model_name(model, text),
            ),
            [
                Line(
                    r"# \div # = #",
                    [Term(cells[i, j]), whole(totals[i]), percent(len(found) / totals[i])],
                )
            ],
            [cells[i, j]],
        )
        for (i, j), found in tokens.items()
    }
    counts = Change(
        [*cells.values()], [str(len(f)) for f in tokens.values()], levels, [*notes.values()]
    )
    listed = tokens[chosen][:MOST_LISTED]
    title = text("mistakes.sentences", shown=len(listed), count=whole(len(tokens[chosen])))
    table, sentences = _sentences(bench, [(n, [t]) for n, t in listed], title)
    matrix = Picture(text("mistakes.matrix"), matrix_figure(labels, cells))
    return Scene(
        {"matrix": matrix, "list": table},
        '"matrix note" 1fr "matrix list" 3.3fr / 2.75fr 2.25fr',
        [counts, sentences, Change([cells[chosen]], style="chosen")],
        [Step(notes[chosen])],
        picks=[*cells.values(), *sentences.marks],
    )


def disputes_scene(bench: Bench, text: Text) -> Scene:
    """A step for each sentence, which shows the stretch with its first dispute."""
    disputes = list(bench.disputes.items())[:_MOST_DISPUTES]
    names = [text("bench.truth"), *(model_name(model, text) for model in MODELS)]
    marks = [[f"tag:{r},{c}" for c in range(_WINDOW)] for r in range(len(names) + 1)]
    rows: list[list[Slot]] = [[n, *map(Term, row)] for n, row in zip(names, marks[1:], strict=True)]
    title = text(
        "mistakes.disputed",
        count=whole(len(bench.disputes)),
        total=whole(len(bench.held_out)),
        shown=len(disputes),
    )
    table, sentences = _sentences(bench, disputes, title)
    steps = [
        _dispute(bench, n, places, marks, mark, text)
        for (n, places), mark in zip(disputes, sentences.marks, strict=True)
    ]
    aligned = Table(text("mistakes.aligned"), ["", *map(Term, marks[0])], rows)
    every = [mark for row in marks for mark in row]
    return Scene(
        {"aligned": aligned, "list": table},
        '"aligned aligned" 1.1fr "list note" 1fr / 2.9fr 2fr',
        [sentences, Change(every, [""] * len(every), style="tag")],
        steps or [Step(Note(text("mistakes.all_agree")))],
        picks=sentences.marks,
    )


def _dispute(
    bench: Bench, n: int, places: list[int], marks: list[list[str]], mark: str, text: Text
) -> Step:
    words, truth = bench.held_out[n]
    first = max(0, min(places[0] - 2, len(words) - _WINDOW))
    window, guesses = (
        range(len(words))[first : first + _WINDOW],
        [bench.results[m].guesses[n] for m in MODELS],
    )
    rows = [
        [shorten(words[t], 14) for t in window],
        [chip(truth[t], bench.tone(truth[t])) for t in window],
        *(
            ["✓" if g[t] == truth[t] else chip(g[t], bench.tone(g[t])) for t in window]
            for g in guesses
        ),
    ]
    changes = [
        Change(m, row + [""] * (_WINDOW - len(row))) for m, row in zip(marks, rows, strict=True)
    ]
    lines = [
        Line(
            r"# & # \div # & {}= #",
            [model_name(model, text), str(right), str(len(words)), percent(right / len(words))],
            "row",
        )
        for model, guess in zip(MODELS, guesses, strict=True)
        for right in [sum(map(str.__eq__, guess, truth))]
    ]
    caption = text("mistakes.dispute", count=len(places), length=len(words))
    lit = [marks[0][t - first] for t in places if t in window]
    return Step(Note(caption, lines, [mark], lit), changes)


def _tokens_by_pair(bench: Bench, model: str) -> dict[Pair, list[tuple[int, int]]]:
    tokens, tones = defaultdict(list), {label: j for j, label in enumerate(bench.corpus.labels)}
    for n, (sentence, guess) in enumerate(
        zip(bench.held_out, bench.results[model].guesses, strict=True)
    ):
        for t, (truth, guessed) in enumerate(zip(sentence.labels, guess, strict=True)):
            tokens[tones[truth], tones[guessed]].append((n, t))
    return dict(tokens)


def _sentences(
    bench: Bench, listed: list[tuple[int, list[int]]], title: str
) -> tuple[Table, Change]:
    """Held-out sentences, cut to the stretch around the first of their marked tokens."""
    marks, texts = [token_mark(n, places[0]) for n, places in listed], []
    for n, places in listed:
        words, labels = bench.held_out[n]
        first, last = max(0, places[0] - _CONTEXT), places[0] + _CONTEXT + 1
        shown = [chip(w, bench.tone(labels[t])) if t in places else w for t, w in enumerate(words)]
        texts.append(
            "… " * (first > 0)
            + joined(shown[first:last], bench.corpus.task)
            + " …" * (last < len(words))
        )
    rows: list[list[Slot]] = [
        [str(n + 1), Term(m)] for (n, _), m in zip(listed, marks, strict=True)
    ]
    return Table(title, ["", ""], rows), Change(marks, texts, style="prose")
