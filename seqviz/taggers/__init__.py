"""Words in, labels out: a frozen vocabulary with a model."""

from collections.abc import Sequence

from seqviz.data.corpus import Sentence
from seqviz.errors import InputError
from seqviz.taggers.hmm import DEFAULT_SMOOTHING, HMMTagger


def train(
    model: str, corpus: Sequence[Sentence], smoothing: float = DEFAULT_SMOOTHING
) -> HMMTagger:
    """Train a tagger on sentences that have `.words` and `.labels`."""
    if model != "hmm":
        raise InputError("unknown_model", name=model, known="hmm")
    for number, sentence in enumerate(corpus, start=1):
        if not (hasattr(sentence, "words") and hasattr(sentence, "labels")):
            raise InputError("not_a_corpus", sentence=number)
        if len(sentence.words) != len(sentence.labels):
            raise InputError("sentence_labels", sentence=number)
    sentences = [sentence for sentence in corpus if sentence.words]
    if not sentences:
        raise InputError("no_sentences")
    return HMMTagger.train(sentences, smoothing)
