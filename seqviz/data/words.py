"""What can be told from a word's spelling, and cutting a typed sentence into words."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import groupby

_HAN = "\u3400-\u9fff"
_LONGEST_CHINESE_WORD = 8
_PUNCTUATED_WORD = re.compile(
    r"""(["“‘'($]*)             # opening marks
        (\w(?:[\w'’./:,-]*?\w)??)  # the word
        (n['’]t|['’](?:s|m|d|ll|re|ve))?
        ([.,;:!?%)"”’']*)       # closing marks""",
    re.VERBOSE | re.IGNORECASE,
)


def shape(word: str) -> str:
    """X for capitals, x for other letters, d for digits, with runs collapsed: Mc-42 is Xx-d."""
    return "".join([kind for kind, _ in groupby(map(_kind, word))])


@cache
def _kind(char: str) -> str:
    return "X" if char.isupper() else "x" if char.isalpha() else "d" if char.isdigit() else char


def split_sentence(sentence: str, vocabulary: Container[str]) -> list[str]:
    """Split at spaces, then part ordinary punctuation and English clitics from their words.

    Chinese is cut into the longest known words. Anything else stays exactly as typed.
    """
    return [word for chunk in sentence.split() for word in _split_chunk(chunk, vocabulary)]


def has_chinese(words: Iterable[str]) -> bool:
    return bool(re.search(f"[{_HAN}]", "".join(words)))


def tokens_for(task: str, sentence: str, vocabulary: Container[str]) -> list[str]:
    """What a tagger for the task labels: characters to segment, or else words."""
    if task == "segmentation":
        return list("".join(sentence.split()))
    return split_sentence(sentence, vocabulary)


def sentences_of(prose: str) -> list[str]:
    """Cut at line ends, and after a full stop that is not part of an initial or a title."""
    ends = r"\n|(?<=[。！？])(?![”’」）])|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.) +(?=[A-Z“\"])"
    return [sentence.strip() for sentence in re.split(ends, prose) if sentence.strip()]


def _split_chunk(chunk: str, vocabulary: Container[str]) -> list[str]:
    parts = _PUNCTUATED_WORD.fullmatch(chunk)
    # Treebanks hold a few unsplit slips, such as "it's", so a clitic is parted even if known.
    if chunk in vocabulary and not (parts and parts[3]):
        return [chunk]
    if has_chinese([chunk]):
        return list(_longest_matches(chunk, vocabulary))
    pieces = re.split(r"(?<=[^\W\d])([—–,;])(?=[^\W\d])", chunk)
    if len(pieces) > 1:
        return [word for piece in pieces for word in _split_chunk(piece, vocabulary)]
    if not parts:
        return [chunk]
    opening, word, clitic, closing = parts.groups()
    return [*opening, word, *([clitic] if clitic else []), *re.findall(r"\.+|.", closing)]


def _longest_matches(text: str, vocabulary: Container[str]) -> Iterator[str]:
    while text:
        latin = re.match(r"[A-Za-z0-9]*", text)
        least = max(1, latin.end() if latin else 0)
        sizes = range(_LONGEST_CHINESE_WORD, least, -1)
        size = next((size for size in sizes if text[:size] in vocabulary), least)
        yield text[:size]
        text = text[size:]
