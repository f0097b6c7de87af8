"""The five models and a baseline, trained on one split and scored on what was held out."""

import hashlib
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from seqviz.data.corpus import Sentence
from seqviz.data.scores import Score, score
from seqviz.errors import InputError
from seqviz.taggers import MODELS, PENALTY, TrainingStep, training
from seqviz.taggers.base import Tagger

BASELINE = "baseline"
HELD_OUT = 0.2

OnStep = Callable[[str, TrainingStep], object]  # if it raises, training ends there


@dataclass(frozen=True, eq=False)
class Result:
    tagger: Tagger | None  # the baseline has none
    seconds: float  # of training
    guesses: list[list[str]]  # for the held-out sentences
    score: Score


def split(
    corpus: Sequence[Sentence], held_out: float = HELD_OUT, seed: int = 0
) -> tuple[list[Sentence], list[Sentence]]:
    """Sentences to train on, shuffled, and the held-out ones. Copies stay on one side."""
    if not 0 < held_out < 1:
        raise InputError("bad_share", value=held_out)
    lots = [hashlib.sha256("\t".join([str(seed), *s.words]).encode()).digest() for s in corpus]
    distinct = sorted(set(lots))
    if len(distinct) < 2:
        raise InputError("too_few_sentences")
    first_kept = distinct[min(max(1, round(held_out * len(distinct))), len(distinct) - 1)]
    shuffled = sorted(range(len(corpus)), key=lots.__getitem__)
    kept = [corpus[n] for n in shuffled if lots[n] >= first_kept]
    return kept, [sentence for sentence, lot in zip(corpus, lots, strict=True) if lot < first_kept]


def compare(
    corpus: Sequence[Sentence],
    held_out: Sequence[Sentence],
    penalty: float = PENALTY,
    *,
    on_step: OnStep = lambda model, step: None,
) -> dict[str, Result]:
    """By model, the baseline first."""
    if not any(sentence.words for sentence in held_out):
        raise InputError("no_sentences")
    results, sentences = {}, [sentence.words for sentence in held_out]
    for model in MODELS:
        began = time.perf_counter()
        for step in training(model, corpus, penalty=penalty):
            on_step(model, step)
        seconds, guesses = time.perf_counter() - began, step.tagger.tag(sentences)
        found = score(held_out, guesses, step.tagger.vocabulary)
        results[model] = Result(step.tagger, seconds, guesses, found)
    return {BASELINE: _baseline(corpus, held_out), **results}


def _baseline(corpus: Sequence[Sentence], held_out: Sequence[Sentence]) -> Result:
    """Each word gets its most frequent label, and an unseen one the most frequent of all."""
    began, counts = time.perf_counter(), defaultdict[str, Counter[str]](Counter)
    for sentence in corpus:
        for word, label in zip(sentence.words, sentence.labels, strict=True):
            counts[word][label] += 1
    usual = {word: labels.most_common(1)[0][0] for word, labels in counts.items()}
    fallback = Counter(y for sentence in corpus for y in sentence.labels).most_common(1)[0][0]
    seconds = time.perf_counter() - began
    guesses = [[usual.get(word, fallback) for word in sentence.words] for sentence in held_out]
    return Result(None, seconds, guesses, score(held_out, guesses, usual))


def learning_curve(
    corpus: Sequence[Sentence], held_out: Sequence[Sentence], penalty: float, on_step: OnStep
) -> dict[int, dict[str, Score]]:
    """The scores after training on a 16th, an 8th, a quarter and a half, by number of sentences."""
    sizes = sorted({len(corpus) // part for part in (16, 8, 4, 2)} - {0})
    runs = ((n, compare(corpus[:n], held_out, penalty, on_step=on_step)) for n in sizes)
    return {n: {model: result.score for model, result in run.items()} for n, run in runs}
