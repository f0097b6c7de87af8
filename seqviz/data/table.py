"""Tables of categorical values from CSV and its relatives. Every cell stays text."""

import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from seqviz.data.catalogue import CATALOGUE
from seqviz.data.files import FilePath, read_lines
from seqviz.errors import InputError

Record = tuple[int, list[str]]  # a line number and its cells

MISSING = ("", "?")
_DELIMITERS = "\t;,|，"  # the first wins a tie: semicolons go with decimal commas
_LINES_TO_JUDGE_BY = 200


@dataclass(frozen=True)
class Table:
    """`columns` and `rows` leave out the label. A missing cell is None."""

    columns: list[str]
    rows: list[list[str | None]]
    labels: list[str | None]  # empty when no label column was named


def read_table(
    path: FilePath,
    label: str | int | None = None,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a table. `label` is the label column's name, or its index from 0.

    The first row is the header, unless `columns` names the columns of a file that has none.
    The catalogue's files have none, and their columns and labels are known.
    """
    known = next((entry for entry in CATALOGUE.values() if entry.file == Path(path).name), None)
    if known and known.columns and columns is None:
        columns, label = known.columns, 0 if label is None else label
    return parse_table(read_lines(path, encoding), label, columns)


def parse_table(
    lines: list[str], label: str | int | None = None, columns: Sequence[str] | None = None
) -> Table:
    records = _records(lines)
    if columns is None:
        columns, records = _split_header(records)
    if not records:
        raise InputError("no_rows")
    name, times = Counter(columns).most_common(1)[0]
    if times > 1:
        raise InputError("repeated_name", name=name)
    rows = [_row(record, len(columns)) for record in records]
    if label is None:
        return Table(list(columns), rows, [])
    at = _find_column(label, columns)
    labels = [row.pop(at) for row in rows]
    return Table([*columns[:at], *columns[at + 1 :]], rows, labels)


def split_row(typed: str, width: int) -> list[str | None]:
    """One typed row. Without any delimiter, spaces part its cells."""
    cells = next(csv.reader([typed.replace("，", ",")], skipinitialspace=True), [])
    for others in typed.split(";"), typed.split("\t"), typed.split():
        cells = others if len(cells) != width == len(others) else cells
    if len(cells) != width:
        raise InputError("query_width", found=len(cells), wanted=width)
    return _row((1, [cell.strip() for cell in cells]), width)


def join_row(cells: Sequence[str | None]) -> str:
    quoted = ('"' + c.replace('"', '""') + '"' if c and set(c) & set(',"') else c for c in cells)
    return ", ".join(cell or "?" for cell in quoted)


def _records(lines: list[str]) -> list[Record]:
    """The lines that hold anything, split by whichever delimiter splits most of them."""
    sample = [line for line in lines if line.strip()][:_LINES_TO_JUDGE_BY]
    delimiter = max(
        _DELIMITERS, key=lambda d: sum(len(row) > 1 for row in csv.reader(sample, delimiter=d))
    )
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    records, first = [], 1
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells) and reader.line_num == len(lines):
                raise InputError("open_quote", line=first)
            records.append((first, [cell.strip() for cell in cells]))
            first = reader.line_num + 1
    except csv.Error:
        raise InputError("open_quote", line=first) from None
    return _without_empty_columns([record for record in records if any(record[1])])


def _without_empty_columns(records: list[Record]) -> list[Record]:
    """Spreadsheets save the blank columns on either side of a table, too."""
    used = {index for _, cells in records for index, cell in enumerate(cells) if cell}
    return [(number, cells[min(used) : max(used) + 1]) for number, cells in records]


def _split_header(records: list[Record]) -> tuple[list[str], list[Record]]:
    """The header is the first row that could be one. A title above it fills only one cell."""
    filled = [sum(map(bool, cells)) for _, cells in records]
    if not filled:
        raise InputError("no_rows")
    at = next((index for index, cells in enumerate(filled) if cells > 1), 0)
    number, header = records[at]
    if not all(header):
        raise InputError("unnamed_column", line=number, column=header.index("") + 1)
    for again, cells in records[at + 1 :]:
        if cells == header:
            raise InputError("repeated_header", line=again, first=number)
    return header, records[at + 1 :]


def _row(record: Record, width: int) -> list[str | None]:
    number, cells = record
    if len(cells) != width:
        raise InputError("line_width", line=number, found=len(cells), wanted=width)
    return [None if cell in MISSING else cell for cell in cells]


def _find_column(label: str | int, columns: Sequence[str]) -> int:
    if isinstance(label, int) and -len(columns) <= label < len(columns):
        return label % len(columns)
    if label in columns:
        return columns.index(label)
    wanted = str(label).strip().casefold()
    alike = [index for index, name in enumerate(columns) if name.casefold() == wanted]
    if len(alike) != 1:
        raise InputError("no_such_column", name=label, columns=", ".join(columns))
    return alike[0]
