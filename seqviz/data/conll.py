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


def columns_of(sample: Sequence[str]) -> Columns | None:
    """From lines that are neither blank nor comments. None if they are not columns."""
    tabs = 2 * sum("\t" in line for line in sample) > len(sample)
    rows = [line.split("\t" if tabs else None) for line in sample]
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or 2 * agreeing <= len(rows):
        return None
    counted = sum(bool(_INDEX.fullmatch(row[0].strip())) for row in rows)
    indexed, rows = width > 2 and counted > 0.9 * len(rows), [r for r in rows if len(r) == width]
    label, conllu = width - 1, indexed and width == len(CONLLU)
    if indexed:  # the label follows the word, or the word's lemma, which begins as the word does
        lemmas = sum(row[2] == "_" or row[1][:2].lower() == row[2][:2].lower() for row in rows)
        label = 3 if conllu or (width > 3 and 2 * lemmas > len(rows)) else 2
    names = CONLLU if conllu else numbered(width)
    return Columns(names, rows[0], int(indexed), label, tabs=tabs, indexed=indexed)


def tokens(lines: Sequence[str], columns: Columns) -> Iterator[Token]:
    width, gap, expected = len(columns.names), "\t" if columns.tabs else None, 1
    _, _, word_at, label_at, *_, indexed = columns
    for number, line in enumerate(map(str.strip, lines), start=1):
        if not line or (line[0] == "-" and line.startswith("-DOCSTART-")):
            expected = 1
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
        expected, label = expected + 1, cells[label_at].strip()
        yield number, cells[word_at].strip(), "" if indexed and label == "_" else label
