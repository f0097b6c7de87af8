"""All prose, captions and messages: one folder of TOML files for each language."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = {"en": "English", "zh": "中文"}


@dataclass(frozen=True)
class Text:
    """Looks up `file.table.key` in one language, and fills in its {placeholders}."""

    language: str
    dialects: tuple[str, ...] = ()  # tables of dialects.toml, whose entries come first

    def __call__(self, key: str, /, **values: object) -> str:
        known, own = entries(self.language), (f"dialects.{name}.{key}" for name in self.dialects)
        entry = next((known[k] for k in own if k in known), None) or known[key]
        return entry.format(**values) if values else entry

    def joined(self, *sentences: str) -> str:
        """Chinese puts no space between sentences."""
        return self("ui.between_sentences").join(filter(None, sentences))


@cache
def entries(language: str) -> dict[str, str]:
    """Every entry of a language, by dotted key."""
    files = sorted((Path(__file__).parent / language).glob("*.toml"))
    return dict(_flatten({file.stem: tomllib.loads(file.read_text("utf-8")) for file in files}))


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value.strip("\n")
