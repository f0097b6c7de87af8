"""The examples' own words in each language. What a reader has edited stays as it was typed."""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache

from seqviz.locations import SAMPLES


def words_of(example: str, language: str) -> Mapping[str, str]:
    """What to show in place of each word of an example's file."""
    return _languages().get(language, {}).get(example, {})


def words_between(example: str, source: str, target: str) -> dict[str, str]:
    """An example's words, from one language to another."""
    old, new = words_of(example, source), words_of(example, target)
    return {old.get(word, word): new.get(word, word) for word in (*old, *new)}


def translated(typed: str, words: Mapping[str, str]) -> str:
    if not words:
        return typed
    return re.sub(rf"\b({'|'.join(map(re.escape, words))})\b", lambda m: words[m[0]], typed)


def respelled(typed: str, example: str, known: Collection[str]) -> str:
    """Words chosen in one language, as the example on screen has them among its `known` words."""
    if typed in known:
        return typed
    return re.sub(r"\w+", lambda match: _twin(match[0], example, known), typed)


def _twin(word: str, example: str, known: Collection[str]) -> str:
    if word in known:
        return word
    languages = [words_of(example, language) for language in _languages()]
    for original in {original for words in languages for original in words}:
        twins = [original, *(words.get(original, original) for words in languages)]
        if word.casefold() in map(str.casefold, twins):
            return next((twin for twin in twins if twin in known), word)
    return word


@cache
def _languages() -> dict[str, dict[str, dict[str, str]]]:
    files = (SAMPLES / "words").glob("*.toml")
    return {file.stem: tomllib.loads(file.read_text("utf-8")) for file in files}
