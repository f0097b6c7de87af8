"""Telling a file's format from its content, and its tokens in that format. See docs/data.md."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, repeat

from seqviz.data import conll, sheet_corpus
from seqviz.data.conll import BREAK, Columns, Token, is_remark
from seqviz.data.files import File
from seqviz.data.records import Record, delimiter_of, line_records, workbook_records
from seqviz.data.spans import cut_labels
from seqviz.data.words import has_chinese
from seqviz.errors import InputError

CORPUS_FORMATS = ("columns", "joined", "segmented", "sheet")

_LINES_TO_JUDGE_BY = 2000
_ROWS_TO_JUDGE_BY = 400
_LONGEST_SAMPLE_LINE = 2000
_COMPOUND = re.compile(r"\[(?!/)([^][]+/\w+)\]/?\w+")  # as in the People's Daily corpus


def corpus_format(file: File) -> str:
    """One of CORPUS_FORMATS; or "table" or "text", for a file that is no labelled corpus."""
    if file.is_archive:
        records = _first_records(file)
        return "sheet" if _sheet_columns(records) or _is_bare_sheet(records) else "table"
    sample, records = _sample(file), _first_records(file)
    pieces, (delimiter, share) = _pieces(sample), delimiter_of(sample)
    delimited = delimiter != "\t" and share > 0.7 and len(sample) > 1
    if sheet_corpus.named_columns(records):
        return "sheet"
    if _cutter(sample):
        return "segmented"
    if _joiner(pieces) and not (delimited and len(pieces) < 2 * len(sample)):
        return "joined"
    unnamed = sheet_corpus.unnamed_columns(records) if delimiter_of(file.lines)[1] > 0.7 else None
    if unnamed and (delimited or not unnamed.indexed):
        return "sheet"
    columns = conll.columns_of(sample)
    if columns and columns.indexed and (columns.tabs or not delimited):
        return "columns"
    if delimited and not (columns and columns.tabs) and _is_bare_sheet(records):
        return "sheet"
    in_columns = columns and (columns.tabs or len(columns.names) == 2)
    if not (in_columns or (delimited and delimiter != "，")) and _is_segmented(pieces, sample):
        return "segmented"
    if delimited and not (columns and columns.tabs):
        wordy = len(pieces) > 4 * sum(line.count(delimiter) + 1 for line in sample)
        return "text" if wordy or sample[0].endswith(tuple("。！？")) else "table"
    return "columns" if columns and _holds_labels(sample, columns) else "text"


def likeliest_format(file: File) -> str:
    """The same, where a table is welcome too: columns with no sentences in them are a table."""
    found = corpus_format(file)
    if found == "text" and "\t" in _sample(file)[-1][1:] and delimiter_of(file.lines)[1] > 0.7:
        return "table"
    columns, records = columns_in(file, found), _first_records(file)
    if not columns or not columns.tabs:
        return found
    words = [cells[columns.word] for _, cells in records if any(cells[columns.word :])]
    wordy = sheet_corpus.holds_words(words) or sheet_corpus.named_columns(records)
    if columns.sentence is not None:  # a table sorted by its first column seems to have ids too
        return found if wordy else "table"
    if columns.indexed:  # an index starts again, or leads to CoNLL-U's blanks; row ids do neither
        again = sum(cells[:1] == ["1"] for _, cells in records) > 1
        return found if again or "_" in columns.examples else "table"
    runs = sheet_corpus.runs_of_rows(records)
    return found if runs > 2 or (len(columns.names) == 2 and (wordy or runs > 1)) else "table"


def columns_in(file: File, format: str) -> Columns | None:
    """The columns, and what each is taken for, in a format that has them."""
    if format == "sheet":
        records = _first_records(file)
        return _sheet_columns(records) or sheet_corpus.any_columns(records)
    if format != "columns":
        return None
    if columns := conll.columns_of(_sample(file)):
        return columns
    raise InputError("no_labels")


def tokens(file: File, format: str, columns: Columns | None) -> Iterator[Token]:
    if columns and format == "sheet":
        yield from sheet_corpus.tokens(_records(file), columns, ragged=file.is_archive)
    elif columns:
        yield from conll.tokens(file.lines, columns)
    else:
        sample = _sample(file)
        joiner, cutter = _joiner(_pieces(sample)) or "/", _cutter(sample) or " "
        for number, line in enumerate(map(str.strip, file.lines), start=1):
            if format == "segmented":
                line = line.replace(cutter, " ")
            elif "]" in line:
                line = _COMPOUND.sub(r"\1", line)
            for piece in () if is_remark(line) or line.startswith("-DOCSTART-") else line.split():
                if format == "segmented":
                    yield from zip(repeat(number), piece, cut_labels(piece))
                else:  # the last slash ends the word, so `1/2/NUM` and `//PUNCT` keep theirs
                    word, _, label = piece.rpartition(joiner)
                    yield (number, word, label) if word and label else (number, piece, "")
            yield BREAK


def _records(file: File) -> Iterator[Record]:
    return workbook_records(file) if file.is_archive else line_records(file.lines)


def _first_records(file: File) -> list[Record]:
    records = islice(_records(file), _ROWS_TO_JUDGE_BY)
    return [record for record in records if not is_remark(" ".join(record[1][:2]))]


def _sheet_columns(records: Sequence[Record]) -> Columns | None:
    return sheet_corpus.named_columns(records) or sheet_corpus.unnamed_columns(records)


def _is_bare_sheet(records: Sequence[Record]) -> bool:
    """Words and tags with no header and no ids, and an empty row after each sentence."""
    rows = [cells for _, cells in records if sum(map(bool, cells)) > 1]
    if not rows or max(map(len, rows)) > 4 or sheet_corpus.runs_of_rows(records) < 3:
        return False
    word, label = conll.word_and_label(rows)
    short = all(len(row[label].split()) == 1 for row in rows)
    return short and sheet_corpus.holds_words([row[word] for row in rows])


def _sample(file: File) -> list[str]:
    """The first lines that are neither blank nor comments."""
    for comment in "#", "# ":
        lines = (line.strip()[:_LONGEST_SAMPLE_LINE] for line in file.lines)
        kept = (line for line in lines if line and not line.startswith((comment, "-DOCSTART-")))
        if sample := list(islice(kept, _LINES_TO_JUDGE_BY)):
            return sample
    raise InputError("no_sentences")


def _pieces(sample: Sequence[str]) -> list[str]:
    return [piece for line in sample for piece in line.split()]


def _joiner(pieces: Sequence[str]) -> str | None:
    return next((j for j in "/_／" if 2 * sum(j in p[1:-1] for p in pieces) > len(pieces)), None)


def _cutter(sample: Sequence[str]) -> str | None:
    """The mark between the words of segmented Chinese, if that is more than a space."""
    pieces = _pieces(sample)
    for mark in "/|／" if has_chinese(pieces) else "":
        cut = _pieces([line.replace(mark, " ") for line in sample])
        counts = [line.count(mark) for line in sample]
        tagged = 2 * sum(piece[1:-1].count(mark) == 1 for piece in pieces) > len(pieces)
        in_columns = delimiter_of(sample)[0] == mark and len(set(counts[1:])) == 1
        if 2 * sum(counts) > len(cut) and not (tagged or in_columns) and _is_segmented(cut, sample):
            return mark
    return None


def _is_segmented(pieces: Sequence[str], sample: Sequence[str]) -> bool:
    """Short runs of Chinese, several a line, with no column of Latin tags among them."""
    chinese = [piece for piece in pieces if has_chinese([piece])]
    short = sum(map(len, chinese)) <= 4 * len(chinese)
    return short and 2 * len(chinese) > len(pieces) > len(sample)


def _holds_labels(sample: Sequence[str], columns: Columns) -> bool:
    """A label column of far too many kinds holds words. So do a few long lines split by spaces."""
    labels = [
        line.split("\t" if columns.tabs else None)[: columns.label + 1][-1] for line in sample
    ]
    if len(labels) < 20:
        ends_sentences = all(re.fullmatch(r"\w+[.?!]", label) for label in labels)
        return columns.tabs or not (len(columns.names) > 4 or ends_sentences)
    return 2 * len(set(labels)) <= len(labels) + 20
