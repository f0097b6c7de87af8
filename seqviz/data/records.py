"""Rows of text cells, from CSV and its relatives or from an xlsx workbook."""

import csv
import datetime
import io
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from seqviz.data.files import File
from seqviz.errors import InputError

Record = tuple[int, list[str]]  # a line number and its cells

MOST_WORKBOOK_BYTES = 48_000_000  # unpacked
MOST_WORKBOOK_CELLS = 4_000_000  # with the empty ones between
FULLEST = ""  # in place of a sheet's name

_DELIMITERS = "\t;,|，"  # the first wins a tie: semicolons go with decimal commas
_LINES_TO_JUDGE_BY = 200

_opened = WeakKeyDictionary[File, dict[str, Any]]()  # opening a workbook parses all its strings


def delimiter_of(lines: Sequence[str]) -> tuple[str, float]:
    """The delimiter that splits most lines alike, and the share of the lines that it does."""
    sample = [line[:10_000] for line in islice(filter(str.strip, lines), _LINES_TO_JUDGE_BY)]

    def agreeing(delimiter: str) -> int:
        widths = Counter(len(_split(line, delimiter)) for line in sample if delimiter in line)
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max(_DELIMITERS, key=agreeing)
    return best, agreeing(best) / max(1, len(sample))


def csv_records(lines: Sequence[str]) -> Iterator[Record]:
    """A quoted cell may run over several lines."""
    ended, first = (line + "\n" for line in lines), 1
    reader = csv.reader(ended, delimiter=delimiter_of(lines)[0], skipinitialspace=True)
    try:
        for cells in reader:
            if reader.line_num == len(lines) and any("\n" in cell for cell in cells):
                raise InputError("open_quote", line=first)
            yield first, [cell.strip() for cell in cells]
            first = reader.line_num + 1
    except csv.Error:
        raise InputError("open_quote", line=first) from None


def line_records(lines: Sequence[str]) -> Iterator[Record]:
    """One record a line, so that a lone quotation mark is a word. Spaces are the last resort."""
    delimiter, share = delimiter_of(lines)
    for number, line in enumerate(lines, start=1):
        cells = _split(line, delimiter) if share > 0.5 else line.split()
        yield number, [cell.strip() for cell in cells]


def _split(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split(delimiter)
    try:
        list(csv.reader([line.replace(" ", "")], delimiter=delimiter, strict=True))
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return line.split(delimiter)


def sheet_names(file: File) -> list[str]:
    """The workbook's visible sheets that hold anything, the fullest first."""
    with _workbook(file) as sheets:
        return list(sheets)


def workbook_records(file: File) -> Iterator[Record]:
    with _workbook(file) as sheets:
        cells = 0
        for number, row in enumerate(_chosen(file, sheets).iter_rows(values_only=True), start=1):
            if (cells := cells + max(1, len(row))) > MOST_WORKBOOK_CELLS:
                raise InputError("too_many_cells", limit=f"{MOST_WORKBOOK_CELLS:,}")
            yield number, [*map(_as_shown, row)]


def least_rows(file: File) -> int:
    """The sheet's rows that end in a filled cell, counted far faster than they can be read."""
    with _workbook(file) as sheets, _chosen(file, sheets)._get_source() as source:
        xml: bytes = source.read()
    filled = sum(xml.count(end + b"</c></row>") for end in (b"</v>", b"</t></is>"))
    return filled - xml.count(b"<v></v></c></row>")


def _chosen(file: File, sheets: dict[str, Any]) -> Any:
    if not sheets:
        raise InputError("no_rows")
    if file.sheet == FULLEST or (file.sheet is None and len(sheets) == 1):
        return next(iter(sheets.values()))
    if file.sheet not in sheets:
        raise InputError("which_sheet", file=file.name, sheets=", ".join(sheets))
    return sheets[file.sheet]


@contextmanager
def _workbook(file: File) -> Iterator[dict[str, Any]]:
    with file.unpacking(MOST_WORKBOOK_BYTES, "not_a_workbook"):
        if file not in _opened:
            _opened[file] = _sheets(file.content)
        yield _opened[file]


def _sheets(content: bytes) -> dict[str, Any]:
    import openpyxl  # slow to import

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which we do not read
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # what a file says of its own size is often wrong
    filled = {sheet: _first_cells(sheet) for sheet in sheets}
    return {s.title: s for s in sorted(sheets, key=lambda s: -filled[s]) if filled[s]}


def _first_cells(sheet: Any) -> int:
    rows = islice(sheet.iter_rows(values_only=True), _LINES_TO_JUDGE_BY)
    return sum(cell is not None for row in rows for cell in row)


def _as_shown(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value).strip()


def find_column(wanted: str | int, columns: Sequence[str]) -> int:
    """By its index from 0, or by its name in any letter case."""
    if isinstance(wanted, int) and -len(columns) <= wanted < len(columns):
        return wanted % len(columns)
    if wanted in columns:
        return columns.index(wanted)
    folded = str(wanted).strip().casefold()
    alike = [index for index, name in enumerate(columns) if name.casefold() == folded]
    if len(alike) != 1:
        raise InputError("no_such_column", name=wanted, columns=", ".join(columns))
    return alike[0]


def numbered(width: int) -> list[str]:
    """The names of columns that have no header."""
    return [f"#{n}" for n in range(1, width + 1)]
