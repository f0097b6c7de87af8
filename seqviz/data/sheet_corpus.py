"""Corpora kept in a spreadsheet: a row for each token, with its sentence, word and tag."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from unicodedata import normalize

from seqviz.data.conll import BREAK, Columns, Token
from seqviz.data.numerals import read_number
from seqviz.data.records import Record, numbered
from seqviz.errors import InputError

# What people call the columns, the likeliest first.
_WORD = re.split(" ", "word token form char character text 词 词语 单词 字 字符")
_LABEL = re.split(" ", "tag label gold nertag ner upos pos postag xpos 标签 标记 标注 词性")
_SENTENCE = re.compile(r"(sent(ence)?|s)(id|no|num|number|idx|index)?|句子?(编号|序号|号|id)?")
_MOST_TITLE_ROWS = 20


def named_columns(sample: Sequence[Record]) -> Columns | None:
    """By a header that names both a word and a tag column, if there is one."""
    for at, (number, cells) in enumerate(sample[:_MOST_TITLE_ROWS]):
        keys = [re.sub(r"[\W_]|(?<=...)s$", "", cell.casefold()) for cell in cells]
        word, label = ([keys.index(n) for n in names if n in keys] for names in (_WORD, _LABEL))
        if word and label:
            below = [row for _, row in sample[at + 1 :] if any(row)]
            others = [j for j in range(len(keys)) if j not in (word[0], label[0])]
            ids = [j for j in others if _SENTENCE.fullmatch(keys[j])]
            ids += [j for j in others if j < word[0] and _holds_ids(below, j)]
            return _columns(cells, below, word[0], label[0], next(iter(ids), None), number + 1)
    return None


def unnamed_columns(sample: Sequence[Record]) -> Columns | None:
    """Sentence ids, words and then tags, under a header of other names or under none."""
    filled = [(number, cells) for number, cells in sample if sum(map(bool, cells)) > 1]
    for skipped in 0, 1:
        rows = [cells for _, cells in filled[skipped:]]
        if len(rows) < 2 or not 3 <= len(rows[0]) <= 5 or not _holds_ids(rows, 0):
            continue
        if 2 * sum(read_number(row[1]) is None for row in rows) > len(rows):
            names = filled[0][1] if skipped else numbered(len(rows[0]))
            return _columns(names, rows, 1, len(rows[0]) - 1, 0, filled[skipped][0])
    return None


def any_columns(sample: Sequence[Record]) -> Columns:
    """The last resort, for the user to correct: the word first and the tag last."""
    filled = [(number, cells) for number, cells in sample if sum(map(bool, cells)) > 1]
    if not filled:
        raise InputError("no_labels")
    (number, first), rows = filled[0], [cells for _, cells in filled]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if any(first[-1] == row[-1] for row in rows[1:]):  # its last cell is a tag, so no header
        return _columns(numbered(width), rows, 0, width - 1, None, number)
    return _columns(first, rows[1:], 0, len(first) - 1, None, number + 1)


def _columns(
    names: list[str], rows: list[list[str]], word: int, label: int, ids: int | None, line: int
) -> Columns:
    named = [name or other for name, other in zip(names, numbered(len(names)), strict=True)]
    examples = [*(rows[0] if rows else []), *[""] * len(names)][: len(names)]
    return Columns(named, examples, word, label, ids, line)


def _holds_ids(rows: Sequence[list[str]], j: int) -> bool:
    """Whether a column numbers runs of rows, on each row or on the first of each run."""
    cells = [row[j] for row in rows if len(row) > j and row[j]]
    runs = [cell for cell, _ in groupby(cells)]
    counted = all(re.search(r"\d", cell) for cell in runs)
    return counted and 0 < len(runs) == len(set(runs)) <= 0.75 * len(rows)


def tokens(records: Iterable[Record], columns: Columns, ragged: bool) -> Iterator[Token]:
    """A new id begins a sentence. With no column of ids, an empty row does.

    A workbook's rows are `ragged`: they end at their last filled cell.
    """
    width, current, finished = len(columns.names), "", set[str]()
    for number, cells in records:
        if number < columns.first_line or not any(cells):
            yield from [BREAK] * (columns.sentence is None)
            continue
        if any(cells[width:]) or (len(cells) < width and not ragged):
            raise InputError("line_width", line=number, found=len(cells), wanted=width)
        cells += [""] * (width - len(cells))
        if cells == columns.names:
            raise InputError("repeated_header", line=number, first=columns.first_line - 1)
        name = "" if columns.sentence is None else normalize("NFKC", cells[columns.sentence])
        if columns.sentence is not None and not (name or current):
            raise InputError("no_sentence_id", line=number)
        if name not in ("", current):
            finished.add(current)
            if (current := name) in finished:
                raise InputError("split_sentence", line=number, name=current)
            yield BREAK
        yield number, " ".join(cells[columns.word].split()), " ".join(cells[columns.label].split())
