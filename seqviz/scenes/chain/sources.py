"""From what the reader chose to a Chain, and from that to any scene on a lattice."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from seqviz.core.hmm import HMM
from seqviz.data.corpus import Sentence, read_corpus
from seqviz.data.hmm_draft import Draft
from seqviz.data.words import split_sentence
from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.scenes.chain.hmm_view import HMMChain, TaggerChain
from seqviz.scenes.chain.view import Chain, Display
from seqviz.scenes.notation import Scale
from seqviz.scenes.scene import Scene
from seqviz.taggers import train
from seqviz.taggers.hmm import HMMTagger

MOST_CELLS = 4000


@lru_cache(maxsize=3)
def corpus_at(path: Path) -> list[Sentence]:
    return read_corpus(path)


@lru_cache(maxsize=6)
def trained(corpus: Path) -> HMMTagger:
    return train("hmm", corpus_at(corpus))


def build_hmm(draft: Draft) -> HMM:
    start, transition, emission, stop, _ = draft.probabilities()
    return HMM(draft.states, draft.symbols, start, transition, emission, stop)


@dataclass(frozen=True)
class Tagging:
    """A sentence for the tagger that a corpus trains."""

    corpus: Path
    sentence: str

    def words(self) -> list[str]:
        return split_sentence(self.sentence, trained(self.corpus).vocabulary)


@dataclass(frozen=True)
class ChainChoice:
    source: Draft | Tagging
    logs: bool = False
    hide_hopeless: bool = False

    def chain(self, text: Text) -> Chain:
        """The whole chain. It may be one that no path survives."""
        source, words = self.source, self.source.words()
        display = Display(text, Scale(self.logs), self.hide_hopeless)
        if isinstance(source, Tagging):
            tagger = trained(source.corpus)
            _check_size(len(words), len(tagger.labels))
            return TaggerChain(tagger, words, display)
        _check_size(len(words), len(source.states))
        return HMMChain(build_hmm(source), source.colours, words, display)


def chain_scene(
    build: Callable[..., Scene], choice: ChainChoice, options: tuple[Hashable, ...], text: Text
) -> Scene:
    """`build(chain, *options)`. If no path survives, the chain ends where the last one does."""
    chain = choice.chain(text)
    if not chain.possible:
        chain = chain.with_words(chain.words[: chain.lattice.reach + 1])
    return build(chain, *options)


def _check_size(length: int, labels: int) -> None:
    if length * labels > MOST_CELLS:
        most = MOST_CELLS // labels
        raise InputError("lattice_too_large", length=length, labels=labels, most=most)
