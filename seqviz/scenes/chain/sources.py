"""From what the reader chose to a Chain, and from that to any scene on a lattice."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from seqviz.core.hmm import HMM
from seqviz.data.features import TEMPLATES
from seqviz.data.hmm_draft import Draft
from seqviz.data.words import split_sentence
from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.scenes.chain.hmm_view import HMMChain, TaggerChain
from seqviz.scenes.chain.linear_view import CRFChain, MEMMChain
from seqviz.scenes.chain.view import Chain, Display
from seqviz.scenes.chain.weights import Weigher, hmm_weights, tagger_weights
from seqviz.scenes.notation import Scale
from seqviz.scenes.scene import Scene
from seqviz.scenes.trained import linear_tagger, trained

MOST_CELLS = 4000


def build_hmm(draft: Draft) -> HMM:
    start, transition, emission, stop, _ = draft.probabilities()
    return HMM(draft.states, draft.symbols, start, transition, emission, stop)


@dataclass(frozen=True)
class Tagging:
    """A sentence for the tagger that a corpus trains."""

    corpus: Path
    sentence: str
    templates: tuple[str, ...] = tuple(TEMPLATES)

    def words(self) -> list[str]:
        return split_sentence(self.sentence, trained(self.corpus).vocabulary)


@dataclass(frozen=True)
class ChainChoice:
    """An HMM's tables can also be read as a CRF's potentials, or normalised as a MEMM's."""

    source: Draft | Tagging
    logs: bool = False
    hide_hopeless: bool = False
    model: str = "hmm"

    def chain(self, text: Text) -> Chain:
        """The whole chain. It may be one that no path survives."""
        source, words = self.source, self.source.words()
        display = Display(text, Scale(self.logs), self.hide_hopeless)
        labels = trained(source.corpus).labels if isinstance(source, Tagging) else source.states
        _check_size(len(words), len(labels), MOST_CELLS // (3 if self.model == "memm" else 1))
        if isinstance(source, Tagging):
            if self.model == "hmm":
                return TaggerChain(trained(source.corpus), words, display)
            weights: Weigher = partial(
                tagger_weights, linear_tagger(source.corpus, self.model, source.templates)
            )
        else:
            if self.model == "hmm":
                return HMMChain(build_hmm(source), source.colours, words, display)
            weights = partial(hmm_weights, build_hmm(source), source.colours, text)
        return (MEMMChain if self.model == "memm" else CRFChain)(weights, words, display)


def chain_scene(
    build: Callable[..., Scene], choice: ChainChoice, options: tuple[Hashable, ...], text: Text
) -> Scene:
    """`build(chain, *options)`. If no path survives, the chain ends where the last one does."""
    chain = choice.chain(text)
    if not chain.possible:
        chain = chain.with_words(chain.words[: chain.lattice.reach + 1])
    return build(chain, *options)


def _check_size(length: int, labels: int, cells: int) -> None:
    if length * labels > cells:
        most = cells // labels
        raise InputError("lattice_too_large", length=length, labels=labels, most=most)
