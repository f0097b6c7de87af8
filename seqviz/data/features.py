"""Feature templates: the properties of a word and its neighbours that a tagger may weigh.

A property is worked out once for each distinct word, not once for each token.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import chain, compress, repeat
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from seqviz.data.words import shape
from seqviz.errors import InputError

Finder = Callable[[Sequence[str]], list[str]]  # one property for each of some words


def _affix(name: str, part: slice) -> Finder:
    return lambda words: [name + word.lower()[part] for word in words]


def _neighbour(name: str, beyond: str) -> Finder:
    return lambda words: [name + word.lower() if word else beyond for word in words]


# template: the position that it looks at, and what it finds in the word there
TEMPLATES: dict[str, tuple[int, list[Finder]]] = {
    "bias": (0, [lambda words: ["bias"] * len(words)]),
    "word": (0, [_affix("word=", slice(None))]),
    "shape": (0, [lambda words: ["shape=" + shape(word) for word in words]]),
    "prefix": (0, [_affix(f"prefix{n}=", slice(n)) for n in (1, 2, 3)]),
    "suffix": (0, [_affix(f"suffix{n}=", slice(-n, None)) for n in (1, 2, 3)]),
    "previous": (-1, [_neighbour("previous=", "first word")]),
    "next": (1, [_neighbour("next=", "last word")]),
}

Found = list[list[list[str]]]  # by position looked at, then finder, then word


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
        names = dict.fromkeys(chain.from_iterable(chain.from_iterable(found)))
        features = cls(chosen, dict(zip(names, range(len(names)), strict=True)))
        return features, Design(outer, features._matrix(found))

    def design(self, sentences: Sequence[Sequence[str]]) -> Design:
        outer, found = _properties(sentences, self.templates)
        return Design(outer, self._matrix(found))

    def _matrix(self, found: Found) -> csr_array:
        tables = [
            np.array(
                [np.fromiter(map(self.index.get, names, repeat(-1)), np.int32) for names in part]
            ).T
            for part in found
        ]
        columns = np.concatenate([table[table >= 0] for table in tables])
        starts = np.cumsum(
            np.r_[0, *((table >= 0).sum(axis=1) for table in tables)], dtype=np.int32
        )
        return csr_array(
            (np.ones(len(columns)), columns, starts), (len(starts) - 1, len(self.index))
        )


def _properties(
    sentences: Sequence[Sequence[str]], templates: Sequence[str]
) -> tuple[csr_array, Found]:
    """Which (position, word) each token sees, and the properties of each of those."""
    tokens = list(chain.from_iterable(sentences))
    words = ["", *dict.fromkeys(tokens)]  # the empty word lies beyond both ends of a sentence
    codes = np.fromiter(map(dict(zip(words, range(len(words)), strict=True)).get, tokens), np.intp)
    ends = np.cumsum([len(sentence) for sentence in sentences])
    seen = {0: codes, -1: np.roll(codes, 1), 1: np.roll(codes, -1)}
    seen[-1][ends % len(codes)] = seen[1][ends - 1] = 0

    found: Found = []
    columns, rows = [], 0
    for offset in dict.fromkeys(TEMPLATES[name][0] for name in templates):
        finders = [
            f for name in templates if TEMPLATES[name][0] == offset for f in TEMPLATES[name][1]
        ]
        used = np.bincount(seen[offset], minlength=len(words)) > 0
        there = list(compress(words, used.tolist()))
        columns.append(rows + (np.cumsum(used) - 1)[seen[offset]])
        found.append([find(there) for find in finders])
        rows += len(there)
    indices = np.column_stack(columns).astype(np.int32).ravel()
    starts = np.arange(0, len(indices) + 1, len(columns), dtype=np.int32)
    return csr_array((np.ones(len(indices)), indices, starts), (len(tokens), rows)), found
