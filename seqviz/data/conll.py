"""Corpora with one token a line: CoNLL-U, and columns split by tabs or spaces."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from seqviz.data.records import numbered
from seqviz.errors import InputError

Token = tuple[int, str, str]  # its line, word and label
BREAK: Token = (0, "", "")  # between sentences

CONLLU = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]

_INDEX = re.compile(r"\d+([-.]\d+)?")  # a token 3, a multiword range 3-4, or an empty node 3.1
_MOST_HIDDEN_STATES = 30  # up to here, more labels than symbols is usual, as for coins or DNA
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')


class Columns(NamedTuple):
    """A file's columns, and what each is taken for."""

    names: list[str]
    examples: list[str]  # the cells of an early row
    word: int
    label: int
    sentence: int | None = None  # the column of sentence ids, in a sheet
    first_line: int = 1  # titles and the header come before it
    tabs: bool = True
    indexed: bool = False


def is_remark(line: str) -> bool:
    return line == "#" or line.startswith("# ")


def word_and_label(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """Of columns with no names: the word comes first and the label last, if the cells agree."""
    below = rows[1:] or rows  # the first may be a header
    kinds = [len(set(cells)) for cells in zip(*below, strict=False)]
    last = len(kinds) - 1
    if len(rows) < 20:
        return 0, last
    if last == 1 and kinds[0] > 1 and kinds[1] > max(2 * kinds[0], _MOST_HIDDEN_STATES):
        return 1, 0
    labels = (j for j in range(1, last + 1) if kinds[j] > 1 or below[0][j] == "O")
    return 0, max(labels, default=last)  # a column that never changes is a remark


def columns_of(sample: Sequence[str]) -> Columns | None:
    """From lines that are neither blank nor comments. None if they are not columns."""
    tabs = 2 * sum("\t" in line for line in sample) > len(sample)
    rows = [line.split("\t" if tabs else None) for line in sample]
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or 2 * agreeing <= len(rows):
        return None
    counted = sum(bool(_INDEX.fullmatch(row[0].strip())) for row in rows)
    indexed, rows = width > 2 and counted > 0.9 * len(rows), [r for r in rows if len(r) == width]
    (word, label), conllu = word_and_label(rows), indexed and width == len(CONLLU)
    if indexed:  # the label follows the word, or the word's lemma, which begins as the word does
        lemmas = sum(row[2] == "_" or row[1][:2].lower() == row[2][:2].lower() for row in rows)
        word, label = 1, 3 if conllu or (width > 3 and 2 * lemmas > len(rows)) else 2
    names = CONLLU if conllu else numbered(width)
    return Columns(names, rows[0], word, label, tabs=tabs, indexed=indexed)


def tokens(lines: Sequence[str], columns: Columns) -> Iterator[Token]:
    width, gap = len(columns.names), "\t" if columns.tabs else None
    first = expected = int(columns.examples[0] != "0")
    _, _, word_at, label_at, *_, indexed = columns
    for number, line in enumerate(map(str.strip, lines), start=1):
        if not line or (line[0] == "-" and line.startswith("-DOCSTART-")):
            expected = first
            yield BREAK
            continue
        cells = line.split(gap)
        # With no index column a word may itself begin with #, and then its line has every column.
        if line[0] == "#" and (indexed or (len(cells) != width and is_remark(line))):
            continue
        if len(cells) != width:
            raise InputError("line_width", line=number, found=len(cells), wanted=width)
        if indexed and (index := cells[0].strip()) != str(expected):
            if index.isdecimal() or not _INDEX.fullmatch(index):
                raise InputError("bad_index", line=number, found=index, wanted=expected)
            continue  # ranges and empty nodes are not tokens
        expected, word, label = expected + 1, cells[word_at].strip(), cells[label_at].strip()
        if '"' in line and width != len(CONLLU):
            word, label = _unquoted(word, label)
        yield number, word, "" if indexed and label == "_" else label


def _unquoted(word: str, label: str) -> tuple[str, str]:
    """A spreadsheet quotes a cell that holds a comma or a quotation mark. R quotes them all."""
    inner_word, inner_label = _QUOTED.fullmatch(word), _QUOTED.fullmatch(label)
    if inner_word and (inner_label or set(inner_word[1]) & set(',"')):
        word = inner_word[1].replace('""', '"')
    return word, inner_label[1].replace('""', '"') if inner_label else label
