"""Running Baum-Welch on typed tables, on the casino's rolls, and on the letters of a text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from seqviz.core.em import until_converged
from seqviz.core.hmm import HMM
from seqviz.data.hmm_draft import Draft
from seqviz.data.own import Prose
from seqviz.data.samples import hmm_preset
from seqviz.errors import InputError
from seqviz.scenes.baum_welch.steps import Round
from seqviz.scenes.chain.sources import build_hmm
from seqviz.scenes.trained import CorpusSource, corpus_at

MOST_CELLS, MOST_LETTERS = 600, 30_000
STATES = ("A", "B")

_SPACE, _LONGEST_LINE = "_", 60


class Learned(NamedTuple):
    rounds: list[Round]
    sequences: list[Sequence[str]]
    tones: Sequence[int] = (0, 1)

    def draft(self) -> Draft:
        """The last model and the first sequence, for the lattice pages."""
        hmm = self.rounds[-1].model
        tables = (hmm.start, hmm.transition, hmm.emission, hmm.stop)
        return Draft.of(hmm.states, hmm.symbols, self.tones, tables, self.sequences[0])


@lru_cache(maxsize=8)
def learn_draft(draft: Draft, iterations: int) -> Learned:
    words = draft.words()
    if len(words) * len(draft.states) > MOST_CELLS:
        most = MOST_CELLS // len(draft.states)
        raise InputError(
            "lattice_too_large", length=len(words), labels=len(draft.states), most=most
        )
    return Learned(list(build_hmm(draft).baum_welch([words], iterations)), [words], draft.colours)


@lru_cache(maxsize=32)
def learn_casino(seed: int) -> Learned:
    draft = hmm_preset("casino").draft
    start, rolls = HMM.random(STATES, draft.symbols, seed), draft.words()
    return Learned(until_converged(start.baum_welch([rolls], 80)), [rolls])


@lru_cache(maxsize=8)
def learn_letters(source: str | Prose | CorpusSource, seed: int) -> Learned:
    """The letters a to z and the space, in lines. A corpus gives as many as are allowed."""
    typed = isinstance(source, str)
    if isinstance(source, str | Prose):
        prose = source if isinstance(source, str) else source.text
    else:
        prose = " ".join(w for s in corpus_at(source) for w in s.words)
    plain = unicodedata.normalize("NFKD", prose.lower())
    words = re.findall("[a-z]+", re.sub("[\u0300-\u036f'’]", "", plain))
    letters = " ".join(words)
    if len(letters) < 20 or (typed and len(letters) > MOST_LETTERS):
        raise InputError("letter_count", found=len(letters), least=20, most=MOST_LETTERS)
    lines = re.findall(
        rf"(.{{1,{_LONGEST_LINE}}} |.{{{_LONGEST_LINE}}})", letters[:MOST_LETTERS] + " "
    )
    sequences: list[Sequence[str]] = [line.replace(" ", _SPACE) for line in lines]
    start = HMM.random(STATES, sorted({c for line in sequences for c in line}), seed)
    return Learned(until_converged(start.baum_welch(sequences, 200)), sequences)
