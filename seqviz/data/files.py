"""A file that a user brings, from disk or from the uploader: its bytes, its text, its members."""

import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import chardet

from seqviz.errors import InputError

FilePath = str | os.PathLike[str]

MAX_BYTES = 64_000_000


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes
    encoding: str | None = None  # detected, unless it is given
    sheet: str | None = None  # of a workbook that has several

    def __post_init__(self) -> None:
        check_bytes(self.name, len(self.content))

    @classmethod
    def at(cls, path: FilePath, encoding: str | None = None, sheet: str | None = None) -> Self:
        file = Path(path)
        try:
            check_bytes(file.name, file.stat().st_size)
            return cls(file.name, file.read_bytes(), encoding, sheet)
        except OSError as error:
            raise InputError("unreadable_file", file=str(file), reason=error.strerror) from None

    @property
    def is_archive(self) -> bool:
        """Workbooks and saved models are zip files."""
        return self.content.startswith(b"PK\x03\x04")

    @cached_property
    def charset(self) -> str:
        found = self.encoding or chardet.detect(self.content, max_bytes=MAX_BYTES)["encoding"]
        return found or "utf-8"

    @cached_property
    def text(self) -> str:
        """With every line end as \\n."""
        try:
            text = self.content.decode(self.charset).removeprefix("\ufeff")
        except LookupError:
            raise InputError("unknown_encoding", name=self.charset) from None
        except UnicodeDecodeError:
            key = "wrong_encoding" if self.encoding else "not_text"
            raise InputError(key, file=self.name, name=self.charset) from None
        if "\0" in text:
            raise InputError("not_text", file=self.name)
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @contextmanager
    def unpacking(self, most_bytes: int, damaged: str) -> Iterator[zipfile.ZipFile]:
        """The archive, if it unpacks small enough. Any failure within is the refusal `damaged`."""
        try:
            with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
                if sum(member.file_size for member in archive.infolist()) > most_bytes:
                    raise InputError("unpacks_large", file=self.name, limit=most_bytes // 10**6)
                yield archive
        except InputError:
            raise
        except Exception as error:  # zip, zlib, XML and JSON each have several of their own
            raise InputError(damaged, file=self.name) from error


def check_bytes(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("file_too_large", file=name, limit=MAX_BYTES // 1_000_000)
