"""From what the reader chose to a Chain, and from that to any scene on a lattice."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from seqviz.core.hmm import HMM
from seqviz.data.features import TEMPLATES
from seqviz.data.hmm_draft import Draft
from seqviz.data.words import tokens_for
from seqviz.errors import InputError
from seqviz.lessons import Text
from seqviz.scenes.chain.hmm_view import HMMChain, TaggerChain
from seqviz.scenes.chain.linear_view import CRFChain, MEMMChain
from seqviz.scenes.chain.view import Chain, Display
from seqviz.scenes.chain.weights import Weigher, hmm_weights, potentials, tagger_weights
from seqviz.scenes.notation import Scale
from seqviz.scenes.scene import Scene
from seqviz.scenes.trained import CorpusSource, linear_tagger, trained
from seqviz.taggers.base import Tagger
from seqviz.taggers.hmm import HMMTagger
from seqviz.taggers.linear import LinearTagger

MOST_CELLS = 4000


def build_hmm(draft: Draft) -> HMM:
    start, transition, emission, stop, _ = draft.probabilities()
    return HMM(draft.states, draft.symbols, start, transition, emission, stop)


@dataclass(frozen=True)
class Tagging:
    """A sentence for the tagger that a corpus trains."""

    corpus: CorpusSource
    sentence: str
    templates: tuple[str, ...] = tuple(TEMPLATES)

    def words(self) -> list[str]:
        hmm = trained(self.corpus)
        return tokens_for(hmm.task, self.sentence, hmm.vocabulary)


@dataclass(frozen=True)
class Tagged:
    """A sentence for a tagger from the workbench."""

    tagger: Tagger
    tokens: tuple[str, ...]

    @property
    def model(self) -> str:
        """Rules for spans drop paths, and only a CRF need not sum to anything in particular."""
        own_form = self.tagger.model in ("hmm", "memm") and not self.tagger.rules
        return self.tagger.model if own_form else "crf"

    def chain(self, display: Display) -> Chain:
        tagger, words = self.tagger, self.tokens
        _check_size(len(words), len(tagger.labels), tagger.model)
        if isinstance(tagger, HMMTagger) and self.model == "hmm":
            return TaggerChain(tagger, words, display)
        if isinstance(tagger, LinearTagger) and self.model == "memm":
            return MEMMChain(partial(tagger_weights, tagger), words, display)
        return CRFChain(partial(potentials, tagger, display.text), words, display)


@dataclass(frozen=True)
class ChainChoice:
    """An HMM's tables can also be read as a CRF's potentials, or normalised as a MEMM's."""

    source: Draft | Tagging | Tagged
    logs: bool = False
    hide_hopeless: bool = False
    model: str = "hmm"

    def chain(self, text: Text) -> Chain:
        """The whole chain. It may be one that no path survives."""
        source, display = self.source, Display(text, Scale(self.logs), self.hide_hopeless)
        if isinstance(source, Tagged):
            return source.chain(display)
        words = source.words()
        labels = trained(source.corpus).labels if isinstance(source, Tagging) else source.states
        _check_size(len(words), len(labels), self.model)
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


def _check_size(length: int, labels: int, model: str) -> None:
    if length == 0:
        raise InputError("no_observations")
    cells = MOST_CELLS // (3 if model == "memm" else 1)
    if length * labels > cells:
        raise InputError("lattice_too_large", length=length, labels=labels, most=cells // labels)
