"""Tables of categorical values from CSV, its relatives and xlsx. Every cell stays text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from seqviz.data.catalogue import CATALOGUE
from seqviz.data.files import File, FilePath
from seqviz.data.limits import UNLIMITED, Limits
from seqviz.data.numerals import read_number
from seqviz.data.records import (
    Record,
    csv_records,
    delimiter_of,
    find_column,
    least_rows,
    numbered,
    workbook_records,
)
from seqviz.errors import InputError

MISSING = ("", "?", "？")

_DECIMAL_COMMA = re.compile(r"[+-]?\d+(,\d+)?([eE][+-]?\d+)?")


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
    *,
    header: bool = True,
    sheet: str | None = None,
) -> Table:
    """Read a table. `label` is the label column's name, or its index from 0.

    The first row is the header, unless `header` is false or `columns` names the columns of a file
    that has none. The catalogue's files have none, and their columns and labels are known.
    """
    file = File.at(path, encoding, sheet)
    if columns is None and (columns := known_columns(file.name)):
        label = 0 if label is None else label
    return _table(table_records(file), label, columns, header)


def parse_table(lines: list[str], label: str | int | None = None) -> Table:
    return _table(_text_records(_one_comma(lines), UNLIMITED), label, None, header=True)


def known_columns(file_name: str) -> Sequence[str] | None:
    return next((e.columns for e in CATALOGUE.values() if e.file == file_name and e.columns), None)


def table_records(file: File, limits: Limits = UNLIMITED) -> list[Record]:
    """The rows that hold anything, from the first that is no title."""
    if not file.is_archive:
        return _text_records(file.lines, limits)
    limits.check("rows", least_rows(file) - 1)
    records = _body(workbook_records(file), limits)
    width = max(len(cells) for _, cells in records)
    return [(number, cells + [""] * (width - len(cells))) for number, cells in records]


def has_header(records: Sequence[Record]) -> bool:
    """A guess. A header's cells are not numbers, and do not come again in their columns."""
    first, below = records[0][1], [cells for _, cells in records[1:1000]]
    data = [
        cell in MISSING[1:]
        or read_number(cell) is not None
        or any(r[j : j + 1] == [cell] for r in below)
        for j, cell in enumerate(first)
        if cell
    ]
    return 2 * sum(data) < len(data)


def split_header(
    records: list[Record], header: bool, columns: Sequence[str] | None = None
) -> tuple[list[str], list[Record]]:
    """The columns' names, and the rows, which are all as wide."""
    number, first = records[0]
    if columns is None and header:
        columns, records = [first[0] or "#", *first[1:]], records[1:]  # pandas names no index
        if "" in columns:
            raise InputError("unnamed_column", line=number, column=columns.index("") + 1)
        for again, cells in records:
            if cells == first:
                raise InputError("repeated_header", line=again, first=number)
    names = numbered(len(first)) if columns is None else list(columns)
    if not records:
        raise InputError("no_rows")
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError("repeated_name", name=name)
    for number, cells in records:
        if len(cells) != len(names):
            raise InputError("line_width", line=number, found=len(cells), wanted=len(names))
    return names, records


def split_row(typed: str, width: int) -> list[str | None]:
    """One typed row. Without any delimiter, spaces part its cells."""
    try:
        cells = next(csv.reader([typed.replace("，", ",")], skipinitialspace=True), [])
    except csv.Error:  # several lines, or an endless cell
        cells = []
    for others in typed.split(";"), typed.split("\t"), typed.split():
        cells = others if len(cells) != width == len(others) else cells
    if len(cells) != width:
        raise InputError("query_width", found=len(cells), wanted=width)
    return as_row(cell.strip() for cell in cells)


def join_row(cells: Sequence[str | None]) -> str:
    quoted = ('"' + c.replace('"', '""') + '"' if c and set(c) & set(',"') else c for c in cells)
    return ", ".join(cell or "?" for cell in quoted)


def as_row(cells: Iterable[str]) -> list[str | None]:
    return [None if cell in MISSING else cell for cell in cells]


def _table(
    records: list[Record], label: str | int | None, columns: Sequence[str] | None, header: bool
) -> Table:
    names, records = split_header(records, header, columns)
    rows = [as_row(cells) for _, cells in records]
    if label is None:
        return Table(names, rows, [])
    at = find_column(label, names)
    labels = [row.pop(at) for row in rows]
    return Table([*names[:at], *names[at + 1 :]], rows, labels)


def _one_comma(lines: list[str]) -> list[str]:
    """A Chinese keyboard types ，. It parts the cells of a row that would otherwise be short."""
    wanted = next((line.count(",") for line in lines if line.strip()), 0)
    return [
        line.replace("，", ",") if line.count(",") + line.count("，") == wanted else line
        for line in lines
    ]


def _text_records(lines: list[str], limits: Limits) -> list[Record]:
    """Where semicolons part the cells, a column of numbers has decimal commas: make them points."""
    records = _body(csv_records(lines), limits)
    if delimiter_of(lines)[0] == ";":
        for j in range(min(len(cells) for _, cells in records)):
            filled = [cells for _, cells in records if cells[j] not in MISSING]
            numbers = [cells for cells in filled if _DECIMAL_COMMA.fullmatch(cells[j])]
            for cells in numbers if 2 * len(numbers) >= len(filled) else ():
                cells[j] = cells[j].replace(",", ".")
    return records


def _body(every: Iterable[Record], limits: Limits) -> list[Record]:
    """Without empty rows, the titles above, and the empty columns that spreadsheets save."""
    records = []
    for number, cells in every:
        if any(cells):
            records.append((number, cells))
            limits.check("rows", len(records) - 1)
            limits.check("columns", len(cells) - cells.count(""))
    if not records:
        raise InputError("no_rows")
    filled = [sum(map(bool, cells)) for _, cells in records[:200]]
    most_in_a_title = 2 if sorted(filled)[len(filled) // 2] > 3 else 1
    titles = next((n for n, count in enumerate(filled) if count > most_in_a_title), 0)
    used = {index for _, cells in records[titles:] for index, cell in enumerate(cells) if cell}
    span = slice(min(used), max(used) + 1)
    return [(number, cells[span]) for number, cells in records[titles:]]
