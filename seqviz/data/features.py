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

from seqviz.data.spans import task_of
from seqviz.data.words import shape
from seqviz.errors import InputError

Role = int | tuple[int, int]  # the positions looked at, from the token itself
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

# Two neighbours at once. Characters say little alone, so segmentation needs these.
PAIRS: dict[str, tuple[tuple[int, int], list[Finder]]] = {
    "pair-before": ((-1, 0), [_affix("pair-before=", slice(None))]),
    "pair-after": ((0, 1), [_affix("pair-after=", slice(None))]),
}
KNOWN: dict[str, tuple[Role, list[Finder]]] = {**TEMPLATES, **PAIRS}

Found = list[list[list[str]]]  # by position looked at, then finder, then word


def default_templates(labels: Collection[str]) -> tuple[str, ...]:
    if task_of(labels) == "segmentation":
        return ("bias", "word", "shape", "previous", "next", *PAIRS)
    return tuple(TEMPLATES)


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
            if name not in KNOWN:
                raise InputError("unknown_template", name=name, known=", ".join(KNOWN))
        if not templates:
            raise InputError("no_templates")
        chosen = tuple(name for name in KNOWN if name in templates)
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
    for role in dict.fromkeys(KNOWN[name][0] for name in templates):
        finders = [f for name in templates if KNOWN[name][0] == role for f in KNOWN[name][1]]
        there, numbers = _met_in(role, seen, words)
        columns.append(rows + numbers)
        found.append([find(there) for find in finders])
        rows += len(there)
    indices = np.column_stack(columns).astype(np.int32).ravel()
    starts = np.arange(0, len(indices) + 1, len(columns), dtype=np.int32)
    return csr_array((np.ones(len(indices)), indices, starts), (len(tokens), rows)), found


def _met_in(
    role: Role, seen: dict[int, NDArray[np.intp]], words: list[str]
) -> tuple[list[str], NDArray[np.intp]]:
    """The distinct words or pairs that fill a role, and which of them each token sees."""
    if isinstance(role, int):
        used = np.bincount(seen[role], minlength=len(words)) > 0
        return list(compress(words, used.tolist())), (np.cumsum(used) - 1)[seen[role]]
    pairs, numbers = np.unique(seen[role[0]] * len(words) + seen[role[1]], return_inverse=True)
    return [f"{words[p // len(words)]}|{words[p % len(words)]}" for p in pairs.tolist()], numbers
