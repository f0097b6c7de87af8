"""Corpora kept in a spreadsheet: a row for each token, with its sentence, word and tag."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from unicodedata import normalize

from seqviz.data.conll import BREAK, Columns, Token, word_and_label
from seqviz.data.numerals import read_number
from seqviz.data.records import Record, numbered
from seqviz.errors import InputError

# What people call the columns, the likeliest first.
_WORD = re.split(" ", "word token form char character text 词 词语 单词 字 字符")
_LABEL = re.split(
    " ",
    "tag label gold nertag ner entity bio iob upos pos postag xpos 标签 标记 标注 实体 词性 词类",
)
_SENTENCE = re.compile(r"(sent(ence)?|s)(id|no|num|number|idx|index)?|句子?(编号|序号|号|id)?")
_MOST_TITLE_ROWS = 20
_MOST_VALUES = 30  # that a table's column is likely to have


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
    """Words and then tags, under a header of other names or under none.

    Before them may stand sentence ids and token numbers. Without ids, sentences still end somehow.
    """
    filled = [(number, cells) for number, cells in sample if sum(map(bool, cells)) > 1]
    for skipped in 0, 1:
        rows = [cells for _, cells in filled[skipped:]]
        if len(rows) < 2 or not 3 <= len(rows[0]) <= 5:
            continue
        ids = 0 if _holds_ids(rows, 0) else None
        word = (ids is not None) + _counts_tokens(rows, int(ids is not None))
        if 0 < word < len(rows[0]) - 1 and _is_text([row[word] for row in rows if row[word:]]):
            names = filled[0][1] if skipped else numbered(len(rows[0]))
            return _columns(names, rows, word, len(rows[0]) - 1, ids, filled[skipped][0])
    return None


def holds_words(cells: Sequence[str]) -> bool:
    """Running text has many different words, where a table's column has few values, or numbers."""
    return _is_text(cells) and len(set(cells)) > min(len(cells) / 2, _MOST_VALUES)


def _is_text(cells: Sequence[str]) -> bool:
    return 2 * sum(read_number(cell) is None for cell in cells) > len(cells)


def runs_of_rows(sample: Sequence[Record]) -> int:
    """How many stretches between empty rows could be sentences."""
    runs = (len([*rows]) for filled, rows in groupby(any(c) for _, c in sample) if filled)
    return sum(size > 1 for size in runs)


def any_columns(sample: Sequence[Record]) -> Columns:
    """The last resort, for the user to correct: the word first and the tag last."""
    filled = [(number, cells) for number, cells in sample if sum(map(bool, cells)) > 1]
    if not filled:
        raise InputError("no_labels")
    (number, first), rows = filled[0], [cells for _, cells in filled]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if any(first[-1] == row[-1] for row in rows[1:]):  # its last cell is a tag, so no header
        return _columns(numbered(width), rows, *word_and_label(rows), None, number)
    return _columns(first, rows[1:], 0, len(first) - 1, None, number + 1)


def _columns(
    names: list[str], rows: list[list[str]], word: int, label: int, ids: int | None, line: int
) -> Columns:
    named = [name or other for name, other in zip(names, numbered(len(names)), strict=True)]
    examples = [*(rows[0] if rows else []), *[""] * len(names)][: len(names)]
    indexed = ids is None and word > 0 and _counts_tokens(rows, 0)
    return Columns(named, examples, word, label, ids, line, indexed=indexed)


def _counts_tokens(rows: Sequence[list[str]], j: int) -> bool:
    """Whether a column counts up from 0 or 1, and starts again."""
    cells = [row[j] for row in rows if len(row) > j]
    if not (cells and cells[0] in ("0", "1") and all(map(str.isdecimal, cells))):
        return False
    counting = all(b == cells[0] or int(b) == int(a) + 1 for a, b in pairwise(cells))
    return counting and 1 < cells.count(cells[0]) < len(cells)


def _holds_ids(rows: Sequence[list[str]], j: int) -> bool:
    """Whether a column numbers runs of rows, on each row or on the first of each run."""
    cells = [row[j] for row in rows if len(row) > j and row[j]]
    runs = [cell for cell, _ in groupby(cells)]
    counted = all(re.search(r"\d", cell) for cell in runs)
    return counted and 0 < len(runs) == len(set(runs)) <= 0.75 * len(rows)


def tokens(records: Iterable[Record], columns: Columns, ragged: bool) -> Iterator[Token]:
    """A new id begins a sentence. With no column of ids, an empty row or token number 1 does.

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
        elif columns.indexed and columns.sentence is None and cells[0] == columns.examples[0]:
            yield BREAK
        yield number, " ".join(cells[columns.word].split()), " ".join(cells[columns.label].split())
