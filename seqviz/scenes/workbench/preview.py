"""What was understood of a file, before anything is trained on it."""

from collections import Counter
from itertools import islice

from seqviz.data.bins import Bins
from seqviz.data.intake import Intake
from seqviz.data.own import Corpus, OwnTable, Prose
from seqviz.data.spans import spans
from seqviz.figures.bars import Segment, Stack, stacks_figure
from seqviz.figures.canvas import shorten
from seqviz.lessons import Text
from seqviz.scenes.numerals import percent, whole
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Slot, Step, Table, Term, chip

_SENTENCES, _TOKENS, _ROWS, _LETTERS = 12, 60, 30, 14
_GRID = '"first counts note" 1fr / 2.1fr 1.15fr 1.3fr'


def preview_scene(intake: Intake, text: Text) -> Scene:
    match intake.data:
        case Corpus() as corpus:
            return _corpus(intake, corpus, text)
        case OwnTable() as own:
            return _table(intake, own, text)
    assert isinstance(intake.data, Prose)
    return _prose(intake, intake.data, text)


def _corpus(intake: Intake, corpus: Corpus, text: Text) -> Scene:
    tones = {label: tone for tone, label in enumerate(corpus.labels)}

    def spelled(words: list[str], labels: list[str]) -> str:
        if corpus.task == "segmentation":
            pieces = ["".join(words[a:b]) for a, b, _ in spans(labels)]
            return " | ".join(pieces[:_TOKENS]) + " …" * (len(pieces) > _TOKENS)
        pairs = islice(zip(words, labels, strict=True), _TOKENS)
        shown = (f"{shorten(w)}\u00a0{chip(y, tones[y])}" for w, y in pairs)
        return " ".join(shown) + " …" * (len(words) > _TOKENS)

    facts = {
        "task": text(f"bench.tasks.{corpus.task}"),
        "sentences": whole(len(corpus.sentences)),
        "tokens": whole(corpus.tokens),
        "kinds": whole(len({word for sentence in corpus.sentences for word in sentence.words})),
        "labels": whole(len(corpus.labels)),
        "longest": whole(max(len(sentence.words) for sentence in corpus.sentences)),
    }
    first, marks = _lines([spelled(*s) for s in corpus.sentences[:_SENTENCES]], text)
    counts, bars = _counts(corpus.counts, tones, text("preview.label_counts"), text)
    note = _facts(intake, text("preview.corpus"), facts, text)
    return Scene({"first": first, "counts": counts}, _GRID, [marks, bars], [Step(note)])


def _table(intake: Intake, own: OwnTable, text: Text) -> Scene:
    table, bins = own.table, Bins.of(own.table)
    found = Counter(label or "?" for label in table.labels or [None] * len(table.rows))
    found = Counter(dict(found.most_common(20))) if len(found) > 20 else found
    tones = {label: tone for tone, label in enumerate(found)}
    label: list[Slot] = [intake.columns[intake.used.label or 0]] if table.labels else ["#"]
    rows: list[list[Slot]] = [
        [
            Term(text=name, tone=tones.get(name, 0)) if table.labels else str(n + 1),
            *(cell or "?" for cell in row),
        ]
        for n, row in enumerate(table.rows[:_ROWS])
        for name in [table.labels[n] or "?" if table.labels else ""]
    ]
    facts = {
        "header": text("preview.yes" if intake.used.header else "preview.no"),
        "rows": whole(len(table.rows)),
        "features": whole(len(table.columns)),
        "binned": whole(len(bins.cuts)),
        "missing": whole(sum(row.count(None) for row in table.rows)),
    }
    counts, bars = _counts(found, tones, text("preview.label_counts"), text, len(table.rows))
    first = Table(text("preview.first_rows"), [*label, *table.columns], rows)
    note = _facts(intake, text("preview.table"), facts, text)
    return Scene({"first": first, "counts": counts}, _GRID, [bars], [Step(note)])


def _prose(intake: Intake, prose: Prose, text: Text) -> Scene:
    lines = [line.strip() for line in prose.text.split("\n") if line.strip()]
    letters = Counter("".join(prose.text.lower().split()))
    first, marks = _lines([shorten(line, 400) for line in lines[:_SENTENCES]], text)
    common = Counter(dict(letters.most_common(_LETTERS)))
    counts, bars = _counts(common, {}, text("preview.letter_counts"), text, letters.total())
    facts = {"lines": whole(len(lines)), "characters": whole(letters.total())}
    note = _facts(intake, text("preview.text"), facts, text)
    return Scene({"first": first, "counts": counts}, _GRID, [marks, bars], [Step(note)])


def _lines(lines: list[str], text: Text) -> tuple[Table, Change]:
    marks = [f"line:{n}" for n in range(len(lines))]
    rows: list[list[Slot]] = [[str(n), Term(mark)] for n, mark in enumerate(marks, start=1)]
    return Table(text("preview.first"), ["", ""], rows), Change(marks, lines, style="prose")


def _counts(
    counts: Counter[str], tones: dict[str, int], title: str, text: Text, total: int = 0
) -> tuple[Picture, Change]:
    total, order = total or counts.total(), counts.most_common()
    marks = [f"count:{n}" for n in range(len(order))]
    stacks = [
        Stack(shorten(name, 16), [Segment(mark, count, tones.get(name, 0))], mark)
        for mark, (name, count) in zip(marks, order, strict=True)
    ]
    notes = [
        Note(
            text("preview.share", name=name),
            [Line(r"# \div # = #", [Term(mark), whole(total), percent(count / total)])],
            [mark],
        )
        for mark, (name, count) in zip(marks, order, strict=True)
    ]
    figure = stacks_figure(stacks, [], 400, least=999, width=260)
    return Picture(title, figure), Change(marks, [whole(c) for _, c in order], note=notes)


def _facts(intake: Intake, caption: str, facts: dict[str, str], text: Text) -> Note:
    used = intake.used
    format = "conllu" if intake.columns[:2] == ["ID", "FORM"] else used.format
    known = {"format": text(f"bench.formats.{format}"), "encoding": used.encoding or "xlsx"}
    known |= {"first_line": str(intake.first_line)} if intake.first_line > 2 else {}
    rows = [Line("# & #", [text(f"preview.{k}"), v], "row") for k, v in (known | facts).items()]
    return Note(caption, rows)
