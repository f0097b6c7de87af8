"""Labelled sentences, from a file in any of the formats."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from seqviz.data import formats
from seqviz.data.conll import BREAK, Columns, Token
from seqviz.data.files import File, FilePath
from seqviz.data.limits import UNLIMITED, Limits
from seqviz.data.records import find_column
from seqviz.data.spans import cut_labels
from seqviz.data.words import has_chinese
from seqviz.errors import InputError

_TOKENS_TO_JUDGE_BY = 50


class Sentence(NamedTuple):
    words: list[str]
    labels: list[str]


def read_corpus(
    path: FilePath,
    encoding: str | None = None,
    *,
    format: str | None = None,
    word: str | int | None = None,
    label: str | int | None = None,
    sentence: str | int | None = None,
    sheet: str | None = None,
) -> list[Sentence]:
    """Read a labelled corpus. What is not given is told from the content: see docs/data.md."""
    if format not in (None, *formats.CORPUS_FORMATS):
        raise InputError("unknown_format", name=format, known=", ".join(formats.CORPUS_FORMATS))
    file = File.at(path, encoding, sheet)
    given = {"word": word, "label": label, "sentence": sentence}
    wanted = {role: column for role, column in given.items() if column is not None}
    format = format or formats.corpus_format(file)
    if format == "text" or (format == "table" and not wanted):
        raise InputError("no_labels")
    format = "sheet" if format == "table" else format
    columns = formats.columns_in(file, format)
    if columns:
        found = {role: find_column(column, columns.names) for role, column in wanted.items()}
        columns = columns._replace(**found)  # type: ignore[arg-type]
    elif wanted:
        raise InputError("no_columns")
    return parse_corpus(file, format, columns)


def parse_corpus(
    file: File, format: str, columns: Columns | None, limits: Limits = UNLIMITED
) -> list[Sentence]:
    if columns and columns.word == columns.label:
        raise InputError("same_column")
    tokens = formats.tokens(file, format, columns)
    first = list(islice(tokens, _TOKENS_TO_JUDGE_BY))
    long = [token for token in first if _is_a_sentence(token[1])]
    if 2 * len(long) > len(first) - first.count(BREAK):
        raise InputError("whole_sentences", line=long[0][0], word=long[0][1][:40])
    return _sentences(chain(first, tokens), limits)


def characters(corpus: Sequence[Sentence]) -> list[Sentence]:
    """The corpus as segmentation data: each character, labelled by its place in its word."""
    cut = ([part for word in sentence.words for part in word.split()] for sentence in corpus)
    return [Sentence([*"".join(words)], [*"".join(map(cut_labels, words))]) for words in cut]


def _is_a_sentence(word: str) -> bool:
    return len(word.split()) > 3 or (len(word) > 7 and has_chinese([word]))


def _sentences(tokens: Iterable[Token], limits: Limits) -> list[Sentence]:
    """Stops at the first token that is past a limit."""
    corpus, words, labels = [], list[str](), list[str]()
    known, shared, room = dict[str, str](), dict[str, str](), limits.tokens
    for token in tokens:
        if token is BREAK:
            if words:
                corpus.append(Sentence(words, labels))
                words, labels = [], []
            continue
        line, word, label = token
        if not word or not label:
            raise InputError("token_without_tag", line=line, token=word or label)
        if label not in known:
            known[label] = label
            limits.check("labels", len(known), line=line, label=label)
        words.append(shared.setdefault(word, word))  # one copy of each string
        labels.append(known[label])
        if (room := room - 1) < 0 or len(words) > limits.sentence:
            limits.check("sentence", len(words), line=line)
            limits.check("tokens", limits.tokens - room)
    corpus += [Sentence(words, labels)] * bool(words)
    if not corpus:
        raise InputError("no_sentences")
    return corpus
