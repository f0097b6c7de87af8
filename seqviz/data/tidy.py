"""From a user's table to one that the lessons can count: what each of its columns is."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from seqviz.data.bins import MOST_CODES
from seqviz.data.numerals import read_number
from seqviz.data.records import Record
from seqviz.data.table import MISSING, Table, as_row
from seqviz.errors import InputError

_NO_NUMBER = ("na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", ".")
_ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|uuid|key)|#|no\.?|index|row)|.*[a-z]I[dD]|.*[编序学]号")
_LABEL_NAME = re.compile(r"(?i)class|label|target|category|y|类别|标签|分类")
_MOST_NAMES = 30  # text with more kinds than this, most of them rare, names things


def kind_of(name: str, cells: Sequence[str]) -> str:
    """ "id", "empty", "number" or "category"."""
    filled = [cell for cell in cells if cell not in MISSING]
    distinct = dict.fromkeys(filled)
    if not filled:
        return "empty"
    unique = len(distinct) == len(cells) > 2
    numbers = [read_number(cell) for cell in distinct]
    counts = (
        unique
        and len(cells) > 4
        and all(a is not None and a + 1 == b for a, b in pairwise(numbers))
    )
    if counts or (_ID_NAME.fullmatch(name) and 2 * len(distinct) > len(filled)):
        return "id"
    readable = len(numbers) - numbers.count(None)
    unclear = sum(bool(re.fullmatch(r"[\d,]+(\.\d+)?", cell)) for cell in distinct)
    others = sum(cell.casefold() in _NO_NUMBER for cell in distinct)
    if max(readable, unclear) > MOST_CODES and max(readable, unclear) + others > 0.8 * len(numbers):
        return "number"
    return (
        "id"
        if (unique and len(cells) > 9) or len(distinct) > max(_MOST_NAMES, len(filled) / 2)
        else "category"
    )


def likeliest_label(names: Sequence[str], columns: Sequence[Sequence[str]]) -> int:
    """A column that is called so, or else the last with few values."""
    named = [j for j, name in enumerate(names) if _LABEL_NAME.fullmatch(name)]
    few = [j for j, cells in enumerate(columns) if 2 <= len({*cells} - {*MISSING}) <= MOST_CODES]
    return [len(names) - 1, *few, *named][-1]


def lookalikes(columns: Iterable[Iterable[str | None]]) -> list[str]:
    """The first two values of a column that differ only in case, width or a final full stop."""
    for cells in columns:
        first: dict[str, str] = {}
        for cell in filter(None, dict.fromkeys(cells)):
            plain = unicodedata.normalize("NFKC", cell).casefold().removesuffix(".")
            if first.setdefault(plain, cell) != cell:
                return [first[plain], cell]
    return []


def tidy(
    names: Sequence[str], records: Sequence[Record], label: int | None, left_out: Collection[int]
) -> Table:
    """The chosen columns. One of measurements holds nothing but numbers and missing cells."""
    kept = [j for j in range(len(names)) if j != label and j not in left_out]
    if not kept:
        raise InputError("nothing_kept")
    columns = []
    for j in kept:
        cells = [row[j] for _, row in records]
        if kind_of(names[j], cells) == "number":
            cells = [_measurement(line, names[j], row[j]) for line, row in records]
        columns.append(cells)
    labels = [] if label is None else as_row(row[label] for _, row in records)
    return Table([names[j] for j in kept], [*map(as_row, zip(*columns, strict=True))], labels)


def _measurement(line: int, name: str, cell: str) -> str:
    if cell in MISSING or cell.casefold() in _NO_NUMBER:
        return ""
    if re.fullmatch(r"-?[1-9]\d{0,2}((,\d{3}){2,}|(,\d{3})+\.\d+)", cell):
        return cell.replace(",", "")
    if read_number(cell) is None:
        raise InputError("unclear_number", line=line, name=name, cell=cell)
    return cell.replace(",", ".")
