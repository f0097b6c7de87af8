"""Predictions as files: CoNLL for programs, and CSV and xlsx for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from seqviz.data.files import FilePath
from seqviz.errors import InputError

Sentences = Sequence[Sequence[str]]

FORMATS = ("conll", "csv", "xlsx")

_BEGINS_A_FORMULA = tuple("=+-@＝＋－＠\t\r")


def write_predictions(path: FilePath, words: Sentences, labels: Mapping[str, Sentences]) -> None:
    """A column for each entry of `labels`, in the format that the path's suffix names."""
    content = predictions_bytes(Path(path).suffix.lower().lstrip("."), words, labels)
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        raise InputError("unwritable_file", file=str(path), reason=error.strerror) from None


def predictions_bytes(format: str, words: Sentences, labels: Mapping[str, Sentences]) -> bytes:
    if format not in FORMATS:
        raise InputError("unknown_format", name=format, known=", ".join(FORMATS))
    for name, column in labels.items():
        if [*map(len, column)] != [*map(len, words)]:
            raise InputError("column_lengths", name=name)
    sentences = [
        list(zip(*parts, strict=True)) for parts in zip(words, *labels.values(), strict=True)
    ]
    if format == "conll":
        return "".join(_conll(["index", "word", *labels], sentences)).encode()
    rows = [(str(n), *token) for n, tokens in enumerate(sentences, start=1) for token in tokens]
    return (csv_bytes if format == "csv" else _xlsx)([("sentence", "word", *labels), *rows])


def csv_bytes(rows: Iterable[Sequence[str | Decimal]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""

    def guarded(cell: str | Decimal) -> str | Decimal:
        risky = (
            isinstance(cell, str)
            and len(cell) > 1
            and cell.lstrip(" ").startswith(_BEGINS_A_FORMULA)
        )
        return f"'{cell}" if risky else cell

    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(guarded, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads Chinese


def _conll(header: Sequence[str], sentences: Iterable[Sequence[Sequence[str]]]) -> Iterator[str]:
    yield f"# columns = {' '.join(header)}\n"
    for tokens in sentences:
        yield from ("\t".join([str(t), *token]) + "\n" for t, token in enumerate(tokens, start=1))
        yield "\n"


def _xlsx(rows: Iterable[Sequence[str]]) -> bytes:
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, WriteOnlyCell

    book, out = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()

    def as_text(value: str) -> Cell:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value))
        cell.data_type = "s"
        return cell

    for row in rows:
        sheet.append([*map(as_text, row)])
    book.save(out)
    return out.getvalue()
