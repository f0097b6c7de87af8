"""Rows of text cells, from CSV and its relatives or from an xlsx workbook."""

import csv
import datetime
import io
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

from seqviz.data.files import File
from seqviz.errors import InputError

Record = tuple[int, list[str]]  # a line number and its cells

MOST_WORKBOOK_BYTES = 48_000_000  # unpacked
MOST_WORKBOOK_CELLS = 4_000_000  # with the empty ones between

_DELIMITERS = "\t;,|，"  # the first wins a tie: semicolons go with decimal commas
_LINES_TO_JUDGE_BY = 200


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
        if not sheets:
            raise InputError("no_rows")
        name = next(iter(sheets)) if len(sheets) == 1 and not file.sheet else file.sheet
        if name not in sheets:
            raise InputError("which_sheet", file=file.name, sheets=", ".join(sheets))
        cells = 0
        for number, row in enumerate(sheets[name].iter_rows(values_only=True), start=1):
            if (cells := cells + max(1, len(row))) > MOST_WORKBOOK_CELLS:
                raise InputError("too_many_cells", limit=f"{MOST_WORKBOOK_CELLS:,}")
            yield number, [*map(_as_shown, row)]


@contextmanager
def _workbook(file: File) -> Iterator[dict[str, Any]]:
    import openpyxl  # slow to import

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which we do not read
    with (
        file.unpacking(MOST_WORKBOOK_BYTES, "not_a_workbook"),
        closing(openpyxl.load_workbook(io.BytesIO(file.content), True, data_only=True)) as book,
    ):
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # what a file says of its own size is often wrong
        filled = {sheet: _first_cells(sheet) for sheet in sheets}
        yield {s.title: s for s in sorted(sheets, key=lambda s: -filled[s]) if filled[s]}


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
