"""A file on disk as lines of text."""

import os
import re
from pathlib import Path

import chardet

from seqviz.errors import InputError

FilePath = str | os.PathLike[str]

MAX_BYTES = 64_000_000


def read_lines(path: FilePath, encoding: str | None = None) -> list[str]:
    """The file's lines without their ends. Its encoding is detected unless it is given."""
    file = Path(path)
    try:
        if file.stat().st_size > MAX_BYTES:
            raise InputError("file_too_large", file=file.name, limit=MAX_BYTES // 1_000_000)
        content = file.read_bytes()
    except OSError as error:
        raise InputError("unreadable_file", file=str(file), reason=error.strerror) from None
    encoding = encoding or chardet.detect(content, max_bytes=MAX_BYTES)["encoding"]
    try:
        text = content.decode(encoding or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise InputError("unknown_encoding", name=encoding) from None
    except UnicodeDecodeError:
        raise InputError("not_text", file=file.name) from None
    if "\0" in text:
        raise InputError("not_text", file=file.name)
    return re.split(r"\r\n|\r|\n", text)
