"""Feature templates: the properties of a word and its neighbours that a tagger may weigh.

A property is worked out once for each distinct word, not once for each token.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from seqviz.data.words import shape
from seqviz.errors import InputError


def _prefixes(word: str) -> list[str]:
    return ["prefix1=" + word[:1], "prefix2=" + word[:2], "prefix3=" + word[:3]]


def _suffixes(word: str) -> list[str]:
    return ["suffix1=" + word[-1:], "suffix2=" + word[-2:], "suffix3=" + word[-3:]]


# template: the position that it looks at, and the properties that it finds in the word there
TEMPLATES: dict[str, tuple[int, Callable[[str], list[str]]]] = {
    "bias": (0, lambda word: ["bias"]),
    "word": (0, lambda word: [f"word={word.lower()}"]),
    "shape": (0, lambda word: [f"shape={shape(word)}"]),
    "prefix": (0, lambda word: _prefixes(word.lower())),
    "suffix": (0, lambda word: _suffixes(word.lower())),
    "previous": (-1, lambda word: [f"previous={word.lower()}" if word else "first word"]),
    "next": (1, lambda word: [f"next={word.lower()}" if word else "last word"]),
}


@dataclass(frozen=True, eq=False)
class Design:
    """The (tokens, properties) matrix, kept as two sparse factors since words repeat."""

    outer: csr_array  # each token's word, previous word and next word
    inner: csr_array  # the properties of each word in each of those roles

    def __matmul__(self, other: NDArray[np.float64]) -> NDArray[np.float64]:
        product: NDArray[np.float64] = self.outer @ (self.inner @ other)
        return product

    def __getitem__(self, rows: NDArray[np.intp]) -> "Design":
        return Design(self.outer[rows], self.inner)

    @property
    def T(self) -> "Design":
        return Design(self.inner.T, self.outer.T)

    def matrix(self) -> csr_array:
        return self.outer @ self.inner


@dataclass(frozen=True, eq=False)
class Features:
    """The properties met in training, by their readable names. Any other is ignored."""

    templates: tuple[str, ...]
    index: dict[str, int]

    @classmethod
    def learn(
        cls, sentences: Sequence[Sequence[str]], templates: Collection[str]
    ) -> tuple[Self, Design]:
        for name in templates:
            if name not in TEMPLATES:
                raise InputError("unknown_template", name=name, known=", ".join(TEMPLATES))
        if not templates:
            raise InputError("no_templates")
        chosen = tuple(name for name in TEMPLATES if name in templates)
        outer, found = _properties(sentences, chosen)
        names = dict.fromkeys(chain.from_iterable(found))
        features = cls(chosen, dict(zip(names, range(len(names)), strict=True)))
        return features, Design(outer, features._matrix(found))

    def design(self, sentences: Sequence[Sequence[str]]) -> Design:
        outer, found = _properties(sentences, self.templates)
        return Design(outer, self._matrix(found))

    def _matrix(self, found: list[list[str]]) -> csr_array:
        columns = np.fromiter(map(self.index.get, chain.from_iterable(found), repeat(-1)), np.int32)
        known = columns >= 0
        starts = np.cumsum(np.r_[0, known])[np.cumsum([0, *map(len, found)])].astype(np.int32)
        return csr_array(
            (np.ones(starts[-1]), columns[known], starts), (len(found), len(self.index))
        )


def _properties(
    sentences: Sequence[Sequence[str]], templates: Sequence[str]
) -> tuple[csr_array, list[list[str]]]:
    """Which (position, word) each token sees, and the properties of each of those."""
    tokens = list(chain.from_iterable(sentences))
    words = ["", *dict.fromkeys(tokens)]  # the empty word lies beyond both ends of a sentence
    codes = np.fromiter(map(dict(zip(words, range(len(words)), strict=True)).get, tokens), np.intp)
    ends = np.cumsum([len(sentence) for sentence in sentences])
    seen = {0: codes, -1: np.roll(codes, 1), 1: np.roll(codes, -1)}
    seen[-1][ends % len(codes)] = seen[1][ends - 1] = 0

    found: list[list[str]] = []
    columns = []
    for offset in dict.fromkeys(TEMPLATES[name][0] for name in templates):
        finders = [TEMPLATES[name][1] for name in templates if TEMPLATES[name][0] == offset]
        used, column = np.unique(seen[offset], return_inverse=True)
        columns.append(column + len(found))
        found += [[name for find in finders for name in find(words[w])] for w in used.tolist()]
    indices = np.column_stack(columns).astype(np.int32).ravel()
    starts = np.arange(0, len(indices) + 1, len(columns), dtype=np.int32)
    return csr_array((np.ones(len(indices)), indices, starts), (len(tokens), len(found))), found
