"""Words in, labels out: a frozen vocabulary with a model."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from seqviz.core.arrays import check_smoothing
from seqviz.data.corpus import Sentence
from seqviz.data.features import default_templates
from seqviz.data.spans import obeyed_rules
from seqviz.errors import InputError
from seqviz.taggers import linear
from seqviz.taggers.base import Tagger
from seqviz.taggers.hmm import HMMTagger

MODELS = ("nb", "maxent", "hmm", "memm", "crf")
SMOOTHING, PENALTY = 0.1, 0.1


class TrainingStep(NamedTuple):
    iteration: int
    tagger: Tagger
    loss: float  # 0 for a model that only counts


def training(
    model: str,
    corpus: Sequence[Sentence],
    smoothing: float = SMOOTHING,
    penalty: float = PENALTY,
    templates: Collection[str] | None = None,
    *,
    constrained: bool = True,
) -> Iterator[TrainingStep]:
    """Train step by step, on sentences that have `.words` and `.labels`. To cancel, stop asking."""
    if model not in MODELS:
        raise InputError("unknown_model", name=model, known=", ".join(MODELS))
    check_smoothing(smoothing)
    if not 0 <= penalty < np.inf:
        raise InputError("bad_penalty", value=penalty)
    sentences = _checked(corpus)
    labels = sorted({label for sentence in sentences for label in sentence.labels})
    rules = obeyed_rules(labels, (s.labels for s in sentences)) if constrained else None
    if templates is None:
        templates = default_templates(labels)

    def step(iteration: int, tagger: Tagger, loss: float) -> TrainingStep:
        tagger.rules = rules
        return TrainingStep(iteration, tagger, loss)

    if model == "hmm":
        return iter([step(0, HMMTagger.train(sentences, smoothing), 0.0)])
    steps = linear.train(model, sentences, templates, smoothing, penalty)
    return (step(n, *found) for n, found in enumerate(steps))


def train(
    model: str,
    corpus: Sequence[Sentence],
    smoothing: float = SMOOTHING,
    penalty: float = PENALTY,
    templates: Collection[str] | None = None,
    *,
    constrained: bool = True,
) -> Tagger:
    """The last step of `training`."""
    steps = training(model, corpus, smoothing, penalty, templates, constrained=constrained)
    return deque(steps, maxlen=1)[0].tagger


def accuracy(tagger: Tagger, corpus: Sequence[Sentence]) -> tuple[int, int]:
    """How many words get their true label, and how many words there are."""
    guessed = np.concatenate(tagger.tag([sentence.words for sentence in corpus]))
    return int(np.sum(guessed == np.concatenate([s.labels for s in corpus]))), len(guessed)


def _checked(corpus: Sequence[Sentence]) -> list[Sentence]:
    sentences = list(corpus)
    for number, sentence in enumerate(sentences, start=1):
        if not (hasattr(sentence, "words") and hasattr(sentence, "labels")):
            raise InputError("not_a_corpus", sentence=number)
        if len(sentence.words) != len(sentence.labels):
            raise InputError("sentence_labels", sentence=number)
    if not any(sentence.words for sentence in sentences):
        raise InputError("no_sentences")
    return [sentence for sentence in sentences if sentence.words]
