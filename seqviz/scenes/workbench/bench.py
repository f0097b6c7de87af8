"""A finished comparison, as the workbench's scenes see it."""

from dataclasses import dataclass
from functools import cached_property

from seqviz.data.corpus import Sentence
from seqviz.data.own import Corpus
from seqviz.lessons import Text
from seqviz.taggers import MODELS
from seqviz.taggers.base import Tagger
from seqviz.taggers.comparison import BASELINE, Result

TONES = {BASELINE: 5, **{model: tone for tone, model in enumerate(MODELS)}}


@dataclass(frozen=True, eq=False)
class Bench:
    corpus: Corpus
    kept: list[Sentence]
    held_out: list[Sentence]
    penalty: float
    results: dict[str, Result]

    @cached_property
    def taggers(self) -> dict[str, Tagger]:
        return {model: result.tagger for model, result in self.results.items() if result.tagger}

    @property
    def measure(self) -> str:
        """The field of a Score by which this task is judged."""
        return "accuracy" if self.corpus.task == "tagging" else "f1"

    def tone(self, label: str) -> int:
        return self.corpus.labels.index(label)

    def votes(self, n: int) -> list[tuple[str, ...]]:
        """The five models' labels for each token of a held-out sentence."""
        return list(zip(*(self.results[model].guesses[n] for model in MODELS), strict=True))

    @cached_property
    def disputes(self) -> dict[int, list[int]]:
        """Where the models disagree, by sentence. The most disputed sentences come first."""
        found = {
            n: [t for t, labels in enumerate(self.votes(n)) if len(set(labels)) > 1]
            for n in range(len(self.held_out))
        }
        order = sorted(found, key=lambda n: -len(found[n]) / (8 + len(self.held_out[n].words)))
        return {n: found[n] for n in order if found[n]}

    @cached_property
    def telling(self) -> int:
        """A short held-out sentence where the last model seldom errs, and another does better."""

        def dullness(n: int) -> tuple[bool, bool, int, int]:
            (words, truth), guess = self.held_out[n], self.results[MODELS[-1]].guesses[n]
            wrong = [t for t, label in enumerate(truth) if label != guess[t]]
            avoidable = bool(wrong) and truth[wrong[0]] in self.votes(n)[wrong[0]]
            disputed = len(self.disputes.get(n, ()))
            return not 5 <= len(words) <= 9, not avoidable, len(wrong or words), -disputed

        return min(range(len(self.held_out)), key=dullness)


def model_name(model: str, text: Text) -> str:
    return text(f"bench.models.{model}")


def joined(words: list[str], task: str) -> str:
    return ("" if task == "segmentation" else " ").join(words)


def token_mark(n: int, t: int) -> str:
    """A click on it opens that token of a held-out sentence."""
    return f"token:{n},{t}"


def numbers_in(mark: str) -> list[int]:
    return [int(number) for number in mark.partition(":")[2].split(",")]
