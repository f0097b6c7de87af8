"""Guessing a word's label from its shape and suffix, for words seen rarely or never."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from seqviz.core.arrays import Floats, normalise
from seqviz.data.words import shape

LONGEST_SUFFIX = 3
BACK_OFF_WEIGHT = 3.0  # how many words the next coarser spelling counts for


class Spelling(NamedTuple):
    """A class of words. The coarsest, with no shape and no suffix, holds them all."""

    shape: str = ""
    suffix: str = ""


def spellings(word: str) -> list[Spelling]:
    """The classes that a word falls in, from coarse to fine."""
    form, lower = shape(word), word.lower()
    suffixes = (lower[-size:] for size in range(1, min(LONGEST_SUFFIX, len(lower)) + 1))
    return [Spelling(), Spelling(form), *(Spelling(form, suffix) for suffix in suffixes)]


@dataclass(frozen=True, eq=False)
class SpellingModel:
    """P(label | spelling), learned from distinct words, since new words resemble rare ones."""

    index: dict[Spelling, int]
    words: Floats  # (spellings, K) distinct words of each spelling, shared among their labels
    guess: Floats  # (spellings, K) P(label | spelling)
    coarser: list[int]  # the spelling that each one backs off to
    of_words: list[int]  # the finest spelling of each word that it was trained on

    @classmethod
    def train(cls, vocabulary: Sequence[str], counts: Floats) -> Self:
        """From each word's label counts, (V, K)."""
        index, coarser = {Spelling(): 0}, [0]
        members, depths, of_words = [], [0], []
        for w, word in enumerate(vocabulary):
            row = 0
            for depth, spelling in enumerate(spellings(word)):
                if spelling not in index:
                    index[spelling] = len(index)
                    coarser.append(row)
                    depths.append(depth)
                row = index[spelling]
                members.append((row, w))
            of_words.append(row)
        rows, word_numbers = np.array(members).T
        words = np.zeros((len(index), counts.shape[1]))
        np.add.at(words, rows, normalise(counts)[word_numbers])

        # guess = (words + weight * the coarser guess) / (all its words + weight)
        guess = normalise(words)
        for depth in range(1, max(depths) + 1):
            level = np.flatnonzero(np.array(depths) == depth)
            guess[level] = normalise(
                words[level] + BACK_OFF_WEIGHT * guess[np.take(coarser, level)]
            )
        return cls(index, words, guess, coarser, of_words)

    def finest(self, word: str) -> int:
        """The finest of the word's spellings that training met."""
        return next(self.index[s] for s in reversed(spellings(word)) if s in self.index)
