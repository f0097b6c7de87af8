"""Every kind of problem, in the order of the lessons, and the one that a seed gives."""

from collections.abc import Callable
from functools import lru_cache

from seqviz.lessons import Text
from seqviz.practice import baum_welch, bayes, chains, hmms, maxent, networks
from seqviz.practice.dice import Dice
from seqviz.practice.problem import Problem

# Each draws one problem, or None if its dice fell badly.
KINDS: dict[str, Callable[[Dice, Text], Problem | None]] = {
    "naive-bayes": bayes.posterior,
    "em": bayes.em_round,
    "maxent": maxent.gradient,
    "separation": networks.separation,
    "cliques": networks.cliques,
    "z": networks.normaliser,
    "hmm": hmms.joint,
    "viterbi": hmms.viterbi,
    "forward-backward": hmms.forward_backward,
    "baum-welch": baum_welch.counts,
    "memm": chains.memm,
    "crf": chains.crf,
}


@lru_cache(maxsize=512)
def problem(kind: str, seed: int, text: Text) -> Problem:
    """The first draw on which every mistake can be told apart. It is the same in each language."""
    dice = Dice(f"{kind} {seed}")
    while True:
        drawn = KINDS[kind](dice, text)
        if drawn and all(question.answer.fair for question in drawn.questions):
            return drawn
