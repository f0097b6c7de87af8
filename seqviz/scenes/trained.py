"""Corpora and the taggers trained on them, kept for all visitors, up to a bound."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import cast

from cachetools import LRUCache

from seqviz.data.corpus import Sentence, read_corpus
from seqviz.data.own import Corpus
from seqviz.errors import InputError
from seqviz.taggers import SMOOTHING, TrainingStep, training
from seqviz.taggers.hmm import HMMTagger
from seqviz.taggers.linear import LinearTagger

CorpusSource = Path | Corpus  # one of ours, or loaded

_CACHE_BYTES, _LEAST_BYTES = 300_000_000, 20_000_000  # a tagger's names and corpus take room too
_HELD_OUT_EVERY = 5

_taggers: LRUCache[tuple[CorpusSource, str, tuple[str, ...]], LinearTagger] = LRUCache(
    _CACHE_BYTES, getsizeof=lambda tagger: tagger.state.nbytes + _LEAST_BYTES
)
_lock = Lock()
_read = lru_cache(maxsize=3)(read_corpus)


def corpus_at(source: CorpusSource) -> list[Sentence]:
    return _read(source) if isinstance(source, Path) else source.sentences


def split_corpus(source: CorpusSource) -> tuple[list[Sentence], list[Sentence]]:
    """Four fifths to train on, and one fifth held out."""
    corpus = corpus_at(source)
    if len(corpus) < 2:
        raise InputError("too_few_sentences")
    return [s for n, s in enumerate(corpus) if n % _HELD_OUT_EVERY], corpus[::_HELD_OUT_EVERY]


@lru_cache(maxsize=6)
def trained(corpus: CorpusSource) -> HMMTagger:
    return HMMTagger.train(corpus_at(corpus), SMOOTHING)


def is_trained(corpus: CorpusSource, model: str, templates: tuple[str, ...]) -> bool:
    with _lock:
        return (corpus, model, templates) in _taggers


def linear_tagger(
    corpus: CorpusSource,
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
