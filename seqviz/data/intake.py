"""Taking in a file on the page: what is understood of it, and the data that results."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from seqviz.data import formats, spans, tidy
from seqviz.data.corpus import Sentence, characters, parse_corpus
from seqviz.data.features import Features, default_templates
from seqviz.data.files import File
from seqviz.data.limits import ON_A_PAGE
from seqviz.data.own import Corpus, OwnTable, Prose
from seqviz.data.records import FULLEST, least_rows, sheet_names
from seqviz.data.table import has_header, known_columns, split_header, table_records
from seqviz.data.words import has_chinese
from seqviz.errors import InputError

FORMATS = (*formats.CORPUS_FORMATS, "table", "text")
ENCODINGS = ("utf-8", "gb18030", "big5", "utf-16", "windows-1252")  # on offer, if a guess is wrong
NO_COLUMN = -1


class Choices(NamedTuple):
    """How to read a file. None leaves it to be guessed."""

    encoding: str | None = None
    sheet: str | None = None
    format: str | None = None
    header: bool | None = None
    word: int | None = None
    label: int | None = None
    sentence: int | None = None
    task: str | None = None
    left_out: tuple[int, ...] | None = None


@dataclass(eq=False)
class Intake:
    """Filled in as far as reading got, so that a wrong guess can be put right."""

    file: File
    chosen: Choices  # by the user
    used: Choices  # with the guesses
    sheets: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)  # a cell of each column
    kinds: list[str] = field(default_factory=list)  # of a table's columns
    tasks: list[str] = field(default_factory=list)
    first_line: int = 1  # of a table or a sheet
    repaired: int = 0  # entities that began with I
    lookalikes: list[str] = field(default_factory=list)  # values or labels that may be slips
    heading: tuple[str, str] | None = None  # a first word and label that may be a title or a header
    data: Corpus | OwnTable | Prose | None = None
    error: InputError | None = None


def take_in(file: File, chosen: Choices) -> Intake:
    intake = Intake(file, chosen, chosen)
    try:
        intake.data = _read(intake)
    except InputError as error:
        intake.error = InputError(error.key, **error.values)  # without its frames, and their text
    return intake


def _read(intake: Intake) -> Corpus | OwnTable | Prose:
    chosen = intake.chosen
    encoding = chosen.encoding if chosen.encoding in ENCODINGS else None
    file = replace(intake.file, encoding=encoding, sheet=chosen.sheet or FULLEST)
    if file.is_archive:
        intake.sheets = sheet_names(file)
        intake.used = chosen._replace(sheet=chosen.sheet or next(iter(intake.sheets), None))
    else:
        intake.used = intake.used._replace(encoding=file.charset)
        ON_A_PAGE.check("lines", file.text.count("\n"))
    format = chosen.format or (
        "table" if known_columns(file.name) else formats.likeliest_format(file)
    )
    intake.used = intake.used._replace(format=format)
    if format == "text":
        ON_A_PAGE.check("characters", len(file.text))
        return Prose(file.name, file.text)
    return _table(intake, file) if format == "table" else _corpus(intake, file, format)


def _corpus(intake: Intake, file: File, format: str) -> Corpus:
    chosen, columns = intake.chosen, formats.columns_in(file, format)
    if columns:
        ids = _either(chosen.sentence, _either(columns.sentence, NO_COLUMN))
        word, label = _either(chosen.word, columns.word), _either(chosen.label, columns.label)
        columns = columns._replace(word=word, label=label, sentence=None if ids < 0 else ids)
        intake.used = intake.used._replace(word=word, label=label, sentence=ids)
        intake.columns, intake.examples = columns.names, columns.examples
        intake.first_line = columns.first_line
        if file.is_archive:
            ON_A_PAGE.check("tokens", least_rows(file) - columns.first_line + 1)
    sentences = parse_corpus(file, format, columns, ON_A_PAGE)
    labels = {label for sentence in sentences for label in sentence.labels}
    chinese = has_chinese(word for sentence in sentences[:50] for word in sentence.words)
    intake.tasks = list(dict.fromkeys([spans.task_of(labels), *["segmentation"] * chinese]))
    task = chosen.task if chosen.task in intake.tasks else intake.tasks[0]
    intake.used = intake.used._replace(task=task)
    if task != intake.tasks[0]:
        sentences = characters(sentences)
        ON_A_PAGE.check("tokens", sum(len(sentence.words) for sentence in sentences))
    elif task == "entities" and not spans.has_ends(labels):
        before, sentences = sentences, [Sentence(w, spans.with_begins(y)) for w, y in sentences]
        pairs = zip(before, sentences, strict=True)
        intake.repaired = sum(sum(map(str.__ne__, a.labels, b.labels)) for a, b in pairs if a != b)
    corpus = Corpus(file.name, sentences)
    intake.lookalikes = tidy.lookalikes([corpus.labels])
    first = sentences[0].words[0], sentences[0].labels[0]
    if corpus.counts[first[1]] == 1 and corpus.tokens > 10 * len(corpus.labels):
        intake.heading = first
    _check_weights(corpus)
    return corpus


def _check_weights(corpus: Corpus) -> None:
    if 12 * corpus.tokens * len(corpus.labels) > ON_A_PAGE.weights:  # no token has more features
        words = [sentence.words for sentence in corpus.sentences]
        features, _ = Features.learn(words, default_templates(corpus.labels))
        ON_A_PAGE.check("weights", len(features.index) * len(corpus.labels))


def _table(intake: Intake, file: File) -> OwnTable:
    chosen, records = intake.chosen, table_records(file, ON_A_PAGE)
    header = has_header(records) if chosen.header is None else chosen.header
    known = None if header else known_columns(file.name)
    intake.used, intake.first_line = intake.used._replace(header=header), records[0][0]
    intake.columns, records = split_header(records, header, known)
    ON_A_PAGE.check("columns", len(intake.columns))
    cells = list(zip(*(row for _, row in records), strict=True))
    intake.examples, intake.kinds = records[0][1], [*map(tidy.kind_of, intake.columns, cells)]
    label = _either(chosen.label, 0 if known else tidy.likeliest_label(intake.columns, cells))
    useless = [j for j, kind in enumerate(intake.kinds) if kind in ("id", "empty")]
    left_out = tuple(
        j for j in (useless if chosen.left_out is None else chosen.left_out) if j != label
    )
    intake.used = intake.used._replace(label=label, left_out=left_out)
    table = tidy.tidy(intake.columns, records, None if label < 0 else label, left_out)
    intake.lookalikes = tidy.lookalikes([table.labels, *zip(*table.rows, strict=True)])
    return OwnTable(file.name, table)


def _either(chosen: int | None, guessed: int) -> int:
    return guessed if chosen is None else chosen
