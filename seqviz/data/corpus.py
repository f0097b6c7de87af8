"""Labelled sentences from CoNLL-U, from CoNLL columns, or from `word/TAG` lines."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from seqviz.data.files import FilePath, read_lines
from seqviz.errors import InputError

NumberedLine = tuple[int, str]

_INDEX = re.compile(r"\d+([-.]\d+)?")  # a token 3, a multiword range 3-4, or an empty node 3.1
_CONLLU_WIDTH = 10
_LINES_TO_JUDGE_BY = 2000


class Sentence(NamedTuple):
    words: list[str]
    labels: list[str]


class _Layout(NamedTuple):
    """How the lines of a file with one token a line are divided."""

    tabs: bool
    width: int
    indexed: bool
    label_column: int


def read_corpus(path: FilePath, encoding: str | None = None) -> list[Sentence]:
    """Read a labelled corpus. The format is told from the content: see docs/data.md."""
    lines = [
        (number, line.strip()) for number, line in enumerate(read_lines(path, encoding), start=1)
    ]
    lines = [(number, "" if line.startswith("-DOCSTART-") else line) for number, line in lines]
    sample = [line for _, line in lines if line and not line.startswith("#")][:_LINES_TO_JUDGE_BY]
    sample = sample or [line for _, line in lines if line and not line.startswith("# ")]
    if not sample:
        raise InputError("no_sentences")
    pieces = [piece for line in sample for piece in line.split()]
    joiners = [j for j in "/_" if 2 * sum(j in piece[1:-1] for piece in pieces) > len(pieces)]
    if joiners:
        sentences = [
            _joined(number, line, joiners[0]) for number, line in lines if not _is_remark(line)
        ]
    else:
        layout = _layout(sample)
        sentences = [_columns(block, layout) for block in _blocks(lines)]
    if not any(sentence.words for sentence in sentences):
        raise InputError("no_sentences")
    return [sentence for sentence in sentences if sentence.words]


def _is_remark(line: str) -> bool:
    return line == "#" or line.startswith("# ")


def _joined(number: int, line: str, joiner: str) -> Sentence:
    """The last slash ends the word, so `1/2/NUM` and `//PUNCT` keep theirs."""
    sentence = Sentence([], [])
    for token in line.split():
        word, _, label = token.rpartition(joiner)
        if not word or not label:
            raise InputError("token_without_tag", line=number, token=token)
        sentence.words.append(word)
        sentence.labels.append(label)
    return sentence


def _cells(line: str, tabs: bool) -> list[str]:
    return line.split("\t") if tabs else line.split()


def _layout(sample: list[str]) -> _Layout:
    tabs = 2 * sum("\t" in line for line in sample) > len(sample)
    rows = [_cells(line, tabs) for line in sample]
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or 2 * agreeing <= len(rows):
        raise InputError("no_labels")
    numbered = sum(bool(_INDEX.fullmatch(row[0].strip())) for row in rows)
    indexed, rows = width > 2 and numbered > 0.9 * len(rows), [r for r in rows if len(r) == width]
    column = width - 1
    if indexed:  # the label follows the word, or the word's lemma, which begins as the word does
        lemmas = sum(row[2] == "_" or row[1][:2].lower() == row[2][:2].lower() for row in rows)
        column = 3 if width == _CONLLU_WIDTH or (width > 3 and 2 * lemmas > len(rows)) else 2
    if len(rows) >= 20 and 2 * len({row[column] for row in rows}) > len(rows) + 20:
        raise InputError("no_labels")  # far too many kinds: these are words
    return _Layout(tabs, width, indexed, column)


def _blocks(lines: list[NumberedLine]) -> Iterator[list[NumberedLine]]:
    block: list[NumberedLine] = []
    for number, line in lines:
        if line:
            block.append((number, line))
        elif block:
            yield block
            block = []
    yield block


def _columns(block: list[NumberedLine], layout: _Layout) -> Sentence:
    sentence, label_column = Sentence([], []), layout.label_column
    for number, line in block:
        cells = _cells(line, layout.tabs)
        # With no index column a word may itself begin with #, and then its line has every column.
        if line[0] == "#" and (layout.indexed or (len(cells) != layout.width and _is_remark(line))):
            continue
        if len(cells) != layout.width:
            raise InputError("line_width", line=number, found=len(cells), wanted=layout.width)
        if layout.indexed and not _is_token(cells[0].strip(), number, len(sentence.words) + 1):
            continue
        word, label = cells[int(layout.indexed)].strip(), cells[label_column].strip()
        if not word or not label or (layout.indexed and label == "_"):
            raise InputError("token_without_tag", line=number, token=word)
        sentence.words.append(word)
        sentence.labels.append(label)
    return sentence


def _is_token(index: str, number: int, expected: int) -> bool:
    """Ranges and empty nodes are not tokens. A sentence's tokens count up from 1."""
    if index == str(expected):
        return True
    if index.isdecimal() or not _INDEX.fullmatch(index):
        raise InputError("bad_index", line=number, found=index, wanted=expected)
    return False
