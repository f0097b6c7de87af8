"""Corpora and the taggers trained on them, kept for all visitors, up to a bound."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import cast

from cachetools import LRUCache

from seqviz.data.corpus import Sentence, read_corpus
from seqviz.taggers import SMOOTHING, TrainingStep, training
from seqviz.taggers.hmm import HMMTagger
from seqviz.taggers.linear import LinearTagger

_HELD_OUT_EVERY = 5

_taggers: LRUCache[tuple[Path, str, tuple[str, ...]], LinearTagger] = LRUCache(12)
_lock = Lock()


@lru_cache(maxsize=3)
def corpus_at(path: Path) -> list[Sentence]:
    return read_corpus(path)


def split_corpus(path: Path) -> tuple[list[Sentence], list[Sentence]]:
    """Four fifths to train on, and one fifth held out."""
    corpus = corpus_at(path)
    return [s for n, s in enumerate(corpus) if n % _HELD_OUT_EVERY], corpus[::_HELD_OUT_EVERY]


@lru_cache(maxsize=6)
def trained(corpus: Path) -> HMMTagger:
    return HMMTagger.train(corpus_at(corpus), SMOOTHING)


def is_trained(corpus: Path, model: str, templates: tuple[str, ...]) -> bool:
    with _lock:
        return (corpus, model, templates) in _taggers


def linear_tagger(
    corpus: Path,
    model: str,
    templates: tuple[str, ...],
    on_step: Callable[[TrainingStep], object] = lambda step: None,
) -> LinearTagger:
    """If `on_step` raises, training ends there and nothing is kept."""
    with _lock:
        tagger = _taggers.get((corpus, model, templates))
    if tagger is None:
        for step in training(model, corpus_at(corpus), templates=templates):
            on_step(step)
        tagger = cast(LinearTagger, step.tagger)
        with _lock:
            _taggers[corpus, model, templates] = tagger
    return tagger
